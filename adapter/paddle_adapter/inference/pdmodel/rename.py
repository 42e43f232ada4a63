"""One entry of the table of renames: the PIR op that stands for an old one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from paddle_adapter.inference.files.parameters import DTYPE_CODES
from paddle_adapter.inference.pdmodel.description import OldOp, Variable


class Rename:
    """`form` is `inputs; attributes -> outputs`, in the old op's words and in the order of PIR's op.

    An input is the first of its `|` alternatives that the old op has: a named input, with `*` if it is a list, or an
    attribute, which becomes a constant. `-` is none. Attributes keep their names, but for those written `new=old`, and
    `defaults` supplies what earlier releases did not write. The outputs are `Out` unless given, with `*` for a list.
    """

    def __init__(self, name: str, form: str = "X", /, **defaults: Any) -> None:
        self.name, self.form, self.defaults = name, form, defaults
        form, _, outputs = form.partition("->")
        inputs, _, attributes = form.partition(";")
        self.inputs = [alternatives.split("|") for alternatives in inputs.split()]
        self.attributes = dict([pair.split("=") for pair in attributes.split()])
        self.outputs = outputs.split() or ["Out"]
        self.known = {name.removesuffix("*") for alternatives in self.inputs for name in alternatives}
        self.overrides: dict[str, Any] = {}

    def setting(self, **attributes: Any) -> Rename:
        """The same, with these in place of the old op's attributes."""
        changed = Rename(self.name, self.form, **self.defaults)
        changed.overrides = attributes
        return changed

    def attributes_for(self, op: OldOp) -> dict[str, Any]:
        attributes = self.defaults | op.attributes | self.overrides
        attributes |= {new: attributes[old] for new, old in self.attributes.items()}
        for key in attributes.keys() & {"dtype", "out_dtype"}:
            attributes[key] = None if attributes[key] == -1 else DTYPE_CODES[attributes[key]]
        return attributes


class Use(NamedTuple):
    """An old op in its program, for entries that are functions and choose a Rename."""

    op: OldOp
    variables: Mapping[str, Variable]

    def get(self, attribute: str, default: Any = None) -> Any:
        return self.op.attributes.get(attribute, default)

    def has(self, *inputs: str) -> bool:
        return any([name in self.op.inputs for name in inputs])

    def input(self, name: str) -> Variable:
        return self.variables[self.op.inputs[name].names[0]]

    def output(self, name: str = "Out") -> Variable:
        return self.variables[self.op.outputs[name][0]]


Entry = Rename | Callable[[Use], Rename]


def same(names: str, form: str = "X", **defaults: Any) -> dict[str, Rename]:
    """Entries for ops that kept their names, or that changed them as `new=old` says."""
    pairs = [name.rpartition("=") for name in names.split()]
    return {old: Rename(new or old, form, **defaults) for new, _, old in pairs}
