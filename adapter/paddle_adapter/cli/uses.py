"""What a Python file takes from Paddle, read without running it."""

import ast
import re
from dataclasses import dataclass, field

_DISTRIBUTION = re.compile(r"paddlepaddle([-_]gpu)?\s*([<>=!~]=?\s*\d[\w.*,<>=!~ ]*)?")
_METADATA_READERS = ("importlib.metadata", "importlib_metadata", "pkg_resources")


@dataclass
class Uses:
    """Each use comes with its line."""

    names: set[tuple[int, str]] = field(default_factory=set)
    """Full dotted names under `paddle`."""
    attributes: set[tuple[int, str]] = field(default_factory=set)
    """Attributes that are read from values, if the file imports Paddle."""
    inherited: set[tuple[int, str]] = field(default_factory=set)
    """Those that are read from `super()`."""
    metadata: set[tuple[int, str]] = field(default_factory=set)
    """Mentions of Paddle's distribution, if the file reads the metadata of installed packages."""
    defined: set[str] = field(default_factory=set)
    """The attributes that the file defines itself, or asks about first."""


def _dotted(node: ast.expr) -> list[str]:
    if isinstance(node, ast.Attribute):
        return [*stem, node.attr] if (stem := _dotted(node.value)) else []
    return [node.id] if isinstance(node, ast.Name) else []


def _imports(nodes: list[ast.AST]) -> list[tuple[int, str, str, str]]:
    """The line and full name of each import, with the variable that it binds and what that stands for."""
    found = []
    for node in nodes:
        if isinstance(node, ast.Import):
            for item in node.names:
                meaning = item.name if item.asname else item.name.partition(".")[0]
                found.append((item.lineno, item.name, item.asname or meaning, meaning))
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for item in node.names:
                name = f"{node.module}.{item.name}".removesuffix(".*")
                found.append((item.lineno, name, item.asname or item.name, name))
    return found


def _is_paddles(name: str) -> bool:
    return name.partition(".")[0] == "paddle"


def _definition(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.Attribute(attr=name, ctx=ast.Store()) | ast.Name(name, ast.Store()):
            return name
        case ast.Call(ast.Name("hasattr" | "setattr"), [_, ast.Constant(str(name)), *_]):
            return name
    return None


def uses_in(tree: ast.AST) -> Uses:
    nodes = list(ast.walk(tree))
    imports = _imports(nodes)
    uses = Uses({(line, name) for line, name, *_ in imports if _is_paddles(name)})
    uses.defined = {name for node in nodes if (name := _definition(node))}
    meanings = {variable: meaning for *_, variable, meaning in imports}
    meanings |= {variable: meaning for *_, variable, meaning in imports if _is_paddles(meaning)}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)] if uses.names else []
    inner = {id(node.value) for node in attributes}
    for node in attributes:
        # Assigning to an attribute needs only its owner.
        first, *rest = _dotted(node if isinstance(node.ctx, ast.Load) else node.value) or [""]
        if first in meanings:
            if _is_paddles(meanings[first]) and rest and id(node) not in inner:
                uses.names.add((node.lineno, ".".join([meanings[first], *rest])))
        elif isinstance(node.ctx, ast.Load):
            is_inherited = isinstance(node.value, ast.Call) and _dotted(node.value.func) == ["super"]
            (uses.inherited if is_inherited else uses.attributes).add((node.lineno, node.attr))
    if any([name.startswith(_METADATA_READERS) for _, name, *_ in imports]):
        texts = [(node.lineno, node.value) for node in nodes if isinstance(node, ast.Constant)]
        uses.metadata = {(line, text) for line, text in texts if type(text) is str and _DISTRIBUTION.fullmatch(text)}
    return uses
