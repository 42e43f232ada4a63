"""Finding the Paddle names that a code base uses, or the ops that an exported model uses, that we lack."""

import ast
import importlib
import inspect
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import paddle_adapter
from paddle_adapter.inference.files.finding import files_at, models_in, names_a_model


@cache
def lack(name: str) -> str | None:
    """Why a dotted name under `paddle` would fail, or None if it works."""
    found: object = paddle_adapter
    parts = name.split(".")
    for depth, part in enumerate(parts[1:], 2):
        if not (inspect.ismodule(found) or inspect.isclass(found)):
            break  # an attribute of a value: only running the code would tell
        prefix = ".".join(parts[:depth])
        if hasattr(found, part) and not (depth < len(parts) and _is_module(prefix)):
            found = getattr(found, part)
        elif _is_module(prefix):
            found = importlib.import_module(prefix)
        else:
            return "is missing"
        if reason := getattr(found, "unsupported_reason", None):
            return f"is unsupported: {reason}"
    return None


def _is_module(name: str) -> bool:
    try:
        importlib.import_module(name)
    except ImportError:
        return False
    return True


def _dotted(node: ast.expr) -> list[str]:
    if isinstance(node, ast.Attribute):
        return [*stem, node.attr] if (stem := _dotted(node.value)) else []
    return [node.id] if isinstance(node, ast.Name) else []


def uses(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and full name of each use of Paddle."""
    nodes = list(ast.walk(tree))
    bound: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for item in node.names:
                name = item.name if isinstance(node, ast.Import) else f"{node.module}.{item.name}".removesuffix(".*")
                if name.partition(".")[0] == "paddle":
                    yield item.lineno, name
                    plain = isinstance(node, ast.Import) and not item.asname
                    bound["paddle" if plain else item.asname or item.name] = "paddle" if plain else name
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and id(node) not in inner:
            # Assigning to an attribute needs only its owner.
            first, *rest = _dotted(node if isinstance(node.ctx, ast.Load) else node.value) or [""]
            if first in bound and rest:
                yield node.lineno, ".".join([bound[first], *rest])


def _source_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [Path(files_at(path).program) if path.suffix == ".pdiparams" else path]
    environments = [marker.parent for marker in path.rglob("pyvenv.cfg")]
    files = [file for file in path.rglob("*.py") if file.is_file()]
    files += [Path(model.program) for folder in path.glob("**/") for model in models_in(folder)]
    return sorted(file for file in files if not any(map(file.is_relative_to, environments)))


def _code_findings(file: Path) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, OSError, RecursionError) as error:
        return [f"{file}:{getattr(error, 'lineno', None) or 1}: cannot be read as Python: {error}"]
    return [f"{file}:{line}: {name} {reason}" for line, name in sorted(set(uses(tree))) if (reason := lack(name))]


def _model_findings(file: Path) -> list[str]:
    from paddle_adapter.inference.files.model import read_program
    from paddle_adapter.inference.operators import lacking

    try:
        return [f"{file}: the op {name} is missing" for name in lacking(read_program(file))]
    except (ValueError, NotImplementedError, OSError) as error:
        return [f"{file}: {error}"]


def _findings(file: Path) -> list[str]:
    return _model_findings(file) if names_a_model(file) else _code_findings(file)


def scan(paths: Sequence[Path]) -> int:
    """Print each finding, and give the exit status."""
    paddle_adapter.install()
    files = [file for path in paths for file in _source_files(path)]
    findings = [finding for file in files for finding in _findings(file)]
    for finding in findings:
        print(finding)
    print(f"{len(findings)} problems in {len(files)} files", file=sys.stderr)
    return int(bool(findings))
