"""Sharing memory with other libraries through DLPack."""

from paddle_adapter.tensor.creation.exchange import from_dlpack, to_dlpack

__all__ = ["from_dlpack", "to_dlpack"]
