"""Arithmetic in place."""

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend


@extra
def combine_into(b: Backend, target: Array, operand: Array, function: str) -> None:
    """Write the standard's "add", "subtract", "multiply" or "divide" of the two into `target`. They may overlap."""
    b.assign(target, ..., b.scope().run(getattr(b.xp, function), target, operand))


@extra
def blend_into(b: Backend, target: Array, value: Array, kept: float) -> None:
    """Move a running average towards `value`, keeping the share `kept` of it."""
    b.assign(target, ..., target * kept + value * (1 - kept))
