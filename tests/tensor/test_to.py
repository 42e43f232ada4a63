import numpy as np
import pytest

import paddle
from harness.cases import values_of

HALVES = [pytest.param(name, marks=pytest.mark.needs("half_types")) for name in ("float16", "bfloat16")]
DTYPES = ["float32", "float64", "int8", "int16", "int32", "int64", "uint8", "bool", "complex64", "complex128", *HALVES]


@pytest.fixture
def without_gpu(monkeypatch):
    if paddle.cuda.is_available():
        pytest.skip("this machine has a GPU")
    monkeypatch.delenv("PADDLE_DEVICE_FALLBACK", raising=False)


@pytest.mark.parametrize("name", DTYPES)
def test_every_form_gives_the_dtype_place_and_values(name):
    x, dtype = paddle.to_tensor([0, 1, 3]), getattr(paddle, name)
    other = paddle.zeros([1], dtype)
    results = [
        x.to(name),
        x.to(name.upper()),
        x.to(dtype, False),
        x.to("cpu", name),
        x.to(name, paddle.CPUPlace()),
        x.to(paddle.device("cpu"), dtype, False),
        x.to(None, dtype),
        x.to(other),
        x.to(other, False),
        x.to(other=other),
        x.to(device="cpu", dtype=name, blocking=True),
        x.to(dtype=name, non_blocking=True, copy=True),
    ]
    for result in results:
        assert (str(result.dtype), str(result.place)) == (f"paddle.{name}", "Place(cpu)")
        assert values_of(result).tolist() == ([False, True, True] if name == "bool" else [0, 1, 3])


def test_nothing_to_change_gives_the_same_tensor_unless_copy():
    x = paddle.ones([2])
    for same in (x.to("cpu"), x.to(None), x.to(x.dtype), x.to(x), x.to(x.place), x.cpu(), x.float()):
        assert same is x
    for duplicate in (x.to(x.dtype, copy=True), x.to("cpu", copy=True), x.to(x.dtype, True, True)):
        duplicate[0] = 5
    assert x.tolist() == [1, 1]


def test_gradients_come_back_in_the_source_dtype():
    x = paddle.ones([2], requires_grad=True)
    (x.to("cpu", "float64", copy=True) * 3).sum().backward()
    assert (x.grad.tolist(), x.grad.dtype) == ([3, 3], paddle.float32)


@pytest.mark.parametrize(
    ("args", "kwargs", "error"),
    [
        ((), {}, TypeError),
        ((), {"non_blocking": True}, TypeError),
        (("cpu", "int32"), {"test_key": False}, TypeError),
        (("cpu", "int32", False, "extra"), {}, TypeError),
        (("cpu", "int32", False, False, False), {}, TypeError),
        (("int32",), {"dtype": "int8"}, TypeError),
        (("no_such_device",), {}, ValueError),
        (("cpu", "no_such_dtype"), {}, ValueError),
        (("uint16",), {}, ValueError),
        ((np.float64,), {}, ValueError),
        ((3,), {}, ValueError),
    ],
)
def test_bad_calls(args, kwargs, error):
    with pytest.raises(error):
        paddle.ones([1]).to(*args, **kwargs)


MOVES = [
    lambda x: x.to("gpu"),
    lambda x: x.to("xpu:0", "float32"),
    lambda x: x.cuda(),
    lambda x: x.pin_memory(),
    lambda x: paddle.ones([1], device="cuda:1"),
    lambda x: paddle.to_tensor([1], place=paddle.XPUPlace(0)),
]


@pytest.mark.parametrize("move", MOVES)
def test_an_absent_accelerator_is_an_error_unless_fallback_is_asked_for(move, without_gpu, monkeypatch):
    with pytest.raises(ValueError, match="PADDLE_DEVICE_FALLBACK"):
        move(paddle.ones([1]))
    monkeypatch.setenv("PADDLE_DEVICE_FALLBACK", "cpu")
    moved = move(paddle.ones([1]))
    assert moved.is_cpu and moved.tolist() == [1]


def test_moving_between_places_keeps_values_and_gradients():
    pytest.importorskip("array_api_strict")
    with paddle.use_backend("strict"):
        x = paddle.ones([2], requires_grad=True)
        moved = x.to("strict:0")
        (moved * 2).sum().backward()
        assert (str(moved.place), moved.get_device(), moved.cpu().tolist()) == ("Place(strict:0)", 0, [1, 1])
        assert x.grad.tolist() == [2, 2] and x.grad.is_cpu and x.to(moved).place == moved.place
