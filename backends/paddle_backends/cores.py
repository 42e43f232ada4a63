"""How many cores this process may use, and how many of them other programs leave free."""

import math
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

PROC = "/proc"
SAMPLE_SECONDS = 0.1
"""Linux counts idle time in hundredths of a second, so a shorter sample is mostly rounding."""


def allowed_cores() -> set[int]:
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set(range(os.cpu_count() or 1))


def read_text(*parts: str) -> str:
    with open(os.path.join(*parts), errors="surrogateescape") as file:  # importing pathlib would slow our start
        return file.read()


def _own_quota(group: str) -> float:
    """In cores. cgroup v2 keeps the quota and its period in one file, v1 in two; "max" and -1 mean no limit."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join([read_text(group, name) for name in names]).split())
            if quota > 0:
                return quota / period
    return math.inf


def _cpu_groups() -> list[str]:
    """The folders of this process's control groups for the CPU, and those above them."""
    try:
        memberships, mounts = [read_text(PROC, "self", name) for name in ("cgroup", "mountinfo")]
    except OSError:
        return []
    paths = {}
    for line in memberships.splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            paths["cgroup" if controllers else "cgroup2"] = path
    groups = []
    for line in mounts.splitlines():
        _, _, _, root, mount_point, *_, kind, _, options = line.split(" ")
        if kind in paths and (kind == "cgroup2" or "cpu" in options.split(",")):
            inside = os.path.relpath(paths[kind], root).split("/")
            depth = 0 if inside[0] in (".", "..") else len(inside)  # a container sees its own group at the mount point
            groups += [os.path.join(mount_point, *inside[:length]) for length in range(depth + 1)]
    return groups


def usable_cores() -> int:
    """Those that the process may run on, or fewer under a container's quota, which counts to the nearest core."""
    cores = min([len(allowed_cores()), *map(_own_quota, _cpu_groups())])
    return max(1, int(cores + 0.5))


def asked_threads() -> int:
    """`OMP_NUM_THREADS`, or 0."""
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(asked) if asked.isdecimal() else 0


@cache
def thread_count() -> int:
    """How many parts large work is cut into. The load never changes it, so it never changes a result."""
    return asked_threads() or usable_cores()


class _Sample(NamedTuple):
    time: float
    available: float
    """The seconds, since some start, that our cores have been idle or have worked for us. NaN if unknown."""
    free: float


def _available_seconds() -> float:
    names = {f"cpu{core}" for core in allowed_cores()}
    try:
        rows = [line.split(None, 6) for line in read_text(PROC, "stat").splitlines()]
    except OSError:
        return math.nan
    idle = [int(row[4]) + int(row[5]) for row in rows if row[0] in names]
    if len(idle) < len(names) or not any(idle):  # some sandboxes make the file up
        return math.nan
    return sum(idle) / os.sysconf("SC_CLK_TCK") + time.process_time()


_latest = _Sample(time.monotonic(), _available_seconds(), math.inf)


def free_cores() -> float:
    """How many of our cores were idle or ours in the latest sample. Infinite where the system does not tell."""
    global _latest
    before = _latest
    if (now := time.monotonic()) - before.time >= SAMPLE_SECONDS:
        available = _available_seconds()
        free = (available - before.available) / (now - before.time)
        _latest = _Sample(now, available, free if free >= 0 else math.inf)  # a forked child's clock starts again
    return _latest.free


class _Limit(threading.local):
    threads: float = math.inf


own_limit = _Limit()
"""What the work of the current thread was told to keep to."""


@contextmanager
def at_most_threads(count: int) -> Iterator[None]:
    before = own_limit.threads
    own_limit.threads = min(count, before)
    try:
        yield
    finally:
        own_limit.threads = before


def free_threads(wanted: int) -> int:
    """How many of that many threads would not have to take turns with other programs. At least one."""
    return max(1, int(min(wanted, own_limit.threads, free_cores() + 0.4)))  # a core that is mostly free counts
