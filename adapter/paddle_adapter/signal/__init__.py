"""Short-time analysis of signals."""

from paddle_adapter.tensor.linalg.short_time import frame, istft, overlap_add, stft
