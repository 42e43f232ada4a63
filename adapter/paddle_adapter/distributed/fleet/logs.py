"""The logger and timers that training libraries share with fleet."""

from __future__ import annotations

import logging
import time

logger = logging.getLogger("paddle.distributed.fleet")
logger.addHandler(logging.StreamHandler())
logger.setLevel(logging.INFO)
logger.propagate = False


def set_log_level(level: str | int) -> None:
    logger.setLevel(level.upper() if isinstance(level, str) else level)


def get_log_level_code() -> int:
    return logger.getEffectiveLevel()


def get_log_level_name() -> str:
    return logging.getLevelName(get_log_level_code())


class _Timer:
    """A stopwatch."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._total = 0.0
        self._started: float | None = None

    def start(self) -> None:
        if self._started is not None:
            raise AssertionError("The timer is running already")
        self._started = time.perf_counter()

    def stop(self) -> None:
        if self._started is None:
            raise AssertionError("The timer is not running")
        self._total, self._started = self._total + time.perf_counter() - self._started, None

    def elapsed(self, reset: bool = True) -> float:
        """The seconds counted so far. A running timer goes on."""
        if self._started is not None:
            self.stop()
            self.start()
        total = self._total
        self._total = 0.0 if reset else total
        return total


class Timers:
    """Stopwatches by name."""

    def __init__(self) -> None:
        self.timers: dict[str, _Timer] = {}

    def __call__(self, name: str) -> _Timer:
        return self.timers.setdefault(name, _Timer())

    def log(self, names: list[str], normalizer: float = 1.0, reset: bool = True) -> None:
        readings = [f"{name}: {1000 * self.timers[name].elapsed(reset) / normalizer:.2f}" for name in names]
        print(" | ".join(["time (ms)", *readings]), flush=True)


_timers: Timers | None = None


def is_timer_initialized() -> bool:
    return _timers is not None


def set_timers() -> None:
    global _timers
    _timers = _timers or Timers()


def get_timers() -> Timers:
    if _timers is None:
        raise AssertionError("There are no timers until set_timers() is called")
    return _timers
