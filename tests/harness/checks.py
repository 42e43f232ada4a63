"""What every case of the tables is checked for."""

import builtins
from contextlib import contextmanager

import numpy as np
import pytest

import paddle
from harness.cases import describe, dtype_name, values_of
from paddle_adapter.core import current_backend, dtypes, errors, to_host
from paddle_adapter.core.fused import Fused
from paddle_adapter.core.primitive import PRIMITIVES

WIDE = {"float32": "float64", "complex64": "complex128"}


def assert_matches(actual, expected, tolerance):
    """Compare two lists of descriptions."""
    assert len(actual) == len(expected), f"{len(actual)} results, expected {len(expected)}"
    for got, want in zip(actual, expected):
        if isinstance(want, str):
            assert got == want
            continue
        assert got[:2] == want[:2], f"got {got[:2]}, expected {want[:2]}"
        if want[2] and isinstance(want[2][0], float):
            limit = max(tolerance, 1e-2) if "float16" in want[0] else tolerance
            values = np.array(want[2])
            scale = np.abs(values[np.isfinite(values)]).max(initial=0) or 1
            np.testing.assert_allclose(got[2], values, rtol=limit, atol=limit * min(scale, 1))
        elif want[2] is not None:
            assert got[2] == want[2]


def tensors_in(results):
    return [result for result in results if isinstance(result, paddle.Tensor)]


def check_error(case):
    kind = getattr(builtins, case.error, None) or getattr(errors, case.error)
    with pytest.raises(kind, match=case.message):
        case.program.run()


def check_values(case):
    inputs = [item.tensor() for item in case.program.inputs()]
    results = case.program(inputs)
    assert_matches([describe(result) for result in results], case.expected, case.tolerance)
    for result in tensors_in(results):
        assert result.dtype is dtypes.dtype_of(result._backend, result._array.dtype)
        assert to_host(result).flags.writeable, "a result is a read-only view"
        for source in inputs:
            if source is not result and np.shares_memory(to_host(result), to_host(source)):
                assert result._storage is source._storage is not None, "memory is shared, but not its version"


def check_follows_inputs(case, elsewhere):
    """Results and temporaries stay with the inputs, whatever the current backend is."""
    inputs = [item.tensor() for item in case.program.inputs()]
    with paddle.use_backend(elsewhere):
        results = tensors_in(case.program(inputs))
    assert all(result._backend is inputs[0]._backend for result in results)


def check_stays_on_device(case):
    """Values and gradients are right on the current device, and never leave it."""
    check_values(case)
    items = case.program.inputs()
    inputs = [item.tensor() for item in items]
    leaves = [x for x, item in zip(inputs, items) if item.varies and "nograd" not in case.flags]
    for leaf in leaves:
        leaf.stop_gradient = False
    results = tensors_in(case.program([x.clone() for x in inputs]))
    if leaves and (value := _project(results, 1)) is not None:
        results += tensors_in(paddle.grad(value, leaves, allow_unused=True))
    assert all(result._array.device == current_backend().device for result in results)


@contextmanager
def default_dtype(name):
    previous = dtypes.default_dtype()
    dtypes.change_default_dtype(dtypes.as_dtype(name))
    try:
        yield
    finally:
        dtypes.change_default_dtype(previous)


def check_half(case, dtype):
    """Half inputs give half results, close to those of float32 on the same values."""
    items = case.program.inputs()
    halves = [item.tensor(dtype=dtype if item.dtype == "float32" else None) for item in items]
    singles = [half.astype(item.dtype).clone() for half, item in zip(halves, items)]
    expected = tensors_in(case.program(singles))
    with default_dtype(dtype):
        actual = tensors_in(case.program(halves))
    for got, want in zip(actual, expected, strict=True):
        assert got.shape == want.shape
        if dtype_name(want) == "float32":
            assert dtype_name(got) == dtype
            values = values_of(want)
            limit = 1e-2 if dtype == "float16" else 6e-2
            scale = np.abs(values[np.isfinite(values)]).max(initial=1)
            np.testing.assert_allclose(values_of(got), values, rtol=limit, atol=limit * scale)


def _noise(rng, shape, dtype):
    values = rng.standard_normal(shape)
    return values + 1j * rng.standard_normal(shape) if "complex" in dtype else values


def _project(tensors, seed):
    """A real number that depends on every element, or None if there are no float results."""
    rng, total = np.random.default_rng(seed), None
    for tensor in tensors:
        if tensor.dtype.kind in "fc":
            name = "complex128" if tensor.dtype.kind == "c" else "float64"
            # Infinite and NaN results have no derivative to check.
            finite = paddle.to_tensor(np.asarray(np.isfinite(values_of(tensor))))
            weights = paddle.to_tensor(np.asarray(_noise(rng, tensor.shape, name)))
            term = (paddle.where(finite, tensor.astype(name), 0) * weights).sum().astype("float64")
            total = term if total is None else total + term
    return total


def check_gradients(case, order):
    """In float64, along a random direction, against central differences."""
    items = case.program.inputs()
    rng = np.random.default_rng(0)
    directions = [_noise(rng, item.values.shape, item.dtype) if item.varies else None for item in items]

    def evaluate(step, level):
        inputs = [
            item.tensor(item.values + step * way if item.varies else None, WIDE.get(item.dtype))
            for item, way in zip(items, directions)
        ]
        leaves = [x for x, item in zip(inputs, items) if item.varies]
        for leaf in leaves:
            leaf.stop_gradient = False
        # Clones, so that a case may write to its inputs.
        value = _project(tensors_in(case.program([x.clone() for x in inputs])), 1)
        if level == 2 and value is not None:
            grads = paddle.grad(value, leaves, create_graph=True, allow_unused=True)
            value = _project([grad for grad in grads if grad is not None], 2)
        return value, leaves

    step = 1e-6
    with default_dtype("float64"):
        for level in range(1, order + 1):
            value, leaves = evaluate(0.0, level)
            if value is None:
                return
            grads = paddle.grad(value, leaves, allow_unused=True)
            ways = [way for way in directions if way is not None]
            slope = sum(np.vdot(grad.numpy(), way).real for grad, way in zip(grads, ways) if grad is not None)
            difference = (float(evaluate(step, level)[0]) - float(evaluate(-step, level)[0])) / (2 * step)
            assert slope == pytest.approx(difference, rel=1e-4, abs=1e-5), f"derivative of order {level}"


def without_kernels(patch):
    b = current_backend()
    patch.setattr(b, "ready", {})
    patch.setattr(b, "routes", {name: b.routes[name] for name in b.routes if type(PRIMITIVES.get(name)) is not Fused})


def check_kernels(case):
    """In float32, where kernels run, gradients equal those of the portable forms."""

    def gradients():
        paddle.seed(0)  # rounding in a randomised method depends on its draws
        items = case.program.inputs()
        inputs = [item.tensor() for item in items]
        leaves = [x for x, item in zip(inputs, items) if item.varies]
        for leaf in leaves:
            leaf.stop_gradient = False
        value = _project(tensors_in(case.program([x.clone() for x in inputs])), 1)
        grads = [] if value is None else paddle.grad(value, leaves, allow_unused=True)
        return [describe(leaf * 0 if grad is None else grad) for grad, leaf in zip(grads, leaves)]

    actual = gradients()
    with pytest.MonkeyPatch.context() as patch:
        without_kernels(patch)
        assert_matches(actual, gradients(), max(case.tolerance, 1e-3))
