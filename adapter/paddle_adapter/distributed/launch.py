"""`python -m paddle.distributed.launch`: running a script as this machine's ranks of a job."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
from typing import Any, NoReturn

from paddle_adapter.distributed.environment import LOOPBACK, rank_environments, split_address
from paddle_backends.collective import require_transport


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"needs a positive whole number, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m paddle.distributed.launch", description="Run a script's ranks.")
    add = parser.add_argument
    add("--nproc_per_node", type=_positive, help="processes on this machine (default: one for each device, or 1)")
    add("--devices", "--gpus", default="", help="device numbers, such as 0,1: one process for each")
    add("--nnodes", type=_positive, default=1, help="machines in the job")
    add("--master", metavar="HOST:PORT", help="the address of node 0, where several machines meet")
    add("--rank", type=int, default=-1, help="this machine's number (default: in order of arrival)")
    add("--log_dir", help="also keep each rank's output under this folder")
    add("--job_id", default="default", help="becomes PADDLE_JOB_ID")
    add("--run_mode", choices=["collective"], default="collective")
    add("training_script")
    add("training_script_args", nargs=argparse.REMAINDER)
    return parser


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


def launch() -> NoReturn:
    """Run the command line's script, and exit with the status of the first rank to fail."""
    parser = _parser()
    options = parser.parse_args()
    devices = options.devices.split(",") if options.devices else []
    count, nodes = options.nproc_per_node or len(devices) or 1, options.nnodes
    if 0 < len(devices) < count:
        parser.error(f"{count} processes need as many devices, not {options.devices}")
    if nodes > 1 and not options.master:
        parser.error("several nodes need --master HOST:PORT")
    if options.rank >= nodes:
        parser.error(f"--rank must be below --nnodes, {nodes}")
    script = options.training_script
    is_python = script.endswith((".py", ".pyc", ".pyz"))
    if not (os.path.isfile(script) if is_python else shutil.which(script)):
        parser.error(f"no such Python script or program: {script}")
    try:
        host, port = split_address(options.master) if nodes > 1 else (LOOPBACK, 0)
        require_transport()
    except (ValueError, ImportError) as error:
        parser.error(str(error))
    from paddle_backends.collective.processes import run_ranks
    from paddle_backends.collective.store import own_address

    store, node = _meet(host, port, options.rank)
    if node >= nodes or store.add(f"claims of node {node}", 1) > 1:
        parser.error(f"the job at {host}:{port} has no room for another node {node}")
    store.set(f"node {node}", json.dumps([own_address(store), count]))
    members = [json.loads(store.get(f"node {index}")) for index in range(nodes)]
    environments = rank_environments(f"{host}:{store.port}", members, node, devices)
    for variables in environments.values():
        variables["PADDLE_JOB_ID"] = options.job_id
    command = [*([sys.executable, "-u"] if is_python else []), script, *options.training_script_args]
    sys.exit(run_ranks(command, environments, store, nodes, options.log_dir))


if __name__ == "__main__":
    launch()
