"""Running a translated program on tensors."""

from __future__ import annotations

from collections.abc import Sequence

from paddle_adapter.core import Backend, Tensor, invalid
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.selection import use_backend
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.graph.nodes import Graph, Slot
from paddle_adapter.graph.running import Engine, Runner, add_notes
from paddle_adapter.graph.taping import with_tape
from paddle_adapter.inference.translation import Translation


def check_input(slot: Slot, x: Tensor) -> None:
    """Paddle takes other sizes than the file declares, and many models work with them."""
    if x.dtype is not slot.dtype or x.ndim != len(slot.shape):
        raise invalid(f"The model needs the input {slot.declaration()}, but got {x.dtype.label}{list(x._shape)}")


class Model:
    """Its `parameters` are the slots that stand for weights which can change."""

    def __init__(self, translation: Translation, parameters: Sequence[Slot] = (), engine: Engine | None = None) -> None:
        self.feeds, nodes, self.fetches = translation
        self.parameters, self.engine = parameters, engine
        self.graph = Graph(nodes, [*self.feeds, *parameters], list(self.fetches.values()))
        self.runners: dict[bool, Runner] = {}

    def __deepcopy__(self, memo: object) -> Model:
        return self  # nothing in it changes

    def __call__(
        self, b: Backend, inputs: Sequence[Tensor], weights: Sequence[Tensor] = (), *, taped: bool
    ) -> list[Tensor]:
        """The results, which may share memory with anything that the program reads."""
        if len(inputs) != len(self.feeds):
            names = [slot.name for slot in self.feeds]
            raise invalid(f"The model needs the {len(names)} inputs {names}, but got {len(inputs)}")
        for slot, x in zip(self.feeds, inputs):
            check_input(slot, x)
        if (runner := self.runners.get(taped)) is None:
            runner = self.runners.setdefault(taped, Runner(with_tape(self.graph, taped), taped, engine=self.engine))
        token = grad_mode.set(taped)
        try:
            with eagerly(), use_backend(b):
                return runner(*inputs, *weights)
        except Exception as error:
            add_notes(error)
            raise
        finally:
            grad_mode.reset(token)
