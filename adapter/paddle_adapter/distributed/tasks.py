"""What collectives have in common: their group argument, and the task that they give."""

from __future__ import annotations

import inspect
import threading
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from paddle_adapter.distributed.groups import resolve

P = ParamSpec("P")


class Task:
    """A transfer: finished, or running `work` in a thread once the task `after` is."""

    def __init__(self, work: Callable[[], object] | None = None, after: Task | None = None) -> None:
        self._done = threading.Event()
        self._error: Exception | None = None
        if work is None:
            self._done.set()
        else:  # a daemon, so that a rank which has failed exits although it still expects a message
            threading.Thread(target=self._run, args=(work, after), daemon=True).start()

    def _run(self, work: Callable[[], object], after: Task | None) -> None:
        try:
            if after is not None:
                after._done.wait()
            work()
        except Exception as error:
            self._error = error
        self._done.set()

    def is_completed(self) -> bool:
        return self._done.is_set()

    def ends_within(self, seconds: float) -> bool:
        return self._done.wait(max(seconds, 0))

    def wait(self) -> bool:
        """Wait for the transfer, and raise its error if it failed."""
        self._done.wait()
        if self._error is not None:
            raise self._error
        return True

    synchronize = wait


def collective(function: Callable[P, Any]) -> Callable[P, Any]:
    """Hand `function` its resolved group, and give a task. On a rank outside the group, warn and do nothing."""
    position = list(inspect.signature(function).parameters).index("group")

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Task | None:
        positional = len(args) > position
        group = resolve(args[position] if positional else kwargs.get("group"))
        if not group.is_member():
            warnings.warn(f"This rank is not in {group.ranks}, so {function.__name__} does nothing.", stacklevel=2)
            return None
        if positional:
            args = (*args[:position], group, *args[position + 1 :])
        else:
            kwargs["group"] = group
        return function(*args, **kwargs) or Task()

    return call
