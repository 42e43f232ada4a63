import numpy as np
import pytest

import paddle
from paddle_backends.numpy_versions import from_dlpack


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def test_numpy_gets_copies():
    x = paddle.zeros([2])
    x.numpy()[0] = np.asarray(x)[1] = 1
    assert x.tolist() == [0, 0]
    with pytest.raises(ValueError, match="from_dlpack"):
        x.__array__(copy=False)


def test_from_native_shares_a_numpy_array_on_the_numpy_backend():
    array = np.zeros((2, 3), "float32").T
    x = paddle.from_native(array)
    x.reshape([6])
    x[0, 1] = 7
    assert x.backend == "numpy" and array[0, 1] == 7 and np.shares_memory(x.to_native(), array)
    with pytest.raises(TypeError, match="list"):
        paddle.from_native([1])


def test_from_native_shares_a_torch_tensor_without_its_history(torch):
    source = torch.zeros(2, dtype=torch.bfloat16, requires_grad=True)
    x = paddle.from_native(source)
    x[0] = 3
    assert (x.backend, x.dtype, source.tolist()) == ("torch", paddle.bfloat16, [3, 0])
    assert x.to_native().data_ptr() == source.data_ptr() and not x.to_native().requires_grad


def test_to_tensor_copies_a_torch_tensor_to_the_current_backend(torch):
    source = torch.ones(2, dtype=torch.float64, requires_grad=True) * 2
    x = paddle.to_tensor(source)
    x[0] = 0
    assert (x.backend, x.dtype, x.tolist(), source.tolist()) == (paddle.get_backend(), paddle.float64, [0, 2], [2, 2])


def test_to_backend_shares_memory_and_passes_gradients(torch):
    with paddle.use_backend("numpy"):
        x = paddle.ones([2], requires_grad=True)
    there = x.to_backend("torch")
    (there * 3).sum().backward()
    assert (there.backend, x.grad.backend, x.grad.tolist()) == ("torch", "numpy", [3, 3])
    assert there.data_ptr() == x.data_ptr()


@pytest.mark.parametrize("export", [paddle.to_dlpack, paddle.utils.dlpack.to_dlpack, lambda x: x, from_dlpack])
def test_dlpack_shares_memory_both_ways(export):
    x = paddle.zeros([2])
    y = paddle.utils.dlpack.from_dlpack(export(x))
    x[0], y[1] = 1, 2
    assert x.tolist() == y.tolist() == [1, 2]


def test_dlpack_with_torch(torch):
    source, x = torch.zeros(2), paddle.zeros([2])
    paddle.from_dlpack(source)[0] = paddle.from_dlpack(torch.utils.dlpack.to_dlpack(source))[1] = 1
    torch.from_dlpack(x)[0] = 5
    assert (source.tolist(), x.tolist()) == ([1, 1], [5, 0])


def test_the_copy_argument_is_obeyed():
    array = np.zeros(2)
    paddle.from_dlpack(array, copy=True)[0] = paddle.asarray(array, copy=False)[1] = 1
    assert array.tolist() == [0, 1]
    with pytest.raises(ValueError, match="needs a copy"):
        paddle.asarray(array, dtype="int8", copy=False)
    array.flags.writeable = False
    paddle.from_dlpack(array)[0] = 3
    assert array.tolist() == [0, 1]
    with pytest.raises(BufferError, match="read-only"):
        paddle.from_dlpack(array, copy=False)


def test_a_tensor_that_needs_gradients_is_not_exported():
    with pytest.raises(BufferError, match="detach"):
        np.from_dlpack(paddle.ones([1], requires_grad=True))


def test_mmap_storage_reads_a_file_and_never_writes_it(tmp_path):
    path = tmp_path / "values.bin"
    np.arange(4, dtype="float32").tofile(path)
    part = paddle.MmapStorage(path, 16).get_slice(paddle.float32, 4, 6)
    part[0] = 9
    assert part.tolist() == [9, 2] and np.fromfile(path, "float32").tolist() == [0, 1, 2, 3]
    assert paddle.MmapStorage(str(path), 16).get_slice().shape == [16]
    with pytest.raises(ValueError, match="which has 16"):
        paddle.MmapStorage(path, 17)


def test_bfloat16_crosses_dlpack_on_torch(torch):
    with paddle.use_backend("torch"):
        assert paddle.from_dlpack(paddle.to_dlpack(paddle.full([1], 1.5, "bfloat16"))).tolist() == [1.5]
