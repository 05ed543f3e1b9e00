name: Build
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
          cache-dependency-path: '**/package-lock.json'
      # The lint gets actionlint with it.
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: npm run lint
      - run: npm run typecheck
      # Ubuntu keeps unapproved programs from making the namespaces that Chromium's sandbox and bubblewrap need.
      - if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test
        env:
          TEST_FULL: 1
          TEST_FORBID_SKIPS: ${{ runner.os == 'Linux' && '1' || '' }}
      - if: ${{ !cancelled() }}
        run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: skillwalk-${{ runner.os }}
          path: dist/skillwalk-*
          if-no-files-found: error
  wine:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run test:wine
