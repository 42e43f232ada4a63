"""Moving NumPy arrays between processes. Only the submodules import torch."""

import importlib.util
import socket
from collections.abc import Callable, Sequence

import numpy as np


class Transport:
    """The links among the members of one group. This base class serves a group of one."""

    def start_all_reduce(self, array: np.ndarray, operation: str) -> Callable[[], object]:
        """Begin a SUM, MAX, MIN or PRODUCT in place. Calling the result waits for it."""
        return lambda: None

    def broadcast(self, data: np.ndarray, source: int) -> None:
        """Fill the bytes `data` from those of member `source`."""

    def all_to_all(self, data: np.ndarray, sent: Sequence[int], received: Sequence[int]) -> np.ndarray:
        """Deal out the bytes `data` in runs of the lengths `sent`; give the runs that arrive, joined."""
        return data

    def send(self, data: np.ndarray, peer: int) -> None:
        raise ValueError("A group of one has no peer to send to")

    def receive(self, data: np.ndarray, peer: int) -> None:
        raise ValueError("A group of one has no peer to receive from")


def own_address(peer: str) -> str:
    """This machine's address on the route to the host `peer`."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((peer, 1))  # a datagram socket sends nothing to connect
        return probe.getsockname()[0]


def is_available() -> bool:
    """Whether jobs of several processes can run."""
    return importlib.util.find_spec("torch") is not None


def require_transport() -> None:
    if not is_available():
        raise ModuleNotFoundError("Several processes need torch: pip install 'paddle-adapter[torch]'", name="torch")
