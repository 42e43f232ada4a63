"""Streams and events. Each device runs all its work in the order given, so no stream ever waits for another."""

from __future__ import annotations

import time
from contextvars import ContextVar
from functools import cache

from paddle_adapter.core import backend_at
from paddle_adapter.core.devices import DeviceLike, as_place
from paddle_adapter.core.places import Place

__all__ = [
    "Event",
    "Stream",
    "StreamContext",
    "current_stream",
    "is_current_stream_capturing",
    "set_stream",
    "stream",
    "stream_guard",
    "synchronize",
]


def synchronize(device: DeviceLike = None) -> None:
    """Wait until the device has done all its work.

    Call it before you read a clock. On a CPU it returns at once, where Paddle raises.

    >>> paddle.device.synchronize()
    """
    b = backend_at(as_place(device))
    if b.place != "cpu":
        b.to_host(b.xp.zeros(1))  # the copy queues behind everything else


class Event:
    """A point in a device's work. Recording one waits for that work, so it is always complete."""

    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        if interprocess:
            raise NotImplementedError("(Unimplemented) Events cannot be shared between processes")
        self._time: float | None = None

    def record(self, stream: Stream | None = None) -> None:
        (stream or current_stream()).synchronize()
        self._time = time.perf_counter()

    def query(self) -> bool:
        return True

    def synchronize(self) -> None:
        """There is nothing left to wait for."""

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this event to `end_event`."""
        if self._time is None or end_event._time is None:
            raise RuntimeError("(PreconditionNotMet) elapsed_time needs both events to be recorded")
        return (end_event._time - self._time) * 1000


class Stream:
    """A name for a device's one queue of work."""

    def __init__(self, device: DeviceLike = None, priority: int = 2, stream_base: object = None) -> None:
        if stream_base is not None:
            raise NotImplementedError("(Unimplemented) A Stream cannot wrap a native stream")
        self.device = as_place(device)

    def synchronize(self) -> None:
        synchronize(self.device)

    def query(self) -> bool:
        self.synchronize()
        return True

    def wait_event(self, event: Event) -> None:
        event.synchronize()

    def wait_stream(self, stream: Stream) -> None:
        stream.synchronize()

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event


_chosen: ContextVar[Stream | None] = ContextVar("stream", default=None)


@cache
def _default_stream(place: Place) -> Stream:
    return Stream(place)


def current_stream(device: DeviceLike = None) -> Stream:
    place, chosen = as_place(device), _chosen.get()
    return chosen if chosen is not None and chosen.device == place else _default_stream(place)


def set_stream(stream: Stream) -> Stream:
    """Make `stream` the current one, and give the previous one."""
    previous = current_stream(stream.device)
    _chosen.set(stream)
    return previous


class stream_guard:
    """Make `stream` the current one inside this block."""

    def __init__(self, stream: Stream | None = None) -> None:
        self.stream = stream

    def __enter__(self) -> None:
        self._token = _chosen.set(self.stream or _chosen.get())

    def __exit__(self, *exception: object) -> None:
        _chosen.reset(self._token)


stream = StreamContext = stream_guard


def is_current_stream_capturing() -> bool:
    """False: no CUDA graph is ever captured."""
    return False
