"""What a backend is: an array-API namespace on one device, with optional faster routes."""

from __future__ import annotations

import importlib
import math
import operator
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar, TypeAlias, TypeVar
from weakref import WeakSet

import numpy as np

from paddle_backends import cores
from paddle_backends.accelerator import Accelerator
from paddle_backends.blocks import blocks
from paddle_backends.dtype_names import numpy_dtype_name
from paddle_backends.numpy_versions import from_dlpack
from paddle_backends.route_names import check_name
from paddle_backends.shutdown import keep_imported

Array: TypeAlias = Any
Wanted: TypeAlias = Sequence[bool] | None
"""Which inputs of a kernel need a gradient; None when none does."""
Pullback: TypeAlias = Callable[..., Sequence[Array | None]]
"""From one gradient for each result to one for each input. It may run twice, and writes to neither."""
Kernel: TypeAlias = Callable[..., tuple[Any, Pullback | None] | None]
"""`kernel(wanted, *arrays, **attributes)` gives `(result, pullback)`, or NotImplemented or None to decline."""

F = TypeVar("F", bound=Callable[..., Any])

HALF_TYPES = ("float16", "bfloat16")
_CREATORS = {"arange", "empty", "eye", "full", "linspace", "ones", "zeros"}
_WIDENED_BLOCK = 1 << 20
_READ_BY_EVERY_OP = "array_type direct_below holds_data is_contiguous routes scope strided_views".split()  # noqa: SIM905
_instances: WeakSet[Backend] = WeakSet()
PLAIN_SCOPE = SimpleNamespace(run=operator.call)


def _namespace(find: Callable[[str], Any]) -> Any:
    """A backend's array-API functions, each looked up once. A class with `__getattr__` would slow every lookup."""
    xp = ModuleType("xp")
    vars(xp)["__getattr__"] = lambda name: vars(xp).setdefault(name, find(name))
    return xp


class Backend:
    """One array library on one place. A subclass needs only `name` and `namespace`."""

    name: ClassVar[str]
    half_types: ClassVar[bool] = False
    """Whether float16, bfloat16 and the float8 types exist."""
    strided_views: ClassVar[bool] = False
    """Whether slices, permutations and contiguous reshapes share memory with their source."""
    negative_strides: ClassVar[bool] = False
    """Whether `flip` shares memory too."""
    holds_data: ClassVar[bool] = True
    array_type: ClassVar[type | None] = None
    """The class of its arrays. Naming it spares results the call to `as_array`."""

    direct_below = 0
    """Below this `size`, the `shielded` `small_elementwise` equals `elementwise`, but for half types."""

    accelerator: Accelerator | None = None
    """The runtime of this place, if it is a GPU."""

    routes: ClassVar[dict[str, Callable[..., Any]]] = {}
    """Faster ways to run primitives, by name. `extra`, `native` and `kernel` add to it."""

    def __init_subclass__(cls) -> None:
        cls.routes = dict(cls.routes)

    def __init__(self, place: str = "cpu") -> None:
        for name in self.routes:
            check_name(name)
        self.place = place
        self.device = self.devices()[place]
        self.xp = _namespace(self.find)
        self.known_dtypes: dict[Any, Any] = {}
        """The adapter's dtype for each of the library's that it has met."""
        # Python finds an instance's attributes sooner than its class's.
        for name in _READ_BY_EVERY_OP:
            setattr(self, name, getattr(self, name))
        self.ready: dict[Any, dict[Any, Any]] = {}
        """For each primitive and dtype that has run here, the function that the adapter chose from `routes`."""
        _instances.add(self)
        self._siblings: dict[str, Backend] = {place: self}

    def __repr__(self) -> str:
        return f"<{self.name} backend on {self.place}>"

    def namespace(self) -> Any:
        """The array-API namespace."""
        raise NotImplementedError(f"{type(self).__name__} must define namespace()")

    def devices(self) -> Mapping[str, Any]:
        """The library's device for each place, such as "cpu" or "gpu:0"."""
        return {"cpu": None}

    def on(self, place: str) -> Backend:
        """This library on another of its places."""
        if place not in self._siblings:
            sibling = type(self)(place)
            sibling._siblings = self._siblings
            self._siblings.setdefault(place, sibling)  # threads that ask at once must get the same one
        return self._siblings[place]

    def find(self, name: str) -> Any:
        """One entry of `xp`. Those that create arrays do so on this backend's device."""
        found = getattr(namespace := self.namespace(), name)
        keep_imported(getattr(namespace, "__name__", ""))
        return partial(found, device=self.device) if name in _CREATORS else found

    def native_dtype(self, name: str) -> Any:
        """The library's dtype for a name such as "float32"."""
        try:
            return getattr(self.xp, name)
        except AttributeError:
            raise NotImplementedError(f"(Unimplemented) The {self.name} backend has no {name}") from None

    def dtype_name(self, native: Any) -> str:
        return numpy_dtype_name(native) if isinstance(native, np.dtype) else str(native).rpartition(".")[2]

    def owns(self, array: object) -> bool:
        """Whether `array` is one of this library's."""
        return isinstance(array, type(self.xp.zeros(())))

    def adopt(self, array: Array) -> Array:
        """A user's array of this library, as one that shares its memory and is safe to compute with."""
        return array

    def from_host(self, array: np.ndarray) -> Array:
        """An array with these values, sharing memory where it can."""
        return self.xp.asarray(array, device=self.device)

    def to_host(self, array: Array) -> np.ndarray:
        """A NumPy array with these values, sharing memory where it can. Half types use ml_dtypes."""
        return from_dlpack(array, device="cpu")

    def host_copy(self, array: np.ndarray) -> np.ndarray:
        """A row-major copy of a NumPy array on its way in or out. The library's own threads may make it."""
        return array.copy()

    def scope(self) -> Any:
        """An object whose `run(function, *args)` is shielded from the host program's settings."""
        return PLAIN_SCOPE

    def at_most_threads(self, count: int) -> AbstractContextManager[None]:
        """A block in which the calling thread's ops use no more threads than that."""
        return cores.at_most_threads(count)

    def shielded(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """`function` as `scope` runs it. It may decline a call with a RuntimeError, if that makes it quicker."""
        return lambda *args, **kwargs: self.scope().run(function, *args, **kwargs)

    def as_array(self, result: Any) -> Array:
        """The array for a result that the library may have given as a scalar."""
        return self.from_host(np.asarray(result)) if isinstance(result, np.generic) else result

    def copy(self, array: Array) -> Array:
        """A contiguous, writable copy."""
        return self.xp.asarray(array, copy=True)

    def full(self, shape: tuple[int, ...], value: float, dtype: Any) -> Array:
        """`xp.full`, for a value in the range of `dtype`."""
        return self.xp.full(shape, value, dtype=dtype)

    def is_contiguous(self, array: Array) -> bool:
        return True

    def assign(self, array: Array, key: Any, value: Array) -> None:
        """`array[key] = value` for a basic key; `value` may overlap `array`."""
        if isinstance(key, tuple) and None in key:  # the standard reads with None, but does not write with it
            shape, key = array[key].shape, tuple(item for item in key if item is not None)
            value = self.xp.reshape(self.xp.broadcast_to(value, shape), array[key].shape)
        array[key] = value

    def elementwise(
        self, name: str, formula: Callable[..., Array] | None, dtype: str, result: str
    ) -> Callable[..., Array]:
        """The function for one elementwise op on broadcastable arrays of `dtype`, giving `result`.

        Beside half types, a 0-D operand may be float32, so that a Python scalar keeps its range.
        """
        function = self.elementwise_function(name, formula)
        if dtype in HALF_TYPES:
            function = partial(self._in_float32, function, self.native_dtype(result))
        return function if self.array_type else lambda *arrays, **attrs: self.as_array(function(*arrays, **attrs))

    def small_elementwise(self, name: str, formula: Callable[..., Array] | None, result: str) -> Callable[..., Array]:
        """For arrays whose size is under `direct_below`. The caller shields it."""
        return self.elementwise_function(name, formula)

    def elementwise_function(self, name: str, formula: Callable[..., Array] | None) -> Callable[..., Array]:
        return self.routes.get(name) or (partial(formula, self) if formula else getattr(self.xp, name))

    def overwrite(
        self, name: str, formula: Callable[..., Array] | None, x: Array, *numbers: Array, **attrs: Any
    ) -> bool:
        """Apply an elementwise op that keeps the dtype to a dense `x` in place, or give False. `numbers` are 0-D."""
        return False

    def takes_out(self, function: Callable[..., Array]) -> bool:
        """Whether this `elementwise_function` gains by writing to `out=`, which may be any of its operands."""
        return False

    def widen(self, array: Array) -> Array:
        """`array` in float32 if it has a half type."""
        is_half = self.dtype_name(array.dtype) in HALF_TYPES
        return self.xp.astype(array, self.xp.float32) if is_half else array

    def _in_float32(self, function: Callable[..., Array], result: Any, *arrays: Array, **attrs: Any) -> Array:
        if self.holds_data and math.prod([math.prod(array.shape) for array in arrays]) <= _WIDENED_BLOCK:
            return self.xp.astype(function(*map(self.widen, arrays), **attrs), result, copy=False)
        operands = self.xp.broadcast_arrays(*arrays)
        out = self.xp.empty(operands[0].shape, dtype=result)
        for block in blocks(out.shape, _WIDENED_BLOCK):
            out[block] = function(*[self.widen(operand[block]) for operand in operands], **attrs)
        return out

    @classmethod
    def use_one_thread(cls) -> None:
        """Compute on one thread from now on. Loader workers call this, since thread pools do not survive a fork."""

    @classmethod
    def _add_route(cls, function: F, form: str) -> F:
        check_name(function.__name__, form)
        cls.routes[function.__name__] = function
        for b in _instances:
            b.ready.clear()
        return function

    @classmethod
    def extra(cls, function: F) -> F:
        """Register `function` in place of the extra of its name. It may return NotImplemented."""
        return cls._add_route(function, "extra")

    @classmethod
    def kernel(cls, function: F) -> F:
        """Register `function` as the kernel of the fused op of its name."""
        return cls._add_route(function, "kernel")

    @classmethod
    def native(cls, function: F) -> F:
        """Register `function` for the elementwise op of its name."""
        return cls._add_route(function, "native")


def import_topics(package: str, path: Sequence[str]) -> None:
    """Import every module of a backend's package, so that each registers its routes."""
    for module in pkgutil.iter_modules(path):
        importlib.import_module(f"{package}.{module.name}")
