"""Differential fuzzing over the case tables. See docs/robustness.md, or `python -m fuzz --help` from `tests/`."""
