"""Mistakes that raise while a program is built, each with the type that Paddle gives it there."""

import numpy as np
import pytest

import paddle
from paddle import nn

CASES = [
    ("nn.BatchNorm1D(3)(x[None, None])", ValueError),
    ("nn.InstanceNorm2D(3)(x)", ValueError),
    ("paddle.quantile(x, [0.2, 1.5])", ValueError),
    ("paddle.concat([x, x.astype('int64')])", TypeError),
    ("paddle.matmul(x.astype('int32'), x.T)", TypeError),
    ("paddle.split(x, 2, axis=1)", AssertionError),
    ("paddle.masked_select(x, x)", TypeError),
    ("paddle.where(np.ones(3, bool), x, x)", TypeError),
    ("paddle.diag(x[0], padding_value=[8])", TypeError),
    ("nn.functional.one_hot(x, 3)", TypeError),
    ("paddle.reshape(x, [-1, -1])", AssertionError),
    ("paddle.full(x[0], 1.0)", TypeError),
    ("paddle.full([x[0, 0], 2], 1.0)", TypeError),
    ("nn.functional.glu(x)", AssertionError),
]


@pytest.mark.parametrize(("source", "error"), CASES)
def test_a_mistake_raises_at_once(program, source, error):
    scope = {"paddle": paddle, "nn": nn, "np": np, "x": paddle.static.data("x", [2, 3])}
    with pytest.raises(error, match="InvalidArgument"):
        eval(source, scope)
