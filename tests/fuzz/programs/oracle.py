"""A program rewritten without mutation.

Values lie in flat buffers, and a write makes a new buffer. A tensor is a map of positions into one. Its history is a
tensor that only pure ops ever see: a view gathers from its source's, and a write scatters into those of its sources.
"""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from types import SimpleNamespace

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

import paddle
from fuzz.programs.running import loss, numbers, pattern

MOST_ELEMENTS, LARGEST = 48, 30


class Unfit(Exception):
    """The step makes no sense here, or has no agreed meaning. Nothing has changed."""


def require(condition):
    if not condition:
        raise Unfit


@dataclass(eq=False)
class Buffer:
    values: np.ndarray


@dataclass(eq=False)
class Variable:
    buffer: Buffer
    positions: np.ndarray
    """Of its elements in the buffer. It has the strides of the tensor, so NumPy tells which reshapes are views."""
    history: paddle.Tensor | None = None
    stopped: bool = True
    source: "Variable | None" = None
    picks: np.ndarray | None = None
    """For a view: the positions of its elements among those of its source."""
    leaf: paddle.Tensor | None = None
    """Where its own gradient ends. It is no history, as it can be a leaf only while it has none."""
    hooks: list = field(default_factory=list)
    """To register again when a write elsewhere renews its history."""
    was_renewed: bool = False
    is_rearranged: bool = False
    holders: list = field(default_factory=list)
    """What holds its `grad`, if anything does, with the positions to read that in."""

    @property
    def values(self):
        return np.asarray(self.buffer.values[self.positions])

    @property
    def trains(self):
        return self.history is None and not self.stopped

    @property
    def is_cut(self):
        return self.stopped and self.history is not None

    @property
    def overlaps(self):
        return np.unique(self.positions).size < self.positions.size

    @property
    def base(self):
        return self if self.source is None or self.trains else self.source.base

    def carrying(self, history):
        """Its present values, with the gradient going to `history`."""
        values = paddle.to_tensor(self.values)
        return values if history is None else values + (history - history.detach())

    def read(self):
        return self.carrying(None if self.stopped else self.leaf if self.history is None else self.history)

    def kept(self):
        """As a write to a part leaves the rest, whatever its `stop_gradient`."""
        is_plain_view = self.history is None and self.source is not None
        return gathered(self.source.kept(), self.picks) if is_plain_view else self.carrying(self.history)

    def gradient(self):
        parts = [x.grad.numpy().ravel()[order] for x, order in self.holders if x.grad is not None]
        return sum(parts, np.zeros(self.positions.size))


def row_major(shape):
    return np.arange(math.prod(shape)).reshape(shape)


def replaced(array, positions, values):
    array = array.copy()
    array[positions] = values
    return array


def gathered(x, positions):
    return x.flatten().gather(paddle.to_tensor(positions.ravel())).reshape(list(positions.shape))


def scattered(x, positions, values):
    return x.flatten().scatter(paddle.to_tensor(positions.ravel()), values.flatten()).reshape(x.shape)


def _restrided(x, shape, strides):
    require(x.flags.c_contiguous and x.size == (x if x.base is None else x.base).size >= 5)
    return as_strided(x, shape, [stride * x.itemsize for stride in strides])


def _pairs(x):
    require(x.shape[-1:] == (2,) and x.flags.c_contiguous and x.flat[0] % 2 == 0)
    return x[...]


_PICKING = {"np": np, "windows": sliding_window_view, "restrided": _restrided, "pairs": _pairs, "mask": pattern}


@lru_cache(maxsize=4096)
def _compiled(text):
    return compile(text, "<oracle>", "eval")


def _evaluated(text, scope):
    try:
        return eval(_compiled(text), scope)
    except (ValueError, IndexError, AssertionError) as error:
        raise Unfit from error


class Oracle:
    def __init__(self, static, dtype):
        self.static, self.dtype = static, dtype
        self.named, self.views, self.used, self.passes = {}, [], set(), 0

    @property
    def shapes(self):
        return {name: x.positions.shape for name, x in self.named.items()}

    def run(self, step):
        names = re.findall(r"\bt\d+", step.fill(step.form.paddle))
        require(self.named.keys() >= set(names))
        made = getattr(self, step.form.kind)(step, self.named[step.settings["x"]] if names else None)
        self.used.update(names)
        if made is not None:
            self.named[step.out] = made

    def observed(self):
        """As `running.observed`."""
        found = {name: x.values for name, x in self.named.items()}
        if not self.static:
            found |= {f"{name}.grad": x.gradient() for name, x in self.named.items()}
            found |= {f"{name}.stop_gradient": np.array(x.stopped) for name, x in self.named.items()}
        return found

    # Reading

    def value_of(self, text):
        names = set(re.findall(r"\bt\d+", text))
        result = _evaluated(text, {"paddle": paddle, "loss": loss} | {name: self.named[name].read() for name in names})
        return result if isinstance(result, paddle.Tensor) else paddle.full([], result, self.dtype)

    def picked(self, step, positions):
        """The step's view, or copy, of an array of positions."""
        result = _evaluated(step.fill(step.form.oracle), _PICKING | {step.settings["x"]: positions})
        require(isinstance(result, np.ndarray) and 0 < result.size <= MOST_ELEMENTS and result.ndim < 5)
        return result

    def fresh(self, tensor, tracked=True):
        values, history = tensor.numpy(), tensor if tracked and not tensor.stop_gradient else None
        require(values.size <= MOST_ELEMENTS and np.abs(values).max() < LARGEST)
        return Variable(Buffer(values.ravel()), row_major(values.shape), history, history is None)

    def create(self, step, _):
        x = self.fresh(paddle.to_tensor(numbers(step.settings["shape"], step.settings["seed"], self.dtype)))
        if step.settings["trains"]:
            self.release(x)
        return x

    def compute(self, step, x):
        shapes, settings, form = self.shapes, step.settings, step.form.paddle
        require(x.positions.ndim or not re.search(r"F\.|axis", form))
        require("width" not in form or x.positions.shape[-1] == settings["width"])
        require("row" not in form or shapes[settings["row"]] == (settings["width"],))
        require("matrix" not in form or shapes[settings["matrix"]][:-1] == x.positions.shape[-1:])
        return self.fresh(self.value_of(step.fill(step.form.oracle or form)), not step.no_grad)

    def seen_through(self, step, x):
        """The view of `x`, or else the copy, but for its history."""
        positions, picks = self.picked(step, x.positions), self.picked(step, row_major(x.positions.shape))
        is_reshape = "reshape" in step.form.oracle  # Paddle gives the tensor itself, or copies one that is 0-D
        require(not (is_reshape and x.positions.shape in ((), positions.shape)))
        require(x.positions.ndim or not re.search("order|moveaxis", step.form.paddle))
        if self.static or not np.may_share_memory(positions, x.positions):
            return Variable(Buffer(x.buffer.values[positions].ravel()), row_major(positions.shape), picks=picks)
        return Variable(x.buffer, positions, source=x, picks=picks)

    def view(self, step, x):
        require(not (self.static and re.search(r"view\(|as_strided", step.form.paddle)))  # Paddle has them only eagerly
        view = self.seen_through(step, x)
        if step.no_grad:
            view.source = None
        elif not x.stopped:
            view.history, view.stopped = gathered(x.read(), view.picks), False
        self.views += [view] * (view.source is not None)
        return view

    def detach(self, step, x):
        return self.fresh(x.read(), False) if self.static else Variable(x.buffer, x.positions)

    # Writing

    def write(self, step, x):
        require(x.positions.ndim or "softmax" not in step.form.paddle)
        value = self.value_of(step.fill(step.form.oracle))
        require(tuple(value.shape) == x.positions.shape)
        self.put(step, x, row_major(value.shape), value)

    def assign(self, step, x):
        picks = self.picked(step, row_major(x.positions.shape))
        value = self.value_of(step.fill(step.form.paddle).partition(" = ")[2])
        require(x.positions.ndim)
        self.put(step, x, picks, _evaluated("x.expand(shape)", {"x": value, "shape": list(picks.shape)}))

    def put(self, step, x, picks, value):
        """Give those elements of `x` the values and history of `value`."""
        require(not x.overlaps and np.unique(picks).size == picks.size)
        require(tuple(value.shape) == picks.shape and np.abs(value.numpy()).max() < LARGEST)
        base, operand = x.base, re.match(r"t\d+", step.settings["y"])[0]
        brings_history = "{y}" in step.form.paddle and not self.named[operand].stopped
        chain = [x]
        while chain[-1] is not base:
            chain.append(chain[-1].source)
        require(step.no_grad or not base.trains or (base is not x and not brings_history))  # a leaf refuses that
        # After an in-place reshape it is open whether a stopped tensor is a base, whose history a write leaves alone.
        require(step.no_grad or brings_history or not any(one.is_rearranged and one.is_cut for one in chain))
        # Through a view, a leaf only gets new values.
        if not step.no_grad and (brings_history or (base.history is not None and not (x.stopped and base.stopped))):
            self.renew(chain, picks, value, brings_history)
        x.buffer.values = replaced(x.buffer.values, x.positions.ravel()[picks], value.numpy())

    def renew(self, chain, picks, value, brings_history):
        """Give the base at the end of `chain` a new history, and derive those of its views again."""
        resumed, base = list(takewhile(lambda x: x.stopped and brings_history, chain)), chain[-1]
        if base in resumed:
            base.history = None
        for written in chain:
            if not written.overlaps:  # or else it has no one value to give each element of its source
                value, picks = scattered(written.kept(), picks, value), row_major(written.positions.shape)
            picks = picks if written is base else written.picks.ravel()[picks]
            written.hooks, written.was_renewed = [], False  # as in Paddle, they stay with what was overwritten
        for written in resumed:
            written.stopped = False
        base.history, renewed = value, {base}
        for view in self.views:
            if view.source not in renewed or (view.trains and view not in resumed):
                continue
            if view.history is None and view not in resumed:
                if view.source.stopped:
                    continue
                view.stopped = False
            view.history, view.was_renewed = gathered(view.source.history, view.picks), view not in chain
            renewed.add(view)
            for hook in view.hooks:
                view.history.register_hook(hook)

    def set_value(self, step, x):
        shape = step.settings["own_shape"]
        require(list(x.positions.shape) == shape and not x.overlaps)
        x.buffer.values = replaced(x.buffer.values, x.positions, numbers(shape, step.settings["seed"], self.dtype))

    def rearrange(self, step, x):
        """The name comes to stand for a view of what it was. No value changes, so gradients follow in any mode."""
        require(step.no_grad or not x.trains)
        new = self.seen_through(step, x)
        new.stopped, new.is_rearranged = x.stopped, True
        new.holders = [(holder, order[new.picks.ravel()]) for holder, order in x.holders]
        if x.history is not None:  # as in Paddle, a retained gradient keeps the earlier shape
            new.history, new.holders = gathered(x.history, new.picks), x.holders
        if x.leaf is not None:
            new.leaf = gathered(x.leaf, new.picks)
        self.views += [new] * (new.source is not None)
        self.named[step.settings["x"]] = new

    # Gradients

    def release(self, x):
        x.stopped = False
        if x.history is None and x.leaf is None:
            x.leaf = paddle.to_tensor(x.values, stop_gradient=False)
            x.holders.append((x.leaf, np.arange(x.positions.size)))

    def stop(self, step, x):
        require(not (self.static and step.settings["x"] in self.used))  # Paddle reads it when it differentiates
        x.stopped = True

    def resume(self, step, x):
        require(x.stopped and not (self.static and step.settings["x"] in self.used))
        self.release(x)

    def watch(self, x, hook):
        # Paddle would show it the view's uses from before its base was written, and PyTorch would not.
        require(not x.stopped and not x.was_renewed)
        (x.leaf if x.trains else x.history).register_hook(hook)
        x.hooks += [hook] * (not x.trains)

    def hook(self, step, x):
        require(not x.trains or x.leaf.is_leaf)
        self.watch(x, lambda grad: grad * step.settings["factor"])

    def retain(self, step, x):
        holder = SimpleNamespace(grad=None, during=None)

        def keep(grad):  # as in Paddle, each pass replaces it
            holder.grad = grad.detach() + (holder.grad if holder.during == self.passes else 0)
            holder.during = self.passes

        require(not x.holders and not x.trains)
        self.watch(x, keep)
        x.holders.append((holder, np.arange(x.positions.size)))

    def backward(self, step, _):
        total = self.value_of(step.fill("loss({x}, {other})"))
        require(not total.stop_gradient)
        self.passes += 1
        total.backward(retain_graph=True)

    def gradient(self, step, x):
        total, creates = self.value_of(step.fill("loss({other})")), step.settings["creates"] or self.static
        require(not (total.stop_gradient or x.stopped))
        self.passes += 1
        # A leaf that was reshaped in place is still the leaf of its earlier uses.
        target, order = x.holders[0] if x.trains else (x.history, row_major(x.positions.shape))
        (grad,) = paddle.grad(total, target, retain_graph=True, create_graph=creates, allow_unused=True)
        return self.fresh(x.read() * 0 + (0 if grad is None else gathered(grad, order.reshape(x.positions.shape))))
