- id: crd2rs-validate
  name: crd2rs validate
  description: Checks Kubernetes manifests as the API server would
  entry: crd2rs validate
  args: [.]
  # It runs the crd2rs on PATH, since pre-commit cannot install one package of a workspace.
  language: system
  files: '(?i)\.(ya?ml|json)$|(^|/)crd2rs\.toml$'
  # A file that is named is always checked, and a patch or a template would then fail.
  pass_filenames: false
