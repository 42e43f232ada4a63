"""Questions about a function's syntax tree, and a short way to write new statements."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

RUNTIME = "_jit_"
"""The name under which rewritten code finds `runtime`."""
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
LOOPS = (ast.For, ast.While)


def own_nodes(roots: Iterable[ast.AST], stop_at: tuple[type, ...] = SCOPES) -> Iterator[ast.AST]:
    """The nodes of one scope. Of an inner scope, only its definition."""
    for node in roots:
        yield node
        if not isinstance(node, stop_at):
            children = [node.iter, *node.ifs] if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node)
            yield from own_nodes(children, stop_at)


def holds(roots: Iterable[ast.AST], kinds: Any, stop_at: tuple[type, ...] = SCOPES) -> bool:
    return any(isinstance(node, kinds) for node in own_nodes(roots, stop_at))


def assigned(statements: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in own_nodes(statements):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.MatchMapping) and node.rest:
            names.add(node.rest)
        elif isinstance(name := getattr(node, "name", None), str):  # def, class, except and case
            names.add(name)
    return names


def mentioned(roots: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes may read, in inner scopes too."""
    names = set()
    for node in [node for root in roots for node in ast.walk(root)]:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            names.add(node.target.id)
    return names


def live_before(statements: Sequence[ast.stmt], after: set[str]) -> set[str]:
    """The names whose values may still be read at the start of `statements`, given those at their end."""
    live = after
    for node in reversed(statements):
        if isinstance(node, ast.Assign):
            live = live - assigned(node.targets) | mentioned([node])
        elif isinstance(node, ast.If):
            live = mentioned([node.test]) | live_before(node.body, live) | live_before(node.orelse, live)
        elif isinstance(node, ast.For):
            live = live | mentioned([node.iter]) | live_before(node.body, set()) - assigned([node.target])
        elif isinstance(node, ast.While):
            live = live | mentioned([node.test]) | live_before(node.body, set())
        elif isinstance(node, ast.With):
            live = mentioned(node.items) | live_before(node.body, live)
        else:
            live = live | mentioned([node])
    return live


def written(template: str, at: ast.AST, **parts: Any) -> Any:
    """The statements of `template` at the line of `at`. Each name in `parts` stands for a node, or for statements."""

    class Filling(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Any:
            return parts.get(node.id, node)

        def visit_Expr(self, node: ast.Expr) -> Any:
            part = parts.get(node.value.id) if isinstance(node.value, ast.Name) else None
            return (part or [ast.copy_location(ast.Pass(), at)]) if isinstance(part, list) else self.generic_visit(node)

    tree = ast.parse(template)
    for node in ast.walk(tree):
        ast.copy_location(node, at)
        vars(node)["is_ours"] = True
    return Filling().visit(tree).body


def expression(template: str, at: ast.AST, **parts: Any) -> Any:
    return written(template, at, **parts)[0].value
