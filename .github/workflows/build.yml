name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    name: Test on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: |
          ./run setup
          # Some tests make network namespaces, as an ordinary user.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked --workspace --no-fail-fast
      - if: runner.os == 'Linux'
        run: |
          ./run test-bindings
          ./run test-nat

  package:
    name: Package every crate
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ./run setup
      - run: cargo package --locked --workspace --exclude tag --exclude thrifty
      - run: cargo doc --locked --workspace --no-deps
        env:
          RUSTDOCFLAGS: -D warnings

  download:
    name: Build for ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # The older the C library that it is built on, the more systems it runs on.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: windows-2025, name: windows-x86_64, flags: -C target-feature=+crt-static }
          - { os: macos-15, name: macos-arm64 }
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: ./run setup
      - run: cargo build --locked --release -p beltfire -p beltfire-net-c
      - run: scripts/bundle.sh target/release "beltfire-${{ matrix.name }}"
      - uses: actions/upload-artifact@v4
        with:
          name: beltfire-${{ matrix.name }}
          path: beltfire-${{ matrix.name }}.tar.gz
          if-no-files-found: error
