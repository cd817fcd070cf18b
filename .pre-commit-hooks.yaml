- &validate
  id: crd2rs-validate
  name: crd2rs validate
  description: Checks Kubernetes manifests as the API server would
  entry: crd2rs validate
  # It runs the crd2rs on PATH.
  language: system
  # A commit that only deletes a file names none, and can break a build all the same.
  always_run: true
  # A file that is named is always checked, and a patch or a template would then fail.
  pass_filenames: false

# The same with the published wheel, so that nobody has to install crd2rs first.
- <<: *validate
  id: crd2rs
  language: python
