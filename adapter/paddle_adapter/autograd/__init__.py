"""Automatic differentiation."""

from paddle_adapter.autograd.gradients import backward, grad
from paddle_adapter.autograd.modes import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
