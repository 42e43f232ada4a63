"""The 3 by 3 matrices of warps. Each takes a point (x, y, 1) of the result to its source."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np


def shift(x: float, y: float) -> np.ndarray:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def affine(
    center: Sequence[float],
    angle: float,
    translate: Sequence[float] = (0, 0),
    scale: float = 1.0,
    shear: Sequence[float] = (0, 0),
) -> np.ndarray:
    """Undoes a shear, a clockwise turn and a scaling about `center`, and then a translation. Angles are in degrees."""
    if len(center) != 2:
        raise ValueError(f"center is a pair of x and y, not {center!r}")
    cos, sin = np.round([np.cos(np.radians(angle)), np.sin(np.radians(angle))], 15)
    along_x, along_y = np.tan(np.radians(shear))
    linear = np.eye(3)
    linear[:2, :2] = np.array([[1 + along_x * along_y, along_x], [along_y, 1]]) @ [[cos, sin], [-sin, cos]] / scale
    return shift(*center) @ linear @ shift(-center[0] - translate[0], -center[1] - translate[1])


def perspective(startpoints: Sequence[Sequence[float]], endpoints: Sequence[Sequence[float]]) -> np.ndarray:
    """Undoes the projection that takes four points to four others."""
    sources, targets = np.asarray(startpoints, float), np.asarray(endpoints, float)
    if sources.shape != (4, 2) or targets.shape != (4, 2):
        raise ValueError(f"perspective needs two lists of four (x, y) points, not {startpoints} and {endpoints}")
    equations = np.zeros((4, 2, 8))
    equations[:, 0, :3] = equations[:, 1, 3:6] = np.column_stack([targets, np.ones(4)])
    equations[..., 6:] = -sources[:, :, None] * targets[:, None]
    return np.append(np.linalg.lstsq(equations.reshape(8, 8), sources.ravel())[0], 1).reshape(3, 3)


def expanded(matrix: np.ndarray, size: tuple[int, int], origin: Sequence[float]) -> tuple[np.ndarray, tuple[int, int]]:
    """A rotation and a size that show the whole image, in whole pixels counted from `origin`."""
    width, height = size
    corners = np.round((matrix @ [[0, width, width, 0], [0, 0, height, height], [1, 1, 1, 1]])[:2].T - origin, 6)
    wide, tall = (np.ceil(corners.max(0)) - np.floor(corners.min(0))).astype(int).tolist()
    return matrix @ shift((width - wide) / 2, (height - tall) / 2), (wide, tall)


def sources(matrix: np.ndarray, size: tuple[int, int]) -> list[np.ndarray]:
    """The x and the y, both [height, width], that the matrix takes each whole point of the result to."""
    columns, rows = np.arange(size[0]), np.arange(size[1])[:, None]
    x, y, *depth = [a * columns + (b * rows + c) for a, b, c in matrix[: 3 if matrix[2, :2].any() else 2]]
    if not depth:
        return [x, y]
    nonzero = np.where(depth[0] == 0, 1e-12, depth[0])
    return [x / nonzero, y / nonzero]
