"""Moving NumPy arrays between processes. Only the submodules import torch."""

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


def require_torch() -> None:
    """Raise the registry's advice on installing torch if it is absent."""
    from paddle_backends.registry import load_backend

    load_backend("torch")
