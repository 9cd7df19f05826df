# Builds a prebuilt addon on each platform, packs them all in one tarball, and tries that tarball on each.
# It publishes nothing: the tarball is the run's artifact.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  prebuild:
    name: Prebuild ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # AlmaLinux 8 has the oldest glibc that Node 20 runs on.
        include:
          - { name: linux-x64-glibc, runner: ubuntu-24.04, image: "almalinux:8" }
          - { name: linux-arm64-glibc, runner: ubuntu-24.04-arm, image: "almalinux:8" }
          - { name: linux-x64-musl, runner: ubuntu-24.04, image: "node:20-alpine" }
          - { name: linux-arm64-musl, runner: ubuntu-24.04-arm, image: "node:20-alpine" }
          - { name: darwin-x64, runner: macos-15-intel }
          - { name: darwin-arm64, runner: macos-15 }
          - { name: win32-x64, runner: windows-2025 }
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - run: npm ci --ignore-scripts

      # Actions cannot run inside an Alpine container on arm64, so the containers are started by hand.
      - if: matrix.image == 'almalinux:8'
        run: >-
          docker run --rm -v "$PWD:/src" -w /src ${{ matrix.image }} bash -ec '
          dnf module install -y nodejs:20 && dnf install -y gcc-toolset-13-gcc-c++ cmake make &&
          source /opt/rh/gcc-toolset-13/enable && npm run prebuild'
      - if: matrix.image == 'node:20-alpine'
        run: >-
          docker run --rm -v "$PWD:/src" -w /src ${{ matrix.image }} sh -ec '
          apk add build-base cmake && npm run prebuild'

      - if: runner.os == 'macOS'
        run: npm run prebuild

      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          path-type: inherit
          pacboy: clang:p lld:p llvm:p cmake:p ninja:p
      # Windows does not run a script by its first line, and prebuildify does not strip there.
      - if: runner.os == 'Windows'
        shell: msys2 {0}
        run: |
          node node_modules/prebuildify/bin.js --napi --node-gyp 'node scripts/build-addon.mjs'
          llvm-strip prebuilds/*/*.node

      - uses: actions/upload-artifact@v5
        with:
          name: prebuild-${{ matrix.name }}
          path: prebuilds/
          if-no-files-found: error

  pack:
    needs: prebuild
    runs-on: ubuntu-24.04
    outputs:
      hash: ${{ steps.pile.outputs.hash }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - uses: actions/download-artifact@v6
        with: { pattern: "prebuild-*", path: prebuilds, merge-multiple: true }
      - run: npm ci --ignore-scripts
      - run: npm run compile
      # With scripts, packing would build this runner's addon over the one for an older glibc.
      - run: npm pack --ignore-scripts
      - run: test "$(tar -tzf tumblebone-*.tgz | grep -c '\.node$')" = 7
      - id: pile
        run: |
          hash=$(node scripts/smoke-test.mjs)
          echo "hash=$hash" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v5
        with: { name: tarball, path: "tumblebone-*.tgz", if-no-files-found: error }

  smoke-test:
    name: Smoke-test ${{ matrix.runner }} ${{ matrix.image }}
    needs: pack
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, image: "node:20-slim" }
          - { runner: ubuntu-24.04-arm, image: "node:20-slim" }
          - { runner: ubuntu-24.04, image: "node:20-alpine" }
          - { runner: ubuntu-24.04-arm, image: "node:20-alpine" }
          - { runner: macos-15-intel }
          - { runner: macos-15 }
          - { runner: windows-2025 }
    env:
      SMOKE_TEST: >-
        echo {} > package.json && npm install --ignore-scripts ./tumblebone-*.tgz &&
        node smoke-test.mjs ${{ needs.pack.outputs.hash }}
    steps:
      - uses: actions/checkout@v5
        with: { path: checkout, sparse-checkout: scripts }
      - uses: actions/download-artifact@v6
        with: { name: tarball }
      - run: cp checkout/scripts/smoke-test.mjs .
      - if: matrix.image
        run: docker run --rm -v "$PWD:/project" -w /project ${{ matrix.image }} sh -ec "$SMOKE_TEST"
      - if: "!matrix.image"
        uses: actions/setup-node@v5
        with: { node-version: 20 }
      - if: "!matrix.image"
        run: sh -ec "$SMOKE_TEST"
