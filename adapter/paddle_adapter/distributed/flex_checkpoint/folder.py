"""Reading whole weights from a checkpoint's folder. Nothing that its files claim is believed until it is checked."""

from __future__ import annotations

import importlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from paddle_adapter.core import as_dtype
from paddle_adapter.core.dtypes import bfloat16
from paddle_adapter.core.host import host_dtype
from paddle_adapter.framework.io.foreign import foreign_kind
from paddle_adapter.framework.io.loading import BadCheckpoint, MissingCheckpoint, load
from paddle_adapter.sharded.metadata import LocalTensorIndex, LocalTensorMetadata, Metadata


def latest_id(folder: Path) -> int | None:
    found = [re.fullmatch(r"([0-9]+)\.metadata", name) for name in os.listdir(folder)]
    return max([int(match[1]) for match in found if match], default=None)


@dataclass(frozen=True)
class _Piece:
    """A box of a weight, or the run `flat` of that box's elements."""

    file: str
    offset: tuple[int, ...]
    shape: tuple[int, ...]
    flat: tuple[int, int] | None = None
    dtype: str | None = None

    @property
    def size(self) -> int:
        return math.prod(self.shape) if self.flat is None else self.flat[1] - self.flat[0]

    def fits(self, whole: tuple[int, ...]) -> bool:
        if not len(self.offset) == len(self.shape) == len(whole):
            return False
        is_inside = all([start + length <= end for start, length, end in zip(self.offset, self.shape, whole)])
        return is_inside and (self.flat is None or self.flat[0] <= self.flat[1] <= math.prod(self.shape))

    def put(self, values: Any, whole: np.ndarray) -> None:
        spans: Any = [slice(start, start + length) for start, length in zip(self.offset, self.shape)]
        box = whole[(*spans, ...)]
        if self.flat is None:
            box[...] = values
        else:
            box.flat[slice(*self.flat)] = values


def _sizes(values: Any) -> Any:
    if len(values) > 64 or not all([isinstance(n, int | np.integer) and 0 <= n < 1 << 63 for n in values]):
        raise ValueError("a shape or an offset is not a short list of sizes")
    return tuple(map(int, values))


def _pieces_in(metadata: Metadata) -> tuple[dict[str, list[_Piece]], dict[str, tuple[int, ...]]]:
    """The pieces of each key, and its whole shape."""
    files, pieces, shapes = {}, {}, {}
    for index, file in metadata.storage_metadata.items():
        if type(index) is not LocalTensorIndex or Path(file).name != file:
            raise ValueError("a piece is not listed with the name of a file in the same folder")
        if not index.replica_id:
            files[index.tensor_key, _sizes(index.global_offset), _sizes(index.flattened_range or ())] = file
    if sum(map(len, metadata.state_dict_metadata.values())) > len(files):
        raise ValueError("it has more pieces than it lists files for")
    for key, records in metadata.state_dict_metadata.items():
        if type(key) is not str or not all([type(record) is LocalTensorMetadata for record in records]):
            raise ValueError("an entry is not a key with a list of pieces")
        found = []
        for record in records:
            offset, flat = _sizes(record.global_offset), _sizes(record.flattened_range or ())
            dtype = as_dtype(record.dtype if type(record.dtype) is str else "?").label
            found.append(_Piece(files[key, offset, flat], offset, _sizes(record.local_shape), flat or None, dtype))
        ends = [map(sum, zip(piece.offset, piece.shape)) for piece in found]
        # Older files leave out the whole shape.
        shapes[key] = _sizes(records[0].global_shape or list(map(max, zip(*ends))))
        if not all([piece.fits(shapes[key]) for piece in found]):
            raise ValueError(f"a piece of {key!r} lies outside its shape {list(shapes[key])}")
        pieces[key] = list(dict.fromkeys(found))
    return pieces, shapes


def _open(path: Path) -> dict[str, tuple[tuple[int, ...], Callable[[], np.ndarray]]]:
    """The shape of each array in a data file, and a function that gives it."""
    if path.suffix != ".safetensors":
        saved = load(path, return_numpy=True)
        arrays = {key: x for key, x in saved.items() if type(x) is np.ndarray} if isinstance(saved, dict) else {}
        return {key: (x.shape, x.view) for key, x in arrays.items() if x.dtype.kind in "biufc"}
    if not path.is_file():
        raise MissingCheckpoint(f"Cannot load {str(path)!r}: there is no such file.")
    safetensors = importlib.import_module("safetensors")  # optional
    host_dtype(bfloat16)  # it finds this dtype by name, once NumPy knows it
    try:
        file = safetensors.safe_open(path, framework="numpy")
    except safetensors.SafetensorError as error:
        with path.open("rb") as stream:
            kind = foreign_kind(stream.read(256))
        reason = kind if kind and "safetensors" not in kind else f"cut short or damaged ({error})"
        raise BadCheckpoint(f"Cannot load {str(path)!r}: it is {reason}.") from error
    return {key: (tuple(file.get_slice(key).get_shape()), partial(file.get_tensor, key)) for key in file.keys()}  # noqa: SIM118


class Folder:
    """A checkpoint with a `.metadata` file; or, if `safetensors`, any folder of such files."""

    def __init__(self, path: Path, unique_id: int | None, safetensors: bool) -> None:
        if not path.is_dir():
            raise MissingCheckpoint(f"Cannot load {str(path)!r}: a sharded checkpoint is a folder, and this is none.")
        self._path, self._file = path, cache(lambda name: _open(path / name))
        self._pieces: dict[str, list[_Piece]] = defaultdict(list)
        self._joined: dict[str, np.ndarray] = {}
        self.shapes: dict[str, tuple[int, ...]] = {}
        number, published = latest_id(path), sorted([file.name for file in path.glob("[!.]*.safetensors")])
        if number is not None:
            self._read_metadata(path / f"{number if unique_id is None else unique_id}.metadata")
        elif safetensors and published:
            for name in published:
                for key, (shape, _) in self._file(name).items():
                    self._pieces[key].append(_Piece(name, (0,) * len(shape), shape))
                    self.shapes[key] = shape
        else:
            hint = " For its .safetensors files, pass safetensors=True." if published else ""
            raise MissingCheckpoint(f"Cannot load {str(path)!r}: it has no file such as 0.metadata.{hint}")

    def _bad(self, reason: str) -> BadCheckpoint:
        return BadCheckpoint(f"Cannot load {str(self._path)!r}: {reason}.")

    def _read_metadata(self, file: Path) -> None:
        metadata = load(file)
        try:
            self._pieces, self.shapes = _pieces_in(metadata)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise self._bad(f"{file.name} is not valid ({type(error).__name__}: {str(error)[:200]})") from error

    def ranks(self) -> dict[str, int]:
        """Into how many boxes each weight was split."""
        return {key: len({piece.offset for piece in pieces}) for key, pieces in self._pieces.items()}

    def _values(self, key: str, piece: _Piece) -> np.ndarray:
        values = self._file(piece.file)[key][1]()
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        # Types that NumPy lacks are stored as their bits.
        dtype = host_dtype(as_dtype(piece.dtype or values.dtype))
        if values.dtype != dtype and not (dtype.isbuiltin == 2 and dtype.itemsize == values.itemsize):
            raise self._bad(f"{key!r} is {values.dtype} in {piece.file}, but is listed as {piece.dtype}")
        return values.view(dtype).reshape(piece.shape if piece.flat is None else -1)

    def check(self, key: str) -> None:
        """Make sure, once, that the files hold all of a weight."""
        pieces, shape = self._pieces[key], self.shapes[key]
        if len({piece.file for piece in pieces}) < len(pieces):
            raise self._bad(f"several pieces of {key!r} are listed in one file")
        for piece in pieces:
            stored = self._file(piece.file).get(key)
            if stored is None or (stored[0] != piece.shape if piece.flat is None else stored[0] != (piece.size,)):
                raise self._bad(f"{piece.file} does not hold the listed piece of {key!r}; is it from another save?")
            if not piece.file.endswith(".safetensors"):  # already in memory
                self._values(key, piece)
        if sum([piece.size for piece in pieces]) != math.prod(shape):
            files = ", ".join([piece.file for piece in pieces])
            raise self._bad(f"the pieces of {key!r}, in {files}, do not add up to its shape {list(shape)}")
        if len(pieces) > 1:
            values = [self._values(key, piece) for piece in pieces]
            whole, covered = np.empty(shape, values[0].dtype), np.zeros(shape, bool)
            for piece, part in zip(pieces, values):
                piece.put(part, whole)
                piece.put(True, covered)
                del self._file(piece.file)[key]
            if not covered.all():
                raise self._bad(f"the pieces of {key!r} overlap, and leave a gap")
            self._joined[key] = whole

    def read(self, key: str) -> np.ndarray:
        """A weight that has been checked."""
        if key in self._joined:
            return self._joined[key]
        return self._values(key, self._pieces[key][0]).reshape(self.shapes[key])
