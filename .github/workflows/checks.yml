name: checks

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 75
    strategy:
      fail-fast: false
      matrix:
        # constraints.txt gives these Pythons different releases of scikit-learn and NumPy.
        # The lowest versions go with the lowest Python, and Binder brings its own.
        include:
          - { python: "3.11", parts: lint tests lowest }
          - { python: "3.13", parts: lint tests binder }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v3
        if: contains(matrix.parts, 'binder')
        with:
          init-shell: none
      # Ubuntu forbids the user namespaces that bubblewrap needs.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run ${{ matrix.parts }}
      - name: Gradescope's scripts, which run only as root
        run: sudo .venv/bin/python -m pytest -m slow tests/grading/test_gradescope.py
