"""Finding where infinities and NaNs first appear, and which dtypes ops run in."""

from __future__ import annotations

import enum
import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from typing import Any

import numpy as np

from paddle_adapter.amp.amp_lists import op_names
from paddle_adapter.core import Tensor, constant, to_host, unsupported, widen
from paddle_adapter.core.backward import gradient_watchers
from paddle_adapter.core.dispatch import eagerly, interest, result_watchers
from paddle_adapter.core.dtypes import float32, int64
from paddle_adapter.core.unsupported_names import unsupported_name

_COLUMNS = ("float16", "bfloat16", "float32", "other")
_UNSET = ("empty", "empty_like", "new_empty")
_checking = ExitStack()
_counting = ExitStack()


class DebugMode(enum.Enum):
    CHECK_NAN_INF_AND_ABORT = 0
    CHECK_NAN_INF = 1
    CHECK_ALL_FOR_OVERFLOW = 2
    CHECK_ALL = 3


def _tensors(values: Any) -> list[Tensor]:
    if isinstance(values, list | tuple):
        return [x for value in values for x in _tensors(value)]
    return [values] if isinstance(values, Tensor) else []


def check_numerics(
    tensor: Tensor, op_type: str, var_name: str, debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
) -> tuple[Tensor, Tensor]:
    """The counts of NaNs, infinities and zeros, and the maximum, minimum and mean. `debug_mode` says what to report."""
    with eagerly(), np.errstate(all="ignore"):
        values = to_host(widen(tensor))
        values = np.stack([values.real, values.imag]) if values.dtype.kind == "c" else values
        counts = [int(mask.sum()) for mask in (np.isnan(values), np.isinf(values), values == 0)]
        summary = [float(f(values)) if values.size else 0.0 for f in (np.max, np.min, np.mean)]
    report = f"{var_name} of {op_type}: {counts[0]} NaN, {counts[1]} Inf, from {summary[1]} to {summary[0]}"
    is_bad = counts[0] or counts[1]
    if is_bad and debug_mode is DebugMode.CHECK_NAN_INF_AND_ABORT:
        raise RuntimeError(f"(PreconditionNotMet) There are NAN or INF in {report}")
    overflows = debug_mode is DebugMode.CHECK_ALL_FOR_OVERFLOW and max(map(abs, summary)) > np.finfo(np.float16).max
    if is_bad or overflows or debug_mode is DebugMode.CHECK_ALL:
        logging.getLogger("paddle").warning(report)
    return constant(tensor._backend, counts, int64), constant(tensor._backend, summary, float32)


def _check_floats(values: Any, owner: str, role: str, mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT) -> None:
    for position, x in enumerate(_tensors(values)):
        if x.dtype.kind in "fc" and x._backend.holds_data:
            check_numerics(x, owner, f"{role} {position}", mode)


def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a Layer's `forward` so that it raises on an infinite or NaN input or output."""

    @wraps(func)
    def checked(self: Any, *args: Any, **kwargs: Any) -> Any:
        _check_floats((*args, *kwargs.values()), type(self).__name__, "input")
        result = func(self, *args, **kwargs)
        _check_floats(result, type(self).__name__, "output")
        return result

    return checked


class TensorCheckerConfig:
    """Which ops' results to check. `debug_step` is a range of calls of `enable_tensor_checker`, counted from 1."""

    def __init__(
        self,
        enable: bool,
        debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT,
        output_dir: str | None = None,
        checked_op_list: Sequence[str] | None = None,
        skipped_op_list: Sequence[str] | None = None,
        debug_step: Sequence[int] | None = None,
        stack_height_limit: int = 1,
    ) -> None:
        if output_dir is not None:
            raise unsupported("The tensor checker reports to the logger 'paddle', so it takes no output_dir")
        self.enable, self.debug_mode, self.debug_step, self.current_step_id = enable, debug_mode, debug_step, 0
        self._checked, self._skipped = op_names(checked_op_list or ()), {*op_names(skipped_op_list or ()), *_UNSET}

    def _covers(self, name: str) -> bool:
        return name not in self._skipped and (name in self._checked or not self._checked)

    def _check_result(self, name: str, result: Any) -> None:
        if self._covers(name):
            _check_floats(result, name, "result", self.debug_mode)

    def _check_gradient(self, name: str, grad: Tensor) -> None:
        if f"{name}_grad" in self._checked or (self._covers(name) and f"{name}_grad" not in self._skipped):
            _check_floats(grad, f"{name}_grad", "result", self.debug_mode)


@contextmanager
def _watching(watchers: list[Any], watch: Callable[[str, Any], None]) -> Iterator[None]:
    watchers.append(watch)
    interest.append(None)
    try:
        yield
    finally:
        interest.pop()
        watchers.remove(watch)


def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None:
    """Check the result of each op, and each gradient, on every thread from now on."""
    config = checker_config
    config.current_step_id += 1
    disable_tensor_checker()
    if config.enable and (config.debug_step is None or config.current_step_id in range(*config.debug_step)):
        _checking.enter_context(_watching(result_watchers, config._check_result))
        _checking.enter_context(_watching(gradient_watchers, config._check_gradient))


def disable_tensor_checker() -> None:
    _checking.close()


def _count(counts: Counter[tuple[str, str]], name: str, result: Any) -> None:
    label = next((x.dtype.label for x in _tensors(result)), "other")
    counts[name, label if label in _COLUMNS else "other"] += 1


@contextmanager
def collect_operator_stats() -> Iterator[None]:
    """At the end of this block, print how often each forward op gave each dtype."""
    counts: Counter[tuple[str, str]] = Counter()
    with _watching(result_watchers, partial(_count, counts)):
        yield
    print(f"{'op':40}", *[f"{label:>9}" for label in _COLUMNS])
    for name in sorted({name for name, _ in counts}):
        print(f"{name:40}", *[f"{counts[name, label]:9}" for label in _COLUMNS])


def enable_operator_stats_collection() -> None:
    disable_operator_stats_collection()
    _counting.enter_context(collect_operator_stats())


def disable_operator_stats_collection() -> None:
    """Stop counting, and print the counts."""
    _counting.close()


compare_accuracy = unsupported_name("paddle.amp.debugging.compare_accuracy")
