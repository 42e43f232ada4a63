"""The older home of the names in `paddle.framework`."""

from typing import TYPE_CHECKING, Any

from paddle_adapter import framework as _framework

if TYPE_CHECKING:
    from paddle_adapter.framework import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name.startswith("__"):  # such as __path__, which would make this look like a package
        raise AttributeError(name)
    return getattr(_framework, name)
