"""Finding a function's source, and compiling its rewritten form around the same variables."""

from __future__ import annotations

import ast
import inspect
import linecache
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from paddle_adapter.jit.api import ignored_modules
from paddle_adapter.jit.conversion.rewriting import rewritten
from paddle_adapter.jit.conversion.syntax import RUNTIME


def is_users(module: str | None) -> bool:
    parts = str(module).split(".")
    return ignored_modules.isdisjoint(".".join(parts[:count]) for count in range(1, len(parts) + 1))


def converted(function: Any, runtime: ModuleType) -> Any:
    """A callable that does what `function` does, with its control flow through `runtime`."""
    if isinstance(function, MethodType):
        return MethodType(converted(function.__func__, runtime), function.__self__)
    if isinstance(function, partial):
        return partial(converted(function.func, runtime), *function.args, **function.keywords)
    if not isinstance(function, FunctionType):
        call = inspect.getattr_static(type(function), "__call__", None)
        is_own = isinstance(call, FunctionType) and is_users(call.__module__)
        return MethodType(converted(call, runtime), function) if is_own else function
    marks, code = vars(function), function.__code__
    if marks.get("_not_to_static") or RUNTIME in code.co_freevars:
        return function
    cells = dict(zip(code.co_freevars, function.__closure__ or ()))
    if marks.get("_is_plain_python") or is_users(function.__globals__.get("__name__")):
        code, cells[RUNTIME] = converted_code(code) or code, CellType(runtime)
    elif is_users(getattr(inner := marks.get("__wrapped__"), "__module__", "sys")):  # as under `no_grad()`
        cells |= {name: CellType(converted(inner, runtime)) for name in cells if cells[name].cell_contents is inner}
    else:
        return function
    return with_code(function, code, cells)


def with_code(function: FunctionType, code: CodeType, cells: dict[str, CellType]) -> Callable[..., Any]:
    closure = tuple(map(cells.__getitem__, code.co_freevars))
    twin = FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
    twin.__kwdefaults__, twin.__dict__ = function.__kwdefaults__, function.__dict__
    return twin


def converted_code(code: CodeType) -> CodeType | None:
    """None without source. Such a function is recorded as it stands, and raises if it branches on a tensor."""
    return _converted_code(code, code.co_filename)  # code objects of two files can be equal


@lru_cache(maxsize=4096)
def _converted_code(code: CodeType, file: str) -> CodeType | None:
    found = [pair for pair in _definitions(file) if _defines(pair[0], code)]
    if len(found) != 1:
        return None
    ((definition, owner),) = found
    function = rewritten(definition)
    # In a class of the same name, private attributes are mangled as before.
    tree: Any = ast.parse(f"class {owner or '_'}:\n def outer({', '.join([RUNTIME, *code.co_freevars])}): pass")
    if isinstance(function, ast.FunctionDef):
        function.name = "_jit_function"  # so that its own name means what it did
    tree.body[0].body[0].body = [function if isinstance(function, ast.stmt) else ast.Expr(function)]
    made = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
    for _ in ("class", "outer", "function"):
        made = next(constant for constant in made.co_consts if isinstance(constant, CodeType))
    fits = set(made.co_freevars) <= {RUNTIME, *code.co_freevars}
    return made.replace(co_name=code.co_name, co_qualname=code.co_qualname) if fits else None


def _defines(node: ast.FunctionDef | ast.Lambda, code: CodeType) -> bool:
    first_line = min([node.lineno, *[decorator.lineno for decorator in getattr(node, "decorator_list", ())]])
    if (first_line, getattr(node, "name", "<lambda>")) != (code.co_firstlineno, code.co_name):
        return False
    if isinstance(node, ast.FunctionDef):
        return len(node.args.posonlyargs + node.args.args) == code.co_argcount
    start = node.body.lineno, node.body.col_offset  # a line may hold several lambdas
    return start == min([(line, column) for line, _, column, end in code.co_positions() if line and end], default=start)


def _definitions(file: str) -> list[tuple[ast.FunctionDef | ast.Lambda, str]]:
    return _parsed("".join(linecache.getlines(file)))


@lru_cache(maxsize=64)
def _parsed(source: str) -> list[tuple[ast.FunctionDef | ast.Lambda, str]]:
    """Each function, with the name of the class around it."""

    def walk(node: ast.AST, owner: str) -> Iterator[tuple[ast.FunctionDef | ast.Lambda, str]]:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            yield node, owner
        for child in ast.iter_child_nodes(node):
            yield from walk(child, node.name if isinstance(node, ast.ClassDef) else owner)

    try:
        return list(walk(ast.parse(source), ""))
    except SyntaxError:  # a notebook's cell, or a file that has changed
        return []
