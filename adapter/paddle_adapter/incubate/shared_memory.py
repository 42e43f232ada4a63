"""Blocks of memory that several processes map, as files under /dev/shm.

Each holder of a block has a hard link of its own, and a sender makes the receiver's. So the kernel frees a block with
its last holder, a sender may exit first, and no descriptor stays open. Python's resource tracker removes the links
that a killed process leaves.
"""

from __future__ import annotations

import ctypes
import mmap
import os
import weakref
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.util import Finalize
from typing import Any

FOLDER = "/dev/shm"
_KIND = "shared_memory"
_AFTER_QUEUES_DRAIN = -10

_libc = ctypes.CDLL(None, use_errno=True)  # Python's own `mmap` keeps a descriptor for each mapping
_libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long]
_libc.mmap.restype = ctypes.c_void_p
_libc.munmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t]
resource_tracker.ensure_running()  # before any fork: a child's own tracker would remove its links when it exits


def _new_name() -> str:
    name = f"/paddle_{os.urandom(12).hex()}"
    resource_tracker.register(name, _KIND)
    return name


def _remove(name: str) -> None:
    os.remove(FOLDER + name)
    resource_tracker.unregister(name, _KIND)


class Block:
    """One process's mapping. It takes over the link `name`. `np.asarray` gives its bytes."""

    def __init__(self, name: str, size: int, is_new: bool = False) -> None:
        with open(FOLDER + name, "x+b" if is_new else "r+b", opener=partial(os.open, mode=0o600)) as file:
            Finalize(self, _remove, (name,), exitpriority=_AFTER_QUEUES_DRAIN)
            try:
                os.posix_fallocate(file.fileno(), 0, size)  # or a full folder would end the process at a later write
            except OSError as error:
                raise OSError(error.errno, f"{error.strerror}: cannot share {size} bytes", FOLDER) from None
            address = _libc.mmap(None, size, mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_SHARED, file.fileno(), 0)
        if address == ctypes.c_void_p(-1).value:
            raise OSError(ctypes.get_errno(), f"Cannot map {size} bytes of shared memory")
        weakref.finalize(self, _libc.munmap, address, size).atexit = False
        self.name, self.address, self.size = name, address, size
        self.__array_interface__ = {"version": 3, "shape": (size,), "typestr": "|u1", "data": (address, False)}

    @classmethod
    def create(cls, size: int) -> Block:
        return cls(_new_name(), size, is_new=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """Each pickle can be loaded once."""
        os.link(FOLDER + self.name, FOLDER + (link := _new_name()))
        return Block, (link, self.size)
