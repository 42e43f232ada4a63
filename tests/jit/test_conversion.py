"""With `full_graph=True`, one recording gives what the function gives eagerly, for every input."""

import copy
import math
from types import SimpleNamespace

import numpy as np
import pytest
from paddle.static import InputSpec

import paddle
from paddle import jit, nn

FUNCTIONS = []
INPUTS = [[[1, 2]], [[-3, 1], [0.5, -2]], [[4, 5], [6, -7], [8, 9]], [[0.1, 0.2]] * 5]


def case(function):
    FUNCTIONS.append(function)
    return function


@case
def branches(x):
    if x.sum() > 10:
        y, scale = x * 2, 1
    elif x.sum() > 0:
        scratch = x.astype("int64")
        y, scale = x + scratch.astype(x.dtype), 2.5
    else:
        scratch = x[0]
        y, scale = x - scratch, 3
    return y * scale


@case
def early_returns(x):
    if x.max() > 8:
        return x.sum(), x
    if x.min() < 0:
        if x.shape[0] > 2:
            return x.min(), x
        x = -x
    return x.mean(), x * 3


@case
def logic(x):
    first = x.shape[0] > 1 and x[1, 0] > 1
    second = not first or x.sum() < 0
    return x * (2 if first else 3) + (1 if second and 0 < x.shape[0] < 5 else 0)


@case
def growing(x):
    turns = 0
    while x.abs().sum() < 40:
        x, turns = paddle.concat([x, x * 2 + 1]), turns + 1
    return x / x.shape[0], turns


@case
def breaking(x):
    total = 0
    for i in range(1000):
        if i % 3 == 1:
            continue
        total = total + x.abs().sum() * i
        if total > 50:
            break
    else:
        total = -total
    return total


@case
def breaking_among_functions(x):
    steps = [paddle.sin, paddle.exp, paddle.square, paddle.tanh]
    for i in range(len(steps)):
        x = steps[i](x)
        if x.max() > 2:
            break
    return x


@case
def returning_from_loops(x):
    for row in x:
        for i, item in enumerate([row[0], row[1]]):
            if item < 0:
                return item * (i + 2)
    return x.sum()


@case
def endless(x):
    while True:
        x = x * 2
        if x.abs().max() > 20:
            return x


def _keep(items, row):
    if row.sum() > 0:
        items.append(row * len(items))


@case
def lists(x):
    rows = [x[0]]
    for i, (row, twice) in enumerate(zip(x, x * 2)):
        _keep(rows, row + twice * i)
    rows.append(rows[-1] + 1)
    return paddle.stack(rows), paddle.concat(rows), len(rows), rows


@case
def counted(x):
    outputs = []
    for i in range(x.shape[0] - 1, -1, -2):
        outputs.append(x[i] * float(i))
    return paddle.stack(outputs, axis=1)


@case
def attributes_and_items(x):
    box, table = SimpleNamespace(value=x), {"count": 0, "pair": [x, x]}
    if x.sum() > 0:
        box.value, table["pair"][1] = x * 5, -x
        table["count"] += 1
    return box.value + table["pair"][1] * table["count"]


@case
def sizes(x):
    n, width = x.shape
    assert x.shape == [n, 2], "two columns"
    half = max(1, math.ceil(n / 2))
    return x[:half].reshape([half * width]), paddle.ones([n, x.size(0)]) * len(x), isinstance(x, paddle.Tensor)


@paddle.no_grad()
def _sign(x):
    return 1.0 if x.sum().item() > 0 else -1.0


@case
def calls(x):
    def inner(y):
        nonlocal x
        if y.sum() > 5:
            x = x + 1
        return y * 2

    return list(map(inner, [x]))[0] + x * _sign(x) + _either(x)  # noqa: RUF015


_either = lambda x: x if x.numpy()[0][0] > 0 else x * 0  # noqa: E731


@case
def in_place(x):
    y = x * 1
    for _ in range(x.shape[0]):
        if y.sum() > 0:
            y[0] = y[0] * 2 + 1
    return y


@case
def python_flow(x):
    found = []
    for word in ["a", "b", "c", "d"]:
        try:
            if word == "b":
                continue
            if word == "d":
                raise KeyError(word)
        except KeyError:
            break
        else:
            found.append(word)
        finally:
            x = x + 1
    return x * len(found), found


def plain(result):
    return [leaf.numpy() if isinstance(leaf, paddle.Tensor) else leaf for leaf in paddle.utils.flatten(result)]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_one_recording_serves_every_input(function):
    static = jit.to_static(function, [InputSpec([None, 2])], full_graph=True)
    for values in INPUTS:
        outcomes = []
        for run in (static, function):
            x = paddle.to_tensor(values, "float32", stop_gradient=False)
            result = run(x)
            outcomes.append(plain(result) + plain(paddle.grad(paddle.utils.flatten(result)[0], x)))
        for got, want in zip(*outcomes, strict=True):
            assert got == want if isinstance(want, str) else np.allclose(got, want, rtol=1e-5), (values, got, want)
    assert static.get_traced_count() == 1


class Gate(nn.Linear):
    def forward(self, x):
        if x.sum() > 0:
            x = super().forward(x) * self.__scale()
        return x

    def __scale(self):
        return 2 if self.training else 3


def test_sublayers_are_converted_and_trained():
    model = nn.Sequential(Gate(2, 2), nn.BatchNorm1D(2), Gate(2, 2))
    twin = jit.to_static(copy.deepcopy(model), full_graph=True)
    for values in [*INPUTS[1:], None, *INPUTS[1:]]:
        for layer in (model, twin):
            if values is None:
                layer[0].eval()
                continue
            layer(paddle.to_tensor(values, "float32")).sin().sum().backward()
            paddle.optimizer.SGD(0.1, layer.parameters()).step()
            layer.clear_gradients()
    for got, want in zip(twin.parameters(), model.parameters(), strict=True):
        np.testing.assert_allclose(got.numpy(), want.numpy(), rtol=1e-3, atol=1e-3)


def test_state_that_a_call_sets_reaches_the_next():
    class Running(nn.Layer):
        def __init__(self):
            super().__init__()
            self.total = None

        @jit.to_static(full_graph=True)
        def forward(self, x, cache):
            self.total = x.sum() if self.total is None else self.total + x.sum()
            cache["double"] = cache["double"] * 2
            x.scale_(10)
            return self.total

    layer, cache = Running(), {"double": paddle.ones([])}
    inputs = [paddle.full([1], value) for value in (1.0, 2.0, 3.0)]
    assert [layer(x, cache).item() for x in inputs] == [1, 3, 6]
    assert (layer.total.item(), cache["double"].item(), inputs[2].item()) == (6, 8, 30)
    assert (layer.forward.get_traced_count(), Running().forward.get_traced_count()) == (2, 0)
    with pytest.raises(NotImplementedError, match="'total' and replaces it"):
        layer.forward.concrete_program.check_exportable()


def test_raise_and_assert_become_checks():
    @jit.to_static(input_spec=[InputSpec([None])], full_graph=True)
    def root(x):
        assert x.shape[0] < 3, "too long"
        if x.min() < 0:
            raise ValueError("negative")
        return x.sqrt()

    assert root(paddle.to_tensor([4.0])).tolist() == [2]
    with pytest.raises(ValueError, match="negative"):
        root(paddle.to_tensor([-4.0]))
    with pytest.raises(AssertionError, match="too long"):
        root(paddle.ones([3]))


def test_branches_that_disagree_name_the_variable():
    def function(x):
        found = None
        if x.sum() > 0:
            found = x
        return x if found is None else -x

    with pytest.raises(ValueError, match="'found' is"):
        jit.to_static(function, full_graph=True)(paddle.ones([1]))


def test_a_function_that_is_not_to_be_converted_cannot_branch_on_a_tensor():
    @jit.not_to_static
    def magnitude(x):
        return x if x > 0 else -x

    with pytest.raises(TypeError, match="no values until"):
        jit.to_static(lambda x: magnitude(x) + 1, full_graph=True)(paddle.ones([]))


def test_the_program_of_a_function_runs_on_an_executor():
    static = jit.to_static(branches, [InputSpec([None, 2])])
    assert [(x.name, x.ndim) for x in static.inputs] == [("x", 2)]
    (found,) = paddle.static.Executor().run(static.main_program, {"x": np.float32([[9, 9]])}, static.outputs)
    assert found.tolist() == [[18, 18]] and static.concrete_program.parameters == []


def test_beam_search_is_recorded_as_a_loop():
    paddle.seed(3)
    decoder = nn.BeamSearchDecoder(nn.GRUCell(4, 4), 0, 1, 2, nn.Embedding(5, 4), nn.Linear(4, 5))

    def decode(states):
        ids, _, lengths = nn.dynamic_decode(decoder, states, max_step_num=6, return_length=True)
        return ids, lengths

    static = jit.to_static(decode, [InputSpec([None, 4])], full_graph=True)
    for batch in (1, 3):
        states = paddle.randn([batch, 4])
        assert [x.tolist() for x in static(states)] == [x.tolist() for x in decode(states)]
    assert "while_loop" in str(static.main_program)


def test_a_grown_list_is_no_list():
    def doubled_rows(x):
        sizes = []
        for row in x:
            sizes.append(row.shape[0])
        return x.flatten().split(sizes if isinstance(sizes, list) else [-1])[0] * 2

    static = paddle.jit.to_static(doubled_rows, [paddle.static.InputSpec([None, 2])], full_graph=True)
    assert static(paddle.ones([1, 2])).tolist() == [2, 2]
