"""Accumulating the gradients of half-precision parameters in float32, as `main_grad`."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from paddle_adapter.amp.auto_cast import half_dtype
from paddle_adapter.amp.grad_scaler import GradScaler, OptimizerState, _overflowed
from paddle_adapter.core import DTypeLike, Tensor, copy, filled_like, widen
from paddle_adapter.core.backward import call_after_backward, gradient_of, set_gradient
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.nn import Layer


def _move_to_main_grad(parameter: Any, reached: Collection[int]) -> None:
    if id(parameter) in reached and (grad := gradient_of(parameter)) is not None:
        earlier, grad = parameter.main_grad, widen(grad.detach())
        parameter.main_grad = copy(grad) if earlier is None else earlier + grad
        set_gradient(parameter, None)


def _with_main_grad(optimizer: Any) -> list[Any]:
    return [parameter for parameter in optimizer._parameters() if getattr(parameter, "main_grad", None) is not None]


class MixPrecisionLayer(Layer):
    """From now on the gradients of `layers` go to `main_grad`, whether or not it is called through this wrapper."""

    def __init__(self, layers: Layer, dtype: DTypeLike = "float16") -> None:
        super().__init__(f"{layers.full_name()}_mix_precision", half_dtype(dtype))
        self._layers = layers
        for parameter in layers.parameters():
            vars(parameter).setdefault("main_grad", None)
            call_after_backward(parameter, _move_to_main_grad)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)

    def state_dict(self, *args: Any, **kwargs: Any) -> dict[str, Tensor]:
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, state_dict: Any, use_structured_name: bool = True) -> tuple[list[str], list[str]]:
        return self._layers.set_state_dict(state_dict, use_structured_name)


class _Wrapper:
    _inner: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_inner"), name)


class MixPrecisionOptimizer(_Wrapper):
    """An optimizer that steps with `main_grad`."""

    def __init__(self, optimizer: Any) -> None:
        self._inner = self._inner_opt = optimizer

    def step(self) -> None:
        grads = [(x, vars(x).get("main_grad", gradient_of(x))) for x in self._parameters() if not x.stop_gradient]
        self._inner.apply_gradients(grads)

    def minimize(self, loss: Tensor) -> None:
        self.step()

    def clear_grad(self, set_to_zero: bool = True) -> None:
        self._inner.clear_grad(set_to_zero)
        for parameter in _with_main_grad(self):
            parameter.main_grad = filled_like(parameter.main_grad, 0) if set_to_zero else None

    clear_gradients = clear_grad


class MixPrecisionScaler(_Wrapper):
    """From now on `scaler` unscales `main_grad` too, whether or not it is called through this wrapper."""

    def __init__(self, scaler: GradScaler) -> None:
        self._inner = self._inner_scaler = scaler
        unscale_grads = scaler.unscale_

        def unscale(optimizer: Any) -> None:
            unscale_grads(optimizer)
            if scaler.is_enable():
                parameters = _with_main_grad(optimizer)
                with eagerly():
                    for parameter in parameters:
                        parameter.main_grad = parameter.main_grad / scaler._factor
                scaler._found_inf |= _overflowed([parameter.main_grad for parameter in parameters])
                scaler._optimizer_states[id(optimizer)] = OptimizerState.UNSCALED, scaler._found_inf

        vars(scaler).update(unscale_=unscale, _unscale=unscale)
