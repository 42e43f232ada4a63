"""Windows, the mel scale and decibels."""

from paddle_adapter.audio.functional.functional import *
from paddle_adapter.audio.functional.window import get_window
