import pytest

import paddle
from paddle import nn


@pytest.fixture
def net():
    return nn.Sequential(
        nn.Conv2D(4, 6, 3, groups=2), nn.BatchNorm2D(6), nn.LeakyReLU(), nn.Conv2DTranspose(6, 4, 2, bias_attr=False),
        nn.AvgPool2D(2), nn.ReLU(), nn.AdaptiveAvgPool2D(2), nn.Flatten(), nn.Linear(16, 5),
    )  # fmt: skip


def test_paddles_figures(net, capsys):
    assert paddle.summary(net, (2, 4, 32, 32)) == {"total_params": 319, "trainable_params": 307}
    assert paddle.flops(net, [2, 4, 32, 32], print_detail=True) == 425672
    printed = " ".join(capsys.readouterr().out.split())
    assert "[[2, 4, 32, 32]] [2, 6, 30, 30] 114" in printed and "Forward/backward pass size (MB): 0.33" in printed
    assert "[2, 16] [2, 5] 85 160" in printed
    assert all(layer.training and not layer._forward_post_hooks for layer in net.sublayers())


def test_nothing_is_allocated():
    with paddle.LazyGuard():
        huge = nn.Linear(10**6, 10**6, bias_attr=False)
    assert paddle.summary(huge, (None, 10**6))["total_params"] == 10**12
    assert paddle.flops(huge, [10**6, 10**6]) == 10**18


def test_several_inputs_and_dtypes(capsys):
    class Pair(nn.Layer):
        def __init__(self):
            super().__init__()
            self.table, self.dense = nn.Embedding(7, 3), nn.Linear(2, 3)

        def forward(self, ids, x=None):
            ids, x = (ids["ids"], ids["x"]) if x is None else (ids, x)
            return self.table(ids) + self.dense(x)

    specs = [paddle.static.InputSpec([None], "int64"), paddle.static.InputSpec([None, 2])]
    given = {"ids": paddle.zeros([5], "int64"), "x": paddle.zeros([5, 2])}
    for options in (
        {"input_size": [5, (5, 2)], "dtypes": ["int64", "float32"]},
        {"input_size": specs},
        {"input": given},
    ):
        assert paddle.summary(Pair(), **options)["total_params"] == 30
    assert capsys.readouterr().out.count("[5, 3]") == 4
    with pytest.raises(ValueError, match="at most one"):
        paddle.summary(Pair(), (-1, -1))


def test_caches_stay_empty_and_code_may_read_values():
    class Cached(nn.Layer):
        def __init__(self, reads):
            super().__init__()
            self.dense, self.offset, self.reads = nn.Linear(2, 2), None, reads

        def forward(self, x):
            self.offset = paddle.ones([2]) if self.offset is None else self.offset
            return x if self.reads and x.sum() > 5 else self.dense(x + self.offset)

    for reads in (False, True):
        net = Cached(reads)
        assert paddle.flops(net, [3, 2]) == 12
        assert net.offset is None and net(paddle.zeros([1, 2])).numpy().shape == (1, 2)


def test_custom_counts():
    def count(layer, inputs, output):
        layer.total_ops += 3 * int(inputs[0].numel())

    net = nn.Sequential(nn.Tanh(), nn.Linear(5, 1))
    assert paddle.flops(net, [2, 5], {nn.Tanh: count}) == 40
    assert list(net.state_dict()) == ["1.weight", "1.bias"]
