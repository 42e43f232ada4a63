import copy
import pickle

import numpy as np
import pytest

import paddle
from harness.cases import values_of

HALF = pytest.mark.needs("half_types")
CLASSES = [
    ("FloatTensor", paddle.float32),
    ("DoubleTensor", paddle.float64),
    pytest.param("HalfTensor", paddle.float16, marks=HALF),
    pytest.param("BFloat16Tensor", paddle.bfloat16, marks=HALF),
    ("ByteTensor", paddle.uint8),
    ("CharTensor", paddle.int8),
    ("ShortTensor", paddle.int16),
    ("IntTensor", paddle.int32),
    ("LongTensor", paddle.int64),
    ("BoolTensor", paddle.bool),
]


@pytest.mark.parametrize(("name", "dtype"), CLASSES)
def test_typed_classes_always_give_their_dtype(name, dtype):
    typed = getattr(paddle, name)
    assert getattr(paddle.device, name) is getattr(paddle.cuda, name) is typed
    rows = np.array([[0.0, 1.0], [7.0, 3.0]])
    expected = rows != 0 if dtype is paddle.bool else rows
    for data in (rows, rows.tolist(), tuple(rows), paddle.to_tensor(rows)):
        for made in (typed(data), typed(data=data, device="cpu")):
            assert type(made) is paddle.Tensor and made.dtype is dtype and isinstance(made, typed)
            np.testing.assert_array_equal(values_of(made), expected)
    assert (typed().shape, typed(2, 3).shape, typed(2, 3).dtype) == ([0], [2, 3], dtype)
    assert not isinstance(paddle.to_tensor(1j), typed)


def test_tensor_takes_sizes_lists_arrays_and_tensors():
    assert (paddle.Tensor().shape, paddle.Tensor(2, 3, device="cpu").shape) == ([0], [2, 3])
    assert paddle.Tensor(2).dtype is paddle.Tensor([1, 2]).dtype is paddle.float32
    array = np.array([1, 2], "int16")
    made = paddle.Tensor(data=array)
    array[0] = 9
    assert (made.dtype, made.tolist()) == (paddle.int16, [1, 2])
    paddle.Tensor(made)[0] = 5
    assert made.tolist() == [5, 2]
    named = paddle.Tensor(np.ones(1), paddle.CPUPlace(), name="w", persistable=True, stop_gradient=False)
    assert (named.name, named.persistable, named.stop_gradient) == ("w", True, False)


def set_without_a_copy(array):
    x = paddle.zeros([1])
    x.get_tensor().set(array, paddle.CPUPlace(), True)
    return x


@HALF
@pytest.mark.parametrize(
    "share",
    [
        lambda bits: paddle.Tensor(value=bits, zero_copy=True),
        lambda bits: paddle.Tensor(bits, paddle.CPUPlace(), False, True),
        lambda bits: paddle.asarray(bits, copy=False),
        paddle.from_dlpack,
        set_without_a_copy,
    ],
)
def test_shared_uint16_is_the_bits_of_bfloat16(share):
    bits = np.array([0x4040, 0], "uint16")
    x = share(bits)
    bits[1] = 0xC000
    assert (x.dtype, x.tolist()) == (paddle.bfloat16, [3, -2])


def test_settings_may_follow_the_place():
    x = paddle.Tensor(np.ones(1, "float32"), paddle.CPUPlace(), True, False, "first", False)
    assert (x.persistable, x.name, x.stop_gradient) == (True, "first", False)
    assert paddle.Tensor(x, paddle.CPUPlace(), "second").name == "second"


def test_zero_copy_shares_the_array():
    array = np.zeros(2, "float32")
    shared = paddle.Tensor(array, zero_copy=True)
    array[1] = 4
    assert shared.tolist() == [0, 4]


@pytest.mark.parametrize("args", [(1.5,), ("1",), (1, [2]), ([1], [2]), (-1,)])
@pytest.mark.parametrize("constructor", [paddle.Tensor, paddle.IntTensor])
def test_other_arguments_are_refused(constructor, args):
    with pytest.raises(ValueError, match="InvalidArgument"):
        constructor(*args)


@pytest.mark.parametrize("make", [paddle.to_tensor, paddle.tensor, paddle.as_tensor, paddle.asarray])
def test_data_is_copied_and_loses_its_history(make):
    array, source = np.zeros(1, "float32"), paddle.zeros([1], requires_grad=True) * 1
    copies = make(array), make(source)
    array[0] = source[0] = 1
    assert [(x.tolist(), x.stop_gradient, x.is_leaf) for x in copies] == [([0], True, True)] * 2


@HALF
def test_uint16_arrays_are_bfloat16_bits():
    x = paddle.to_tensor(np.array([0x3FC0], "uint16"))
    assert (x.dtype, x.item(), x.tolist(), x.numpy().tolist()) == (paddle.bfloat16, 1.5, [1.5], [0x3FC0])
    assert np.asarray(x, "float32").tolist() == [1.5]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("dtype", ["float64", pytest.param("bfloat16", marks=HALF)])
def test_copies_have_their_own_memory_and_the_same_attributes(duplicate, dtype):
    x = paddle.to_tensor([1.5, 2], dtype, stop_gradient=False)
    x.name, x.note = "weight", ["kept"]
    x.register_hook(lambda grad: grad)
    first, second = duplicate([x, x])
    x.set_value(paddle.zeros_like(x))
    assert first is second and first.name.startswith("weight")
    assert (first.tolist(), first.dtype, first.stop_gradient, first.note) == ([1.5, 2], x.dtype, False, ["kept"])


def test_automatic_names_are_distinct_and_stable():
    x, y = paddle.ones([1]), paddle.ones([1])
    assert x.name == x.name != y.name and x.name.startswith("generated_tensor_")
    assert copy.deepcopy(x).name.startswith(f"{x.name}_deepcopy_")


def test_set_value_keeps_shape_and_dtype():
    x = paddle.zeros([2], requires_grad=True)
    x.set_value(np.array([1, 2], "float32"))
    for wrong in (np.ones(3, "float32"), np.ones(2), paddle.ones([2], "int64")):
        with pytest.raises(AssertionError, match="must match"):
            x.set_value(wrong)
    assert (x.tolist(), x.stop_gradient, x.value() is x) == ([1, 2], False, True)


def test_copy_writes_a_trainable_leaf_and_brings_no_history():
    x, plain, source = paddle.zeros([2], requires_grad=True), paddle.Tensor(), paddle.ones([2], requires_grad=True)
    assert x.copy_(source * 2) is x and (x.tolist(), x.is_leaf, x.stop_gradient) == ([2, 2], True, False)
    assert plain.copy_(source.astype("float64")).dtype is paddle.float64 and plain.stop_gradient


def test_data_shares_memory_and_can_be_repointed():
    x, other = paddle.zeros([2], requires_grad=True), paddle.ones([3], "float64")
    x.data[0] = 3
    assert x.tolist() == [3, 0] and x.data.stop_gradient
    x.data = other
    other[0] = 5
    assert (x.tolist(), x.dtype, x.stop_gradient) == ([5, 1, 1], paddle.float64, False)
    assert x.data_ptr() == other.data_ptr() != other.clone().data_ptr()
    x.reconstruct_from_(paddle.ones([1]))
    assert x.tolist() == [1]


def test_get_tensor_reads_and_writes_the_values():
    x = paddle.zeros([2])
    x.get_tensor().set(np.ones((1, 3), "float32"), paddle.CPUPlace())
    assert x.tolist() == np.array(x.get_tensor()).tolist() == [[1, 1, 1]] and x.get_tensor().shape() == [1, 3]


def test_python_conversions_need_one_element():
    one, two = paddle.to_tensor([2]), paddle.to_tensor([1.0, 2.0])
    assert (float(one), int(one), complex(one), bool(one), "abc"[one]) == (2.0, 2, 2 + 0j, True, "c")
    for convert in (float, int, bool):
        with pytest.raises(AssertionError, match=r"shape \[2\]"):
            convert(two)
    with pytest.raises(TypeError, match="real"):
        range(paddle.to_tensor(1j))
    with pytest.raises(IndexError, match="OutOfRange"):
        two.item(2)


def test_default_dtype_rules_floats_only():
    paddle.set_default_dtype("float64")
    try:
        made = paddle.to_tensor(1.0), paddle.zeros([1]), paddle.rand([1]), paddle.arange(1.0), paddle.eye(1)
        assert {x.dtype for x in made} == {paddle.float64} and paddle.get_default_dtype() == "float64"
        assert paddle.to_tensor(1).dtype is paddle.int64
        with pytest.raises(TypeError, match="int32"):
            paddle.set_default_dtype("int32")
    finally:
        paddle.set_default_dtype(paddle.float32)


def test_print_options():
    paddle.set_printoptions(precision=2, threshold=4, edgeitems=1, linewidth=20)
    try:
        assert repr(paddle.arange(5) / 8).endswith("[0.  , ...,\n        0.50])")
        paddle.set_printoptions(sci_mode=True)
        assert repr(paddle.to_tensor(1234.0)).endswith(" 1.23e+03)")
    finally:
        paddle.set_printoptions(8, 1000, 3, False, 80)


LINSPACE_DTYPES = ["float32", "float64", "int32", "int64", "uint8"]


@pytest.mark.parametrize("dtype", [*LINSPACE_DTYPES, *[pytest.param(d, marks=HALF) for d in ("float16", "bfloat16")]])
@pytest.mark.parametrize(("start", "stop", "num"), [(0, 10, 11), (10, 0, 11), (10, 0, 1), (0, 10, 0)])
def test_linspace_of_tensors_in_every_dtype(dtype, start, stop, num):
    ends = paddle.to_tensor([start], dtype), paddle.to_tensor([stop], dtype)
    older = paddle.base.core.VarDesc.VarType(
        int(paddle.base.framework.convert_nptype_to_vartype(ends[0].numpy().dtype))
    )
    out = paddle.linspace(*ends, paddle.to_tensor([num], "int32"), dtype=older)
    assert out.dtype is ends[0].dtype and out.tolist() == np.linspace(start, stop, num).tolist()


def test_long_sequences_do_not_drift():
    count = 200_001
    np.testing.assert_allclose(paddle.linspace(-1, 3, count).numpy(), np.linspace(-1, 3, count), 1e-7, 1e-15)
    np.testing.assert_array_equal(paddle.arange(7, count, 2, "int32").numpy(), np.arange(7, count, 2))
    assert paddle.linspace(-1e308, 1e308, 3, "float64").tolist() == [-1e308, 0, 1e308]


@pytest.mark.parametrize(("value", "truth"), [(-0.7, False), ([-2], False), (float("nan"), False), ([0.1], True)])
def test_only_a_positive_tensor_is_true(value, truth):
    assert bool(paddle.to_tensor(value)) is truth
