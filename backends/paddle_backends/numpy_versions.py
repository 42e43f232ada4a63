"""What older NumPys lack or do otherwise. On the newest, each name here is NumPy's own or a plain call of it.

NumPy 1 also promotes by other rules: a Python number widens a 0-D array, so `x.sum() / 3` is a float64, and a 0-D
array does not widen a larger one. Give such a result its dtype by name.
"""

import importlib
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from types import SimpleNamespace
from typing import Any

import numpy as np

_VERSION = np.lib.NumpyVersion(np.__version__)
IS_NUMPY_1 = _VERSION.major < 2
_HAS_QUICK_AT = _VERSION >= "1.25.0"
_RESHAPES_WITHOUT_COPY = _VERSION >= "2.1.0"
_READS_DLPACK_FLAGS = _VERSION >= "2.2.5"
_DLPACK_CPU = 1

_old: Any = np  # type checkers know only the newest
byte_bounds = (_old if IS_NUMPY_1 else np.lib.array_utils).byte_bounds
normalize_axis_tuple = (_old.core.numeric if IS_NUMPY_1 else np.lib.array_utils).normalize_axis_tuple
vecdot: Any = (lambda x, y: (x[..., None, :] @ y[..., None])[..., 0, 0]) if IS_NUMPY_1 else np.vecdot
"""Of real arrays."""


def standard_numpy() -> Any:
    """NumPy under the names of the array-API standard."""
    return importlib.import_module("array_api_compat.numpy") if IS_NUMPY_1 else np


def ufunc_named(name: str) -> np.ufunc:
    """By its name in the standard."""
    return getattr(np, name, None) or getattr(standard_numpy(), name)


def has_only_avx2() -> bool:
    """Whether NumPy's float32 loops are vectorised for `exp`, but not for `log1p`, which takes AVX-512."""
    if IS_NUMPY_1:
        features = _old.core._multiarray_umath.__cpu_features__
        return bool(features.get("AVX2") and not features.get("AVX512_SKX"))

    def is_vectorised(name: str) -> bool:
        loops = np.lib.introspect.opt_func_info(f"^{name}$").get(name, {})
        return "ff" in loops and not loops["ff"]["current"].startswith("baseline")

    return is_vectorised("exp") and not is_vectorised("log1p")


def has_lapack() -> bool:
    """Whether NumPy was built with a LAPACK library, which Pyodide's is not. The oldest do not say."""
    config = getattr(np.__config__, "CONFIG", None)
    return config is None or bool(config.get("Build Dependencies", {}).get("lapack", {}).get("found"))


def error_scopes(**handling: Any) -> Callable[[], Any]:
    """A maker of objects whose `run(function, *args)` has NumPy's errors handled so, and no context variables set."""
    if not IS_NUMPY_1:
        # The state is a context variable. Running in a copy is 20 times cheaper than np.errstate, and copies can nest
        # and serve several threads at once.
        context = Context()
        context.run(np.seterr, **handling)
        return context.copy

    # The state is a list that belongs to the thread, and that `np.setbufsize` changes in place.
    get_state, set_state = _old.geterrobj, _old.seterrobj
    with np.errstate(**handling):
        buffer_size, mask = _old.UFUNC_BUFSIZE_DEFAULT, get_state()[1]

    def run(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        theirs = get_state()
        try:
            set_state([buffer_size, mask, None])
            return Context().run(function, *args, **kwargs)
        finally:
            set_state(theirs)

    scope = SimpleNamespace(run=run)
    return lambda: scope


def with_dtype_kept(formula: Callable[..., Any], result: np.dtype) -> Callable[..., Any]:
    """An elementwise formula that computes and promotes on 0-D arrays as it does on others."""
    if not IS_NUMPY_1 or isinstance(formula, np.ufunc):
        return formula

    def kept(*arrays: Any, **attrs: Any) -> Any:
        for array in arrays:
            if array.ndim:
                return np.asarray(formula(*arrays, **attrs), result)
        return np.asarray(formula(*[array[None] for array in arrays], **attrs), result).reshape(())

    return kept


def combine_at(ufunc: Any, target: np.ndarray, positions: np.ndarray, values: np.ndarray) -> None:
    """`ufunc.at` for three vectors, with no negative position. It used to take 40 times as long as `bincount`."""
    if _HAS_QUICK_AT or ufunc is not np.add or target.dtype.char not in "fd" or target.size > 16 * values.size:
        ufunc.at(target, positions, values)
    else:
        target += np.bincount(positions, values, target.size)


def reshaped_view(x: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """`x.reshape(shape, copy=False)`."""
    if _RESHAPES_WITHOUT_COPY:
        return x.reshape(shape, copy=False)
    view = x.view()
    try:
        view.shape = shape
    except AttributeError:
        raise ValueError("Unable to avoid creating a copy while reshaping.") from None
    return view


class Capsule:
    """A bare DLPack capsule, behind the protocol that array libraries expect."""

    def __init__(self, capsule: object) -> None:
        self.capsule = capsule

    def __dlpack__(self, **options: object) -> Any:
        return self.capsule

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_CPU, 0


def writable(array: np.ndarray) -> np.ndarray:
    """NumPy takes an older capsule as read-only, since it cannot say. Paddle and torch write to it."""
    interface = array.__array_interface__
    interface["data"] = interface["data"][0], False
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=array))


def from_dlpack(source: Any, **options: Any) -> np.ndarray:
    """`np.from_dlpack`, whose result used to be read-only whatever the source."""
    if _READS_DLPACK_FLAGS:
        return np.from_dlpack(source, **options)
    if isinstance(source, np.ndarray):  # before 1.25, no capsule holds booleans
        return source.view()
    with suppress(BufferError):  # read-only memory refuses the older capsule
        return writable(np.from_dlpack(Capsule(source.__dlpack__())))
    return np.from_dlpack(source)
