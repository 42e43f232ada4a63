"""Python's control flow, lists and PyLayers give the eager results when they are recorded, and from both formats."""

import math

import numpy as np
import pytest

import paddle
from exported.op_helpers import Stepped
from exported.test_saving import ops_in
from fuzz.flow import SPEC, check, model_of
from paddle import jit, nn

pytestmark = pytest.mark.needs("strided_views")
FUNCTIONS = []


class Model(nn.Layer):
    def __init__(self, function):
        super().__init__()
        self.function, self.w = function, nn.Parameter(paddle.to_tensor([1.0, -2.0, 3.0]))

    def forward(self, x):
        return paddle.utils.flatten(self.function(x * self.w, self.w))


def case(function):
    FUNCTIONS.append(function)
    return function


def rows_of(x):
    rows = []
    for row in x:
        rows.append(row * 2)
    return rows


@case
def appended_after_a_loop(x, w):
    rows = rows_of(x)
    rows.append(w)
    return paddle.stack(rows), paddle.concat(rows), rows[-2] * len(rows)


@case
def copies_stay_apart(x, w):
    rows = rows_of(x)
    longer, copied = [*rows, w], rows.copy()
    rows[0] = w * 0
    return [paddle.stack(one) for one in (longer, copied, rows, [w, *rows, *copied], tuple(rows))]


@case
def appended_in_one_branch_and_replaced_in_the_other(x, w):
    rows, held = [w], {"sum": w}
    if x[0, 0] > 0:
        rows.append(x[0])
        held["sum"] = x.sum(0)
    else:
        rows, held = [x[0], x[0], w], {"sum": -w}
    return paddle.stack(rows), held["sum"]


@case
def read_while_it_grows(x, w):
    history = [w]
    for row in x:
        history.append(row + paddle.stack(history).sum(0))
        history.append(history[-2] - history[-1] * len(history))
    return paddle.stack(history)


@case
def popped_sliced_and_summed(x, w):
    rows = [w, w * 2, *rows_of(x)]
    first, last = rows.pop(0), rows.pop()
    return first, last, paddle.stack(rows[::-1]), sum(rows), paddle.add_n(rows), paddle.stack(list(reversed(rows)))


@case
def comprehensions_of_unequal_items(x, w):
    kept = [row[row > -4.5] for row in x]
    return paddle.concat([w, *kept]), paddle.to_tensor([len(part) for part in kept]).astype("float32")


@case
def used_only_for_its_size(x, w):
    doubled = x
    while doubled.shape[0] < 7:
        doubled = paddle.concat([doubled, doubled])
    return x * x[x > 0].shape[0] + doubled.shape[0]


@case
def writes_through_subscripts(x, w):
    first, flat = x[0], x[-1]
    x[0, 1] = 7
    first[0] = 5
    for at, row in enumerate(x):
        row[2] = row[2] + 1
        x[at][1:][0] -= w[0]
    x[..., 0].scale_(2.0)
    flat.unsqueeze_(0)
    return x


@case
def writes_that_nothing_misses(x, w):
    first, last, turned = x[:, 0], x[:, 2], x.t()
    first.scale_(2.0)
    flat = (x * last.sum()).reshape([-1])
    flat.add_(w[0])
    turned_again = x.t()
    x += 1
    return flat, turned_again, x, paddle.ones_like(turned) * turned.shape[1]


@case
def sizes_as_keys_and_operands(x, w):
    count = x.shape[0]
    if (count - 2 and count - 3) or x.sum() > 0:
        x = x + 1
    return x * {2: 5.0, 3: 7.0}.get(count, 1.0), x * (count - 2 and 5), x * (count - 3 and count)


class Slotted:
    __slots__ = ("factor",)


@case
def other_containers(x, w):
    parts, state = {"b": w, "a": x[0]}, Slotted()
    state.factor = 1.0
    for row in x:
        parts = {key: part + row for key, part in parts.items()}
    if x.shape[0] in {2: "two", 3: "three"}:
        state.factor = 2.0
    return paddle.concat(list(parts.values())) * state.factor


@case
def state_that_starts_as_none(x, w):
    state = None
    for row in x:
        state = (row, w) if state is None else (state[1] + row, state[0])
    return state


@case
def arithmetic_on_sizes(x, w):
    rows = x.shape[0]
    numbers = round(rows * 0.75), *divmod(rows, 2), abs(rows - 4), math.log2(rows), math.pow(rows, 2), np.sqrt(rows)
    rounded = np.ceil(rows / 2), np.floor(rows / 2), np.log(rows), round(rows / 3, 1)
    flat = x.reshape([np.prod(x.shape)])
    return [flat * number for number in (*numbers, *rounded)], paddle.to_tensor([1.0, 2.0] * rows)


@case
def membership(x, w):
    if x.shape[0] in (1, 4) or all(row[0] > -3 for row in x):
        x = x + 1
    return x * 2 if 2 not in x.shape and any([part.sum() > 3 for part in (x[0], x[-1])]) else x


@case
def narrow_dtypes_through_a_branch(x, w):
    marks = (x > 0).astype("uint8")
    if x[0, 0] > 0:
        marks = marks + marks
    return x * marks.astype("float32") if x not in {w} else x


@case
def branch_on_a_weight(x, w):
    if w[0] > 0:
        return x if w[1] > 0 else x - w
    return -x


class Scaled(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x, others):
        ctx.factor = 3
        y = x * 2 if x.shape[0] > 2 else x / float(x.abs().max())
        return y + others[0] * others[1], x.argmax(-1)

    @staticmethod
    def backward(ctx, grad, _):
        return grad * ctx.factor, [grad.sum(0), grad.sum(0)]


class DoubledInPlace(Stepped):
    @staticmethod
    def forward(ctx, x):
        return x.scale_(2.0)


@case
def py_layers(x, w):
    y, places = Scaled.apply(x, [Stepped.apply(w, 0.5), w * 2])
    return DoubledInPlace.apply(y), y + places.astype("float32")[:, None]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_function(function, tmp_path):
    assert check(Model(function), str(tmp_path / "model"))


@pytest.mark.parametrize("seed", [*range(8), 19, 94, 135, 635])
def test_random_function(seed, tmp_path):
    assert check(model_of(seed, tmp_path / "model"), str(tmp_path / "model"))


def test_a_loaded_py_layer_refuses_its_gradient(tmp_path):
    jit.save(Model(lambda x, w: Stepped.apply(x, 2.0) * w), path := str(tmp_path / "model"), SPEC)
    jit.save(jit.load(path), path, SPEC)
    assert "1.pylayer" in [op["#"] for op in ops_in(path)]
    with pytest.raises(NotImplementedError, match="do not hold its backward"):
        jit.load(path)(paddle.ones([2, 3])).sum().backward()


def test_a_loop_that_fills_a_none_needs_a_turn():
    static = jit.to_static(Model(state_that_starts_as_none), SPEC, full_graph=True)
    with pytest.raises(ValueError, match="'state' its value needs at least one turn"):
        static(paddle.ones([0, 3]))


def unpacked(x, w):
    first, *_ = rows_of(x)
    return first


@pytest.mark.parametrize(("function", "advice"), [(unpacked, "index it"), (lambda x, w: rows_of(x), "stack it")])
def test_what_a_growing_list_cannot_do_is_refused(function, advice, tmp_path):
    with pytest.raises(NotImplementedError, match=advice):
        jit.save(lambda x: function(x, None), str(tmp_path / "model"), SPEC)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("x.reshape([-1])", "x"),
        ("x.detach()", "x + 1"),
        ("x", "flat"),
        ("x", "row * 2"),
        ("row", "flat.sum()"),
        ("row.unsqueeze(0)", "x"),
        ("x.t()[0]", "paddle.static.nn.cond(x.shape[0] > 1, lambda: x, lambda: x)"),
    ],
)
def test_a_view_that_missed_a_write_is_refused(written, read, tmp_path):
    def function(x):
        names = {"paddle": paddle, "x": x, "flat": x.flatten(), "row": x[0]}
        eval(written, names).scale_(2.0)
        return eval(read, names)

    with pytest.raises(ValueError, match="after scale_ changed a tensor that shares its memory"):
        jit.save(function, str(tmp_path / "model"), SPEC)
    assert not list(tmp_path.iterdir())
