import asyncio
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import paddle
from harness.scripts import run_source
from paddle_backends.blocks import blocks


def backend_of(x):
    return x._backend.name


def test_an_unknown_backend_lists_the_known():
    with pytest.raises(ValueError, match=r"'jax'.*numpy.*torch.*entry-point group"):
        paddle.set_backend("jax")


def test_an_uninstalled_backend_says_what_to_install():
    source = """
        import sys; sys.modules["torch"] = None
        import paddle
        try:
            paddle.ones([1])
        except ImportError as error:
            print(error)
    """
    assert "pip install 'paddle-adapter[torch]'" in run_source(source, PADDLE_BACKEND="torch")


def test_set_backend_reaches_every_thread_and_use_backend_only_its_own():
    before = paddle.get_backend()
    with ThreadPoolExecutor(1) as other:
        with paddle.use_backend("meta"):
            assert (paddle.get_backend(), other.submit(paddle.get_backend).result()) == ("meta", before)
        paddle.set_backend("meta")
        try:
            assert backend_of(other.submit(paddle.ones, [1]).result()) == "meta"
        finally:
            paddle.set_backend(before)


def test_tasks_have_their_own_backend_and_grad_mode():
    async def work(name, recording):
        with paddle.use_backend(name), paddle.set_grad_enabled(recording):
            await asyncio.sleep(0)
            x = paddle.ones([1], requires_grad=True)
            await asyncio.sleep(0)
            return backend_of(x), (x * 2).stop_gradient

    async def both():
        return await asyncio.gather(work("numpy", True), work("meta", False))

    assert asyncio.run(both()) == [("numpy", False), ("meta", True)]


@pytest.mark.parametrize("combine", [paddle.add, paddle.matmul, lambda x, y: paddle.concat([x, y])])
def test_mixing_backends_is_an_error(combine):
    with paddle.use_backend("meta"):
        other = paddle.ones([2, 2])
    with pytest.raises(ValueError, match="to_backend"):
        combine(paddle.ones([2, 2]), other)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int8"])
def test_to_backend_shares_memory(dtype):
    pytest.importorskip("torch")
    with paddle.use_backend("numpy"):
        x = paddle.zeros([3], dtype)
    y = x.to_backend("torch")
    y[1] = 2
    assert (backend_of(y), y.dtype, x.astype("int64").tolist()) == ("torch", x.dtype, [0, 2, 0])


def test_gradients_cross_backends():
    x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    (x.to_backend("numpy") ** 2).sum().backward()
    assert (backend_of(x.grad), x.grad.tolist()) == (backend_of(x), [2, 4])


@pytest.mark.parametrize("shape", [(), (0, 5), (7,), (3, 50), (5, 4, 3), (2, 1, 11, 2)])
@pytest.mark.parametrize("limit", [1, 6, 1000])
def test_blocks_tile_a_shape(shape, limit):
    visits = np.zeros(shape, int)
    for block in blocks(shape, limit):
        assert visits[block].size <= limit
        visits[block] += 1
    assert (visits == 1).all()


@pytest.mark.parametrize("dtype", ["float32", pytest.param("float16", marks=pytest.mark.needs("half_types"))])
def test_large_operands_of_any_layout(dtype):
    rng = np.random.default_rng(0)
    x, y = rng.random((70, 90, 110)).astype(dtype), rng.random((110, 1, 90)).astype(dtype)
    result = paddle.to_tensor(x).transpose([2, 0, 1]) - paddle.to_tensor(y)
    np.testing.assert_array_equal(result.numpy(), x.transpose(2, 0, 1) - y, strict=True)
