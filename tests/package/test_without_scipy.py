"""SciPy is over half of the installation, so frozen programs and browsers leave it out."""

from pathlib import Path

import pytest

import paddle
from harness.scripts import run_python, run_source

pytestmark = pytest.mark.skipif(paddle.get_backend() == "strict", reason="it is not for deployment")


def test_training_and_the_predictor_never_import_it(tmp_path):
    script = Path(__file__).with_name("without_scipy.py")
    trained, predicted, has_scipy = run_python(script, tmp_path / "model", "train", "predict").split()
    assert (float(predicted), has_scipy) == (pytest.approx(float(trained), rel=1e-4), "False")


ABSENT = """
    import sys
    sys.modules["scipy"] = None
    import numpy as np
    import paddle
    from numpy.testing import assert_allclose

    x = np.random.default_rng(0).standard_normal((70_000, 4))
    ids = np.arange(len(x)) % 7
    given, rows = paddle.to_tensor(x), paddle.to_tensor(ids)
    sums = np.stack([x[ids == at].sum(0) for at in range(7)])
    assert_allclose(paddle.index_add(given[:7] * 0, rows, 0, given), sums)
    assert_allclose(paddle.geometric.send_u_recv(given, paddle.arange(len(x)), rows, out_size=7), sums)
    assert_allclose(paddle.fft.rfft(given[:9]), np.fft.rfft(x[:9]))
    assert_allclose(paddle.matmul(*paddle.linalg.qr(given[:9])), x[:9])
    weights = given[:5].clone().detach()
    weights.stop_gradient = False
    product = paddle.sparse.matmul(given[:9, :1].tile([1, 5]).to_sparse_csr(), weights)
    assert_allclose(product, x[:9, :1] * x[:5].sum(0))
    assert_allclose(paddle.grad(product.sum(), weights)[0], np.full((5, 4), x[:9, 0].sum()))
    try:
        paddle.lgamma(given)
    except ModuleNotFoundError as error:
        print(error)
"""


@pytest.mark.skipif(paddle.get_backend() != "numpy", reason="torch has routes of its own")
def test_what_is_only_quicker_with_it_runs_without_and_the_rest_says_so():
    assert run_source(ABSENT) == "This operation needs scipy.special, which is absent: install it"
