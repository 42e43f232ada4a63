"""Functions that are composed of simpler passes keep their digits. Some are in use only without AVX-512."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle_backends.numpy import exponentials

SIZES = np.concatenate([np.geomspace(1e-36, 1e38, 20_000), np.linspace(0, 20, 20_000), [np.inf, np.nan]])
VALUES = np.concatenate([SIZES, -SIZES]).astype("float32")


def tanh_on_torch(values):
    from paddle_backends.torch.direct import tanh

    return tanh(paddle.to_tensor(values).reshape([2, -1]).to_native().T).T.numpy().ravel()


def tanh_in_place(values):
    values = values.copy()
    exponentials.tanh(values, out=values)
    return values


@pytest.mark.parametrize("name", ["expm1", "log1p"])
def test_relative_error(name):
    with np.errstate(all="ignore"):
        found, exact = getattr(exponentials, name)(VALUES), getattr(np, name)(VALUES.astype("float64"))
        np.testing.assert_allclose(found, exact.astype("float32"), rtol=6e-7, strict=True)
    assert name == "log1p" or np.nanmin(found) == -1


@pytest.mark.parametrize(
    "tanh", [tanh_on_torch] if paddle.get_backend() == "torch" else [exponentials.tanh, tanh_in_place]
)
def test_tanh_keeps_its_digits_its_sign_and_its_bounds(tanh):
    with np.errstate(all="ignore"):
        found = tanh(VALUES)
    np.testing.assert_allclose(found, np.tanh(VALUES.astype("float64")), rtol=4e-7)
    assert (abs(found[abs(VALUES) > 9.2]) == 1).all()
    assert np.nanmax(abs(found)) == 1
    assert (np.signbit(found) == np.signbit(VALUES))[~np.isnan(VALUES)].all()


@pytest.mark.parametrize("curve", [F.mish, lambda x: F.gelu(x, True), F.softplus, F.log_sigmoid, F.elu, F.sigmoid])
def test_large_activations_match_double_precision_on_few_values(curve):
    def value_and_slope(values):
        x = paddle.to_tensor(values, stop_gradient=False)
        out = curve(x)
        return out.numpy(), paddle.grad(out, x)[0].numpy()

    value, slope = value_and_slope(VALUES)
    chosen = np.r_[: len(VALUES) : 97, np.flatnonzero(~np.isfinite(VALUES))]
    exact_value, exact_slope = value_and_slope(VALUES[chosen].astype("float64"))
    finite = np.isfinite(VALUES[chosen])
    np.testing.assert_allclose(value[chosen], exact_value, rtol=2e-6, atol=5e-7)
    np.testing.assert_allclose(slope[chosen][finite], exact_slope[finite], rtol=2e-6, atol=4e-6)
