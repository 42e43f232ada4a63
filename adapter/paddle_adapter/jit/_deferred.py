"""The names of `paddle.jit` that load on first use."""

from paddle_adapter.inference.loading import TranslatedLayer, load
from paddle_adapter.jit.saving import save
