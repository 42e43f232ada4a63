"""An entry point from its signature and from the row of `inference.operators` that has its name."""

from __future__ import annotations

from collections.abc import Callable
from importlib.resources import files
from keyword import iskeyword
from typing import Any

from paddle_adapter.core.arguments import as_count
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.inplace import store
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.inference.literals import READERS
from paddle_adapter.inference.operators import row_of
from paddle_adapter.inference.operators.row import Row
from paddle_adapter.tensor import assign

_LINES = files(__package__).joinpath("signatures.txt").read_text(encoding="utf-8").splitlines()[1:]
SIGNATURES = {name: rest.split(") -> ") for name, rest in [line.split("(", 1) for line in _LINES]}
"""For each entry, its parameters and the count of its results."""


def _read(value: Any, kind: str) -> Any:
    """While a program is recorded, a tensor's numbers are not known, and the op takes the tensor."""
    if not kind or value is None or (is_recording() and leaves(value, TensorData)):
        return value
    if kind == "int":
        return as_count(value[0] if isinstance(value, list) and len(value) == 1 else value, "An integer input")
    return READERS[kind](value)


def _called(row: Row, given: dict[str, Any]) -> Any:
    """Rows share their names for leading inputs, such as `x y`, so those go by position."""
    args, kwargs, ordered = [], {}, list(given.values())
    for at, (name, keyword, kind) in enumerate(row.inputs):
        if kind == "unused":
            continue
        value = _read(given[name] if name in given else ordered[at], kind)
        if keyword:
            kwargs[keyword] = value
        else:
            args.append(value)
    for name, keyword, _ in row.attributes:
        kwargs[keyword or name] = given[f"{name}_" if iskeyword(name) else name]
    return row.function(*args, **kwargs)


def entry(name: str) -> Callable[..., Any]:
    (parameters, count), row = SIGNATURES[name], row_of(name)
    assert row is not None
    bind = eval(f"lambda {parameters}: locals()")  # Python then words the errors of a wrong call
    bind.__qualname__ = name

    def call(*args: Any, **kwargs: Any) -> Any:
        given = bind(*args, **kwargs)
        found = _called(row, given)
        results = [*found] if row.results > 1 else [found]
        if given.get("place") is not None and not is_recording():
            results = [result.to(given["place"]) for result in results]
        if name.endswith("_"):
            results[0] = store(given.get("output", next(iter(given.values()))), results[0])
        else:  # a row may hand back its input, since nothing in a graph is written to
            inputs = set(map(id, leaves(args, TensorData)))
            results = mapped(lambda x: assign(x) if id(x) in inputs else x, results)
        # The results that a row lacks serve only Paddle's backward kernels.
        return results[0] if count == "1" else (*results, *[None] * int(count))[: int(count)]

    call.__name__ = call.__qualname__ = name
    call.__doc__ = f"{name}({parameters})"
    return call
