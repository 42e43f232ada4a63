"""The limited-memory BFGS method."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from paddle_adapter.autograd import enable_grad, no_grad
from paddle_adapter.core import (
    Tensor,
    as_count,
    as_number,
    as_type,
    check_kind,
    filled_like,
    reshaped,
    unsupported,
    widen,
)
from paddle_adapter.core.backward import gradient_of
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.memory import overwrite
from paddle_adapter.optimizer.line_search import Trial, strong_wolfe
from paddle_adapter.optimizer.optimizer import Clip, Decay, Optimizer, Parameters
from paddle_adapter.regularizer import L2Decay
from paddle_adapter.tensor import concat, dot


def _dot(x: Tensor, y: Tensor) -> float:
    return dot(x, y).item()


def _largest(x: Tensor) -> float:
    return x.abs().max().item()


def _flattened(tensors: list[Tensor]) -> Tensor:
    return concat([reshaped(widen(x), (math.prod(x._shape),)) for x in tensors])


class LBFGS(Optimizer):
    """Quasi-Newton steps from the last `history_size` changes in the weights and in their gradients."""

    _trained: list[bool] | None = None
    """Which parameters were not frozen at the last step."""

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-07,
        tolerance_change: float = 1e-09,
        history_size: int = 100,
        line_search_fn: str | None = None,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        if line_search_fn not in (None, "strong_wolfe"):
            raise RuntimeError(f"line_search_fn must be None or 'strong_wolfe', not {line_search_fn!r}")
        learning_rate, max_iter = as_number(learning_rate, "learning_rate"), as_count(max_iter, "max_iter")
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        for group in self._parameter_list if self._has_groups() else ():
            if group.get("learning_rate", 1.0) != 1.0 or group.get("grad_clip", grad_clip) is not grad_clip:
                raise unsupported("LBFGS takes one step for all groups, so none has its own learning_rate or grad_clip")
        self.max_iter, self.max_eval = max_iter, max_iter * 5 // 4 if max_eval is None else max_eval
        self.tolerance_grad, self.tolerance_change = tolerance_grad, tolerance_change
        self.history_size, self.line_search_fn = history_size, line_search_fn
        self.state: dict[str, Any] = {}

    @property
    def learning_rate(self) -> float:
        return self.get_lr()

    @learning_rate.setter
    def learning_rate(self, value: float) -> None:
        self.set_lr(value)

    def state_dict(self) -> dict[str, Any]:
        """The history and the counters, under the key "state"."""
        return {"state": _snapshot(self.state)}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        self.state, self._trained = _snapshot(state_dict["state"]), None

    load_state_dict = set_state_dict

    def minimize(self, loss: Tensor, *args: Any, **kwargs: Any) -> Any:
        raise unsupported("LBFGS evaluates the loss again and again, so it has no minimize; use step(closure)")

    def step(self, closure: Callable[[], Tensor]) -> Tensor:  # type: ignore[override]
        """Iterate up to `max_iter` times, and give the first loss. `closure` sets the gradients and gives the loss."""
        with no_grad():
            self.state.setdefault("n_iter", 0)
            trained = [not param.stop_gradient for param in self._parameters()]
            if self._trained not in (None, trained):  # the history is of other parameters
                self.state["n_iter"] = 0
            self._trained, params = trained, list(compress(self._parameters(), trained))
            for param in params:
                check_kind("LBFGS", param, "f")
            first, loss, grad = self._evaluate(closure, params)
            self._iterate(closure, params, loss, grad)
        return first

    def _evaluate(self, closure: Callable[[], Tensor], params: list[Tensor]) -> tuple[Tensor, float, Tensor]:
        """The closure's result, the loss with its penalties, and the flat gradient."""
        with enable_grad():
            result = closure()
        self.state["func_evals"] = self.state.get("func_evals", 0) + 1
        loss, grads = float(result), []
        pairs = [(param, filled_like(param, 0) if (g := gradient_of(param)) is None else g) for param in params]
        with eagerly():
            for param, grad in pairs if self._grad_clip is None else self._grad_clip(pairs):
                if (regularizer := getattr(param, "regularizer", None) or self.regularization) is not None:
                    pull = regularizer(param, grad, None)
                    loss += (pull * param).sum().item() / (2 if isinstance(regularizer, L2Decay) else 1)
                    grad = grad + pull
                grads.append(grad)
            return result, loss, _flattened(grads)

    def _iterate(self, closure: Callable[[], Tensor], params: list[Tensor], loss: float, grad: Tensor) -> None:
        state = self.state
        budget = state["func_evals"] - 1 + self.max_eval

        def attempt(origin: Tensor, direction: Tensor, length: float) -> Trial:
            _place(params, origin + direction * length)
            _, found, gradient = self._evaluate(closure, params)
            return Trial(length, found, _dot(gradient, direction), gradient)

        for remaining in reversed(range(self.max_iter)):
            if _largest(grad) <= self.tolerance_grad:
                return
            direction, length = self._direction(grad), self.get_lr()
            if state["n_iter"] == 0:
                length *= min(1.0, 1 / grad.abs().sum().item())
            state.update(n_iter=state["n_iter"] + 1, d=direction, alpha=length, prev_flat_grad=grad, prev_loss=loss)
            start = Trial(0.0, loss, _dot(grad, direction), grad)
            if start.slope > -self.tolerance_change:
                return
            origin, reach = _flattened(params), _largest(direction)
            if self.line_search_fn:
                length, loss, _, grad = strong_wolfe(partial(attempt, origin, direction), start, length, reach)
            elif remaining:
                _, loss, _, grad = attempt(origin, direction, length)
            _place(params, origin + direction * length)
            state["alpha"] = length
            stalled = reach * length <= self.tolerance_change or abs(loss - start.loss) < self.tolerance_change
            if stalled or state["func_evals"] >= budget:
                return

    def _direction(self, grad: Tensor) -> Tensor:
        """Add the last step to the history, and apply its estimate of the inverse Hessian to `-grad`."""
        state = self.state
        if state["n_iter"] == 0:
            state.update(old_yk=[], old_sk=[], ro=[], H_diag=1.0)
            return -grad
        turn, move = grad - state["prev_flat_grad"], state["d"] * float(state["alpha"])
        if (curvature := _dot(turn, move)) > 1e-10:
            for key, value in (("old_yk", turn), ("old_sk", move), ("ro", 1 / curvature)):
                state[key] = [*state[key], value][-self.history_size :]
            state["H_diag"] = curvature / _dot(turn, turn)
        history = list(zip(state["old_yk"], state["old_sk"], map(float, state["ro"])))
        return through_history(-grad, history, lambda rest: rest * float(state["H_diag"]))


def through_history(
    vector: Tensor, history: Sequence[tuple[Tensor, Tensor, float]], first_estimate: Callable[[Tensor], Tensor]
) -> Tensor:
    """The inverse Hessian times `vector`, by each step's change of gradient, its move, and one over their product."""
    shares = []
    for turn, move, weight in reversed(history):
        shares.append(weight * _dot(move, vector))
        vector = vector - turn * shares[-1]
    vector = first_estimate(vector)
    for turn, move, weight in history:
        vector = vector + move * (shares.pop() - weight * _dot(turn, vector))
    return vector


def _snapshot(state: Mapping[str, Any]) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, list) else value for key, value in state.items()}


def _place(params: list[Tensor], flat: Tensor) -> None:
    stop = 0
    for param in params:
        start, stop = stop, stop + math.prod(param._shape)
        overwrite(param, as_type(reshaped(flat[start:stop], param._shape), param.dtype)._array)
