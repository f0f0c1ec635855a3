# The tools are those of the active environment, so constraints.txt pins them here and in CI alike.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --force-exclude
        language: system
        types_or: [python, jupyter]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude --diff
        language: system
        types_or: [python, jupyter, markdown]
        require_serial: true
      - id: import-linter
        name: import-linter
        entry: lint-imports --no-cache
        language: system
        files: ^(coursetools/|\.importlinter)
        pass_filenames: false
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: \.py$|^pyproject\.toml$|^constraints\.txt$
        pass_filenames: false
