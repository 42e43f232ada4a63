"""The one table of NumPy's routes that torch borrows on the CPU, where they are quicker. No memory is copied."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, from_numpy

from paddle_backends import recurrence
from paddle_backends.extras import reductions, scans, windows
from paddle_backends.numpy import NumpyBackend
from paddle_backends.numpy.recurrence import LIBRARY
from paddle_backends.numpy_versions import ufunc_named
from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import LARGEST_SCORE
from paddle_backends.thresholds import (
    FEW_INDICES,
    IRREGULAR,
    LARGE,
    MANY_ROWS,
    SHORT_ROW,
    SHORT_RUN,
    SHORT_SEARCH,
    SMALL,
    TORCH_FEW_CHANNELS,
    TORCH_LARGE,
    TORCH_TINY,
    TORCH_WORTH_OPENBLAS,
)
from paddle_backends.torch import direct
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.crossing import (
    Condition,
    Route,
    as_tensors,
    borrowed,
    borrowed_for_one,
    borrowed_kernel,
    borrowed_ufunc,
    decline,
    through_numpy,
)
from paddle_backends.torch.gemm import gemm
from paddle_backends.torch.recurrence import is_native

_host = NumpyBackend()
_FLOATS = frozenset([torch.float32, torch.float64])
_NUMBERS = _FLOATS | {torch.int32, torch.int64}
_PLAIN = _NUMBERS | {torch.bool}


def _on_cpu(x: Array, *_: Any) -> bool:
    return x.is_cpu


def _tiny(x: Array, *others: Array) -> bool:
    return x.numel() <= TORCH_TINY and x.is_cpu and (not others or _tiny(*others))


def _small(x: Array, *_: Any) -> bool:
    return x.numel() <= SMALL and x.dtype in _PLAIN and x.is_cpu


def _large(x: Array, *_: Any) -> bool:
    return x.numel() >= TORCH_LARGE and x.dtype in _NUMBERS and x.is_cpu


def _short_rows(x: Array, width: int) -> bool:
    return _large(x) and 1 < x.shape[-1] < width and x.is_contiguous()


def _floats(wanted: Wanted, x: Array, *_: Any, **attrs: Any) -> bool:
    return x.dtype in _FLOATS and x.is_cpu


def _small_floats(wanted: Wanted, x: Array, *_: Any, **attrs: Any) -> bool:
    return x.numel() <= SMALL and x.dtype in _FLOATS and x.is_cpu


def _short_last_axis(wanted: Wanted, x: Array, *, axis: int) -> bool:
    return _short_rows(x, SHORT_ROW) and axis == x.ndim - 1


def _small_or_short(wanted: Wanted, x: Array, *, axis: int) -> bool:
    return (x.dtype in _FLOATS and x.is_cpu) if x.numel() <= SMALL else _short_last_axis(wanted, x, axis=axis)


def _extremes_of_short_rows(x: Array, axes: tuple[int, ...], keepdim: bool) -> bool:
    return x.numel() >= TORCH_LARGE and len(axes) == 1 and _short_rows(x, SHORT_SEARCH)


def _long_lines(x: Array, axis: int, reverse: bool) -> bool:
    return x.numel() >= LARGE and not reverse and math.prod(x.shape[axis + 1 :]) >= MANY_ROWS and _large(x)


def _few_channels(wanted: Wanted, x: Array, weight: Array, bias: Array | None, *, window: Any, groups: int) -> bool:
    return _large(x) and max(len(weight), weight.shape[1] * groups) <= TORCH_FEW_CHANNELS


def _planar_maxima(wanted: Wanted, x: Array, *, window: Any, with_mask: bool) -> bool:
    return not (wanted or with_mask) and _large(x) and x.shape[-1] >= SHORT_ROW and x.is_contiguous()


def _single_elements(target: Array, indices: Sequence[Array], values: Array) -> bool:
    return target.is_cpu and (len(indices) > 1 or target.ndim == 1 or values.numel() < FEW_INDICES)


def _sparse_rows(x: Array, other: Array, index: Array, *_: Any) -> bool:
    """Sparse matrices have int32 positions. The bags of dense models have int64, and must not load SciPy."""
    return index.dtype is torch.int32 and x.dtype in _FLOATS and x.is_cpu


def _few_or_short_sparse_rows(x: Array, other: Array, index: Array, starts: Array) -> bool:
    return (x.shape[1] < SHORT_RUN or index.numel() <= SMALL) and _sparse_rows(x, other, index)


def _small_steps(wanted: Wanted, *arrays: Array, mode: str) -> bool:
    return arrays[0].is_cpu and arrays[2].numel() <= TORCH_LARGE and not is_native(*arrays, mode=mode)


def _shared_gemm(x: Array, y: Array, bias: Array | None = None) -> Array:
    """A product of NumPy's arrays. Large ones stay with torch, or two pools of threads would compete."""
    if len(x) * y.size <= TORCH_WORTH_OPENBLAS:
        return LIBRARY.gemm(x, y, bias)
    return gemm(*as_tensors((x, y, bias))).numpy()


def _shared_multiplier(matrix: Array, calls: int, rows: int) -> Callable[[Array], Array]:
    if rows * matrix.size <= TORCH_WORTH_OPENBLAS:
        return LIBRARY.multiplier(matrix, calls, rows)
    left = from_numpy(matrix.T)
    left = left.contiguous() if calls > 1 else left
    order: Any = "C" if rows < SHORT_ROW else "K"  # MKL is up to four times as quick on few rows if each is dense
    return lambda x: gemm(left, from_numpy(np.asarray(x, order=order).T)).numpy().T


BORROWED: dict[str, Condition] = {
    # torch takes longer to start, or wakes its threads at any size.
    **dict.fromkeys(["cholesky", "determinant", "inverse", "log_determinant", "solve"], _tiny),
    **dict.fromkeys(["in_zeros", "one_hot_rows", "rotate", "triangle", "with_values_at"], _small),
    "repeated": lambda x, units, grid, shape: _small(x) and math.prod(shape) < LARGE,
    **dict.fromkeys(["reduce_logsumexp", "reduce_mean", "reduce_norm"], _small),
    **dict.fromkeys(["dropout", "spread"], _small_floats),
    "gelu": lambda x: x.numel() <= TORCH_TINY and x.dtype in _FLOATS and x.is_cpu,
    "recurrence": _small_steps,
    "softmax": _small_or_short,
    # torch has no such route, or one that is not vectorised.
    **dict.fromkeys(["all_below", "copy_rows", "put_at", "reduce_at", "take_masked", "true_positions"], _on_cpu),
    **dict.fromkeys(["extreme_index", "first_in_order", "insertion_points", "sort_values"], _on_cpu),
    **dict.fromkeys(["max_of_boxes", "neighbour_sums", "rnnt_loss"], _floats),
    **dict.fromkeys(["argmax_in_bins", "map_axis", "patches"], _large),
    "nll_loss": lambda wanted, x, labels, weight, **_: (
        _floats(wanted, x) and (weight is None or weight.dtype is x.dtype)
    ),
    "add_at": _single_elements,
    "bag_spread": _sparse_rows,
    **dict.fromkeys(["pair_outers", "pair_products"], lambda x, *_: x.dtype in _FLOATS and x.is_cpu),
    "choose": lambda condition, x, y: condition.numel() >= IRREGULAR and x.is_cpu,
    "true_coordinates": lambda mask: mask.numel() >= FEW_INDICES and mask.is_cpu,
    # torch goes element by element along short rows, and line by line across long ones.
    **dict.fromkeys(["reduce_max", "reduce_min"], _extremes_of_short_rows),
    "log_softmax": _short_last_axis,
    **dict.fromkeys(["bag_dots", "bag_sums"], _few_or_short_sparse_rows),
    "reduce_sum": lambda x, axes, keepdim: (
        x.numel() >= TORCH_LARGE and axes == (x.ndim - 1,) and _short_rows(x, SHORT_RUN)
    ),
    "running_sum": _long_lines,
    # torch declines masked classes, which NumPy's recursions in float64 can take.
    "ctc_loss": lambda wanted, x, *_, blank: _floats(wanted, x) and x.numel() and x.min() < -LARGEST_SCORE,
    # oneDNN pads the channels; torch's pooling reorders the planes, and finds indices too.
    **dict.fromkeys(["conv", "conv_transpose"], _few_channels),
    "max_pool": _planar_maxima,
}
_IN_PLACE_OF_ROUTES: dict[str, Route] = {
    # The quick part of these is the portable form, on NumPy's arrays.
    **{form.__name__: partial(form, _host) for form in (windows.argmax_in_bins, windows.patches, scans.running_sum)},
    **{
        form.__name__: partial(form, _host)
        for form in (reductions.reduce_sum, reductions.reduce_max, reductions.reduce_min)
    },
    "recurrence": partial(recurrence.recurrence, LIBRARY._replace(gemm=_shared_gemm, multiplier=_shared_multiplier)),
}
_OF_ONE_ARRAY = """extreme_index first_in_order gelu in_zeros one_hot_rows reduce_logsumexp reduce_max reduce_mean
    reduce_min reduce_norm reduce_sum repeated rotate running_sum sort_values triangle"""
_KERNELS = """conv conv_transpose ctc_loss dropout log_softmax max_of_boxes max_pool neighbour_sums nll_loss
    recurrence rnnt_loss softmax spread"""
OWN_ROUTES: dict[str, Route] = {}
"""What serves where the condition fails, as on a GPU."""
BORROWED_UFUNCS = {
    "equal not_equal less less_equal greater greater_equal isfinite isinf isnan fmax fmin": _NUMBERS,
    "signbit trunc": _FLOATS,
}
"""For large operands of these dtypes."""
if torch.backends.cpu.get_cpu_capability() == "AVX512":  # NumPy vectorises most of these only there
    BORROWED_UFUNCS["sin cos"] = frozenset([torch.float32])
    BORROWED_UFUNCS["exp expm1 log log2 log10 log1p tan asin acos atan sinh cosh tanh asinh acosh atanh"] = _FLOATS


def _where(condition: Array, x: Any, y: Any, /) -> Array:
    like = x if isinstance(x, Tensor) else y
    if condition.numel() >= TORCH_LARGE and isinstance(like, Tensor) and _large(like):
        return through_numpy(_host.xp.where, condition, x, y)  # torch branches on each element
    return torch.where(condition, x, y)


def borrow_all() -> None:
    """Put each borrowed route before torch's own, which must be registered by now."""
    forms = dict.fromkeys(_OF_ONE_ARRAY.split(), borrowed_for_one) | dict.fromkeys(_KERNELS.split(), borrowed_kernel)
    for name, serves in BORROWED.items():
        lent = _IN_PLACE_OF_ROUTES.get(name) or NumpyBackend.routes[name]
        OWN_ROUTES[name] = own = TorchBackend.routes.get(name, decline)
        TorchBackend.routes[name] = forms.get(name, borrowed)(serves, lent, own)
    for names, dtypes in BORROWED_UFUNCS.items():
        for name in names.split():
            table = TorchBackend.routes if name in TorchBackend.routes else direct.ENTRIES
            table[name] = borrowed_ufunc(ufunc_named(name), table.get(name) or getattr(torch, name), dtypes)
    direct.ENTRIES["where"] = _where
