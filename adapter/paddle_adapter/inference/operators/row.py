"""One row of the table: how to call one of our ops for one of PIR's."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple


class Argument(NamedTuple):
    name: str
    """PIR's."""
    keyword: str
    """Ours; empty for an input that goes by position."""
    kind: str


class Row:
    """`form` lists PIR's inputs in order and then, after a semicolon, the attributes that matter.

    An input goes by position and an attribute by its own name, unless written `ours=theirs`. `name:kind` reads an
    input as an `int`, as `ints` or as a `number`, at load if it is constant; `name:unused` drops it. An attribute
    `name:optional` may be absent. The function gives the op's first `results` results, as a tuple if several.
    `moves_state` says from its keywords whether it also writes to a parameter.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        form: str = "x",
        results: int = 1,
        moves_state: Callable[..., bool] = lambda **_: False,
    ) -> None:
        self.function, self.form, self.results, self.moves_state = function, form, results, moves_state

    @cached_property
    def inputs(self) -> list[Argument]:
        return list(map(_argument, self.form.partition(";")[0].split()))

    @cached_property
    def attributes(self) -> list[Argument]:
        return list(map(_argument, self.form.partition(";")[2].split()))


def _argument(text: str) -> Argument:
    keyword, _, rest = text.rpartition("=")
    name, _, kind = rest.partition(":")
    return Argument(name, keyword, kind)


def namesakes(module: Any, names: str, form: str = "x", results: int = 1) -> dict[str, Row]:
    """Rows for ops that have the same name in `module`."""
    return {name: Row(getattr(module, name), form, results) for name in names.split()}


def unchanged(x: Any) -> Any:
    """No node writes to a tensor, so a copy can be the tensor itself."""
    return x
