"""Which steps a profiler records."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum

ProfilerState = Enum("ProfilerState", "CLOSED READY RECORD RECORD_AND_RETURN", start=0)


def make_scheduler(
    *, closed: int, ready: int, record: int, repeat: int = 0, skip_first: int = 0
) -> Callable[[int], ProfilerState]:
    """The state at each step: after `skip_first`, `repeat` cycles (0 for no end) of closed, ready and record."""
    if record < 1 or min(closed, ready, repeat, skip_first) < 0:
        raise AssertionError("make_scheduler needs a positive `record`, and no negative argument")

    def state_at(step: int) -> ProfilerState:
        cycle, offset = divmod(step - skip_first, closed + ready + record)
        if cycle < 0 or 0 < repeat <= cycle or offset < closed:
            return ProfilerState.CLOSED
        if offset < closed + ready:
            return ProfilerState.READY
        return ProfilerState.RECORD if offset + 1 < closed + ready + record else ProfilerState.RECORD_AND_RETURN

    return state_at
