"""The base of all optimizers: parameter groups, the learning rate, and the course of a step."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from paddle_adapter.core import Tensor, as_number, as_type, full_on
from paddle_adapter.core.backward import clear_gradient, gradient_of
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.dispatch import handlers, is_recording
from paddle_adapter.core.dtypes import float32, float64
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn.clip import ClipGradBase, Pairs
from paddle_adapter.optimizer.accumulators import Accumulators
from paddle_adapter.optimizer.lr import LambdaDecay, LRScheduler
from paddle_adapter.regularizer import L2Decay, WeightDecayRegularizer

Rate: TypeAlias = float | LRScheduler
Parameters: TypeAlias = "Iterable[Tensor] | Iterable[dict[str, Any]] | None"
Decay: TypeAlias = float | WeightDecayRegularizer | None
Clip: TypeAlias = ClipGradBase | None


def _as_regularizer(decay: Any) -> WeightDecayRegularizer | None:
    if isinstance(decay, Real):
        return L2Decay(float(decay))
    if decay is not None and not callable(decay):
        raise TypeError(f"weight_decay must be a number or a regularizer, not {type(decay).__name__}")
    return decay


def _distinct_tensors(params: Iterable[Any]) -> list[Any]:
    distinct = list({id(param): param for param in params}.values())
    for param in distinct:
        if not isinstance(param, Tensor):
            raise TypeError(f"An optimizer's parameters must be Tensors, but one is a {type(param).__name__}")
    return distinct


def rate_factor(param: Tensor) -> float:
    """What `ParamAttr` or a group multiplies the learning rate by."""
    attributes = getattr(param, "optimize_attr", None)
    return attributes.get("learning_rate", 1.0) if attributes else 1.0


@checked_class("step", "minimize", "set_state_dict")
class Optimizer(Accumulators):
    """The base of optimizers. A subclass defines `_create_accumulators` and `_append_optimize_op`, or its own `step`.

    `learning_rate` is a number, or a scheduler that you step yourself. It comes first, so pass `parameters` by keyword:
    a list of tensors, or of dicts with "params" and settings of their own. A number as `weight_decay` adds that
    multiple of each parameter to its gradient. `clear_grad()` fills gradients with zeros, so momentum keeps moving a
    parameter that is no longer used; `set_to_zero=False` drops them.

    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> optimizer = paddle.optimizer.SGD(0.25, parameters=[w])
    >>> for _ in range(2):
    ...     (w * w).backward()
    ...     optimizer.step()
    ...     optimizer.clear_grad()
    >>> w.item(), w.grad.item()
    (0.25, 0.0)
    """

    _group_settings: Sequence[str] = ()
    helper = None

    def __init__(
        self,
        learning_rate: Rate,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        if isinstance(parameters, Tensor | dict):
            raise TypeError(f"parameters must be a list of Tensors or of dicts, not one {type(parameters).__name__}")
        if parameters is None and not is_recording():
            raise AttributeError("An optimizer needs parameters=, such as model.parameters(), outside static mode")
        if not isinstance(learning_rate, Real | LRScheduler):
            raise TypeError(f"learning_rate must be a float or an LRScheduler, not {type(learning_rate).__name__}")
        if grad_clip is not None and not isinstance(grad_clip, ClipGradBase):
            raise TypeError(f"grad_clip must be one of paddle.nn.ClipGradBy*, not {type(grad_clip).__name__}")
        self._learning_rate: Any = learning_rate if isinstance(learning_rate, LRScheduler) else float(learning_rate)
        self._name, self._grad_clip = name, grad_clip
        self.regularization = _as_regularizer(weight_decay)
        self._default_dict: dict[str, Any] = {"weight_decay": self.regularization, "grad_clip": grad_clip}
        self._auxiliary_vars: dict[str, Any] = {}
        self._parameter_list: Any = None if parameters is None else list(parameters)
        self._param_groups: Any = []
        if self._parameter_list and isinstance(self._parameter_list[0], dict):
            for group in self._parameter_list:
                self._add_param_group(dict(group))
        elif self._parameter_list is not None:
            self._param_groups = self._parameter_list = _distinct_tensors(self._parameter_list)
        self._start_afresh(self._parameters())
        self._dtype = next((param.dtype for param in self._parameters()), None)

    def _add_param_group(self, param_group: dict[str, Any]) -> None:
        if "params" not in param_group:
            raise AssertionError(f"A parameter group needs the key 'params', but has only {list(param_group)}")
        given = param_group["params"]
        if isinstance(given, set):
            raise TypeError("A group's parameters must be in a list: the order of a set changes between runs")
        params = param_group["params"] = _distinct_tensors([given] if isinstance(given, Tensor) else given)
        if not set(map(id, params)).isdisjoint(map(id, self._parameters())):
            raise ValueError("A parameter appears in more than one parameter group")
        param_group.setdefault("grad_clip", self._grad_clip)
        self._set_group_decay(param_group)
        for param in params:
            factor = {"learning_rate": param_group.get("learning_rate", 1.0)}
            param.optimize_attr = (getattr(param, "optimize_attr", None) or {}) | factor
        self._param_groups.append(param_group)

    def _set_group_decay(self, group: dict[str, Any]) -> None:
        regularizer = _as_regularizer(group.setdefault("weight_decay", self.regularization))
        for param in group["params"]:
            param.regularizer = regularizer

    def _set_defaults(self, **settings: Any) -> None:
        """Keep each setting as `_name`, where a group may replace it for its own turn."""
        settings |= {name: as_number(value, name) for name, value in settings.items() if isinstance(value, np.ndarray)}
        self._group_settings = (*self._group_settings, *settings)
        self._default_dict.update(settings)
        vars(self).update({f"_{name}": value for name, value in settings.items()})

    def _update_param_group(self, parameters: dict[str, Any]) -> Any:
        for name in self._group_settings:
            if name in parameters or name in self._default_dict:
                setattr(self, f"_{name}", parameters.get(name, self._default_dict.get(name)))
        return parameters["params"]

    def _has_groups(self) -> bool:
        return bool(self._param_groups) and isinstance(self._param_groups[0], dict)

    def _parameters(self) -> list[Tensor]:
        """Those of all groups."""
        if self._has_groups():
            return [param for group in self._param_groups for param in group["params"]]
        return self._param_groups

    def get_lr(self) -> float:
        """The current learning rate."""
        rate = self._learning_rate
        return rate() if callable(rate) else rate

    def set_lr(self, value: float) -> None:
        """Change a learning rate that no scheduler drives."""
        if not isinstance(value, Real):
            raise TypeError(f"set_lr needs a float, not {type(value).__name__}")
        if isinstance(self._learning_rate, LRScheduler):
            raise RuntimeError("set_lr cannot be used while an LRScheduler drives the learning rate")
        self._learning_rate = float(value)

    def set_lr_scheduler(self, scheduler: LRScheduler) -> None:
        """Let `scheduler` drive the learning rate from now on."""
        if not isinstance(scheduler, LRScheduler):
            raise TypeError(f"set_lr_scheduler needs an LRScheduler, not {type(scheduler).__name__}")
        self._learning_rate = scheduler

    def _create_param_lr(self, param_and_grad: Sequence[Tensor]) -> Tensor:
        param = param_and_grad[0]
        dtype = float64 if param.dtype is float64 else float32
        return full_on(param._backend, (), self.get_lr() * rate_factor(param), dtype)

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        self._auxiliary_vars[key] = val

    def _get_auxiliary_var(self, key: str) -> Any:
        return self._auxiliary_vars.get(key)

    def state_dict(self) -> dict[str, Any]:
        """The accumulators, master weights and scheduler state, under Paddle's keys."""
        state = self._saved_state()
        if isinstance(self._learning_rate, LRScheduler):
            state["LR_Scheduler"] = self._learning_rate.state_dict()
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from a `state_dict`. One that does not fit raises and changes no accumulator."""
        state = dict(state_dict)
        schedule, scheduler = state.pop("LR_Scheduler", None), self._learning_rate
        if schedule is None and isinstance(scheduler, LRScheduler) and not isinstance(scheduler, LambdaDecay):
            raise AssertionError("This optimizer has an LRScheduler, but the saved state has no 'LR_Scheduler'")
        self._load_state(state, self._parameters())
        if schedule and isinstance(scheduler, LRScheduler):
            scheduler.set_state_dict(schedule)

    load_state_dict = set_state_dict

    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Make every gradient zero, or else None, which makes `step` skip its parameter."""
        for param in self._parameters():
            if not param.stop_gradient:
                clear_gradient(param, set_to_zero)

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        self.clear_grad(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """PyTorch's spelling of `clear_grad`, with its default."""
        self.clear_grad(not set_to_none)

    def step(self) -> Any:
        """Update every parameter that has a gradient."""
        if self._has_groups():
            for index, group in enumerate(self._param_groups):
                self._apply_optimize(None, None, group | {"params": _with_gradients(group["params"])}, index)
        else:
            self._apply_optimize(None, None, _with_gradients(self._param_groups))

    def backward(
        self,
        loss: Tensor,
        startup_program: Any = None,
        parameters: Sequence[Tensor] | None = None,
        no_grad_set: Collection[Tensor | str] | None = None,
        callbacks: Any = None,
    ) -> Pairs:
        """The parameters with the gradients that `loss.backward()` has left in them, or in static mode will."""
        if is_recording():
            from paddle_adapter.graph.programs.backward import append_backward

            return append_backward(loss, parameters or self._parameters() or None, no_grad_set)
        left_out = {item if isinstance(item, str) else item.name for item in no_grad_set or ()}
        params = parameters or self._parameters()
        return [(param, param.grad) for param, _ in _with_gradients(params) if param.name not in left_out]

    def minimize(
        self,
        loss: Tensor,
        startup_program: Any = None,
        parameters: Sequence[Tensor] | None = None,
        no_grad_set: Collection[Tensor | str] | None = None,
    ) -> tuple[list[Any], Pairs]:
        """Step with the gradients of `loss.backward()`; in static mode, add both to the program."""
        if not isinstance(loss, TensorData):
            raise AssertionError(f"minimize needs the loss as a Tensor, not {type(loss).__name__}")
        if is_recording():
            from paddle_adapter.graph.programs.training import minimize

            return minimize(self, loss, startup_program, parameters or self._parameters() or None, no_grad_set)
        pairs = self.backward(loss, startup_program, parameters, no_grad_set)
        return self.apply_gradients(pairs), pairs

    def apply_gradients(self, params_grads: Pairs) -> list[Any]:
        """Step with these gradients in place of the parameters' own."""
        if is_recording():
            from paddle_adapter.graph.programs.training import apply_gradients

            return apply_gradients(self, params_grads)
        self._apply_gradients(params_grads)
        return []

    def _apply_gradients(self, params_grads: Pairs) -> None:
        pairs = {id(param): (param, grad) for param, grad in params_grads if grad is not None}
        for index, group in enumerate(self._param_groups if self._has_groups() else ()):
            own = [pairs.pop(id(param)) for param in group["params"] if id(param) in pairs]
            self._apply_optimize(None, None, group | {"params": own}, index)
        if pairs:
            self._apply_optimize(None, None, list(pairs.values()))

    def _apply_optimize(
        self, loss: Any, startup_program: Any, params_grads: Pairs | dict[str, Any], param_group_idx: int = 0
    ) -> None:
        """Clip, regularize and update one group, or a plain list of pairs."""
        if self._auxiliary_vars.get("found_inf"):
            return
        group = params_grads if isinstance(params_grads, dict) else None
        pairs: Any = group["params"] if group else params_grads
        clip = group["grad_clip"] if group else self._grad_clip
        mode, interception = grad_mode.set(False), handlers.set(())
        try:
            self._update(pairs if clip is None else clip(pairs), group)
        finally:
            handlers.reset(interception)
            grad_mode.reset(mode)

    def _update(self, pairs: Pairs, group: dict[str, Any] | None) -> None:
        pairs = self.append_regularization_ops(pairs, self.regularization)
        params = [param for param, _ in pairs]
        self._create_accumulators(None, group | {"params": params} if group else params)
        for pair in pairs:
            self._append_optimize_op(None, group | {"params": pair} if group else pair)
        self._finish_update(None, group | {"params": pairs} if group else pairs)

    def append_regularization_ops(self, parameters_and_grads: Pairs, regularization: Any = None) -> Pairs:
        """The pairs, with each parameter's own penalty, or else `regularization`, added to its gradient."""
        return [
            (param, self._create_regularization_of_grad(param, grad, regularization))
            for param, grad in parameters_and_grads
        ]

    def _create_regularization_of_grad(self, param: Tensor, grad: Any, regularization: Any = None) -> Any:
        regularizer = getattr(param, "regularizer", None) or regularization
        if grad is None or regularizer is None:
            return grad
        return grad + as_type(regularizer(param, grad, None), grad.dtype)

    def _append_optimize_op(self, block: Any, param_and_grad: Any) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define _append_optimize_op or step")

    def _finish_update(self, block: Any, parameters_and_grads: Any) -> None:
        """Runs after each group's update."""


def _with_gradients(params: Iterable[Tensor]) -> Pairs:
    return [(param, grad) for param in params if not param.stop_gradient and (grad := gradient_of(param)) is not None]
