#!/usr/bin/env bash
# The step of action.yml. It reads VERSION, SHA256 and RELEASES, and the runner's own variables.
set -euo pipefail

fail() {
  echo "::error::$1"
  exit 1
}

version=${VERSION#v}
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] || fail 'The version must be one release, such as 0.2.0.'
case $RUNNER_ARCH in
  X64) processor=x86_64 ;;
  ARM64) processor=aarch64 ;;
  *) fail "crd2rs has no archive for $RUNNER_ARCH." ;;
esac
case $RUNNER_OS in
  Linux) system=unknown-linux-gnu ;;
  macOS) system=apple-darwin ;;
  Windows) system=pc-windows-msvc ;;
  *) fail "crd2rs has no archive for $RUNNER_OS." ;;
esac

archive=crd2rs-$version-$processor-$system.tar.gz
folder=$RUNNER_TEMP/crd2rs-$version
mkdir -p "$folder"
cd "$folder"
download() {
  curl --fail --silent --show-error --location --retry 3 --output "$1" "$RELEASES/v$version/$1" ||
    fail "The release $version has no $1."
}
download "$archive"
if [[ -z $SHA256 ]]; then
  download "$archive.sha256"
  SHA256=$(cut -d ' ' -f 1 "$archive.sha256")
fi
# openssl is on all three systems, and sha256sum is not.
found=$(openssl dgst -sha256 -r "$archive" | cut -d ' ' -f 1)
[[ $found == "$SHA256" ]] || fail "$archive has another checksum than expected, $found."
tar -xzf "$archive"
echo "$folder" >> "$GITHUB_PATH"
