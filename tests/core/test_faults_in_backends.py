"""Only a user's mistake is reported as one."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle_backends.numpy import NumpyBackend

CALLS = {
    ("kernel", "softmax"): F.softmax,
    ("kernel", "attention"): lambda x: F.scaled_dot_product_attention(*[x.reshape([1, 2, 1, 3])] * 3, dropout_p=0),
    ("kernel", "linear"): lambda x: paddle.nn.Linear(3, 2)(x),
    ("native", "relu"): F.relu,
    ("extra", "reduce_sum"): lambda x: x.sum(0),
}


@pytest.mark.parametrize("kind", [NameError, AttributeError, TypeError, KeyError, ValueError, ZeroDivisionError])
@pytest.mark.parametrize(("form", "name"), CALLS)
def test_an_error_of_a_route_passes_unchanged(form, name, kind):
    class Faulty(NumpyBackend):
        pass

    def route(*args, **kwargs):
        raise kind("a slip")

    route.__name__ = name
    getattr(Faulty, form)(route)
    with paddle.use_backend(Faulty()), pytest.raises(kind) as caught:
        CALLS[form, name](paddle.ones([2, 3]))
    assert type(caught.value) is kind and caught.value.args == ("a slip",)
    assert f"route for {name}" in caught.value.__notes__[0]


def test_an_attribute_that_arrays_lack_is_blamed_on_no_argument(monkeypatch):
    strict = pytest.importorskip("array_api_strict")
    with paddle.use_backend("strict"):
        layer, x = paddle.nn.TransformerEncoderLayer(4, 2, 4), paddle.ones([1, 2, 4])
        monkeypatch.setattr(type(strict.zeros(1)), "_new", lambda *_, **__: x._array.absent)
        with pytest.raises(AttributeError, match="absent"):
            layer(x)


def test_a_route_that_is_added_later_takes_effect():
    class Late(NumpyBackend):
        pass

    with paddle.use_backend(Late()):
        x = paddle.ones([2])
        assert x.sum().item() == 2

        @Late.extra
        def reduce_sum(x, axes, keepdim):
            return np.asarray(np.float32(7))

        assert x.sum().item() == 7
