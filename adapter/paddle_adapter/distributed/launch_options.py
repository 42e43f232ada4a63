"""The launcher's command line, and Paddle's environment variables, which override it."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Mapping

_VARIABLES = {
    "POD_IP": "host",
    **{
        f"PADDLE_{option.upper()}": option
        for option in """master devices nnodes nproc_per_node rank ips start_port job_id run_mode log_dir log_level
        log_overwrite max_restart elastic_timeout""".split()  # noqa: SIM905
    },
}
_OFF = ("", "0", "n", "no", "f", "false", "off")
_UNSUPPORTED = {  # with the values that ask for nothing
    "PADDLE_SERVER_NUM": ("parameter servers", _OFF),
    "PADDLE_TRAINER_NUM": ("parameter servers", _OFF),
    "PADDLE_SERVERS_ENDPOINTS": ("parameter servers", _OFF),
    "PADDLE_TRAINERS_ENDPOINTS": ("parameter servers", _OFF),
    "PADDLE_AUTO_PARALLEL_CONFIG": ("auto-parallel", _OFF),
    "PADDLE_AUTO_CLUSTER": ("auto-parallel", _OFF),
    "PADDLE_ELASTIC_LEVEL": ("elastic restarts", ("", "-1")),
    "XPU_VISIBLE_DEVICES": ("XPUs", ("",)),
    "XPULINK_VISIBLE_DEVICES": ("XPUs", ("",)),
}
_UNSUPPORTED_BETWEEN_NODES = {
    "PADDLE_SORT_IP": ("numbering nodes by address", _OFF),
    "FLAGS_FIXED_PORT": ("fixed ports for the ranks", _OFF),
    "PORT_RANGE": ("fixed ports for the ranks", _OFF),
}
_ENDPOINTS_PORT = 6768


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"needs a positive whole number, not {text!r}")
    return int(text)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")] if text else []


def _add_options(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    add = parser.add_argument
    add("--nproc_per_node", type=_positive, help="processes on this machine (default: one for each device, or 1)")
    add("--devices", "--gpus", type=_items, default=[], help="device numbers, such as 0,1: one process for each")
    add("--nnodes", type=_positive, default=1, help="machines in the job")
    add("--master", metavar="HOST:PORT", help="the address of node 0, where several machines meet")
    add("--rank", type=int, default=-1, help="this machine's number (default: in order of arrival)")
    add("--ips", type=_items, default=[], help="every machine's address, in order, in place of the last three")
    add("--start_port", type=_positive, default=6070, help="the port of the first of --ips")
    add("--host", help="this machine's address (default: the one on its route to node 0)")
    add("--log_dir", help="also keep each rank's output, in a new folder under this one")
    add("--job_id", default="default", help="becomes PADDLE_JOB_ID")
    add("--run_mode", choices=["collective"], default="collective")
    for option in ("--log_level", "--log_overwrite"):
        add(option, help="changes nothing: the launcher reports only failures, and adds to no earlier log")
    for option in ("--max_restart", "--elastic_timeout"):
        add(option, type=int, help="as in Paddle, changes nothing in a job that is not elastic")
    return parser


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m paddle.distributed.launch", description="Run a script's ranks.")
    _add_options(parser).add_argument("training_script")
    parser.add_argument("training_script_args", nargs=argparse.REMAINDER)
    return parser


def _refuse(variables: Mapping[str, tuple[str, tuple[str, ...]]]) -> None:
    for name, (feature, harmless) in variables.items():
        if os.environ.get(name, "").lower() not in harmless:
            raise ValueError(f"{name}={os.environ[name]} asks for {feature}, which paddle-adapter does not support")


def apply_environment(options: argparse.Namespace) -> None:
    """Raises ValueError for a variable that is malformed, or that cannot be honoured."""
    _refuse(_UNSUPPORTED)
    parser = _add_options(argparse.ArgumentParser(exit_on_error=False))

    def override(name: str, option: str, value: object) -> None:
        before = getattr(options, option)
        try:
            parser.parse_args([f"--{option}={value}"], options)
        except argparse.ArgumentError as error:
            raise ValueError(f"{name}: {error.message}") from None
        if before not in (parser.get_default(option), getattr(options, option)):
            print(f"{name} overrides --{option}, which is now {value}.", file=sys.stderr)

    for name, option in _VARIABLES.items():
        if value := os.environ.get(name):
            override(name, option, value)
    for name in ("PADDLE_TRAINER_ENDPOINTS", "DISTRIBUTED_TRAINER_ENDPOINTS"):
        if endpoints := _items(os.environ.get(name, "")):
            override(name, "nnodes", len({endpoint.partition(":")[0] for endpoint in endpoints}))
            first = endpoints[0] if ":" in endpoints[0] else f"{endpoints[0]}:{_ENDPOINTS_PORT}"
            override(name, "master", first if os.environ.get("PADDLE_LAUNCH_WITH_ARGS", "") in _OFF else "")
    if options.ips and not options.master:
        options.nnodes = len(options.ips)
    if options.nnodes > 1:
        _refuse(_UNSUPPORTED_BETWEEN_NODES)
        if (number := os.environ.get("PADDLE_TRAINER_ID")) and not os.environ.get("PADDLE_RANK"):
            override("PADDLE_TRAINER_ID", "rank", number)
