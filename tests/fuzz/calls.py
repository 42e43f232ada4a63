"""The tables' lines, cut into single calls whose inputs and literal arguments can be replaced."""

import ast
import builtins
import re
import zlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from harness.cases import MAKERS, SCOPE, Case, table, table_names


@dataclass
class Slot:
    """An input such as `f(2, 3)`, or a literal argument."""

    text: str
    place: str
    """The function and the argument that it fills, as "sum:1" or "sum:axis". Empty if it is no argument."""
    maker: str = ""
    value: object = None
    """A literal's value, or a maker's arguments and keywords."""


@dataclass
class Call:
    table: str
    text: str
    source: str
    """`text`, with `_0`, `_1`, ... for its slots."""
    flags: dict
    has_reference: bool
    """False if the table says that Paddle lacks or botches the call."""
    slots: list[Slot] = field(repr=False)

    @property
    def seed(self):
        return zlib.crc32(self.text.encode())

    def shown(self, texts):
        return re.sub(r"\b_(\d+)\b", lambda match: texts[int(match[1])], self.source)


def callee(node):
    """The name of the Paddle function or Layer that a call node calls, if it is one."""
    if isinstance(node, ast.Attribute):
        return "" if ast.unparse(node).startswith(("np.", "Image.")) else node.attr
    if isinstance(node, ast.Call):
        inner = node.args[0] if ast.unparse(node.func) == "seeded" else node
        return f"{callee(getattr(inner, 'func', None))}()"
    return node.id if isinstance(node, ast.Name) and node.id not in SCOPE and not hasattr(builtins, node.id) else ""


class _Slots(ast.NodeTransformer):
    def __init__(self):
        self.slots = []

    def add(self, *fields):
        self.slots.append(Slot(*fields))
        return ast.Name(f"_{len(self.slots) - 1}", ast.Load())

    def argument(self, node, place):
        if isinstance(node, ast.Call):
            return self.visit_Call(node, place)
        try:
            return self.add(ast.unparse(node), place, "", ast.literal_eval(node)) if place else self.visit(node)
        except ValueError:
            return self.visit(node)

    def visit_Call(self, node, place=""):
        if isinstance(node.func, ast.Name) and node.func.id in MAKERS:
            text = ast.unparse(node)
            return self.add(text, place, text[0], eval(f"(lambda *a, **k: (a, k)){text[1:]}", SCOPE))
        name = callee(node.func)
        node.func = self.visit(node.func)
        node.args = [self.argument(item, name and f"{name}:{at}") for at, item in enumerate(node.args)]
        for keyword in node.keywords:
            keyword.value = self.argument(keyword.value, name and f"{name}:{keyword.arg}")
        return node


def _pieces(source):
    """The line once for each of its results that computes something, or else whole."""
    *statements, last = ast.parse(source).body
    results = last.value.elts if isinstance(last.value, ast.Tuple) else []
    if not results or any(isinstance(result, ast.Name | ast.Starred) for result in results):
        results = [last.value]
    return ["; ".join(map(ast.unparse, [*statements, result])) for result in results]


def cases_in(path):
    """The cases of a file that is no table."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [Case(path.stem, line) for line in lines if line and not line.startswith("#")]


def calls_of(cases):
    """Every call of the cases that give a result.

    Whole training runs are too slow to be worth mutating, and Paddle's sparse kernels crash on most changes.
    """
    found = {}
    for case in cases:
        is_left_out = case.error or "harness" in case.source or case.table == "sparse"
        for text in [] if is_left_out else _pieces(case.source):
            finder = _Slots()
            *statements, last = map(ast.unparse, finder.visit(ast.parse(text)).body)
            source = "; ".join([*statements, f"_result = {last}"])
            if finder.slots:
                found[text] = Call(case.table, text, source, case.flags, case.reference == case.source, finder.slots)
    return list(found.values())


@cache
def calls(tables=()):
    names, other = tables or [*table_names(), "other"], Path(__file__).with_name("other.cases")
    return calls_of(case for name in names for case in (cases_in(other) if name == "other" else table(name)))
