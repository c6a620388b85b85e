# This workflow has been checked with actionlint, and never run. docs/contributing.md names its secrets.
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
          # In the oldest Debian with WebKitGTK 4.1, so that the package installs there and on anything newer.
          - { runner: ubuntu-24.04, container: "rust:1.95-bookworm", installer: deb/*.deb }
          - { runner: windows-latest, container: "", installer: nsis/*.exe }
          - { runner: macos-latest, container: "", installer: dmg/*.dmg }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 180
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os != 'Linux'
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Test on Linux
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Test on macOS
        if: runner.os == 'macOS'
        run: |
          brew install qpdf poppler tesseract
          CHROMIUM="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" cargo test --workspace --locked
          # The installed program must then manage with the copy that it carries.
          brew uninstall tesseract
      - name: Test on Windows
        if: runner.os == 'Windows'
        run: |
          /c/msys64/usr/bin/pacman --sync --refresh --noconfirm mingw-w64-ucrt-x86_64-{qpdf,poppler,tesseract-data-eng}
          export CHROMIUM='C:\Program Files\Google\Chrome\Application\chrome.exe'
          PATH="$PATH:/c/msys64/ucrt64/bin" cargo test --workspace --locked

      - name: Build the installer, signed if the secrets are given
        env:
          APPLE_CERTIFICATE: ${{ runner.os == 'macOS' && secrets.APPLE_CERTIFICATE || '' }}
          APPLE_CERTIFICATE_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_CERTIFICATE_PASSWORD || '' }}
          APPLE_SIGNING_IDENTITY: ${{ runner.os == 'macOS' && secrets.APPLE_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          WINDOWS_CERTIFICATE: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
        run: |
          # The bundler takes an empty variable for one that is given.
          for name in ${!APPLE_*}; do [ -n "${!name}" ] || unset "$name"; done
          if [ -n "$WINDOWS_CERTIFICATE" ]; then
            base64 --decode --ignore-garbage <<<"$WINDOWS_CERTIFICATE" >"$RUNNER_TEMP/certificate.pfx"
            # shellcheck disable=SC2016
            thumbprint=$(pwsh -Command '(Import-PfxCertificate "$env:RUNNER_TEMP/certificate.pfx" Cert:/CurrentUser/My `
              -Password (ConvertTo-SecureString $env:WINDOWS_CERTIFICATE_PASSWORD -AsPlainText -Force)).Thumbprint')
            jq --null-input --arg thumbprint "${thumbprint%$'\r'}" '{bundle: {windows: {certificateThumbprint: $thumbprint,
              digestAlgorithm: "sha256", timestampUrl: "http://timestamp.digicert.com"}}}' >"$RUNNER_TEMP/signing.json"
            set -- --config "$RUNNER_TEMP/signing.json"
          fi
          scripts/package "$@"

      - name: Install it, and check a brief and a scan with what was installed
        run: |
          case "$RUNNER_OS" in
          Linux)
            apt-get install --yes ./target/release/bundle/deb/*.deb
            programs=/usr/bin
            ;;
          macOS)
            hdiutil attach -mountpoint "$RUNNER_TEMP/image" target/release/bundle/dmg/*.dmg
            codesign --verify --deep --strict "$RUNNER_TEMP/image/Citelight.app"
            programs="$RUNNER_TEMP/image/Citelight.app/Contents/MacOS"
            ;;
          Windows)
            for setup in target/release/bundle/nsis/*.exe; do "$setup" //S; done
            programs="$LOCALAPPDATA/Citelight"
            ;;
          esac
          "$programs/citelight-desktop" --version
          scripts/try-installed "$programs/citelight"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: target/release/bundle/${{ matrix.installer }}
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
