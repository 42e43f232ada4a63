"""The profiler: it times, on the host's clock, the ops that the thread which started it calls."""

from __future__ import annotations

import json
import os
import platform
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from datetime import datetime
from enum import Enum
from time import perf_counter_ns
from typing import Any, Self

from paddle_adapter.core import Tensor, invalid, unsupported
from paddle_adapter.core.dispatch import intercepting
from paddle_adapter.framework.io.atomic import replacing
from paddle_adapter.profiler.events import Event, TracerEventType, event_since, open_traces
from paddle_adapter.profiler.reports import SortedKeys, SummaryView, chrome_trace, tables
from paddle_adapter.profiler.schedule import ProfilerState, make_scheduler
from paddle_adapter.utils import flatten

ProfilerTarget = Enum("ProfilerTarget", "CPU GPU XPU CUSTOM_DEVICE", start=0)


def export_chrome_tracing(dir_name: str, worker_name: str | None = None) -> Callable[[Profiler], None]:
    """An `on_trace_ready` that writes each trace to a new file in `dir_name`.

    The file is JSON in Chrome's trace format, and its name starts with `worker_name`, or else with the host and
    process.

    >>> import os
    >>> with paddle.profiler.Profiler(on_trace_ready=paddle.profiler.export_chrome_tracing("traces", "main")):
    ...     y = paddle.ones([2]) * 2
    >>> os.listdir("traces")
    ['main_time_...paddle_trace.json']
    """

    def export(profiler: Profiler) -> None:
        worker = worker_name or f"host_{platform.node()}pid_{os.getpid()}"
        profiler.export(
            os.path.join(dir_name, f"{worker}_time_{datetime.now():%Y_%m_%d_%H_%M_%S_%f}.paddle_trace.json")
        )

    return export


class Profiler:
    """Records between `start` and `stop`, at the steps that `scheduler` picks. `timer_only` times steps alone.

    Call `step` after each batch. `scheduler` is a range of steps `(start, end)`, or comes from `make_scheduler`.
    `on_trace_ready` gets the profiler when a range ends. It times ops on the host only, and `summary` prints them.

    >>> traces = []
    >>> with paddle.profiler.Profiler(scheduler=(1, 2), on_trace_ready=traces.append) as profiler:
    ...     for _ in range(3):
    ...         y = paddle.ones([2]) * 2
    ...         profiler.step()
    >>> len(traces)
    1
    """

    def __init__(
        self,
        *,
        targets: Iterable[ProfilerTarget] | None = None,
        scheduler: Callable[[int], ProfilerState] | tuple[int, int] | None = None,
        on_trace_ready: Callable[[Profiler], None] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        timer_only: bool = False,
        emit_nvtx: bool = False,
        custom_device_types: Sequence[str] = [],
        with_flops: bool = False,
    ) -> None:
        if profile_memory or emit_nvtx or with_flops:
            raise unsupported("The profiler measures time alone: it has no profile_memory, emit_nvtx or with_flops")
        if set(targets or ()) - {ProfilerTarget.CPU} or custom_device_types:
            warnings.warn("The profiler reads the host's clock, so it leaves out targets other than CPU", stacklevel=2)
        if isinstance(scheduler, tuple | list):
            first, end = scheduler
            scheduler = make_scheduler(closed=max(first - 1, 0), ready=min(first, 1), record=end - first, repeat=1)
        self.scheduler = scheduler or (lambda step: ProfilerState.RECORD)
        self.on_trace_ready = on_trace_ready or export_chrome_tracing("profiler_log")
        self.record_shapes, self.timer_only = record_shapes, timer_only
        self.step_num, self.current_state = 0, ProfilerState.CLOSED
        self._trace: list[Event] | None = None
        self._finished: list[Event] = []
        self._interception = ExitStack()
        self._step_start = perf_counter_ns()
        self._steps = self._samples = self._elapsed_ns = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        if not self.timer_only:
            self._interception.enter_context(intercepting(self._timed))
        self._begin_step()

    def stop(self) -> None:
        self._interception.close()
        self._end_step()
        self._finish_trace()
        self.current_state = ProfilerState.CLOSED

    def step(self, num_samples: int | None = None) -> None:
        """End a step, which took in `num_samples`, and begin the next."""
        self._steps += 1
        self._samples += num_samples or 0
        self._elapsed_ns += perf_counter_ns() - self._step_start
        self._end_step()
        if self.current_state is ProfilerState.RECORD_AND_RETURN:
            self._finish_trace()
        self.step_num += 1
        self._begin_step()

    def step_info(self, unit: str | None = None) -> str:
        """The mean time and the throughput of the steps since the last call."""
        steps, samples, seconds = self._steps, self._samples, self._elapsed_ns / 1e9
        self._steps = self._samples = self._elapsed_ns = 0
        if not steps:
            return ""
        counted = (unit or "samples") if samples else "steps"
        return f" batch_cost: {seconds / steps:.5f} s ips: {(samples or steps) / seconds:.3f} {counted}/s"

    def export(self, path: str = "", format: str = "json") -> None:
        """Write the last finished trace for chrome://tracing or Perfetto."""
        if format != "json":
            raise unsupported(f"The profiler writes the format 'json', not {format!r}")
        if not path:
            raise invalid("Profiler.export needs a path")
        with replacing(os.fspath(path)) as file:
            file.write(json.dumps(chrome_trace(self._finished)).encode())

    def summary(
        self,
        sorted_by: SortedKeys = SortedKeys.CPUTotal,
        op_detail: bool = True,
        thread_sep: bool = False,
        time_unit: str = "ms",
        views: SummaryView | Sequence[SummaryView] | None = None,
    ) -> None:
        """Print the last finished trace as tables. An op has no inner events for `op_detail` to show."""
        chosen = [views] if isinstance(views, SummaryView) else views or []
        print(tables(self._finished, sorted_by, thread_sep, time_unit, chosen))

    def _begin_step(self) -> None:
        self.current_state = ProfilerState.CLOSED if self.timer_only else self.scheduler(self.step_num)
        if self.current_state in (ProfilerState.CLOSED, ProfilerState.READY):
            self._finish_trace()
        elif self._trace is None:
            self._trace = []
            open_traces.append(self._trace)
        self._step_start = perf_counter_ns()

    def _end_step(self) -> None:
        if self._trace is not None:
            self._trace.append(
                event_since(self._step_start, f"ProfileStep#{self.step_num}", TracerEventType.ProfileStep)
            )

    def _finish_trace(self) -> None:
        if self._trace is not None:
            open_traces[:] = [trace for trace in open_traces if trace is not self._trace]
            self._finished, self._trace = self._trace, None
            self.on_trace_ready(self)

    def _timed(self, op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if (trace := self._trace) is None:
            return op(*args, **kwargs)
        shapes = None
        if self.record_shapes:
            shapes = [list(x._shape) for x in flatten([args, kwargs]) if isinstance(x, Tensor)]
        start = perf_counter_ns()
        result = op(*args, **kwargs)
        trace.append(event_since(start, op.__name__, TracerEventType.Operator, shapes))
        return result
