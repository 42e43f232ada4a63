"""Where torch's large tensors get their memory."""

from pathlib import Path

import numpy as np
import pytest

import paddle
from harness.scripts import run_source

pytestmark = pytest.mark.skipif(paddle.get_backend() != "torch", reason="about torch's allocator")
POLICY = Path("/sys/kernel/mm/transparent_hugepage/enabled")

ADVISED = """
    import ctypes, os, re
    {before}
    import paddle_adapter as paddle

    x = paddle.ones([10_000_000])
    areas = re.findall(r"^(\\w+)-(\\w+) .*?^VmFlags:(.*?)$", open("/proc/self/smaps").read(), re.S | re.M)
    flags = next(flags for start, end, flags in areas if int(start, 16) <= x.data_ptr() < int(end, 16))
    getenv = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_char_p)(("getenv", ctypes.CDLL(None)))
    print("hg" in flags.split(), getenv(b"THP_MEM_ALLOC_ENABLE"))
"""


@pytest.mark.skipif(not POLICY.exists() or "[madvise]" not in POLICY.read_text(), reason="advice changes nothing here")
@pytest.mark.parametrize(
    ("before", "expected"),
    [("", "True None"), ("import torch", "False None"), ("os.environ['THP_MEM_ALLOC_ENABLE'] = '0'", "False b'0'")],
)
def test_huge_pages_unless_the_host_chose(before, expected, monkeypatch):
    monkeypatch.delenv("THP_MEM_ALLOC_ENABLE", raising=False)
    assert run_source(ADVISED.format(before=before)) == expected


def in_numpys_memory(x):
    return not x._array.untyped_storage().resizable()


LAYOUTS = {
    "contiguous": lambda x: x,
    "permuted": lambda x: x.transpose([0, 3, 1, 2]),
    "strided": lambda x: x[..., ::2],
}


@pytest.mark.parametrize("dtype", ["float32", "float64", "float16"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_large_sums_and_relus(layout, dtype):
    first, second, seed = np.random.default_rng(0).standard_normal((3, 8, 64, 64, 66)).astype(dtype)
    first[0, 0, 0, 0] = np.nan
    x, y = (layout(paddle.to_tensor(values, stop_gradient=False)) for values in (first, second))
    out = paddle.nn.functional.relu(total := x + y)
    (grad,) = paddle.grad(out, x, layout(paddle.to_tensor(seed)))
    assert dtype == "float16" or (in_numpys_memory(total) and in_numpys_memory(out))
    expected = layout(first + second)
    np.testing.assert_array_equal(out.numpy(), np.maximum(expected, 0), strict=True)
    known = ~np.isnan(expected)
    np.testing.assert_array_equal(grad.numpy()[known], (layout(seed) * (expected > 0))[known], strict=True)


def test_a_large_operand_broadcasts_to_a_larger_sum():
    x, y = np.arange(600_000, dtype="float32"), np.float32([[1], [2]])
    np.testing.assert_array_equal((paddle.to_tensor(x) + paddle.to_tensor(y)).numpy(), x + y)


@pytest.mark.parametrize("data_format", ["NCHW", "NHWC"])
def test_large_batch_norm(data_format):
    x = np.random.default_rng(0).normal(3, 2, (9, 40, 40, 40)).astype("float32")
    out = paddle.nn.BatchNorm2D(40, data_format=data_format)(paddle.to_tensor(x))
    assert in_numpys_memory(out)
    over = {"axis": (0, 2, 3) if data_format == "NCHW" else (0, 1, 2), "keepdims": True, "dtype": "float64"}
    np.testing.assert_allclose(out.numpy(), (x - x.mean(**over)) / np.sqrt(x.var(**over) + 1e-5), atol=1e-5)


@pytest.mark.parametrize(("shape", "filters"), [((2, 8, 96, 96), (256, 8)), ((4, 256, 18, 18), (2100, 256))])
@pytest.mark.parametrize("size", [1, 2])
def test_large_convolutions_and_their_weights_gradients(shape, filters, size):
    rng = np.random.default_rng(0)
    x, weight = rng.standard_normal(shape, "float32"), rng.standard_normal((*filters, size, size), "float32")
    trained = paddle.to_tensor(weight, stop_gradient=False)
    out = paddle.nn.functional.conv2d(paddle.to_tensor(x), trained)
    seed = rng.standard_normal(out.shape, "float32")
    out.backward(paddle.to_tensor(seed))
    assert in_numpys_memory(out) or in_numpys_memory(trained._grad)
    patches = np.lib.stride_tricks.sliding_window_view(x, (size, size), (2, 3))
    np.testing.assert_allclose(out.numpy(), np.einsum("nchwij,ocij->nohw", patches, weight, optimize=True), atol=1e-3)
    expected = np.einsum("nchwij,nohw->ocij", patches, seed, optimize=True)
    np.testing.assert_allclose(trained.grad.numpy(), expected, atol=1e-2)
