"""Recurrent cells, which take one step."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import DTypeLike, Tensor, as_dtype, as_ints, full_on, invalid, op
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.core.nests import flatten, map_structure, pack_sequence_as
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn.functional.recurrence import GATES, States, Weights, cell_recurrence, recurrent_step
from paddle_adapter.nn.initializer import Constant, Uniform
from paddle_adapter.nn.layer.layers import Layer


def as_states(given: Any) -> Any:
    return (given,) if isinstance(given, TensorData) else given


def public_states(states: States) -> Any:
    return tuple(states) if len(states) > 1 else states[0]


def simple_mode(activation: str) -> str:
    if activation not in ("tanh", "relu"):
        raise invalid(f"The activation of a simple RNN is 'tanh' or 'relu', not {activation!r}")
    return f"RNN_{activation.upper()}"


def _shapes_as_leaves(nest: Any) -> Any:
    """`nest`, with each shape as an object that the structure helpers do not open."""
    if isinstance(nest, dict):
        return {key: _shapes_as_leaves(item) for key, item in nest.items()}
    if not any(isinstance(item, list | tuple | dict) for item in nest):
        return _Shape(as_ints(nest, "The shape of a state"))
    items = map(_shapes_as_leaves, nest)
    return nest._make(items) if hasattr(nest, "_make") else type(nest)(items)


class _Shape:
    """One state's sizes, without the batch."""

    def __init__(self, sizes: Any) -> None:
        self.sizes = tuple(sizes[1:] if sizes and sizes[0] == -1 else sizes)


@op
def _filled_batch(like: Tensor, axis: int, sizes: tuple[int, ...], value: float, dtype: DTypeLike) -> Tensor:
    return full_on(like._backend, (like._shape[axis], *sizes), value, as_dtype(dtype))


class RNNCellBase(Layer):
    """A layer whose `forward(inputs, states)` gives its outputs and its next states."""

    @checked
    def get_initial_states(
        self, batch_ref: Any, shape: Any = None, dtype: Any = None, init_value: float = 0.0, batch_dim_idx: int = 0
    ) -> Any:
        """States filled with `init_value`, nested as `shape` is, for the batch size of `batch_ref`."""
        shapes, like = _shapes_as_leaves(self.state_shape if shape is None else shape), flatten(batch_ref)[0]
        try:
            dtypes = flatten(self.state_dtype if dtype is None else dtype)
        except NotImplementedError:
            dtypes = [default_dtype()]
        dtypes = pack_sequence_as(shapes, dtypes * len(flatten(shapes)) if len(dtypes) == 1 else dtypes)
        return map_structure(lambda s, d: _filled_batch(like, batch_dim_idx, s.sizes, init_value, d), shapes, dtypes)

    @property
    def state_shape(self) -> Any:
        """The shape of each state, without the batch."""
        raise NotImplementedError(f"{type(self).__name__} must define state_shape")

    @property
    def state_dtype(self) -> Any:
        """One dtype for all states, or one for each."""
        raise NotImplementedError(f"{type(self).__name__} does not define state_dtype")


class _StandardCell(RNNCellBase):
    """A cell that `recurrence` computes."""

    def __init__(
        self, mode: str, input_size: int, hidden_size: int, attrs: tuple[Any, ...], proj_size: int = 0
    ) -> None:
        super().__init__()
        if hidden_size <= 0:
            raise invalid(f"{type(self).__name__} needs a positive hidden_size, not {hidden_size}")
        if not 0 <= proj_size < hidden_size:
            raise invalid(f"proj_size must be 0 or more, and below hidden_size {hidden_size}, but is {proj_size}")
        self._mode, self.input_size, self.hidden_size = mode, input_size, hidden_size
        rows = GATES[mode] * hidden_size
        shapes = ([rows, input_size], [rows, proj_size or hidden_size], [rows], [rows])
        self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh = map(self._parameter, shapes, attrs)
        if proj_size:
            self.weight_ho = self._parameter([hidden_size, proj_size], attrs[1])

    def _parameter(self, shape: list[int], attr: Any) -> Any:
        """An `attr` of False gives constant ones for a weight, and constant zeros for a bias."""
        is_bias, bound = len(shape) == 1, self.hidden_size**-0.5
        if attr is not False:
            return self.create_parameter(shape, attr, is_bias=is_bias, default_initializer=Uniform(-bound, bound))
        fixed = self.create_parameter(shape, is_bias=is_bias, default_initializer=Constant(float(not is_bias)))
        fixed.stop_gradient = True
        return fixed

    def _weights(self) -> Weights:
        return self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh, None

    def forward(self, inputs: Tensor, states: Any = None) -> tuple[Tensor, Any]:
        states = recurrent_step(inputs, as_states(states), self._weights(), self._mode)
        return states[0], public_states(states)

    @property
    def _is_plain(self) -> bool:
        """Whether no subclass, patch or hook has to see each step."""
        patched = getattr(self.forward, "__func__", None) is not _STANDARD_FORWARD
        return type(self) in _STANDARD and not (patched or self._forward_pre_hooks or self._forward_post_hooks)

    def _over_sequence(
        self, x: Tensor, states: Any, sequence_length: Tensor | None, time_major: bool, reverse: bool
    ) -> tuple[Tensor, Any]:
        weights = self._weights()
        out, final = cell_recurrence(x, as_states(states), weights, self._mode, sequence_length, time_major, reverse)
        return out, public_states(final)

    @property
    def state_shape(self) -> Any:
        return (self.hidden_size,)

    def extra_repr(self) -> str:
        return f"{self.input_size}, {self.hidden_size}" + ", activation=relu" * (self._mode == "RNN_RELU")


class SimpleRNNCell(_StandardCell):
    """`h = activation(x @ weight_ih.T + bias_ih + h @ weight_hh.T + bias_hh)`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        activation: str = "tanh",
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__(simple_mode(activation), input_size, hidden_size, attrs)
        self.activation = activation


class LSTMCell(_StandardCell):
    """One step of an LSTM, with states `(h, c)`. The weights hold the input, forget, cell and output gates in turn."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__("LSTM", input_size, hidden_size, attrs, proj_size)
        self.proj_size = proj_size

    def _weights(self) -> Weights:
        return self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh, self.weight_ho if self.proj_size else None

    @property
    def state_shape(self) -> Any:
        return (self.proj_size or self.hidden_size,), (self.hidden_size,)


class GRUCell(_StandardCell):
    """One step of a GRU. The weights hold the reset, update and candidate gates in turn."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__("GRU", input_size, hidden_size, (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr))


_STANDARD = (SimpleRNNCell, LSTMCell, GRUCell)
_STANDARD_FORWARD = _StandardCell.forward
