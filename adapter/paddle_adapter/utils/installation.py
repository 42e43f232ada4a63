"""Checking what is installed."""

from __future__ import annotations

import importlib
import re
from types import ModuleType

from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.selection import get_backend
from paddle_adapter.device import get_device
from paddle_adapter.tensor import ones, to_tensor
from paddle_adapter.version import full_version

_DISTRIBUTIONS = {"cv2": "opencv-python", "PIL": "pillow", "sklearn": "scikit-learn", "yaml": "pyyaml"}


def try_import(module_name: str, err_msg: str | None = None) -> ModuleType:
    """Import a module, or say how to install it.

    A missing module raises ImportError, with `err_msg` if that is given. It never gives None.

    >>> paddle.utils.try_import("math").sqrt(9)
    3.0
    """
    try:
        return importlib.import_module(module_name)
    except ImportError as error:
        package = module_name.partition(".")[0]
        advice = f"Cannot import {module_name} ({error}). Try: pip install {_DISTRIBUTIONS.get(package, package)}"
        raise ImportError(err_msg or advice) from error


def _parts(version: str) -> list[int]:
    return [*[int(part) for part in version.strip().split(".") if part.isdigit()], 0, 0, 0, 0][:4]


def is_at_least(version: str) -> bool:
    return _parts(full_version) >= _parts(version)


def require_version(min_version: str, max_version: str | None = None) -> None:
    """Raise unless the API's version lies between these, inclusive."""
    for version in (min_version,) if max_version is None else (min_version, max_version):
        if not isinstance(version, str):
            raise TypeError(f"A version must be a string, not {type(version).__name__}")
        if not re.fullmatch(r"\d+(\.\d+){0,3}", version):
            raise ValueError(f"A version is up to four numbers with dots between them, not {version!r}")
    if not is_at_least(min_version) or (max_version is not None and _parts(full_version) > _parts(max_version)):
        wanted = f"{min_version} or later" if max_version is None else f"{min_version} to {max_version}"
        raise RuntimeError(f"VersionError: this program needs Paddle {wanted}, but this is {full_version}")


def run_check() -> None:
    """Compute a small gradient on the current backend and say whether it is right."""
    from paddle_adapter.autograd import enable_grad

    with eagerly(), enable_grad():
        weight = ones([2, 2], "float32", requires_grad=True)
        (to_tensor([[1, 2]], "float32") @ weight).sum().backward()
        if (found := weight.gradient()) is None or found.tolist() != [[1, 1], [2, 2]]:
            raise RuntimeError(f"The {get_backend()} backend gave the wrong gradient {found}")
    print(f"paddle-adapter works on the {get_backend()} backend, on {get_device()}.")
