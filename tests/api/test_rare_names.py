"""Public names for hardware and storage that no other test has a use for."""

import numpy as np
import pytest

import paddle


@pytest.mark.parametrize(("place", "kind"), [(paddle.CUDAPinnedPlace, "gpu"), (paddle.XPUPinnedPlace, "xpu")])
def test_a_pinned_place_needs_its_device(place, kind):
    if kind in paddle.device.get_all_device_type():
        pytest.skip("the device is there")
    with pytest.raises(ValueError, match=f"no {kind}:0"):
        place()


def test_no_vendor_library_is_built_in():
    device = paddle.device
    checks = device.is_compiled_with_cinn, device.is_compiled_with_ipu, device.is_compiled_with_rocm
    assert [check() for check in (*checks, device.is_compiled_with_xpu)] == [False] * 4


@pytest.mark.parametrize("dtype", [paddle.uint32, paddle.uint64])
def test_wide_unsigned_integers_store_and_cast(dtype):
    stored = paddle.to_tensor([0, 2**32 - 1]).astype(dtype)
    assert (stored.dtype, stored.astype("int64").tolist()) == (dtype, [0, 2**32 - 1])


@pytest.mark.needs("half_types")
def test_float8_keeps_two_bits_of_a_fraction():
    stored = paddle.to_tensor([1.2, -3.3, 57344.0]).astype(paddle.float8_e5m2)
    np.testing.assert_array_equal(stored.astype("float32"), [1.25, -3.5, 57344])
