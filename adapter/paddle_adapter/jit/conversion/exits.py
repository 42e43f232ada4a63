"""Rewriting `return`, `break` and `continue` as flags, which a branch or loop of a program can carry."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Sequence
from typing import Any

from paddle_adapter.jit.conversion.syntax import LOOPS, RUNTIME, SCOPES, expression, holds, written

_RESULT, _RETURNED = "_jit_result", "_jit_returned"
_numbers = itertools.count()


def without_exits(body: list[ast.stmt]) -> list[ast.stmt]:
    """A function's body with one `return`, at its end. A loop that can end early names its flag in `stop`."""
    if not holds([node for node in body if not isinstance(node, ast.Return)], ast.Return | ast.Break | ast.Continue):
        return body
    if not _always_exits(body):
        body = [*body, *written("return None", body[-1])]
    return written(f"{_RETURNED} = False\nbody\nreturn {_RESULT}", body[0], body=_block(body, []))


def _always_exits(statements: Sequence[ast.stmt]) -> bool:
    last = statements[-1] if statements else None
    if isinstance(last, ast.If):
        return _always_exits(last.body) and _always_exits(last.orelse)
    if isinstance(last, ast.While):
        is_endless = isinstance(last.test, ast.Constant) and bool(last.test.value)
        return is_endless and not holds(last.body, ast.Break, SCOPES + LOOPS)
    return isinstance(last, ast.Return | ast.Break | ast.Continue | ast.Raise)


def _may_exit(statements: Sequence[ast.stmt]) -> bool:
    own = [*statements, *[inner for node in statements if isinstance(node, LOOPS) for inner in node.orelse]]
    return holds(statements, ast.Return) or holds(own, ast.Break | ast.Continue, SCOPES + LOOPS)


def _unless(flag: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    return written(f"if {RUNTIME}.not_({flag}): body", statements[0], body=statements) if statements else []


def _block(statements: Sequence[ast.stmt], loops: list[int]) -> list[ast.stmt]:
    """`loops` numbers those around the block. Each has a flag to skip the rest of a turn, and one to stop."""
    has_left, done = f"_jit_skip{loops[-1]}" if loops else _RETURNED, []
    for at, node in enumerate(statements):
        rest, may_exit = list(statements[at + 1 :]), _may_exit([node])
        if may_exit and isinstance(node, ast.If) and _always_exits(node.body) != _always_exits(node.orelse):
            # What follows belongs to the other branch, which then needs no flag to be tested.
            (node.orelse if _always_exits(node.body) else node.body).extend(rest)
            rest = []
        done += _statement(node, loops, has_left)
        if may_exit:
            return done + _unless(has_left, _block(rest, loops))
    return done


def _statement(node: Any, loops: list[int], has_left: str) -> list[ast.stmt]:
    if isinstance(node, ast.Return):
        flags = [_RETURNED, *[f"_jit_{flag}{loop}" for loop in loops for flag in ("skip", "stop")]]
        value = node.value or expression("None", node)
        return written(f"{_RESULT} = value\n{' = '.join(flags)} = True", node, value=value)
    if isinstance(node, ast.Break):
        return written(f"{has_left} = _jit_stop{loops[-1]} = True", node)
    if isinstance(node, ast.Continue):
        return written(f"{has_left} = True", node)
    if isinstance(node, LOOPS):
        return _loop(node, loops)
    if not isinstance(node, SCOPES):
        leaves_try = isinstance(node, ast.Try) and _may_exit(node.body)
        for part in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            for field in ("body", "orelse", "finalbody"):
                if getattr(part, field, None):
                    setattr(part, field, _block(getattr(part, field), loops))
        if leaves_try:
            node.orelse = _unless(has_left, node.orelse)
    return [node]


def _loop(node: Any, loops: list[int]) -> list[ast.stmt]:
    number, afterwards, node.orelse = next(_numbers), _block(node.orelse, loops), []
    if not _may_exit(node.body):
        node.body = _block(node.body, loops)
        return [node, *afterwards]
    stops = holds(node.body, ast.Return) or holds(node.body, ast.Break, SCOPES + LOOPS)
    node.body = written(f"_jit_skip{number} = False\nbody", node, body=_block(node.body, [*loops, number]))
    if not stops:
        return [node, *afterwards]
    node.stop = f"_jit_stop{number}"
    return [*written(f"{node.stop} = False", node), node, *_unless(node.stop, afterwards)]
