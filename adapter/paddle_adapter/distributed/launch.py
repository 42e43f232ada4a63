"""`python -m paddle.distributed.launch`: running a script as this machine's ranks of a job."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
from typing import Any, NoReturn

from paddle_adapter.distributed.environment import (
    LOOPBACK,
    device_indices,
    rank_environments,
    split_address,
    visible_devices,
)
from paddle_adapter.distributed.launch_options import apply_environment, command_line
from paddle_backends.collective import own_address, require_transport


def _meet(host: str, port: int, node: int) -> tuple[Any, int]:
    """The job's store and this node's number. Without a number, the node that can serve the address is 0."""
    from paddle_backends.collective.store import host_store, join_store

    if node <= 0:
        try:
            return host_store(host, port), 0
        except OSError as error:
            if node == 0:
                sys.exit(f"Node 0 cannot listen on {host}:{port}: {error}")
    store = join_store(host, port)
    return store, node if node > 0 else store.add("arrivals", 1)


def _devices_and_count(options: argparse.Namespace) -> tuple[list[str], int]:
    devices = device_indices(options.devices or visible_devices())
    count = options.nproc_per_node or len(devices) or 1
    if 0 < len(options.devices) < count:
        raise ValueError(f"{count} processes need as many devices, not {','.join(options.devices)}")
    return devices if len(devices) >= count else [], count


def _meeting_point(options: argparse.Namespace) -> tuple[str, int, int]:
    """The host and port of node 0, and this node's number or -1."""
    if options.rank >= options.nnodes:
        raise ValueError(f"--rank must be below --nnodes, {options.nnodes}")
    if options.nnodes == 1:
        return LOOPBACK, 0, 0
    if options.master:
        return *split_address(options.master), options.rank
    if not options.ips:
        raise ValueError("several nodes need --master HOST:PORT, or --ips")
    if (own := options.host or own_address(options.ips[0])) not in options.ips:
        raise ValueError(f"this machine, {own}, is not among --ips; name it with --host")
    return options.ips[0], options.start_port, options.ips.index(own)


def _command(script: str, arguments: list[str]) -> list[str]:
    is_python = script.endswith((".py", ".pyc", ".pyz"))
    if not (os.path.isfile(script) if is_python else shutil.which(script)):
        raise ValueError(f"no such Python script or program: {script}")
    return [*([sys.executable, "-u"] if is_python else []), script, *arguments]


def launch() -> NoReturn:
    """Run the command line's script, and exit with the status of the first rank to fail."""
    parser = command_line()
    options = parser.parse_args()
    try:
        apply_environment(options)
        devices, count = _devices_and_count(options)
        host, port, node = _meeting_point(options)
        command, nodes = _command(options.training_script, options.training_script_args), options.nnodes
        address = (options.host or own_address(host)) if nodes > 1 else LOOPBACK
        require_transport()
    except (ValueError, OSError, ImportError) as error:
        parser.error(str(error))
    from paddle_backends.collective.processes import run_ranks

    store, node = _meet(host, port, node)
    if node >= nodes or store.add(f"claims of node {node}", 1) > 1:
        parser.error(f"the job at {host}:{port} has no room for another node {node}")
    store.set(f"node {node}", json.dumps([address, count]))
    members = [json.loads(store.get(f"node {index}")) for index in range(nodes)]
    environments = rank_environments(f"{host}:{store.port}", members, node, devices)
    for variables in environments.values():
        variables["PADDLE_JOB_ID"] = options.job_id
        if options.log_dir:
            variables["PADDLE_LOG_DIR"] = os.path.abspath(options.log_dir)
    sys.exit(run_ranks(command, environments, store, nodes, options.log_dir))


if __name__ == "__main__":
    launch()
