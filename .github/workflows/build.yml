name: Build

on:
  push:
    branches: [main]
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

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, os: ubuntu-22.04, make: dist, path: dist/*.tar.gz }
          - { name: windows, os: windows-2025, make: dist, path: dist/*.tar.gz }
          - { name: macos, os: macos-15, make: dist, path: dist/*.tar.gz }
          - { name: android, os: ubuntu-24.04, make: android, path: mobile/android/app/build/outputs/apk }
          - { name: ios, os: macos-15, make: ios, path: mobile/ios/build/Release-iphoneos }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.name == 'windows'
        run: choco install make
      - if: matrix.name == 'android'
        uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: "8.13"
      - if: matrix.name == 'android'
        run: cargo install cargo-ndk --locked
      - run: make ${{ matrix.make }}
      - uses: actions/upload-artifact@v4
        with:
          name: sugarfall-${{ matrix.name }}
          path: ${{ matrix.path }}
          if-no-files-found: error
