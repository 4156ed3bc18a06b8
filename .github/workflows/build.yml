name: Build

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: bash .ci/run

  # For a tag: checks it, and finds the site's address, which a package puts in its share links.
  prepare:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.base_url && format('{0}/', steps.pages.outputs.base_url) }}
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version in Cargo.toml
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - id: pages
        if: github.ref_type == 'tag'
        uses: actions/configure-pages@v5

  desktop:
    needs: prepare
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since the program runs on no older glibc than it was built with.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Windows'
        run: choco install make
      - if: needs.prepare.outputs.site
        run: echo "SUGARFALL_SITE=$SITE" >> "$GITHUB_ENV"
        env:
          SITE: ${{ needs.prepare.outputs.site }}
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error

  phone:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: android, os: ubuntu-24.04 }
          - { name: ios, os: macos-15 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.name == 'android'
        run: cargo install cargo-ndk --locked
      - run: make ${{ matrix.name }}
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.name }}
          path: dist/sugarfall-*
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: make web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  release:
    needs: [test, desktop, phone]
    # A phone's package that fails to build is left out, and does not hold back the others.
    if: >-
      !cancelled() && github.ref_type == 'tag'
      && needs.test.result == 'success' && needs.desktop.result == 'success'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          merge-multiple: true
          path: packages
      - run: gh release create "$GITHUB_REF_NAME" packages/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    needs: [test, prepare, site]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
