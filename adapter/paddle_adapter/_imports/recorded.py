"""Reading the recorded layout of Paddle's package. It is large, so it loads only when a name has not been found."""

from functools import cache

from paddle_adapter.core.unsupported_names import EARLIER_QUANTISATION

_SPLIT = "it serves models or optimizers that are split among ranks; use DataParallel"
_SERVERS = "there are no parameter servers"
_REASONS = {
    "paddle.distributed.auto_parallel": "a tensor lives whole on one rank; use DataParallel",
    "paddle.distributed.fleet.meta_optimizers": _SPLIT,
    "paddle.distributed.fleet.meta_parallel": _SPLIT,
    "paddle.distributed.fleet.utils.tensor_fusion_helper": _SPLIT,
    "paddle.distributed.fsdp": _SPLIT,
    "paddle.distributed.sharding": _SPLIT,
    "paddle.distributed.ps": _SERVERS,
    "paddle.distributed.transpiler": _SERVERS,
    "paddle.incubate.distributed.fleet": _SERVERS,
    "paddle.distributed.passes": "it rewrites Paddle's own programs",
    "paddle.incubate.cc": "it serves Paddle's compiler",
    "paddle.jit": "it is part of Paddle's own translator; use paddle.jit.to_static",
    "paddle.quantization.imperative": EARLIER_QUANTISATION,
    "paddle.static.quantization": EARLIER_QUANTISATION,
    "paddle.utils.cpp_extension": "C++ operators need Paddle's own runtime; write a paddle.autograd.PyLayer",
    "paddle": "it has not been written here",
}


def _layout() -> dict[str, str]:
    from paddle_adapter._imports.layout import LAYOUT

    return LAYOUT


def is_module(path: str) -> bool:
    return path in _layout()


@cache
def names_in(path: str) -> dict[str, tuple[str, str]]:
    """Each name of a module's row, with the module and the name of its home. One that we lack has no home."""
    names, home = {}, ""
    for word in _layout().get(path, "").split():
        if word.endswith(":"):
            home = word.removesuffix(":")
        else:
            name, renamed, original = word.partition("=")
            names[name] = home, original if renamed else name
    return names


def reason(path: str) -> str:
    """Why the names that we lack in this module are unsupported."""
    return _REASONS.get(path) or reason(path.rpartition(".")[0])
