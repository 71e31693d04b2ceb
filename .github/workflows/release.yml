# Publishes the page from the main branch, and attaches it and the binaries to each tagged release.
name: Release

on:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v6
        with:
          name: presetc-page
          path: web/dist/presetc.html
      # deploy-pages takes a tar file in an artifact of this name.
      - run: cp web/dist/presetc.html web/dist/index.html && tar -cf artifact.tar -C web/dist .
      - uses: actions/upload-artifact@v6
        with:
          name: github-pages
          path: artifact.tar

  publish:
    if: github.ref_type == 'branch'
    needs: page
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  binary:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          # A binary needs the C library that it was built with or a newer one, so this takes an old one.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The templates are embedded as they are checked out, and presets must end their lines in LF.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Pack
        run: |
          mkdir packed
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/presetc-$TARGET.zip" LICENSE-* "./target/$TARGET/release/presetc.exe"
          else
            tar -czf "packed/presetc-$TARGET.tar.gz" LICENSE-* -C "target/$TARGET/release" presetc
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: presetc-${{ matrix.target }}
          path: packed/*

  release:
    needs: [page, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: presetc-*
          merge-multiple: true
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" --clobber presetc*
