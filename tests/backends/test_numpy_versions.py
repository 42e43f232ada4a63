"""Where NumPy 1 would silently differ. These hold on every release; `nox -s oldest` is the run that tests them."""

import io
import pickle

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle_backends.numpy_versions import combine_at, from_dlpack, reshaped_view
from paddle_backends.quiet import quiet


@pytest.mark.parametrize(
    "function",
    [F.leaky_relu, F.elu, F.gelu, paddle.logsumexp, lambda x: x.norm(3), lambda x: F.mse_loss(x, x.detach() * 2)],
)
def test_numbers_do_not_widen_a_result_without_axes(function):
    x = paddle.to_tensor(-0.5, stop_gradient=False)
    out = function(x)
    assert (out.dtype, out.numpy().dtype, paddle.grad(out, x)[0].numpy().dtype) == (x.dtype, "float32", "float32")


def test_a_threshold_is_compared_in_the_precision_of_the_tensor():
    assert F.thresholded_relu(paddle.to_tensor(0.1), 0.1).item() == 0 == F.thresholded_relu(paddle.full([1], 0.1), 0.1)


def test_a_quiet_call_leaves_the_state_of_its_caller():
    def noisy():
        np.setbufsize(1024)
        return np.ones(1) / 0

    with np.errstate(all="raise"):
        before = np.geterr(), np.getbufsize()
        assert quiet().run(noisy) == np.inf
        with pytest.raises(KeyError):
            quiet().run({}.pop, 0)
        assert (np.geterr(), np.getbufsize()) == before


def test_a_view_is_never_a_copy():
    x = np.zeros((4, 3))
    assert np.shares_memory(reshaped_view(x.T, (3, 2, 2)), x)
    with pytest.raises(ValueError, match="copy"):
        reshaped_view(x.T, (12,))


def test_repeated_positions_add_up():
    total = np.ones(3, "float32")
    combine_at(np.add, total, np.array([0, 1, 0]), np.array([1, np.inf, 2], "float32"))
    assert total.tolist() == [4, np.inf, 1]


def test_dlpack_gives_writable_memory_that_outlives_its_source():
    shared = from_dlpack(source := np.zeros(2))
    shared[0] = 1
    assert source.tolist() == [1, 0]
    del source
    assert shared.tolist() == [1, 0]


@pytest.mark.parametrize("home", [b"numpy.core", b"numpy._core"])
def test_checkpoints_of_either_major_version_load(home):
    saved = pickle.dumps({"w": np.arange(3.0), "step": np.int64(7)}, 3)  # names are lines of text
    saved = saved.replace(b"numpy._core", b"numpy.core").replace(b"numpy.core", home)
    loaded = paddle.load(io.BytesIO(saved))
    assert (loaded["w"].tolist(), loaded["step"]) == ([0, 1, 2], 7)
