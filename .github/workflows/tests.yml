# The first start and the quick tests, on each system that students use.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        working-directory: cours d'été
    steps:
      - uses: actions/checkout@v5
        with:
          path: cours d'été
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install bubblewrap, and let it make the namespaces that isolate a submission
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: python run.py verify
      - run: python run.py test -q
