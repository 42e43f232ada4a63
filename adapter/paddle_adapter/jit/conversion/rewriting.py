"""Rewriting a function so that its branches, loops and calls go through `runtime`.

Each branch and loop body becomes an inner function whose variables stay those of the outer one. On Python's own
values, the result runs as the original does.
"""

from __future__ import annotations

import ast
import itertools
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from paddle_adapter.jit.conversion.exits import without_exits
from paddle_adapter.jit.conversion.syntax import (
    RUNTIME,
    SCOPES,
    assigned,
    expression,
    holds,
    live_before,
    mentioned,
    own_nodes,
    written,
)

_BOUND_TO_SCOPE = (ast.Yield, ast.YieldFrom, ast.Await, ast.NamedExpr)
_COMPARISONS = {ast.Eq: "equal", ast.NotEq: "not_equal", ast.In: "is_in", ast.NotIn: "not_in"}
_READERS = {"item", "numpy", "size", "tolist"}


def rewritten(function: ast.FunctionDef | ast.Lambda) -> Any:
    """Without its decorators, defaults and annotations, which the original has already evaluated."""
    function = deepcopy(function)
    for parameter in ast.walk(function.args):
        if isinstance(parameter, ast.arg):
            parameter.annotation = None
    function.args.defaults, function.args.kw_defaults = [], [None] * len(function.args.kwonlyargs)
    if isinstance(function, ast.FunctionDef):
        function.decorator_list, function.returns = [], None
    return _Expressions("").visit(function)


class _Expressions(ast.NodeTransformer):
    def __init__(self, receiver: str) -> None:
        self.receiver = receiver
        """The first parameter, which `super()` cannot find from an inner function."""

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        return node  # its methods are converted when they are called

    def visit_Lambda(self, node: ast.Lambda) -> Any:
        node.body = self.visit(node.body)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if any(ast.unparse(decorator).endswith("not_to_static") for decorator in node.decorator_list):
            return node
        inner = _Expressions(next((one.arg for one in [*node.args.posonlyargs, *node.args.args]), ""))
        node.body = list(map(inner.visit, node.body))
        if not holds(node.body, ast.Yield | ast.YieldFrom):  # a generator cannot be cut into functions
            node.body = _Statements(node).body()
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        """A variable of an outer function takes no annotation."""
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.visit(ast.copy_location(plain, node))

    def visit_Call(self, node: Any) -> Any:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "super" and not node.args and self.receiver:
            return expression(f"super(__class__, {self.receiver})", node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _READERS:
            node.func = expression(f"{RUNTIME}.reader(x, {node.func.attr!r})", node, x=node.func.value)
        else:
            node.func = expression(f"{RUNTIME}.callee(function)", node, function=node.func)
        return node

    def visit_Subscript(self, node: Any) -> Any:
        self.generic_visit(node)
        node.value = expression(f"{RUNTIME}.indexable(x)", node, x=node.value)
        return node

    def visit_UnaryOp(self, node: Any) -> Any:
        self.generic_visit(node)
        return expression(f"{RUNTIME}.not_(x)", node, x=node.operand) if isinstance(node.op, ast.Not) else node

    def visit_BinOp(self, node: Any) -> Any:
        self.generic_visit(node)
        is_product = isinstance(node.op, ast.Mult)
        return expression(f"{RUNTIME}.times(x, y)", node, x=node.left, y=node.right) if is_product else node

    def visit_Assign(self, node: Any) -> Any:
        self.generic_visit(node)
        if any(isinstance(target, ast.Tuple | ast.List) for target in node.targets):
            node.value = expression(f"{RUNTIME}.unpacked(items)", node, items=node.value)
        return node

    def visit_ListComp(self, node: Any) -> Any:
        self.generic_visit(node)
        if holds([node], _BOUND_TO_SCOPE) or any(part.is_async for part in node.generators):
            return node
        items, node.generators[0].iter = node.generators[0].iter, expression("_jit_items", node)
        return expression(f"{RUNTIME}.comprehension(lambda _jit_items: each, items)", node, each=node, items=items)

    visit_GeneratorExp = visit_ListComp

    def visit_BoolOp(self, node: Any) -> Any:
        self.generic_visit(node)
        if holds(node.values, _BOUND_TO_SCOPE):
            return node
        result, name = node.values[-1], "and_" if isinstance(node.op, ast.And) else "or_"
        for value in reversed(node.values[:-1]):
            result = expression(f"{RUNTIME}.{name}(x, lambda: y)", node, x=value, y=result)
        return result

    def visit_IfExp(self, node: Any) -> Any:
        self.generic_visit(node)
        if holds([node], _BOUND_TO_SCOPE):
            return node
        return expression(f"{RUNTIME}.choose(c, lambda: x, lambda: y)", node, c=node.test, x=node.body, y=node.orelse)

    def visit_Compare(self, node: Any) -> Any:
        if len(node.ops) > 1 and not holds(node.comparators[:-1], (ast.Call, *_BOUND_TO_SCOPE)):
            pairs = zip([node.left, *deepcopy(node.comparators)], node.ops, node.comparators)
            parts = [ast.copy_location(ast.Compare(x, [op], [y]), node) for x, op, y in pairs]
            return self.visit(ast.copy_location(ast.BoolOp(ast.And(), [*parts]), node))
        self.generic_visit(node)
        if len(node.ops) == 1 and (name := _COMPARISONS.get(type(node.ops[0]))):
            return expression(f"{RUNTIME}.{name}(x, y)", node, x=node.left, y=node.comparators[0])
        return node

    def visit_Assert(self, node: Any) -> Any:
        self.generic_visit(node)
        message = node.msg or expression(repr("An assertion failed"), node)
        node.test = expression(f"{RUNTIME}.checked(test, lambda: message)", node, test=node.test, message=message)
        return node

    def visit_Raise(self, node: Any) -> Any:
        self.generic_visit(node)
        node.exc = node.exc and expression(f"{RUNTIME}.raised(error)", node, error=node.exc)
        return node


class _Statements:
    """The branches and loops of one function."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self.function, self.numbers = function, itertools.count()
        nodes = list(own_nodes(function.body))
        self.globals = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        self.nonlocals = {name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names}
        inner: list[ast.AST] = [node for node in nodes if isinstance(node, SCOPES)]
        inner += [node for node in ast.walk(function) if isinstance(node, ast.GeneratorExp)]
        # The lambdas that stand for `and` and the like are called at once.
        later = [node for node in inner if not getattr(node, "is_ours", False)]
        self.always_live = mentioned(later) | self.globals | self.nonlocals

    def body(self) -> list[ast.stmt]:
        body, at = without_exits(self.function.body), self.function
        parameters = {node.arg for node in ast.walk(at.args) if isinstance(node, ast.arg)}
        own = sorted(assigned(body) - parameters - self.globals - self.nonlocals)
        declarations = self.declarations(self.globals | self.nonlocals) + [f"{name}: object" for name in own]
        return written("\n".join([*declarations, "body"]), at, body=self.block(body, self.always_live))

    def declarations(self, names: set[str]) -> list[str]:
        return [f"{'global' if name in self.globals else 'nonlocal'} {name}" for name in sorted(names)]

    def inner(self, at: ast.AST, body: list[ast.stmt], live: set[str], parameter: str = "") -> tuple[str, Any]:
        """The name and the definition of a function that runs `body`."""
        name = f"_jit_block{next(self.numbers)}"
        lines = "".join(f"\n {line}" for line in [*self.declarations(assigned(body)), "body"])
        return name, written(f"def {name}({parameter}):{lines}", at, body=self.block(body, live))

    def block(self, statements: Sequence[ast.stmt], live: set[str]) -> list[ast.stmt]:
        done: list[ast.stmt] = []
        for node in reversed(statements):
            before = live_before([node], live) | self.always_live
            done, live = self.statement(node, live) + done, before
        return done

    def statement(self, node: Any, live: set[str]) -> list[ast.stmt]:
        if isinstance(node, ast.Global | ast.Nonlocal):
            return []
        if isinstance(node, ast.If):
            dead = sorted(assigned([node]) - live)
            (first, one), (second, other) = self.inner(node, node.body, live), self.inner(node, node.orelse, live)
            return one + other + written(f"{RUNTIME}.if_(test, {first}, {second}, {dead})", node, test=node.test)
        if isinstance(node, ast.For | ast.While):
            return self.loop(node, live)
        if not isinstance(node, SCOPES):
            live = live if isinstance(node, ast.With) else live | mentioned([node])
            for part in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
                for field in ("body", "orelse", "finalbody"):
                    if getattr(part, field, None):
                        setattr(part, field, self.block(getattr(part, field), live) or written("pass", node))
        return [node]

    def loop(self, node: Any, live: set[str]) -> list[ast.stmt]:
        afterwards, stop = self.block(node.orelse, live), getattr(node, "stop", "False")
        live = live_before([node], live | mentioned(node.orelse)) | {stop}
        dead = sorted(assigned([node]) - live)
        if isinstance(node, ast.For):
            body = [ast.copy_location(ast.Assign([node.target], expression("_jit_item", node)), node), *node.body]
            name, turn = self.inner(node, body, live, "_jit_item")
            call = written(f"{RUNTIME}.for_(items, {name}, lambda: {stop}, {dead})", node, items=node.iter)
            return turn + call + afterwards
        name, turn = self.inner(node, node.body, live)
        goes_on, test = self.inner(node, written("return test", node, test=node.test), live)
        return test + turn + written(f"{RUNTIME}.while_({goes_on}, {name}, lambda: {stop}, {dead})", node) + afterwards
