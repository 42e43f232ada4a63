"""The timed stretches that a profiler collects."""

from __future__ import annotations

import threading
from contextlib import ContextDecorator
from enum import Enum
from time import perf_counter_ns
from typing import NamedTuple, Self

_thread_id = getattr(threading, "get_native_id", threading.get_ident)  # a browser has no native ids

TracerEventType = Enum(
    "TracerEventType",
    """Operator Dataloader ProfileStep UserDefined Forward Backward Optimization Communication PythonOp
    PythonUserDefined""",
)


class Event(NamedTuple):
    name: str
    kind: TracerEventType
    start_ns: int
    duration_ns: int
    thread: int
    shapes: list[list[int]] | None


open_traces: list[list[Event]] = []
"""The events of each profiler that is recording now."""


def event_since(start_ns: int, name: str, kind: TracerEventType, shapes: list[list[int]] | None = None) -> Event:
    return Event(name, kind, start_ns, perf_counter_ns() - start_ns, _thread_id(), shapes)


class RecordEvent(ContextDecorator):
    """Time a block, a function, or the stretch from `begin` to `end`, under `name`."""

    def __init__(self, name: str, event_type: TracerEventType = TracerEventType.PythonUserDefined) -> None:
        self.name, self.event_type = name, event_type
        self._starts: dict[int, list[int]] = {}  # by thread, and a stack, since a decorated function may recurse

    def begin(self) -> None:
        self._starts.setdefault(_thread_id(), []).append(perf_counter_ns())

    def end(self) -> None:
        if starts := self._starts.get(_thread_id()):
            event = event_since(starts.pop(), self.name, self.event_type)
            for trace in open_traces:
                trace.append(event)

    def __enter__(self) -> Self:
        self.begin()
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()
