import inspect
import pickle

import pytest

import paddle
from paddle_adapter.core import Tensor, op
from paddle_adapter.core.dispatch import intercepting


@op(aliases={"by": "scale", "input": None})
def shifted(x: Tensor, axis: int = 0, scale: float = 1, *, offset: float = 0) -> Tensor:
    return x * scale + axis + offset


def test_aliases_and_defaults():
    one = paddle.ones([])
    assert [float(shifted(one)), float(shifted(one, dim=2, by=3)), float(shifted(x=one, offset=4))] == [1, 5, 5]
    assert str(inspect.signature(shifted)).count(":") == 4
    assert pickle.loads(pickle.dumps(paddle.add)) is paddle.add


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda x: shifted(), "missing"),
        (lambda x: shifted(input=x), "missing|input"),
        (lambda x: shifted(x, 1, 2, 3), "positional"),
        (lambda x: shifted(x, colour=1), "colour"),
        (lambda x: shifted(x, axis=1, dim=2), "twice"),
        (lambda x: paddle.exp("1"), "'x' must be a Tensor, not str"),
    ],
)
def test_bad_calls_name_the_cause(call, cause):
    with pytest.raises(TypeError, match=cause):
        call(paddle.ones([]))


def test_a_handler_sees_only_outermost_ops():
    x, seen = paddle.ones([]), []

    def watch(function, args, kwargs):
        seen.append((function.__name__, len(args), kwargs))
        return function(*args, **kwargs)

    with intercepting(watch):
        result = shifted(x, by=2) + x
    assert (float(result), seen) == (3, [("shifted", 1, {"scale": 2}), ("add", 2, {})])


def test_negative_zero_is_not_taken_for_zero():
    x = paddle.ones([])
    assert [float(x / 0.0), float(x / -0.0), float(x / 0)] == [float("inf"), float("-inf"), float("inf")]
