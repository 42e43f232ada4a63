"""The key-value store at which a job's processes meet."""

import socket
import sys
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeAlias

from torch.distributed import TCPStore

Store: TypeAlias = Any
PATIENCE = timedelta(minutes=30)
_POLL_SECONDS = 0.01
_HAS_LIBUV = sys.platform != "win32"  # as torch's own rendezvous assumes


def host_store(host: str, port: int) -> Store:
    """Serve a store on that address alone; left to itself, torch listens on every interface. Port 0 picks one."""
    listener = socket.create_server((host, port))
    port = listener.getsockname()[1]
    return TCPStore(
        host,
        port,
        None,
        True,
        PATIENCE,
        wait_for_workers=False,
        master_listen_fd=listener.detach(),
        use_libuv=_HAS_LIBUV,
    )


def join_store(host: str, port: int) -> Store:
    return TCPStore(host, port, timeout=PATIENCE, use_libuv=_HAS_LIBUV)


def note_ended(store: Store, rank: int) -> None:
    """For whoever started the rank, once it has exited without an error."""
    store.set(f"rank {rank} ended", "")


def gather(store: Store, name: str, own: int, ranks: Sequence[int], timeout: timedelta) -> None:
    """Wait until all these ranks have made this call. gloo would go on waiting for one that has ended."""
    store.set(f"{name} has rank {own}", "")
    deadline = time.monotonic() + timeout.total_seconds()
    for rank in ranks:
        while not store.check([f"{name} has rank {rank}"]):
            if store.check([f"rank {rank} ended"]):
                raise RuntimeError(f"(Unavailable) Rank {rank} has exited without joining the ranks {list(ranks)}")
            if time.monotonic() > deadline:
                raise RuntimeError(f"(Unavailable) Rank {rank} has not joined the ranks {list(ranks)} in {timeout}")
            time.sleep(_POLL_SECONDS)
