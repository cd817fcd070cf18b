# Pushing a tag such as v0.2.0 builds and publishes that version.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-python@v5
        with: {python-version: "3.13"}
      - run: rustup default 1.95.0
      - run: cargo xtask dist
      - name: Check that the tag is the version
        run: ls "target/dist/crd2rs-${GITHUB_REF_NAME#v}"-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/

  archives:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {path: dist, merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --notes "See CHANGELOG.md." dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  wheels:
    needs: archives
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with: {path: dist, merge-multiple: true}
      - run: rm dist/*.tar.gz dist/*.sha256
      - uses: pypa/gh-action-pypi-publish@release/v1

  crates:
    needs: archives
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - run: rustup default 1.95.0
      - name: Tell cargo-binstall where the archives are
        run: sed -i "/^\[package\]$/a repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" {schema,runtime,codegen}/Cargo.toml
      - run: cargo publish --locked --allow-dirty --package crd2rs-schema --package crd2rs-runtime --package crd2rs
        env:
          # The runtime builds alone here, with no program to pick a Kubernetes version.
          K8S_OPENAPI_ENABLED_VERSION: "1.37"
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
