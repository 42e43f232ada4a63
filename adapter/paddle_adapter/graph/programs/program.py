"""Programs, and which one ops are being recorded into."""

from __future__ import annotations

import dataclasses
import inspect
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from paddle_adapter.core import DTypeLike, Tensor, as_dtype, invalid, wrong_type
from paddle_adapter.core.generator import reseed
from paddle_adapter.core.naming import generate
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to
from paddle_adapter.graph.programs.value import Value
from paddle_adapter.graph.trial import shape_only

if TYPE_CHECKING:
    from paddle_adapter.graph.programs.scope import Memory, Scope

_FOR_TEST = {"training": False, "is_test": True, "dropout": 0.0, "dropout_p": 0.0}


class Block:
    """A sequence of nodes: a program's own, or those of a branch or loop that is being recorded."""

    def __init__(self, program: Program, parent: Block | None = None, *, repeats: bool = False) -> None:
        self.program, self.parent = program, parent
        self.repeats: bool = repeats or (parent is not None and parent.repeats)
        self.ops: list[Node] = []
        self.rebound: dict[int, tuple[Value, Slot]] = {}
        """The Values of outer blocks that were written here, each with the slot that it had before."""

    def __len__(self) -> int:
        return len(self.ops)

    def __bool__(self) -> bool:
        return True

    def new_value(self, like: Tensor, name: str) -> Value:
        value = Value(Slot(name, like), self)
        self.program.values.append(value)
        return value

    def rebind(self, value: Value, slot: Slot) -> None:
        if self.parent is not None and value.block is not self:
            self.rebound.setdefault(id(value), (value, value._slot))
        value._bind(slot)

    def create_var(self, name: str | None = None, shape: Sequence[int] = (), dtype: DTypeLike | None = None) -> Value:
        """A Value that nothing computes yet, for the `out` of `py_func`."""
        return self.new_value(shape_only(shape, as_dtype(dtype)), name or generate("variable"))

    def all_parameters(self) -> list[Tensor]:
        return self.program.all_parameters()

    def var(self, name: str) -> Tensor:
        found = {tensor.name: tensor for tensor in self.program.list_vars()}
        if name not in found:
            raise invalid(f"The program has no variable named {name!r}")
        return found[name]

    def num_ops(self) -> int:
        return len(self.ops)


class Program:
    """Recorded calls, which an Executor replays."""

    def __init__(self) -> None:
        self.blocks = [Block(self)]
        """The program's own block, then those that are open for recording."""
        self.values: list[Value] = []
        self.state: dict[int, Tensor] = {}
        """The parameters and other real tensors that keep their values from run to run."""
        self.memories: dict[int, Memory] = {}
        """What its optimizers and moving averages remember."""
        self.constants: set[int] = set()
        """The ids of the real tensors that nothing changes, such as the numbers in a loaded model's text."""
        self.initialises = False
        """Whether this is a startup program, which gives its state new values."""
        self.is_stale = False
        """Whether that state has been in another scope, so that even a first run must start it again."""
        self.optimizers: list[tuple[Any, list[Tensor]]] = []
        """Each with the parameters that it trains."""
        self.plans: dict[Any, Any] = {}
        self.traces_sizes = False
        """Whether users' code gets a Value for an unknown size, as under `to_static`, in place of -1."""
        self._seed = 0

    @property
    def random_seed(self) -> int:
        return self._seed

    @random_seed.setter
    def random_seed(self, seed: int) -> None:
        self._seed = seed
        if seed:
            reseed(seed)

    @property
    def num_blocks(self) -> int:
        return 1 + sum([len(node.graphs) for node in self.blocks[0].ops])

    def global_block(self) -> Block:
        return self.blocks[0]

    def current_block(self) -> Block:
        return self.blocks[-1]

    def num_ops(self) -> int:
        return self.blocks[0].num_ops()

    def list_vars(self) -> list[Tensor]:
        return [*self.values, *self.state.values()]

    def all_parameters(self) -> list[Tensor]:
        return [tensor for tensor in self.state.values() if hasattr(tensor, "trainable")]

    def clone(self, for_test: bool = False) -> Program:
        """A copy that shares parameters and Values. `for_test` drops training, and puts ops in inference mode."""
        twin = Program()
        nodes = self.blocks[0].ops
        twin.blocks[0].ops = _for_test(nodes) if for_test else list(nodes)
        twin.values, twin.state, twin._seed = list(self.values), dict(self.state), self._seed
        twin.initialises, twin.memories = self.initialises, {} if for_test else dict(self.memories)
        twin.constants = self.constants
        twin.optimizers = [] if for_test else list(self.optimizers)
        return twin

    def _prune(self, targets: Any) -> Program:
        """Drop the calls that `targets` do not need."""
        wanted = [target._slot for target in leaves(targets, Value)]
        self.blocks[0].ops, self.plans = leading_to(self.blocks[0].ops, wanted, lambda node: False), {}
        return self

    def __deepcopy__(self, memo: object) -> Program:
        return self.clone()

    def state_dict(self, mode: str = "all", scope: Scope | None = None) -> dict[str, Any]:
        """The parameters ("param"), the optimizers' state ("opt") or both, by name."""
        from paddle_adapter.graph.programs.named_state import program_state

        return program_state(self, mode, scope)

    def set_state_dict(self, state_dict: Mapping[str, Any], scope: Scope | None = None) -> None:
        from paddle_adapter.graph.programs.named_state import assign_state

        assign_state(self, state_dict, scope)

    def __str__(self) -> str:
        lines = [f"feed {value._slot.declaration()}" for value in self.values if value._slot.is_feed]
        lines += [f"state {Slot(tensor.name, tensor).declaration()}" for tensor in self.state.values()]
        return "Program {\n" + textwrap.indent("\n".join([*lines, *map(repr, self.blocks[0].ops)]), "    ") + "\n}"


def _for_test(nodes: Sequence[Node]) -> list[Node]:
    dropped: set[int] = set()
    kept = []
    for node in nodes:
        if node.trains or not dropped.isdisjoint(map(id, node.inputs)):
            dropped.update(map(id, node.outputs))
        else:
            kept.append(_in_inference_mode(node))
    return kept


def _in_inference_mode(node: Node) -> Node:
    def convert(leaf: Any) -> Any:
        return dataclasses.replace(leaf, nodes=_for_test(leaf.nodes)) if isinstance(leaf, Graph) else leaf

    args, kwargs = mapped(convert, (node.args, node.kwargs))
    signature = inspect.signature(node.function)
    if not (switches := {name: value for name, value in _FOR_TEST.items() if name in signature.parameters}):
        return dataclasses.replace(node, args=args, kwargs=kwargs)
    call = signature.bind(*args, **kwargs)
    call.arguments.update(switches)
    return dataclasses.replace(node, args=call.args, kwargs=call.kwargs, has_effect=False)


_main, _startup = Program(), Program()


def default_main_program() -> Program:
    """The program that ops are recorded into."""
    return _main


def default_startup_program() -> Program:
    """The program that initialises the main one's parameters."""
    return _startup


def switch_main_program(program: Program) -> Program:
    """Make `program` the default main program, and give the one that it replaces."""
    global _main
    previous, _main = _main, program
    return previous


def switch_startup_program(program: Program) -> Program:
    """Make `program` the default startup program, and give the one that it replaces."""
    global _startup
    previous, _startup = _startup, program
    return previous


@contextmanager
def program_guard(main_program: Program, startup_program: Program | None = None) -> Iterator[None]:
    """Make these the default programs inside the block."""
    for program in (main_program, startup_program or _startup):
        if not isinstance(program, Program):
            raise wrong_type(f"program_guard takes Programs, not {type(program).__name__}")
    previous = switch_main_program(main_program), switch_startup_program(startup_program or _startup)
    try:
        yield
    finally:
        switch_main_program(previous[0])
        switch_startup_program(previous[1])


@contextmanager
def name_scope(prefix: str | None = None) -> Iterator[None]:
    """Paddle labels ops with `prefix` for its visualisers. It changes no name that a program can be asked for."""
    if not isinstance(prefix, str | None):
        raise wrong_type(f"name_scope takes a str, not {type(prefix).__name__}")
    yield
