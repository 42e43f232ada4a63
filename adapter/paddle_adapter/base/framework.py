"""The older home of the names in `paddle.framework`. Its row of the inner paths offers them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paddle_adapter.framework import *  # noqa: F403
