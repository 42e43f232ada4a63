"""Adam with decoupled weight decay."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Real
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.optimizer.adam import MomentOptimizer
from paddle_adapter.optimizer.batched import Batch, Plan
from paddle_adapter.optimizer.optimizer import Clip, Parameters, Rate
from paddle_adapter.sharded.weights import (
    ShardedStateDict,
    create_sharded_weight_with_new_local,
    make_replicated_sharded_weight,
)


class AdamW(MomentOptimizer):
    """Adam, with each weight also shrunk by `learning_rate * weight_decay` of itself.

    By default every parameter decays, biases and norms too. `apply_decay_param_fun` gets a parameter's `name`, such as
    "linear_0.b_0" and not its key in `state_dict`, and says whether it does. `lr_ratio` gets the parameter, and gives a
    factor on its rate.

    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> optimizer = paddle.optimizer.AdamW(0.5, parameters=[w], weight_decay=0.5)
    >>> (w * 0).backward()
    >>> optimizer.step()
    >>> w.item()
    0.75
    """

    _weight_decay: Any

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-08,
        parameters: Parameters = None,
        weight_decay: float | Tensor = 0.01,
        use_lowprecision_moment: bool = False,
        lr_ratio: Callable[[Tensor], float] | None = None,
        apply_decay_param_fun: Callable[[str], bool] | None = None,
        grad_clip: Clip = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        self._weight_decay = _as_coefficient(weight_decay)
        super().__init__(learning_rate, parameters, None, grad_clip, name)
        self.type, self._multi_precision, self._amsgrad = "adamw", multi_precision, amsgrad
        self._lr_ratio, self._apply_decay_param_fun = lr_ratio, apply_decay_param_fun
        self._moments_are_wide = not use_lowprecision_moment
        self._set_betas(beta1, beta2, epsilon)
        self._set_defaults(weight_decay=self._weight_decay, lazy_mode=lazy_mode)

    def _set_group_decay(self, group: dict[str, Any]) -> None:
        default = self._default_dict["weight_decay"] if self._group_settings else self._weight_decay
        group["weight_decay"] = _as_coefficient(group.get("weight_decay", default))

    def _variant(self, param: Tensor) -> tuple[float, bool]:
        ratio, decays = self._lr_ratio, self._apply_decay_param_fun
        return 1.0 if ratio is None else float(ratio(param)), decays is None or bool(decays(param.name))

    def _plan(self, batch: Batch, rate: float) -> Plan:
        ratio, decays = batch.variant
        update, settings, following = super()._plan(batch, rate * ratio)
        settings["shrink"] = rate * ratio * float(self._weight_decay) if decays else 0.0
        return update, settings, following

    def sharded_state_dict(self, model_sharded_state_dict: ShardedStateDict) -> ShardedStateDict:
        """The accumulators and master weights under the model's keys, as `fc.bias.moment1_0` and `fc.bias.w_0`."""
        # Tied weights go under the first of their keys. Libraries may have put an alias in a parameter's place.
        by_tensor = {x.local_tensor: key for key, x in sorted(model_sharded_state_dict.items(), reverse=True)}
        by_name = {x.name: key for x, key in by_tensor.items()}
        owners = {own: by_tensor.get(x) or by_name.get(x.name) for x, own in self._keys.items()}
        owners |= {master.name: owners[own] for own, master in self._master_weights.items()}
        state = {}
        for name, values in [*self._accumulators.items(), ("w", self._master_weights)]:
            for own, value in values.items():
                if (path := owners[own]) is None:
                    raise KeyError(f"The optimizer has state for {own}, which is not in the model's state dict")
                key = f"{path}.{name}_0"
                if name.endswith("_pow_acc"):
                    state[key] = make_replicated_sharded_weight(key, value)
                else:
                    state[key] = create_sharded_weight_with_new_local(key, value, model_sharded_state_dict[path])
        return state


def _as_coefficient(decay: Any) -> float:
    if not isinstance(decay, Real | Tensor):
        raise TypeError(f"AdamW's weight_decay must be a number or a Tensor, not {type(decay).__name__}")
    return float(decay)
