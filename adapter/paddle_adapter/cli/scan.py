"""Finding the Paddle names that a code base uses, or the ops that an exported model uses, that we lack."""

import ast
import importlib
import inspect
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import paddle_adapter
from paddle_adapter.cli.members import LACKING_MEMBERS
from paddle_adapter.cli.uses import Uses, uses_in
from paddle_adapter.inference.files.finding import files_at, models_in, names_a_model

_MISSING = "is missing"


@cache
def lack(name: str) -> str | None:
    """Why a dotted name under `paddle` would fail, or None if it works."""
    parts = name.split(".")
    reason = _lack_in(paddle_adapter, parts[1:])
    # A function may share its name with a module, which an import then reaches.
    for depth in range(2, len(parts) + 1):
        if reason != _MISSING or not _is_module(path := ".".join(parts[:depth])):
            break
        reason = _lack_in(sys.modules[path], parts[depth:])
    return reason


def _lack_in(found: object, parts: Sequence[str]) -> str | None:
    for part in parts:
        if found is None or inspect.isdatadescriptor(found):
            break  # only running the code would tell what it holds
        if not hasattr(found, part):
            return _MISSING
        found = getattr(found, part)
        if reason := getattr(found, "unsupported_reason", None):
            return f"is unsupported: {reason}"
    return None


def _is_module(name: str) -> bool:
    try:
        importlib.import_module(name)
    except ImportError:
        return False
    return True


@cache
def _lacking_members() -> dict[str, str]:
    """Each member that Paddle's classes have and ours lack, with the first such class."""
    listed = [(name, owner) for owner, names in LACKING_MEMBERS.items() for name in names.split()]
    return {name: owner for name, owner in reversed(listed) if lack(f"{owner}.{name}")}


def _source_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [Path(files_at(path).program) if path.suffix == ".pdiparams" else path]
    environments = [marker.parent for marker in path.rglob("pyvenv.cfg")]
    files = [file for file in path.rglob("*.py") if file.is_file()]
    files += [Path(model.program) for folder in path.glob("**/") for model in models_in(folder)]
    return sorted(file for file in files if not any(map(file.is_relative_to, environments)))


def _read(file: Path) -> Uses | str:
    """What a Python file uses, or why it cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return uses_in(ast.parse(file.read_bytes()))
    except (SyntaxError, ValueError, OSError, RecursionError) as error:
        return f"{file}:{getattr(error, 'lineno', None) or 1}: cannot be read as Python: {error}"


def _code_findings(file: Path, uses: Uses | str, defined: set[str]) -> list[str]:
    if isinstance(uses, str):
        return [uses]
    found = [(line, f"{name} {reason}") for line, name in uses.names if (reason := lack(name))]
    # The types of values are unknown, so an attribute counts as Paddle's if the code base has none of that name.
    for line, name in uses.inherited | {(line, name) for line, name in uses.attributes if name not in defined}:
        if owner := _lacking_members().get(name):
            found.append((line, f".{name} is missing, if this is a {owner}"))
    for line, text in uses.metadata:
        found.append((line, f"{text!r} is not among the installed distributions; read paddle.__version__"))
    return [f"{file}:{line}: {finding}" for line, finding in sorted(found)]


def _model_findings(file: Path) -> list[str]:
    from paddle_adapter.inference.files.model import read_program
    from paddle_adapter.inference.operators import lacking

    try:
        return [f"{file}: the op {name} is missing" for name in lacking(read_program(file))]
    except (ValueError, NotImplementedError, OSError) as error:
        return [f"{file}: {error}"]


def scan(paths: Sequence[Path]) -> int:
    """Print each finding, and give the exit status."""
    paddle_adapter.install()
    files = [file for path in paths for file in _source_files(path)]
    code = {file: _read(file) for file in files if not names_a_model(file)}
    defined = {name for uses in code.values() if isinstance(uses, Uses) for name in uses.defined}
    findings = []
    for file in files:
        findings += _code_findings(file, code[file], defined) if file in code else _model_findings(file)
    for finding in findings:
        print(finding)
    print(f"{len(findings)} problems in {len(files)} files", file=sys.stderr)
    return int(bool(findings))
