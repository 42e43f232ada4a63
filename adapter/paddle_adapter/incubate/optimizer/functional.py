"""Quasi-Newton minimizers of a function of one vector (Nocedal and Wright, algorithms 6.1 and 7.5)."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd import enable_grad, grad, no_grad
from paddle_adapter.core import Tensor, as_dtype, full_on, invalid, unsupported
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.dtypes import DataType
from paddle_adapter.linalg import eigvalsh
from paddle_adapter.optimizer.lbfgs import through_history
from paddle_adapter.optimizer.line_search import Trial, strong_wolfe

Objective = Callable[[Tensor], Tensor]


class _FullEstimate:
    """Of the inverse Hessian, as a matrix."""

    def __init__(self, matrix: Tensor) -> None:
        self.matrix = matrix

    def times(self, vector: Tensor) -> Tensor:
        return self.matrix @ vector

    def learn(self, turn: Tensor, move: Tensor, weight: float) -> None:
        image = self.matrix @ turn
        half = ops.outer(move, (move * ((1 + weight * ops.dot(turn, image).item()) / 2) - image) * weight)
        self.matrix = self.matrix + (half + half.T)


class _LimitedEstimate:
    """Of the inverse Hessian, as the first estimate and the latest steps."""

    def __init__(self, first: Tensor | None, size: int) -> None:
        self.first = first
        self.history: deque[tuple[Tensor, Tensor, float]] = deque(maxlen=size)

    def times(self, vector: Tensor) -> Tensor:
        return through_history(vector, self.history, lambda rest: rest if self.first is None else self.first @ rest)

    def learn(self, turn: Tensor, move: Tensor, weight: float) -> None:
        self.history.append((turn, move, weight))


def _check(position: Any, first_estimate: Any, line_search_fn: str, dtype: str) -> None:
    if is_recording():
        raise unsupported("minimize_bfgs and minimize_lbfgs read values as they go, so they do not run in static mode")
    if line_search_fn != "strong_wolfe":
        raise unsupported(f"The only line_search_fn is 'strong_wolfe', not {line_search_fn!r}")
    if dtype not in ("float32", "float64"):
        raise invalid(f"The dtype is 'float32' or 'float64', not {dtype!r}")
    if not isinstance(position, Tensor) or position.ndim != 1 or position.dtype is not as_dtype(dtype):
        raise invalid(f"initial_position must be a Tensor with one axis and the dtype given, {dtype}")
    if first_estimate is not None and not (
        isinstance(first_estimate, Tensor)
        and first_estimate._shape == position._shape * 2
        and ops.equal_all(first_estimate, first_estimate.T)
        and eigvalsh(first_estimate).min() > 0
    ):
        raise invalid(
            "initial_inverse_hessian_estimate must be a symmetric, positive definite matrix of the right size"
        )


@no_grad()
def _descend(
    objective: Objective,
    position: Tensor,
    estimate: _FullEstimate | _LimitedEstimate,
    max_iters: int,
    tolerance_grad: float,
    tolerance_change: float,
    search: Callable[..., Trial],
) -> tuple[Tensor, ...]:
    """Whether it converged, the number of calls, and the last position with its value and gradient."""
    calls = 0
    shape: tuple[int, ...] = ()

    def attempt(origin: Tensor, direction: Tensor, length: float) -> Trial:
        nonlocal calls, shape
        point = origin + direction * length
        point.stop_gradient, calls = False, calls + 1
        with enable_grad():
            value = objective(point)
        (gradient,), shape = grad([value], [point]), value._shape
        return Trial(length, value.item(), ops.dot(gradient, direction).item(), gradient)

    position = position.detach().clone()
    here, converged = attempt(position, position, 0.0), False
    for _ in range(max_iters):
        direction = -estimate.times(here.grad)
        if converged := direction.abs().max().item() < tolerance_change:
            break
        start = Trial(0.0, here.loss, ops.dot(here.grad, direction).item(), here.grad)
        here = search(partial(attempt, position, direction), start, reach=direction.abs().max().item())
        turn, move = here.grad - start.grad, direction * here.length
        position = position + move
        if (curvature := ops.dot(turn, move).item()) > 0:  # or the estimate would not stay positive definite
            estimate.learn(turn, move, 1 / curvature)
        if (converged := here.grad.abs().max().item() < tolerance_grad) or not here.length:
            break
    b = position._backend
    report = full_on(b, (1,), converged, DataType.BOOL), full_on(b, (1,), calls, DataType.INT64)
    return *report, position, full_on(b, shape, here.loss, position.dtype), here.grad


@checked
def minimize_bfgs(
    objective_func: Objective,
    initial_position: Tensor,
    max_iters: int = 50,
    tolerance_grad: float = 1e-07,
    tolerance_change: float = 1e-09,
    initial_inverse_hessian_estimate: Tensor | None = None,
    line_search_fn: str = "strong_wolfe",
    max_line_search_iters: int = 50,
    initial_step_length: float = 1.0,
    dtype: str = "float32",
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Whether it converged, the number of calls, the position, its value and gradient, and the inverse Hessian."""
    first = initial_inverse_hessian_estimate
    _check(initial_position, first, line_search_fn, dtype)
    estimate = _FullEstimate(ops.diag(ops.ones_like(initial_position)) if first is None else first.detach().clone())
    search = partial(strong_wolfe, length=initial_step_length, max_trials=max_line_search_iters)
    found = _descend(objective_func, initial_position, estimate, max_iters, tolerance_grad, tolerance_change, search)
    return *found, estimate.matrix


@checked
def minimize_lbfgs(
    objective_func: Objective,
    initial_position: Tensor,
    history_size: int = 100,
    max_iters: int = 50,
    tolerance_grad: float = 1e-08,
    tolerance_change: float = 1e-08,
    initial_inverse_hessian_estimate: Tensor | None = None,
    line_search_fn: str = "strong_wolfe",
    max_line_search_iters: int = 50,
    initial_step_length: float = 1.0,
    dtype: str = "float32",
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """As `minimize_bfgs`, from the last `history_size` steps, and without the inverse Hessian among the results."""
    _check(initial_position, initial_inverse_hessian_estimate, line_search_fn, dtype)
    estimate = _LimitedEstimate(initial_inverse_hessian_estimate, history_size)
    search = partial(strong_wolfe, length=initial_step_length, max_trials=max_line_search_iters)
    return _descend(objective_func, initial_position, estimate, max_iters, tolerance_grad, tolerance_change, search)
