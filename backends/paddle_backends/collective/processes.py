"""Starting one machine's ranks with torch's launchers, which stop them all when one fails."""

import contextlib
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import Any

import torch.multiprocessing
from torch.distributed import DistError
from torch.distributed.elastic.multiprocessing import DefaultLogsSpecs, SignalException, Std, start_processes

from paddle_backends.collective.store import Store, note_ended

_POLL_SECONDS = 0.1


def call_in_processes(function: Callable[..., object], args: tuple[Any, ...], count: int, daemon: bool) -> Any:
    """Start `function(index, *args)` in new interpreters. The result's `join` raises the first failure."""
    return torch.multiprocessing.start_processes(function, args, count, join=False, daemon=daemon)


def run_ranks(
    command: Sequence[str], environments: Mapping[int, dict[str, str]], store: Store, nodes: int, log_dir: str | None
) -> int:
    """Run `command` for each rank of this node until the job ends on every node. Gives the exit status."""
    ranks = list(environments)
    with tempfile.TemporaryDirectory() as scratch:
        processes = start_processes(
            "rank",
            command[0],
            dict.fromkeys(range(len(ranks)), tuple(command[1:])),
            dict(enumerate(environments.values())),
            DefaultLogsSpecs(log_dir or scratch, tee=Std.ALL if log_dir else Std.NONE),
            log_line_prefixes={index: f"[rank {rank}] " for index, rank in enumerate(ranks)},
        )
        try:
            status, reason = _watch(processes, ranks, store, nodes)
        except SignalException as stop:
            status, reason = 128 + stop.sigval, f"the launcher of rank {ranks[0]} got {stop.sigval.name}"
        except DistError:
            status, reason = 1, "the master node is gone"
        finally:
            processes.close()
    if status:
        print(f"The job failed: {reason}.", file=sys.stderr)
    with contextlib.suppress(DistError):  # the master node may be gone
        _leave(store, reason, nodes, is_master=ranks[0] == 0)
    return status


def _watch(processes: Any, ranks: Sequence[int], store: Store, nodes: int) -> tuple[int, str]:
    result, running = None, dict(zip(ranks, processes.subprocess_handlers.values()))
    while not store.check(["failure"]):
        for rank in [rank for rank, handler in running.items() if handler.proc.poll() == 0]:
            note_ended(store, rank)
            del running[rank]
        if result is not None:
            if store.add("finished", 0) == nodes:
                return 0, ""
            time.sleep(_POLL_SECONDS)
        elif (result := processes.wait(_POLL_SECONDS, period=_POLL_SECONDS)) is not None:
            for index, failure in result.failures.items():  # the first one found; the launcher stopped the rest
                code = failure.exitcode
                if code < 0:
                    return 128 - code, f"rank {ranks[index]} was killed by {signal.Signals(-code).name}"
                return code, f"rank {ranks[index]} exited with status {code}"
            store.add("finished", 1)
    return 1, store.get("failure").decode()


def _leave(store: Store, failure: str, nodes: int, is_master: bool) -> None:
    """Tell the other nodes. The master serves the store until they have heard, or for ten seconds."""
    if failure:
        store.compare_set("failure", "", failure)
    if store.add("left", 1) == nodes:
        store.set("all left", "")
    if is_master:
        store.wait(["all left"], timedelta(seconds=10))
