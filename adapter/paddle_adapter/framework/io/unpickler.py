"""Reading a pickle without running its code, in time and memory that its length bounds.

This builds on the standard library's Python unpickler. The C one cannot check what a file passes to NumPy's
`__setstate__`, and sizes its tables by numbers in the file.
"""

from __future__ import annotations

import math
import pickle
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from paddle_adapter.framework.io.layout import PaddleGeneratorState
from paddle_adapter.framework.io.source import Source
from paddle_adapter.sharded import metadata

_trusted: dict[str, Any] = {}
_KEY_PARTS = _NESTABLE = 1000

_CONTAINERS = {
    *[f"builtins.{name}" for name in ("tuple", "list", "dict", "set", "frozenset", "bytes", "bytearray")],
    *[f"collections.{name}" for name in ("OrderedDict", "deque", "Counter")],
}
# Paddle 3.0 and 3.1 had these in `distributed.checkpoint`.
_SHARDED = {
    f"{module}.{record.__name__}": record
    for module in (metadata.PADDLES_MODULE, "paddle.distributed.checkpoint.metadata", metadata.__name__)
    for record in metadata.RECORDS
}
# Plain data that a toolkit pickles in order to resume. Loading never imports the toolkit.
_TOOLKIT_RECORDS = {"paddleformers.trainer.trainer_callback.TrainerState"}
_RECORDS = {
    *_SHARDED,
    *_TOOLKIT_RECORDS,
    "argparse.Namespace",
    "types.SimpleNamespace",
    "paddle_adapter.core.generator.GeneratorState",
    "paddle.base.libpaddle.GeneratorState",
}
_VALUES = {
    *[f"builtins.{name}" for name in ("int", "float", "complex")],
    *[f"datetime.{name}" for name in ("date", "time", "datetime", "timedelta", "timezone")],
    *[f"pathlib{part}.{name}Path" for part in ("", "._local") for name in ("Posix", "PurePosix", "PureWindows")],
    "collections.defaultdict",
    "paddle_adapter.core.dtypes.DataType",
}


class Refused(pickle.UnpicklingError, ValueError):
    """The file asks for something outside the allow-list."""


def by_name(things: Iterable[Any]) -> dict[str, Any]:
    return {f"{thing.__module__}.{thing.__qualname__}": thing for thing in things}


def trust(*classes: Any) -> None:
    """Let every `paddle.load` of this process build these classes, or call these functions, as a file says."""
    _trusted.update(by_name(classes))


def _refusal(name: str) -> Refused:
    return Refused(
        f"it asks for {name}, and loading that could run code. If you trust the file, allow it with "
        f"paddle.load(path, trusted=[{name}]), or for all loads with paddle.framework.io.trust({name})"
    )


def _dtype(code: Any, *flags: Any) -> np.dtype:
    if type(code) is not str or not re.fullmatch(r"[biufcSUO]\d{1,9}", code):
        raise Refused(f"it holds NumPy data of type {code!r:.40}, not numbers, text or objects")
    return np.dtype(code, False, True)


def _scalar(dtype: np.dtype, data: bytes | str) -> Any:
    return np.frombuffer(data.encode("latin1") if isinstance(data, str) else data, dtype).reshape(())[()]


def _from_buffer(data: Any, dtype: np.dtype, shape: tuple[int, ...], order: Any) -> np.ndarray:
    return np.frombuffer(bytes(memoryview(data)), dtype).reshape(shape, order=order).copy()


def _raw_array(*args: Any) -> None:
    """Real files only name this class; calling it could lay an array over any memory."""
    raise _refusal("numpy.ndarray")


def _dense_tensor(source: Any, names: Any) -> Any:
    """Paddle writes a static-mode tensor as `eval("data", {"data": array})`."""
    if type(source) is not str or source != "data":
        raise _refusal("builtins.eval")
    return names["data"]


_STAND_INS: dict[str, Callable[..., Any]] = {
    "numpy.dtype": _dtype,
    "numpy.ndarray": _raw_array,
    "numpy._core.multiarray._reconstruct": lambda *args: np.empty(0, np.int8),
    "numpy._core.multiarray.scalar": _scalar,
    "numpy._core.numeric._frombuffer": _from_buffer,
    "_codecs.encode": lambda text, encoding: str.encode(text, "latin1"),
    "builtins.eval": _dense_tensor,
    "paddle.base.libpaddle.GeneratorState": PaddleGeneratorState,
    **_SHARDED,
}
_COMPOUND_KEYS = (tuple, *metadata.RECORDS)


def _check_keys(keys: Iterable[Any]) -> None:
    """Tuples that share their parts can take any time to hash, and deep ones overflow the stack."""
    for key in keys:
        if isinstance(key, _COMPOUND_KEYS):
            parts = [key]
            for part in parts:
                if isinstance(part, _COMPOUND_KEYS):
                    parts += part if isinstance(part, tuple) else vars(part).values()
                if len(parts) > _KEY_PARTS:
                    raise Refused(f"it has a key of over {_KEY_PARTS} parts")


def _length(value: Any) -> int:
    return len(value) if isinstance(value, list | tuple | dict | set | frozenset | str | bytes | bytearray) else 0


class Unpickler(pickle._Unpickler):
    stack: list[Any]

    def __init__(self, source: Source, trusted: Iterable[Any]) -> None:
        super().__init__(source, encoding="latin1")
        self._source, self._trusted = source, _trusted | by_name(trusted)
        self._names: dict[int, str] = {}
        self._copied = self._nestable = 0

    def load(self) -> Any:
        """Frames only help a reader to buffer, and the file does that several times faster."""
        self.stack, self.metastack, self.proto = [], [], 0  # type: ignore[var-annotated]
        self.append, self.readline = self.stack.append, self._source.readline
        self.read = read = self._source.file.read
        dispatch: Any = self.dispatch
        try:
            while (opcode := read(1)) != pickle.STOP:
                dispatch[opcode[0]](self)
        except Exception as error:
            if not isinstance(error, Refused) and self._source.position >= self._source.size:
                raise EOFError from error
            raise
        return self.stack.pop()

    def _counted(self, width: int) -> bytes:
        return self._source.read(int.from_bytes(self._source.read(width), "little"))

    def find_class(self, module: str, name: str) -> Any:
        module = "builtins" if module == "__builtin__" else module.replace("numpy.core.", "numpy._core.")
        full = f"{module}.{'int' if name == 'long' else name}"
        if full in self._trusted or full in _STAND_INS:
            found = self._trusted.get(full) or _STAND_INS[full]
        elif full in _TOOLKIT_RECORDS and module not in sys.modules:
            raise _refusal(full)
        elif full in _CONTAINERS or full in _RECORDS or full in _VALUES:
            found = super().find_class(module, full.rpartition(".")[2])
        else:
            raise _refusal(full)
        self._names[id(found)] = full
        return found

    def _count_copy(self, length: int) -> None:
        """A file can name one large value again and again. Real ones use each a few times at most."""
        self._copied += length
        if self._copied > 8 * self._source.size + (1 << 20):
            raise Refused("it expands to over 8 times its own size")

    def _count_nestable(self) -> None:
        """Freeing a long enough chain of deques or object arrays overflows the stack."""
        self._nestable += 1
        if self._nestable > _NESTABLE:
            raise Refused(f"it holds over {_NESTABLE} deques and arrays of objects")

    def _checked_call(self, function: Any, args: Any) -> None:
        name = self._names.get(id(function))
        if name is None or type(args) is not tuple:
            raise pickle.UnpicklingError("it calls something that is not a class")
        if name in self._trusted or name == "numpy._core.multiarray._reconstruct":
            return
        self._count_copy(sum(map(_length, args)))
        if name == "collections.deque":
            self._count_nestable()
        if name in _CONTAINERS and args:
            if not isinstance(args[0], list | tuple | dict | str | bytes) or (len(args) > 1 and "deque" not in name):
                raise pickle.UnpicklingError(f"it makes a {name} from a {type(args[0]).__name__}")
            self._check_items(name, args[0])
        elif name == "collections.defaultdict" and len(args) > 1:
            raise pickle.UnpicklingError("it passes items to defaultdict")

    def _check_items(self, name: str, items: Any) -> None:
        if name.endswith(("set", "Counter")):
            _check_keys(items)
        elif name.endswith(("dict", "Dict")) and not isinstance(items, dict):
            _check_keys([item[0] for item in items])

    def load_reduce(self) -> None:
        args = self.stack.pop()
        self._checked_call(self.stack[-1], args)
        self.stack[-1] = self.stack[-1](*args)

    def _check_new(self, kind: Any) -> None:
        name = self._names.get(id(kind))
        if name not in self._trusted and name not in _RECORDS:
            raise pickle.UnpicklingError(f"it makes a bare {name}")

    def _instantiate(self, klass: Any, args: Any) -> None:
        self._checked_call(klass, tuple(args))
        self._check_new(klass)
        super()._instantiate(klass, args)  # type: ignore[misc]

    def load_build(self) -> None:
        target, state = self.stack[-2:]
        if type(target) is np.ndarray:
            _, shape, dtype, _, data = state
            count = math.prod(map(int.__index__, shape[:65]))
            if not isinstance(dtype, np.dtype) or _length(data) != count * (
                1 if dtype.hasobject else dtype.itemsize or 1
            ):
                raise pickle.UnpicklingError("an array's data does not match its shape")
            if dtype.hasobject:
                self._count_nestable()
            self._count_copy(len(data))
            target.__setstate__(self.stack.pop())
        elif isinstance(target, np.dtype):
            # Only the byte order comes from the file: NumPy believes whatever else a state says.
            order = self.stack.pop()[1]
            if order != target.str[0]:
                target.__setstate__(target.newbyteorder(order).__reduce__()[2])  # type: ignore[attr-defined]
        else:
            name = self._names.get(id(type(target)))
            if name not in self._trusted and name not in _RECORDS and name != "collections.OrderedDict":
                raise pickle.UnpicklingError(f"it sets attributes on a {type(target).__name__}")
            self._count_copy(sum(map(_length, state)) if type(state) is tuple else _length(state))
            super().load_build()  # type: ignore[misc]

    def _check_store(self, target: Any, keys: Iterable[Any]) -> None:
        if isinstance(target, np.ndarray | list | bytearray):
            raise pickle.UnpicklingError(f"it assigns items of a {type(target).__name__}")
        _check_keys(keys)

    dispatch = pickle._Unpickler.dispatch | {
        pickle.REDUCE[0]: load_reduce,
        pickle.BUILD[0]: load_build,
        pickle.FRAME[0]: lambda self: self.read(8),
        # These carry lengths of any size.
        pickle.BINBYTES[0]: lambda self: self.append(self._counted(4)),
        pickle.BINBYTES8[0]: lambda self: self.append(self._counted(8)),
        pickle.BYTEARRAY8[0]: lambda self: self.append(bytearray(self._counted(8))),
        pickle.BINSTRING[0]: lambda self: self.append(self._counted(4).decode("latin1")),
        pickle.BINUNICODE[0]: lambda self: self.append(self._counted(4).decode("utf-8", "surrogatepass")),
        pickle.BINUNICODE8[0]: lambda self: self.append(self._counted(8).decode("utf-8", "surrogatepass")),
        pickle.LONG4[0]: lambda self: self.append(int.from_bytes(self._counted(4), "little", signed=True)),
    }


def _check_before(opcode: bytes, check: Callable[[Any], None]) -> None:
    original: Any = Unpickler.dispatch[opcode[0]]

    def checked(self: Unpickler) -> None:
        check(self)
        original(self)

    Unpickler.dispatch[opcode[0]] = checked


_check_before(pickle.NEWOBJ, lambda self: self._check_new(self.stack[-2]))
_check_before(pickle.NEWOBJ_EX, lambda self: self._check_new(self.stack[-3]))
_check_before(pickle.SETITEM, lambda self: self._check_store(self.stack[-3], self.stack[-2:-1]))
_check_before(pickle.SETITEMS, lambda self: self._check_store(self.metastack[-1][-1], self.stack[::2]))
_check_before(pickle.DICT, lambda self: _check_keys(self.stack[::2]))
_check_before(pickle.ADDITEMS, lambda self: _check_keys(self.stack))
_check_before(pickle.FROZENSET, lambda self: _check_keys(self.stack))
