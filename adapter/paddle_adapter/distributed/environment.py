"""The environment variables that tell a process its place in a job."""

from __future__ import annotations

import os
from collections.abc import Sequence

from paddle_backends.cores import usable_cores

LOOPBACK = "127.0.0.1"
LAUNCHED = "PADDLE_ADAPTER_LAUNCHED"
"""Set when a launcher serves the store. Otherwise rank 0 does."""
_FIRST_PORT = 6170


def job_rank() -> int:
    return int(os.environ.get("PADDLE_TRAINER_ID", "0"))


def job_size() -> int:
    return int(os.environ.get("PADDLE_TRAINERS_NUM", "1"))


class ParallelEnv:
    """This process's rank and the size of its job.

    It reads the variables that the launcher sets, so it works before `init_parallel_env`. Without them:

    >>> job = paddle.distributed.ParallelEnv()
    >>> job.rank, job.world_size
    (0, 1)
    """

    def __init__(self) -> None:
        read = os.environ.get
        self.rank = self.local_rank = job_rank()
        self.world_size = self.nranks = job_size()
        self.device_id = self.dev_id = int(read("FLAGS_selected_gpus", "0").split(",")[0])
        self.device_type = ""
        self.current_endpoint = read("PADDLE_CURRENT_ENDPOINT", "")
        self.trainer_endpoints = read("PADDLE_TRAINER_ENDPOINTS", "").split(",")


def split_address(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or int(port) > 65535:
        raise ValueError(f"The master's address must be HOST:PORT, not {address!r}")
    return host, int(port)


def visible_devices() -> list[str]:
    """The GPUs that `CUDA_VISIBLE_DEVICES` lists."""
    listed = os.environ.get("CUDA_VISIBLE_DEVICES", "")
    return [] if listed in ("", "all", "-1") else [device.strip() for device in listed.split(",")]


def device_indices(devices: Sequence[str]) -> list[str]:
    """The numbers that a process knows these GPUs by, which count only the visible ones."""
    visible = visible_devices()
    if visible and not set(devices) <= set(visible):
        raise ValueError(f"The devices {','.join(devices)} are not all in CUDA_VISIBLE_DEVICES, {','.join(visible)}")
    return [str(visible.index(device)) if visible else device for device in devices]


def master_address() -> str:
    """Where the store is. Without our launcher, Paddle looks at `MASTER_ADDR` and `MASTER_PORT` first."""
    read = os.environ.get
    if LAUNCHED not in os.environ and read("MASTER_ADDR") and read("MASTER_PORT"):
        return f"{read('MASTER_ADDR')}:{read('MASTER_PORT')}"
    return read("PADDLE_MASTER") or ParallelEnv().trainer_endpoints[0]


def thread_share(processes: int) -> dict[str, str]:
    """Ranks that each took every core would slow one another down."""
    return {"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS") or str(max(1, usable_cores() // processes))}


def rank_environments(
    master: str, nodes: Sequence[tuple[str, int]], node: int, devices: Sequence[str] = ()
) -> dict[int, dict[str, str]]:
    """The variables of each rank of one node, given every node's address and number of processes."""
    hosts = [host for host, count in nodes for _ in range(count)]
    endpoints = [f"{host}:{_FIRST_PORT + rank}" for rank, host in enumerate(hosts)]  # labels: gloo picks the ports
    first, count = sum([count for _, count in nodes[:node]]), nodes[node][1]
    return {
        rank: {
            LAUNCHED: "1",
            "PADDLE_MASTER": master,
            "PADDLE_NNODES": str(len(nodes)),
            "PADDLE_LOCAL_SIZE": str(count),
            "PADDLE_CURRENT_ENDPOINT": endpoints[rank],
            "PADDLE_TRAINER_ENDPOINTS": ",".join(endpoints),
            **dict.fromkeys(("PADDLE_TRAINER_ID", "PADDLE_GLOBAL_RANK"), str(rank)),
            **dict.fromkeys(("PADDLE_TRAINERS_NUM", "PADDLE_GLOBAL_SIZE"), str(len(hosts))),
            **dict.fromkeys(("PADDLE_RANK_IN_NODE", "PADDLE_LOCAL_RANK"), str(index)),
            **({"FLAGS_selected_gpus": devices[index]} if devices else {}),
            **thread_share(count),
        }
        for index, rank in enumerate(range(first, first + count))
    }
