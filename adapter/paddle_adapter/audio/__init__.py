"""Features of sound, and WAV files."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.audio import backends, features, functional
from paddle_adapter.audio.backends.wave_backend import info, load, save

__getattr__, __dir__ = _lazy_names(__name__)
