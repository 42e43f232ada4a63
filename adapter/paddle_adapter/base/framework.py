"""The older home of the names in `paddle.framework`. Its row of the inner paths offers them."""

from typing import TYPE_CHECKING, Any

from paddle_adapter.core import Tensor
from paddle_adapter.tensor import zeros as _zeros

if TYPE_CHECKING:
    from paddle_adapter.framework import *  # noqa: F403


def _create_tensor(
    type: Any = None, name: str | None = None, shape: Any = None, dtype: Any = None, persistable: bool | None = None
) -> Tensor:
    """Zeros, for an op of `_legacy_C_ops` to write its result to."""
    out = _zeros(shape or [], dtype)
    out.name, out.persistable = name or out.name, bool(persistable)
    return out
