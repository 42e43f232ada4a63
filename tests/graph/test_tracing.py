"""Functions and Layers as graphs of primitives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
from harness.graphs import interpret, opaque
from paddle import nn, static
from paddle_adapter.core import is_known
from paddle_adapter.graph.tracing import trace
from paddle_backends.unknown import evaluate

Spec = static.InputSpec


class Recurrent(nn.Layer):
    def __init__(self):
        super().__init__()
        self.table, self.head = nn.Embedding(9, 4), nn.Linear(12, 3)
        self.lstm = nn.LSTM(4, 6, 2, direction="bidirect")

    def forward(self, ids):
        return nn.functional.log_softmax(self.head(self.lstm(self.table(ids))[0][:, -1]))


class Attending(nn.Layer):
    def __init__(self):
        super().__init__()
        self.transformer = nn.Transformer(8, 2, 1, 1, 16, activation="gelu")

    def forward(self, x):
        return self.transformer(x, x[:, 1:])


def decoder():
    up = [nn.Conv2DTranspose(4, 4, 2, 2), nn.GroupNorm(2, 4), nn.Upsample(scale_factor=2, mode="bilinear")]
    return nn.Sequential(nn.Conv2D(3, 4, 3, 2, 1), nn.Hardswish(), nn.AvgPool2D(2), *up, nn.Softmax(1))


IMAGES = Spec([-1, 3, -1, -1]), [(2, 3, 64, 70), (1, 3, 97, 64)]
NETWORKS = {
    "resnet": (lambda: paddle.vision.models.resnet18(num_classes=3), *IMAGES),
    "mobilenet": (lambda: paddle.vision.models.mobilenet_v3_small(scale=0.35, num_classes=3), *IMAGES),
    "decoder": (decoder, *IMAGES),
    "transformer": (Attending, Spec([-1, -1, 8]), [(2, 5, 8), (1, 3, 8)]),
    "lstm": (Recurrent, Spec([-1, -1], "int64"), [(2, 5), (1, 1)]),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_ordinary_networks_are_all_primitives(name):
    make, spec, shapes = NETWORKS[name]
    network = make().eval()
    graph = trace(network, [spec])
    assert opaque(graph) == []
    for shape in shapes:
        x = (paddle.rand(shape) * 8).astype(spec.dtype)
        assert_allclose(interpret(graph, [x])[0].numpy(), network(x).numpy(), rtol=1e-3, atol=1e-4)


def test_a_node_has_its_sizes_its_call_and_the_users_line():
    def halved(x):
        return nn.functional.max_pool2d(x, 3, 2, 1).flatten(1)

    graph = trace(halved, [Spec([-1, 3, -1, 8])])
    pool, reshape = graph.nodes
    n, _, height, _ = graph.inputs[0].shape
    assert (pool.primitive.name, pool.call.type, reshape.call.type) == ("max_pool", "max_pool2d", "flatten")
    assert pool.line == f"{__file__}:{halved.__code__.co_firstlineno + 1}"
    assert evaluate(pool.kwargs["window"].counts[0], {height.atom: 5001}) == 2501
    assert [evaluate(size, {n.atom: 7, height.atom: 9}) for size in reshape.results.shape] == [7, 60]
    assert paddle.in_dynamic_mode()


def test_constants_fold_and_dead_calls_go():
    def shifted(x):
        paddle.exp(x)
        return x + paddle.arange(3).astype("float32").square()

    (add,) = trace(shifted, [Spec([-1, 3])]).nodes
    assert add.args[1].tolist() == [0, 1, 4]


def test_a_parameter_is_no_constant():
    layer = nn.Linear(2, 2)
    graph = trace(lambda x: paddle.matmul(x, layer.weight * 2) + layer.bias, [Spec([-1, 2])])
    assert [node.type for node in graph.nodes] == ["multiply", "linear"]
    assert graph.nodes[0].args[0] is layer.weight


def test_writes_give_new_values():
    def written(x):
        y = x.exp()
        y[0] = y[1]
        y[:, 1] = 2.0
        return y.add_(x).unsqueeze_(0), x

    graph, x = trace(written, [Spec([-1, 3], stop_gradient=True)]), paddle.rand([4, 3])
    assert opaque(graph) == []
    for got, want in zip(interpret(graph, [x]), written(x), strict=True):
        assert_allclose(got.numpy(), want.numpy())


def test_a_loop_and_a_branch_hold_graphs_of_primitives():
    def grown(x):
        def turn(rows, last):
            return paddle.concat([rows, static.nn.cond(rows.sum() > 4, lambda: x * 2, lambda: x)]), rows * 1

        return static.nn.while_loop(lambda rows, last: rows.sum() < 12, turn, [x, x])

    graph = trace(grown, [Spec([1, 2])])
    assert opaque(graph) == []
    assert [is_known(size) for output in graph.outputs for size in output.shape] == [False, True] * 2
    assert [x.tolist() for x in interpret(graph, [paddle.ones([1, 2])])] == [
        x.tolist() for x in grown(paddle.ones([1, 2]))
    ]


def test_python_of_the_users_stays_one_node():
    calls = []

    class Counted(paddle.autograd.PyLayer):
        @staticmethod
        def forward(ctx, x):
            calls.append(x)
            return x * len(calls)

    graph = trace(lambda x: Counted.apply(x).sum(1), [Spec([-1, 2])])
    assert [(node.type, node.primitive is None) for node in graph.nodes] == [("py_layer", True), ("reduce_sum", False)]
    first, second = (interpret(graph, [paddle.ones([1, 2])])[0].item() for _ in range(2))
    assert second == first + 2


def test_guards_name_the_sizes_that_take_another_path():
    graph = trace(paddle.squeeze, [Spec([-1, 1, 3])])
    assert interpret(graph, [paddle.ones([2, 1, 3])])[0].shape == [2, 3]
    assert interpret(graph, [paddle.ones([1, 1, 3])]) is None
    assert np.all([not is_known(guard) for guard in graph.guards])
