"""The `paddle-adapter` command."""

import argparse
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NoReturn

import paddle_adapter
from paddle_adapter.cli.convert import convert
from paddle_adapter.cli.scan import scan
from paddle_backends import available_backends, load_backend

_LIBRARIES = ("numpy", "scipy", "torch", "array-api-compat", "array-api-strict", "onnxruntime", "paddlepaddle")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="paddle-adapter", description="Paddle's API on NumPy or PyTorch.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser(
        "run",
        help="run a program on paddle-adapter, even where PaddlePaddle is installed",
        usage="%(prog)s [--backend B] (script.py | -m module) [argument ...]",
    )
    run.add_argument("--backend", metavar="B", help="numpy, torch, or another registered backend")
    run.add_argument("-m", dest="module", nargs=argparse.REMAINDER, help="run a module, as python -m does")
    run.add_argument("script", nargs=argparse.REMAINDER, help="the script and its arguments")
    scanner = commands.add_parser("scan", help="list the Paddle names or ops in use that paddle-adapter lacks")
    scanner.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="Python code, or an exported model")
    converter = commands.add_parser("convert", help="turn an exported Paddle model into ONNX")
    converter.add_argument("model", metavar="MODEL", help="its .json or .pdmodel file, their prefix, or its folder")
    converter.add_argument("out", metavar="OUT", help="the ONNX file to write")
    converter.add_argument("--opset", type=int, default=17, help="the lowest opset to write (default: %(default)s)")
    commands.add_parser("info", help="show the backends and versions")
    return parser


def _run(backend: str | None, arguments: Sequence[str]) -> NoReturn:
    # Through the environment, so that workers and child interpreters get the same `paddle`.
    path = [str(Path(__file__).with_name("shadow")), os.environ.get("PYTHONPATH")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, path))}
    if backend:
        environment["PADDLE_BACKEND"] = backend
    command = [sys.executable, *arguments]
    if sys.platform == "win32":  # its `execve` does not wait, and splits arguments at spaces
        signal.signal(signal.SIGINT, lambda *_: None)  # the console sends Ctrl-C to the program too, which decides
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)


def _version(distribution: str) -> str:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return "not installed"


def _info() -> None:
    print(f"paddle-adapter {_version('paddle-adapter')} (Paddle API {paddle_adapter.__version__})")
    print(f"Python {sys.version.split()[0]}")
    print(*(f"{library} {_version(library)}" for library in _LIBRARIES), sep="\n")
    print(f"\nBackends (default: {os.environ.get('PADDLE_BACKEND') or 'numpy'})")
    for name in sorted(available_backends()):
        try:
            print(f"  {name}: {', '.join(load_backend(name).devices())}")
        except ImportError as error:
            print(f"  {name}: unavailable. {error}")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    if options.command == "info":
        _info()
        return 0
    if options.command == "convert":
        return convert(options.model, options.out, options.opset)
    if options.command == "scan":
        for path in options.paths:
            if not path.exists():
                parser.error(f"no such file or folder: {path}")
        return scan(options.paths)
    if not (options.module or options.script):
        parser.error("run needs a script, or -m and a module")
    if options.backend and options.backend not in available_backends():
        parser.error(f"unknown backend {options.backend!r}; choose one of {', '.join(sorted(available_backends()))}")
    _run(options.backend, ["-m", *options.module, *options.script] if options.module else options.script)
