"""The kernel of the recurrences, for libraries whose functions take `out=`.

All that does not depend on the step before is one large product, before the loop over time or after it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import SHORT_ROW, STATES_IN_CACHE


class Library(NamedTuple):
    """What the kernel needs of an array library."""

    xp: Any
    empty: Callable[[Array, tuple[int, ...]], Array]
    """An array [steps, batch, features] like the first in dtype and device, in the layout that suits the loop."""
    arranged: Callable[[Array], Array]
    """The array in that layout."""
    gemm: Callable[..., Array]
    """`x @ y`, plus an optional bias."""
    multiplier: Callable[[Array, int, int], Callable[[Array], Array]]
    """The function that multiplies by this matrix, prepared for so many calls on so many rows."""
    sigmoid: Callable[[Array], object]
    """In place."""
    is_batch_last: bool = False
    """Whether that layout keeps the batch on the fastest axis."""


class _Cells:
    """One layer over all steps. `gates` starts as the inputs' share, and ends as the activations."""

    def __init__(self, library: Library, gates: Array, hidden: Array) -> None:
        self.library, self.xp, self.gates, self.hidden = library, library.xp, gates, hidden
        self.sigmoid = library.sigmoid
        self.carried = [hidden]
        """Each state before the first step and after every one."""

    def step(self, time: int, from_state: Array) -> None:
        """Fill in the states after this step."""
        raise NotImplementedError

    def prepare(self, span: slice, slopes: Array) -> None:
        """Fill `slopes[span]` with the factors of the gates' gradients that are known in advance."""
        raise NotImplementedError

    def step_back(self, time: int, slopes: Array, grads: list[Array]) -> list[Array | None]:
        """Finish `slopes[time]`. Gives the earlier states' gradients, but for what passes through `weight_hh`."""
        raise NotImplementedError


def _split(x: Array, count: int) -> list[Array]:
    width = x.shape[-1] // count
    return [x[..., at * width : (at + 1) * width] for at in range(count)]


def _by_gate(x: Array, count: int) -> Array:
    return x.reshape(len(x), count, -1)


def _flat(x: Array, by_columns: bool = False) -> Array:
    """A row for each step of each sequence."""
    return x.transpose(2, 0, 1).reshape(x.shape[2], -1).T if by_columns else x.reshape(-1, x.shape[-1])


def _projected(gemm: Callable[..., Array], rows: Array, weight: Array, bias: Array | None, by_columns: bool) -> Array:
    if not by_columns:
        return gemm(rows, weight.T, bias)
    out = gemm(weight, rows.T).T
    if bias is not None:
        out += bias
    return out


class _Simple(_Cells):
    def __init__(self, library: Library, gates: Array, hidden: Array, relu: bool) -> None:
        super().__init__(library, gates, hidden)
        self.relu = relu

    def step(self, time: int, from_state: Array) -> None:
        from_state += self.gates[time]
        if self.relu:
            self.xp.clip(from_state, 0, None, out=self.hidden[time + 1])
        else:
            self.xp.tanh(from_state, out=self.hidden[time + 1])

    def prepare(self, span: slice, slopes: Array) -> None:
        after = self.hidden[1:][span]
        slopes[span] = after > 0 if self.relu else 1 - after * after

    def step_back(self, time: int, slopes: Array, grads: list[Array]) -> list[Array | None]:
        slope = slopes[time]
        slope *= grads[0]
        return [None]


class _GRU(_Cells):
    for_candidate: Array
    """The gradient of the inputs' share of each candidate. `slopes` has that of the hidden state's share."""

    def __init__(self, library: Library, gates: Array, hidden: Array, candidate_bias: Array | None) -> None:
        super().__init__(library, gates, hidden)
        self.width, self.candidate_bias = hidden.shape[2], library.empty(hidden, (1, *hidden.shape[1:]))[0]
        self.candidate_bias[...] = 0 if candidate_bias is None else candidate_bias
        self.reset, self.update, self.candidate = _split(gates, 3)
        self.gated = gates[..., : 2 * self.width]
        self.recalled = library.empty(hidden, self.reset.shape)
        """The hidden state's share of each candidate, after the reset gate."""

    def step(self, time: int, from_state: Array) -> None:
        xp, gated, candidate, after = self.xp, self.gated[time], self.candidate[time], self.hidden[time + 1]
        gated += from_state[:, : 2 * self.width]
        self.sigmoid(gated)
        share = from_state[:, 2 * self.width :]
        share += self.candidate_bias
        candidate += xp.multiply(share, self.reset[time], out=self.recalled[time])
        xp.subtract(self.hidden[time], xp.tanh(candidate, out=candidate), out=after)
        after *= self.update[time]
        after += candidate

    def prepare(self, span: slice, slopes: Array) -> None:
        multiply, reset, update, candidate = self.xp.multiply, self.reset[span], self.update[span], self.candidate[span]
        for_reset, for_update, for_share = _split(slopes[span], 3)
        admitted = 1 - update
        fresh = multiply(1 - candidate * candidate, admitted, out=self.for_candidate[span])
        multiply(fresh, reset, out=for_share)
        multiply(fresh * self.recalled[span], 1 - reset, out=for_reset)
        multiply((self.hidden[span] - candidate) * update, admitted, out=for_update)

    def step_back(self, time: int, slopes: Array, grads: list[Array]) -> list[Array | None]:
        slope, fresh = _by_gate(slopes[time], 3), self.for_candidate[time]
        slope *= grads[0][:, None]
        fresh *= grads[0]
        return [grads[0] * self.update[time]]


class _LSTM(_Cells):
    def __init__(self, library: Library, gates: Array, hidden: Array, cell: Array, projection: Array | None) -> None:
        super().__init__(library, gates, hidden)
        self.admit, self.forget, self.candidate, self.emit = _split(gates, 4)
        self.cells = library.empty(cell, (len(hidden), *cell.shape))
        self.cells[0] = cell
        self.carried.append(self.cells)
        self.squashed, self.projection = library.empty(cell, self.emit.shape), projection

    def step(self, time: int, from_state: Array) -> None:
        xp, gates, cell = self.xp, self.gates[time], self.cells[time + 1]
        gates += from_state
        candidate = xp.tanh(self.candidate[time])
        self.sigmoid(gates)  # one pass over contiguous memory beats three over the gates that need it
        self.candidate[time] = candidate
        candidate *= self.admit[time]
        xp.multiply(self.forget[time], self.cells[time], out=cell)
        cell += candidate
        squashed = xp.tanh(cell, out=self.squashed[time])
        if self.projection is None:
            xp.multiply(squashed, self.emit[time], out=self.hidden[time + 1])
        else:
            self.hidden[time + 1] = self.library.gemm(squashed * self.emit[time], self.projection)

    def prepare(self, span: slice, slopes: Array) -> None:
        multiply, gates, candidate, squashed = (
            self.xp.multiply,
            self.gates[span],
            self.candidate[span],
            self.squashed[span],
        )
        for_admit, for_forget, for_candidate, for_emit = _split(multiply(1 - gates, gates, out=slopes[span]), 4)
        for_admit *= candidate
        for_forget *= self.cells[span]
        multiply(1 - candidate * candidate, self.admit[span], out=for_candidate)
        for_emit *= squashed
        self.to_cell, self.start = (1 - squashed * squashed) * self.emit[span], span.start

    def step_back(self, time: int, slopes: Array, grads: list[Array]) -> list[Array | None]:
        for_hidden = grads[0] if self.projection is None else self.library.gemm(grads[0], self.projection.T)
        for_cell = for_hidden * self.to_cell[time - self.start]
        for_cell += grads[1]
        slope = _by_gate(slopes[time], 4)
        into_cell, for_emit = slope[:, :3], slope[:, 3]
        into_cell *= for_cell[:, None]
        for_emit *= for_hidden
        for_cell *= self.forget[time]
        return [None, for_cell]


def recurrence(
    library: Library,
    wanted: Wanted,
    x: Array,
    active: Array | None,
    h: Array,
    c: Array | None,
    w_ih: Array,
    w_hh: Array,
    b_ih: Array | None,
    b_hh: Array | None,
    w_ho: Array | None,
    *,
    mode: str,
) -> Any:
    if 0 in x.shape:
        return NotImplemented
    xp, gemm, (steps, batch, _), width = library.xp, library.gemm, x.shape, h.shape[1]
    bias = b_ih if b_hh is None else b_hh if b_ih is None else b_ih + b_hh
    if mode == "GRU" and bias is not None and b_hh is not None:  # the reset gate acts on the candidate's part
        bias = xp.concatenate([bias[: 2 * width], 0 * b_hh[2 * width :] if b_ih is None else b_ih[2 * width :]])
    # Between a column-major matrix and that layout, a copy moves whole batches and not single elements.
    rows, by_columns = _flat(x), library.is_batch_last and batch >= SHORT_ROW
    gates = library.arranged(_projected(gemm, rows, w_ih, bias, by_columns).reshape(steps, batch, -1))
    hidden = library.empty(h, (steps + 1, batch, width))
    hidden[0] = h
    cells: _Cells
    if mode == "LSTM":
        cells = _LSTM(library, gates, hidden, c, w_ho)
    elif mode == "GRU":
        cells = _GRU(library, gates, hidden, None if b_hh is None else b_hh[2 * width :])
    else:
        cells = _Simple(library, gates, hidden, mode == "RNN_RELU")
    padded = [False] * steps if active is None else (~active.all(1))[:, 0].tolist()
    from_state = library.multiplier(w_hh.T, steps, batch)
    for time in range(steps):
        cells.step(time, from_state(hidden[time]))
        if active is not None and padded[time]:
            for states in cells.carried:
                states[time + 1] = xp.where(active[time], states[time + 1], states[time])

    def pullback(for_outputs: Array, *for_finals: Array) -> list[Array | None]:
        assert wanted
        slopes, for_outputs = library.empty(gates, gates.shape), library.arranged(for_outputs)
        grads = [library.arranged(grad[None])[0] for grad in for_finals]
        for_hidden = library.empty(h, for_outputs.shape) if wanted[8] else None
        if isinstance(cells, _GRU):
            cells.for_candidate = library.empty(h, for_outputs.shape)
        to_state, chunk = library.multiplier(w_hh, steps, batch), max(1, STATES_IN_CACHE // (batch * width))
        for start in reversed(range(0, steps, chunk)):
            stop = min(start + chunk, steps)
            cells.prepare(slice(start, stop), slopes)
            for time in reversed(range(start, stop)):
                grads[0] = grads[0] + for_outputs[time]
                flags = active[time] if active is not None and padded[time] else None
                live = grads if flags is None else [grad * flags for grad in grads]
                if for_hidden is not None:
                    for_hidden[time] = live[0]
                direct, *others = cells.step_back(time, slopes, live)
                earlier = [to_state(slopes[time]), *others]
                if direct is not None:
                    earlier[0] += direct
                grads = earlier if flags is None else [xp.where(flags, *pair) for pair in zip(earlier, grads)]
        flat = _flat(slopes, by_columns)
        for_w_hh = gemm(flat.T, _flat(hidden[:-1], by_columns)) if wanted[5] else None
        for_b_hh = flat.sum(0) if wanted[6] or wanted[7] else None
        for_b_ih = None if for_b_hh is None else for_b_hh + 0
        if isinstance(cells, _GRU):
            flat[:, 2 * width :] = _flat(cells.for_candidate, by_columns)
            if for_b_ih is not None:
                for_b_ih[2 * width :] = flat[:, 2 * width :].sum(0)
        for_w_ho = None
        if isinstance(cells, _LSTM) and for_hidden is not None:
            for_w_ho = gemm(_flat(cells.squashed * cells.emit).T, _flat(for_hidden))
        for_x = gemm(flat, w_ih).reshape(x.shape) if wanted[0] else None
        for_w_ih = gemm(flat.T, rows) if wanted[4] else None
        parts = (for_x, None, grads[0], grads[-1], for_w_ih, for_w_hh, for_b_ih, for_b_hh, for_w_ho)
        return [part if want else None for part, want in zip(parts, wanted)]

    finals = [states[-1] * 1 for states in cells.carried]  # copies, in a form that both libraries take
    return (hidden[1:], *finals), pullback
