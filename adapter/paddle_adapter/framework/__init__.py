"""Process-wide settings, and saving and loading."""

from paddle_adapter._lazy import lazy_names as _lazy_names

__getattr__, __dir__ = _lazy_names(__name__)
