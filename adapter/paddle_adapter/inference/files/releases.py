"""Ops whose results changed between releases of Paddle. A file gets those of the release that wrote it."""

from typing import TypeAlias

Release: TypeAlias = tuple[int, int]

OF_JSON_VERSION: dict[int, Release] = {1: (3, 0), 2: (3, 1), 3: (3, 2), 4: (3, 3)}
"""The first release to write each version of the JSON format."""

_LAST_WITH_EARLIER_MEANING: dict[str, Release] = {
    "bilinear_interp": (3, 3),
    "bicubic_interp": (3, 3),
    "linear_interp": (3, 2),
    "trilinear_interp": (3, 2),
    "grid_sample": (3, 1),
    "round": (3, 0),
    "hardshrink": (3, 0),
    "strided_slice": (2, 6),
    "set_value": (2, 6),
    "set_value_with_tensor": (2, 6),
    "floor_divide": (2, 5),
    "remainder": (1, 8),
}


def name_in(release: Release, name: str) -> str:
    """The row for an op: its own, or its namesake in `operators/earlier.py`."""
    last = _LAST_WITH_EARLIER_MEANING.get(name.removesuffix("_"))
    return f"earlier.{name}" if last and release <= last else name
