"""Choosing among Paddle's implementations of attention."""

from paddle_adapter.nn.attention.sdpa import SDPBackend, _cur_sdpa_kernel_backends, sdpa_kernel
