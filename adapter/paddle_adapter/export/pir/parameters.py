"""NAME.pdiparams: the values of a program's parameters, in order of name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, to_host
from paddle_adapter.inference.files.parameters import DTYPE_CODES, DTYPE_TAG, HEADER, SIZE_TAG

_CODES = {label: code for code, label in DTYPE_CODES.items()}


def _varint(number: int) -> Iterator[int]:
    while number >= 0x80:
        yield number & 0x7F | 0x80
        number >>= 7
    yield number


def chunks_of(parameters: Mapping[str, Tensor]) -> Iterator[Any]:
    """The file, one tensor at a time."""
    for _, tensor in sorted(parameters.items(), key=lambda item: item[0]):
        fields = [DTYPE_TAG, _CODES[tensor.dtype.label], *[one for size in tensor._shape for one in (SIZE_TAG, size)]]
        descriptor = bytes([byte for number in fields for byte in _varint(number)])
        yield HEADER.pack(0, 0, 0, len(descriptor)) + descriptor
        yield np.ascontiguousarray(to_host(tensor)).reshape(-1).view(np.uint8).data
