"""The tracer behind docs/coverage.md must not flatter. `nox -s numpy` checks the page itself."""

import pkgutil

import pytest

import paddle
from api import coverage
from api.tracing import Tracer


def executed(use, *names):
    objects = {name: pkgutil.resolve_name(f"paddle.{name}") for name in names}
    with Tracer(objects).tracing() as seen:
        use()
    return sorted(seen)


def test_a_name_that_is_only_mentioned_does_not_count():
    assert executed(lambda: (paddle.sin, paddle.cos(paddle.ones([1]))), "sin", "cos") == ["cos"]
    assert executed(lambda: isinstance(1, paddle.metric.Accuracy), "metric.Accuracy") == []


def test_functions_from_one_decorator_are_told_apart():
    x = paddle.ones([2])
    assert executed(lambda: x.tanh_().float(), "Tensor.tanh_", "Tensor.exp_", "Tensor.float", "Tensor.double") == [
        "Tensor.float",
        "Tensor.tanh_",
    ]


def test_a_call_from_within_the_library_does_not_count():
    layer, x = paddle.nn.Tanh(), paddle.ones([2])
    assert executed(lambda: layer(x), "nn.Tanh", "nn.functional.tanh", "nn.ReLU") == ["nn.Tanh"]


def test_a_layer_that_is_only_made_does_not_count():
    assert executed(lambda: paddle.nn.Linear(2, 2), "nn.Linear") == []


def test_a_call_that_raises_does_not_count():
    def use():
        with pytest.raises(ValueError):
            paddle.reshape(paddle.ones([3]), [2])

    assert executed(use, "reshape", "ones") == ["ones"]


def test_only_working_names_count_on_the_page():
    objects = {
        "paddle.signal.stft": paddle.signal.stft,
        "paddle.static.nn.nce": paddle.static.nn.nce,
        "paddle.abs": abs,
    }
    text = coverage.page(objects, untraced={"paddle.abs"})
    assert "**1 of" in text
    assert "| `paddle.signal` | 1 | 2 | Missing: `istft` |" in text
    assert "Unsupported: `nce`" in text
    assert "Untraced: `abs`" in text


def test_the_list_has_the_names_for_export():
    names = coverage.public_names()
    assert "save" in names["paddle.jit"]
    assert "save_inference_model" in names["paddle.static"]
