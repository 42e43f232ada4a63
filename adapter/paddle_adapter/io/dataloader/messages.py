"""Pickled messages over a socket. Arrays travel beside the pickle, which spares them two copies."""

from __future__ import annotations

import pickle
import socket
from collections.abc import Callable
from typing import Any

import numpy as np


def pack(message: Any) -> list[Any]:
    """The parts to send."""
    buffers: list[pickle.PickleBuffer] = []
    parts = [memoryview(pickle.dumps(message, 5, buffer_callback=buffers.append))]
    parts += [buffer.raw() for buffer in buffers]
    return [np.array([len(parts), *[part.nbytes for part in parts]], np.int64).tobytes(), *parts]


def unpack(parts: list[np.ndarray]) -> Any:
    """The message whose parts `receive` gave."""
    return pickle.loads(parts[0].data, buffers=parts[1:])


def _transfer(move: Callable[[memoryview], int], rest: memoryview, while_waiting: Callable[[], None]) -> None:
    while rest:
        try:
            count = move(rest)
        except TimeoutError:
            while_waiting()
            continue
        if not count:
            raise ConnectionResetError
        rest = rest[count:]


def send(channel: socket.socket, parts: list[Any], while_waiting: Callable[[], None] = lambda: None) -> None:
    """`while_waiting` is called each time that the channel's timeout passes, and may raise."""
    for part in parts:
        _transfer(channel.send, memoryview(part), while_waiting)


def receive(channel: socket.socket, while_waiting: Callable[[], None] = lambda: None) -> list[np.ndarray]:
    """The parts of the next message, or ConnectionError if the other end has hung up."""

    def read(size: int) -> np.ndarray:
        buffer = np.empty(size, np.uint8)
        _transfer(channel.recv_into, buffer.data, while_waiting)
        return buffer

    sizes = read(8 * int(read(8).view(np.int64)[0])).view(np.int64)
    return list(map(read, sizes.tolist()))
