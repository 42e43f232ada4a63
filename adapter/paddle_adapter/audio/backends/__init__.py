"""Readers and writers of sound files. There is one, for WAV."""

from paddle_adapter.audio.backends import wave_backend
from paddle_adapter.core import unsupported as _unsupported


def get_current_backend() -> str:
    return "wave_backend"


def list_available_backends() -> list[str]:
    return [get_current_backend()]


def set_backend(backend_name: str) -> None:
    if backend_name not in list_available_backends():
        raise _unsupported(f"The audio backends are {list_available_backends()}, not {backend_name!r}")
