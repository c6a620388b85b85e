# Not yet run: this workflow has only been checked with actionlint. The installers that it builds are unsigned.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system with WebKitGTK 4.1, so that the package also installs on Debian 12.
          - { runner: ubuntu-22.04, bundle: deb, file: "*.deb" }
          - { runner: windows-latest, bundle: nsis, file: "*.exe" }
          - { runner: macos-latest, bundle: dmg, file: "*.dmg" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The build fetches PDFium with pip.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: . scripts/setup.sh && install_build_needs
      - run: npm ci --prefix ui
      - run: ui/node_modules/.bin/tauri build --bundles ${{ matrix.bundle }} -- --locked
      - name: Capture the sample with what was built
        run: |
          target/release/citelight capture tests/sample --out "$RUNNER_TEMP/sample"
          ls "$RUNNER_TEMP"/sample/images/*.png
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.bundle }}
          path: target/release/bundle/${{ matrix.bundle }}/${{ matrix.file }}
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: installer
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum ./*.deb ./*.exe ./*.dmg > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
