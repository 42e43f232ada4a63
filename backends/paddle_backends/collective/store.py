"""The key-value store at which a job's processes meet."""

import socket
from datetime import timedelta
from typing import Any, TypeAlias

from torch.distributed import TCPStore

Store: TypeAlias = Any
PATIENCE = timedelta(minutes=30)


def host_store(host: str, port: int) -> Store:
    """Serve a store on that address alone; left to itself, torch listens on every interface. Port 0 picks one."""
    listener = socket.create_server((host, port))
    port = listener.getsockname()[1]
    return TCPStore(host, port, None, True, PATIENCE, wait_for_workers=False, master_listen_fd=listener.detach())


def join_store(host: str, port: int) -> Store:
    return TCPStore(host, port, timeout=PATIENCE)


def own_address(store: Store) -> str:
    """This machine's address on the route to the store."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((store.host, store.port))  # a datagram socket sends nothing to connect
        return probe.getsockname()[0]
