"""The steps of optimizers, which libraries call from their own `_append_optimize_op`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from paddle_adapter.core import Tensor, as_type, invalid, unsupported
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.memory import overwrite, silent_write
from paddle_backends.extras.descent import descend, descend_by_moments, descend_by_velocity

__all__ = ["adam_", "adamw_", "momentum_", "sgd_"]


def _step(
    update: Callable[..., None],
    param: Tensor,
    master: Tensor | None,
    grad: Tensor,
    states: Sequence[Tensor],
    l2: float = 0.0,
    **settings: Any,
) -> None:
    """With a `master`, the step is taken in its precision, and `param` gets the rounded result."""
    if is_recording():
        raise unsupported("The optimizers' entry points of _C_ops run only eagerly; use paddle.optimizer in a program")
    weight = param if master is None else master
    if any([x._shape != param._shape for x in (weight, grad, *states)]):
        shapes = [x.shape for x in (weight, grad, *states)]
        raise invalid(f"A step needs a gradient and states of the parameter's shape, {param.shape}, not {shapes}")
    with silent_write(weight, *states):
        row = weight, as_type(grad, weight.dtype), *states
        update(param._backend, [tuple([x._array for x in row])], l2, **settings)
    if master is not None:
        overwrite(param, as_type(master, param.dtype)._array)


def sgd_(
    param: Tensor, learning_rate: Tensor, grad: Tensor, master_param: Tensor | None, multi_precision: bool = False
) -> tuple[Tensor, Tensor | None]:
    _step(descend, param, master_param if multi_precision else None, grad, [], rate=float(learning_rate))
    return param, master_param


def momentum_(
    param: Tensor,
    grad: Tensor,
    velocity: Tensor,
    learning_rate: Tensor,
    master_param: Tensor | None,
    mu: float,
    use_nesterov: bool = False,
    regularization_method: str = "",
    regularization_coeff: float = 0.0,
    multi_precision: bool = False,
    rescale_grad: float = 1.0,
) -> tuple[Tensor, Tensor, Tensor | None]:
    l2 = regularization_coeff if regularization_method == "l2_decay" else 0.0
    master, grad = master_param if multi_precision else None, grad if rescale_grad == 1 else grad * rescale_grad
    _step(
        descend_by_velocity, param, master, grad, [velocity], l2, rate=float(learning_rate), kept=mu, ahead=use_nesterov
    )
    return param, velocity, master_param


def adamw_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    moment2_max: Tensor | None,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None,
    skip_update: Tensor | None,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
    lr_ratio: float = 1.0,
    coeff: float = 0.01,
    with_decay: bool = False,
    lazy_mode: bool = False,
    min_row_size_to_use_multithread: int = 1000,
    multi_precision: bool = False,
    use_global_beta_pow: bool = False,
    amsgrad: bool = False,
) -> tuple[Tensor | None, ...]:
    """`lazy_mode` and the row size concern only sparse gradients."""
    if skip_update is None or not skip_update:
        if amsgrad and moment2_max is None:
            raise invalid("With amsgrad, a step needs moment2_max")
        rate, root = float(learning_rate) * lr_ratio, math.sqrt(1 - float(beta2_pow))
        _step(
            descend_by_moments,
            param,
            master_param if multi_precision else None,
            grad,
            [moment1, moment2, moment2_max] if amsgrad and moment2_max is not None else [moment1, moment2],
            rate=rate * root / (1 - float(beta1_pow)),
            beta1=float(beta1),
            beta2=float(beta2),
            epsilon=float(epsilon) * root,
            shrink=rate * coeff if with_decay else 0.0,
        )
        for power, beta in () if use_global_beta_pow else ((beta1_pow, beta1), (beta2_pow, beta2)):
            overwrite(power, (power * float(beta))._array)
    return param, moment1, moment2, moment2_max, beta1_pow, beta2_pow, master_param


def adam_(*arguments: Any) -> tuple[Tensor | None, ...]:
    """It takes the arguments of `adamw_`, but for `lr_ratio`, `coeff` and `with_decay`."""
    decay = (1.0, 0.0, False) if len(arguments) > 13 else ()
    return adamw_(*arguments[:13], *decay, *arguments[13:])
