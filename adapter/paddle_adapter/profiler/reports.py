"""Events as a table and as a Chrome trace."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from statistics import fmean
from typing import Any

from paddle_adapter.core import invalid, unsupported
from paddle_adapter.profiler.events import Event, TracerEventType

SortedKeys = Enum("SortedKeys", "CPUTotal CPUAvg CPUMax CPUMin GPUTotal GPUAvg GPUMax GPUMin", start=0)
SummaryView = Enum(
    "SummaryView",
    "DeviceView OverView ModelView DistributedView KernelView OperatorView MemoryView MemoryManipulationView UDFView",
    start=0,
)

_NANOSECONDS = {"s": 1e9, "ms": 1e6, "us": 1e3, "ns": 1.0}
_COLUMNS = ("Total", "Avg", "Max", "Min")
_TITLES = {
    SummaryView.OverView: "Overview Summary",
    SummaryView.OperatorView: "Operator Summary",
    SummaryView.UDFView: "UserDefined Summary",
}
_VIEWS = {TracerEventType.ProfileStep: SummaryView.OverView, TracerEventType.Operator: SummaryView.OperatorView}


def tables(
    events: Sequence[Event], sorted_by: SortedKeys, by_thread: bool, unit: str, views: Sequence[SummaryView]
) -> str:
    """A table for each view that has events, or for `views` alone."""
    if unit not in _NANOSECONDS:
        raise invalid(f"time_unit is one of {list(_NANOSECONDS)}, not {unit!r}")
    if lacking := [view.name for view in views if view not in _TITLES]:
        raise unsupported(f"The profiler has the views {[view.name for view in _TITLES]}, but not {lacking}")
    times: dict[SummaryView, dict[str, list[float]]] = {view: defaultdict(list) for view in _TITLES}
    for event in events:
        name = "ProfileStep" if event.kind is TracerEventType.ProfileStep else event.name
        row = f"{name} (thread {event.thread})" if by_thread else name
        times[_VIEWS.get(event.kind, SummaryView.UDFView)][row].append(event.duration_ns / _NANOSECONDS[unit])
    column, lines = _COLUMNS.index(sorted_by.name[3:]), []
    for view in [view for view in views or _TITLES if times[view]]:
        rows = {name: (sum(own), fmean(own), max(own), min(own)) for name, own in times[view].items()}
        width = max(4, *map(len, rows))
        lines += [f"{_TITLES[view]} (time unit: {unit})", f"{'Name':{width}}{'Calls':>8}" + _cells(_COLUMNS, "")]
        for name in sorted(rows, key=lambda name: rows[name][column], reverse=_COLUMNS[column] != "Min"):
            lines.append(f"{name:{width}}{len(times[view][name]):8}" + _cells(rows[name], ".3f"))
        lines.append("")
    return "\n".join(lines)


def _cells(values: Sequence[object], form: str) -> str:
    return "".join([f" {value:>14{form}}" for value in values])


def chrome_trace(events: Sequence[Event]) -> dict[str, Any]:
    """The Trace Event Format, whose times are in microseconds."""
    entries = [
        {
            "name": event.name,
            "cat": event.kind.name,
            "ph": "X",
            "ts": event.start_ns / 1e3,
            "dur": event.duration_ns / 1e3,
            "pid": os.getpid(),
            "tid": event.thread,
            "args": {} if event.shapes is None else {"input_shapes": event.shapes},
        }
        for event in events
    ]
    return {"displayTimeUnit": "ms", "traceEvents": entries}
