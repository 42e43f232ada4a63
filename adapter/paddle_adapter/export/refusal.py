"""Saying what cannot be exported."""

from __future__ import annotations

from collections.abc import Sequence

from paddle_adapter.core import unsupported
from paddle_adapter.graph.nodes import Node


class Refusal(Exception):
    """Raised by a writer, with the reason. The export goes on, so that users learn of every such op at once."""


def described(node: Node, reason: Exception) -> str:
    """The op as its user called it."""
    call = node.call or node
    return f"{call.type}{f' at {node.line}' if node.line else ''}: {reason}"


def refused(format: str, calls: Sequence[str]) -> Exception:
    listing = "".join([f"\n  {call}" for call in dict.fromkeys(calls)])
    return unsupported(f"These ops cannot be exported to {format}, so nothing was written:{listing}")
