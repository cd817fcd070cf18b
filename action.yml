name: Install crd2rs
description: Downloads a release of crd2rs, checks its checksum and puts it on PATH.
inputs:
  version:
    description: The release, such as 0.2.0.
    required: true
  sha256:
    description: The archive's checksum. By default it is the one that was published beside the archive.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/install.sh"
      env:
        VERSION: ${{ inputs.version }}
        SHA256: ${{ inputs.sha256 }}
        RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
