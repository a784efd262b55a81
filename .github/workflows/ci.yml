name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  roms:
    name: Build the ROMs with devkitARM
    runs-on: ubuntu-latest
    container: devkitpro/devkitarm:latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The image sets DEVKITARM. Without it, make would quietly install Debian's compiler.
      - run: test -x "$DEVKITARM/bin/arm-none-eabi-gcc"
      - run: make
      - uses: actions/upload-artifact@v4
        with:
          name: roms
          path: roms/*.gba
          if-no-files-found: error

  test:
    name: Run every check and test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: make test

  first-game:
    name: Set up, start and build a game on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      GAME: ../my игра
    # Each step is one command, which PowerShell and bash read alike.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20.9.0 # the oldest that Cartwright supports
          cache: npm
      - run: npm ci
      - run: node dist/cli/main.js setup
      - run: node dist/cli/main.js new "${{ env.GAME }}"
      - run: node dist/cli/main.js build "${{ env.GAME }}" --out roms/game.gba
      - run: node dist/cli/main.js check roms/game.gba
      - run: node dist/cli/main.js export web "${{ env.GAME }}" --out roms/game.zip
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ matrix.os }}
          path: roms/game.*
          if-no-files-found: error
