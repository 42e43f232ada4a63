"""Automatic differentiation."""

from paddle_adapter.autograd.gradients import backward, grad
from paddle_adapter.autograd.hooks import saved_tensors_hooks
from paddle_adapter.autograd.matrices import hessian, jacobian
from paddle_adapter.autograd.modes import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from paddle_adapter.autograd.py_layer import PyLayer, PyLayerContext

Function = PyLayer
