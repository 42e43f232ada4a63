"""Recurrent layers, which run cells over sequences."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.nn.functional.recurrence import GATES, stacked_recurrence
from paddle_adapter.nn.functional.unrolling import birnn, rnn
from paddle_adapter.nn.layer.container import LayerList
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.layer.rnn_cells import (
    GRUCell,
    LSTMCell,
    RNNCellBase,
    SimpleRNNCell,
    as_states,
    public_states,
    simple_mode,
)

__all__ = ["GRU", "LSTM", "RNN", "BiRNN", "GRUCell", "LSTMCell", "RNNCellBase", "SimpleRNN", "SimpleRNNCell"]

_DIRECTIONS = {"forward": 1, "bidirect": 2, "bidirectional": 2}


class RNN(Layer):
    """Runs `cell` over a sequence, and gives its outputs and final states."""

    def __init__(self, cell: Layer, is_reverse: bool = False, time_major: bool = False) -> None:
        super().__init__()
        self.cell, self.is_reverse, self.time_major = cell, is_reverse, time_major

    def forward(
        self, inputs: Any, initial_states: Any = None, sequence_length: Tensor | None = None, **kwargs: Any
    ) -> tuple[Any, Any]:
        return rnn(self.cell, inputs, initial_states, sequence_length, self.time_major, self.is_reverse, **kwargs)


class BiRNN(Layer):
    """Runs one cell forward over a sequence and another backward, and joins their outputs."""

    def __init__(self, cell_fw: Layer, cell_bw: Layer, time_major: bool = False) -> None:
        super().__init__()
        if cell_fw.input_size != cell_bw.input_size:
            raise invalid(f"BiRNN needs cells of one input_size, not {cell_fw.input_size} and {cell_bw.input_size}")
        self.cell_fw, self.cell_bw, self.time_major = cell_fw, cell_bw, time_major

    def forward(
        self, inputs: Any, initial_states: Any = None, sequence_length: Tensor | None = None, **kwargs: Any
    ) -> tuple[Any, Any]:
        return birnn(self.cell_fw, self.cell_bw, inputs, initial_states, sequence_length, self.time_major, **kwargs)


class RNNBase(LayerList):
    """Layers of the cells that `mode` names: "LSTM", "GRU", "RNN_TANH" or "RNN_RELU"."""

    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        proj_size: int = 0,
    ) -> None:
        super().__init__()
        if direction not in _DIRECTIONS:
            raise invalid(f"The direction of a recurrent layer is one of {list(_DIRECTIONS)}, not {direction!r}")
        if mode not in GATES or (proj_size and mode != "LSTM"):
            raise invalid(f"The mode is one of {list(GATES)}, and only LSTM has a proj_size, but got {mode!r}")
        check_repeats(num_layers, "num_layers")
        if num_layers < 1:
            raise invalid(f"A recurrent layer needs num_layers of 1 or more, not {num_layers}")
        self.mode, self.input_size, self.hidden_size, self.proj_size = mode, input_size, hidden_size, proj_size
        self.num_layers, self.num_directions = num_layers, _DIRECTIONS[direction]
        self.time_major, self.dropout, self.state_components = time_major, dropout, 2 if mode == "LSTM" else 1
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        for depth in range(num_layers):
            width = self.num_directions * (proj_size or hidden_size) if depth else input_size
            cells = [self._new_cell(width, attrs) for _ in range(self.num_directions)]
            self.append(BiRNN(cells[0], cells[1], time_major) if cells[1:] else RNN(cells[0], False, time_major))
        kinds = ["weight_ih", "weight_hh"]
        kinds += [kind for kind, attr in zip(("bias_ih", "bias_hh"), attrs[2:]) if attr is not False]
        ways = ("", "_reverse")[: self.num_directions]
        names = [f"{kind}_l{depth}{way}" for depth in range(num_layers) for way in ways for kind in kinds]
        # With a projection or a fixed bias, these second names slip out of step, as in Paddle's checkpoints.
        for name, parameter in zip(names, self.parameters()):
            setattr(self, name, parameter)

    def _new_cell(self, width: int, attrs: tuple[Any, Any, Any, Any]) -> Layer:
        if self.mode == "LSTM":
            return LSTMCell(width, self.hidden_size, *attrs, self.proj_size)
        if self.mode == "GRU":
            return GRUCell(width, self.hidden_size, *attrs)
        return SimpleRNNCell(width, self.hidden_size, self.mode.removeprefix("RNN_").lower(), *attrs)

    def flatten_parameters(self) -> None:
        """There is nothing to do: only cuDNN needs the weights in one block of memory."""

    def forward(
        self, inputs: Tensor, initial_states: Any = None, sequence_length: Tensor | None = None
    ) -> tuple[Tensor, Any]:
        """The last layer's outputs, and the final states as [layers * directions, batch, size]."""
        weights = [cell._weights() for layer in self for cell in layer._sub_layers.values()]
        states, dropout = as_states(initial_states), self.dropout if self.training else 0.0
        out, final = stacked_recurrence(
            inputs, states, weights, self.mode, sequence_length, self.time_major, self.num_directions, dropout
        )
        return out, public_states(final)

    def extra_repr(self) -> str:
        usual = {"num_layers": 1, "time_major": False, "dropout": 0}
        changed = [f"{name}={getattr(self, name)}" for name, value in usual.items() if getattr(self, name) != value]
        return ", ".join([str(self.input_size), str(self.hidden_size), *changed])


class SimpleRNN(RNNBase):
    """Layers of `SimpleRNNCell`, with `dropout` between them."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        activation: str = "tanh",
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        attrs, mode = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr), simple_mode(activation)
        super().__init__(mode, input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs)
        self.activation = activation


class LSTM(RNNBase):
    """Layers of `LSTMCell`, with `dropout` between them. The states are `(h, c)`.

    The input is [batch, time, input_size] unless `time_major`: the opposite of PyTorch's default. Each state is
    [layers * directions, batch, hidden_size] either way. `direction="bidirect"` doubles the output's features. A call
    also takes `initial_states`, and `sequence_length` for a padded batch.

    >>> output, (h, c) = paddle.nn.LSTM(3, 8, direction="bidirect")(paddle.ones([4, 5, 3]))
    >>> output.shape, h.shape
    (paddle.Size([4, 5, 16]), paddle.Size([2, 4, 8]))
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        proj_size: int = 0,
        name: str | None = None,
    ) -> None:
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__("LSTM", input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs, proj_size)


class GRU(RNNBase):
    """Layers of `GRUCell`, with `dropout` between them."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        direction: str = "forward",
        time_major: bool = False,
        dropout: float = 0.0,
        weight_ih_attr: Any = None,
        weight_hh_attr: Any = None,
        bias_ih_attr: Any = None,
        bias_hh_attr: Any = None,
        name: str | None = None,
    ) -> None:
        attrs = (weight_ih_attr, weight_hh_attr, bias_ih_attr, bias_hh_attr)
        super().__init__("GRU", input_size, hidden_size, num_layers, direction, time_major, dropout, *attrs)
