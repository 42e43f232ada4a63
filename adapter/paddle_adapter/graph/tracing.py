"""The primitives of a function or Layer, for every size of its inputs. Writers of other formats start here."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from paddle_adapter.core import Tensor, Unknown, as_dtype, current_backend, fresh_size, is_known, to_host, wrap
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.algebra import reduced
from paddle_adapter.graph.expansion import Expansion
from paddle_adapter.graph.folding import Folder, is_constant
from paddle_adapter.graph.lowering import Lowering
from paddle_adapter.graph.nodes import Graph, Holds, Node, Slot, holds, leading_to
from paddle_adapter.graph.paths import Path, explore
from paddle_adapter.graph.programs.mode import static_mode
from paddle_adapter.graph.programs.program import Program, program_guard
from paddle_adapter.graph.programs.recording import source_of
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.graph.taping import with_tape
from paddle_adapter.graph.trial import shape_only
from paddle_backends.unknown import Atom, broadcast_size, evaluate, symbols
from paddle_backends.unknown.polynomials import atoms_in

_LARGE = 100_003
SIZES_DECIDE = {"cross", "put_along_axis", "resize", "solve", "take_along_axis"}
"""Ops whose other paths are no shortcuts: for some sizes they mean something else."""


def record(function: Callable[..., Any], specs: Sequence[Any]) -> Graph:
    """The public calls that `function` makes for inputs like `specs`, such as InputSpecs. Its outputs are flat."""
    with program_guard(program := Program(), Program()), static_mode():
        block, inputs = program.global_block(), []
        for at, spec in enumerate(specs):
            like = shape_only(spec.shape, as_dtype(spec.dtype))
            like.stop_gradient = getattr(spec, "stop_gradient", True) or like.dtype.kind not in "fc"
            inputs.append(block.new_value(like, getattr(spec, "name", None) or f"input_{at}"))
        slots = list(map(source_of, inputs))
        outputs = list(map(source_of, leaves(function(*inputs), AnyTensor)))
    return Graph(leading_to(block.ops, outputs), slots, outputs)


def trace(function: Callable[..., Any], specs: Sequence[Any]) -> Graph:
    """`function` as a folded, merged and pruned graph of primitives. Parameters stay real tensors in it."""
    return lower(record(function, specs))


def lower(calls: Graph, *, has_attention: bool = True, fixed: Sequence[Tensor] = ()) -> Graph:
    """The primitives that `calls` run for usual sizes: those that are not 0, nor too small for a window or a slice.

    The `guards` say which. A size that an opaque node or a turn of a loop decides is a new symbol.
    The parameters in `fixed` count as constants.
    """
    calls = with_tape(calls, grad_enabled())
    folder = Folder(current_backend(), filter(is_constant, calls.captured), spared=["dequantize_linear"])
    lowering = _ForAllSizes(folder, has_attention)  # a file keeps its weights as levels
    lowering.values.update({id(x): wrap(x._backend, x._array) for x in fixed})
    with lowering.active():
        return lowering.inner(calls, grad_enabled())


class _Unprejudiced(Path):
    """A call that takes two sizes to differ only passes over a shortcut, so a later one may need them to be equal."""

    def take(self, condition: Atom, holds: bool) -> bool:
        return (holds or condition.function is not operator.eq) and super().take(condition, holds)


class _ForAllSizes(Lowering):
    """Of the paths on which a call raises nothing, it follows the one nearest to that of large, unlike sizes."""

    def __init__(self, folder: Folder, has_attention: bool) -> None:
        super().__init__(folder, {})
        self.has_attention = has_attention
        self.given: set[Atom] = set()
        """The sizes of the inputs, and of the variables of loops."""
        self.measured: list[Slot] = []
        self.chosen: set[Any] = set()
        """The keys of the comparisons that hold on the path of the current call."""

    def answer(self, condition: Unknown) -> bool:
        return condition.key in self.chosen or ((1 - condition).key not in self.chosen and self._is_usual(condition))

    def _is_usual(self, condition: Unknown) -> bool:
        for atom in atoms_in(condition):
            if atom.function is broadcast_size:  # it may be any of its sizes, so it is like none of them
                self._hint(atom)
        return evaluate(condition, self.hints)

    def _hint(self, atom: Atom) -> None:
        self.hints.setdefault(atom, _LARGE + 2 * len(self.hints))

    def add(self, call: Node) -> None:
        if call.type == "cond" and call.graphs and is_constant(condition := self.lowered(call.args[0])):
            return self._inline(call, call.graphs[0 if to_host(condition).all() else 1])
        if not call.traceable or self.untyped(call):
            return self.add_opaque(call)
        self.chosen = set()
        with suppress(Exception):  # then the call is opaque
            paths = explore(lambda: self.attempt(call, Expansion(self, call, keeps_nodes=False)), self.guards)
            first, *others = sorted(paths, key=self._oddness)
            is_tied = bool(others) and 0 < self._oddness(first) == self._oddness(others[0])
            if others and (is_tied or call.type in SIZES_DECIDE):
                return self.add_opaque(call)  # any choice could be wrong, so a writer must branch
            self.chosen = {condition.key for condition in first.assumptions}
        for slot in leaves(self.lowered(call.inputs), Slot):
            if not self.given.issuperset([one for size in slot.shape for one in symbols(size)]):
                self.measured.append(slot)
        self.add_traced(call)

    def _inline(self, call: Node, branch: Graph) -> None:
        for node in branch.nodes:
            self.add(node)
        self.values.update(zip(map(id, call.outputs), self.lowered(branch.outputs), strict=True))

    def _oddness(self, path: Path) -> int:
        """A size of 1 is the oddest, since an op that takes it to broadcast is silently wrong for other sizes."""
        odd = [one for one in path.assumptions if self.knows(one) and not self._is_usual(one)]
        return len(odd) + sum([len(own := symbols(one)) == 1 and evaluate(one, dict.fromkeys(own, 1)) for one in odd])

    def opaque_result(self, recorded: Slot, like: Any) -> Slot:
        is_inferred = isinstance(like, Tensor) and all(map(self.knows, like._shape))
        return super().opaque_result(recorded, like) if is_inferred else self.declared(recorded)

    def declared(self, recorded: Slot) -> Slot:
        if holds(recorded) is not Holds.TENSOR:
            return super().opaque_result(recorded, None)
        like = shape_only([size if is_known(size) else fresh_size() for size in recorded.shape], recorded.dtype)
        like.stop_gradient = recorded.stop_gradient
        self._name_sizes(like)
        return self.typed_input(recorded.name, like)

    def new_slot(self, label: str, like: Tensor) -> Slot:
        self._name_sizes(like)
        return super().new_slot(label, like)

    def _name_sizes(self, like: Tensor) -> None:
        """A symbol that is a whole size of some slot can be read from there."""
        for size in like._shape:
            if isinstance(size, Unknown) and size.atom and size.atom.function is None:
                self._hint(size.atom)

    def inner(self, graph: Graph, taped: bool) -> Graph:
        """On a path of its own: a size that must be 1 in one branch may be anything outside it."""
        outer, known = (self.nodes, self.path), self.path.assumptions
        # A loop's variable may be a slot from outside, which another branch still reads as it was.
        hidden = {id(slot): self.values[id(slot)] for slot in graph.inputs if id(slot) in self.values}
        self.nodes, self.path = [], _Unprejudiced(self._answer, known)
        self.path.assumptions += known
        with self.path.followed():
            inputs = list(map(self.declared, graph.inputs))
            self.values.update(zip(map(id, graph.inputs), inputs))
            self.given.update([one for slot in inputs for size in slot.shape for one in symbols(size)])
            for call in graph.nodes:
                self.add(call)
            lowered = Graph(self.nodes, inputs, self.lowered(graph.outputs), measured=self.measured)
            lowered = reduced(lowered, self.folder, has_attention=self.has_attention)
        lowered.guards = self.guards
        self.nodes, self.path = outer
        self.values.update(hidden)
        return lowered
