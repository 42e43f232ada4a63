"""The names that clients import but that cannot work here. They import, and raise when used."""

from functools import cache
from typing import Any, NoReturn

from paddle_adapter.core.errors import unsupported

_EXPORT = "it writes Paddle's graph format; save the weights with paddle.save"

UNSUPPORTED: dict[str, str] = {
    **dict.fromkeys(
        [f"paddle.{home}.{name}" for home in ("device", "cuda") for name in ("get_stream_from_external", "ipc_collect")]
        + ["paddle.cuda.cudart"],
        "it reaches into CUDA itself, beneath the backend",
    ),
    "paddle.jit.save": _EXPORT,
    "paddle.static.save_inference_model": _EXPORT,
}


@cache
def unsupported_name(name: str) -> Any:
    """A stand-in for a name of the table. It is a class, so that clients may subclass it or test against it."""
    reason = UNSUPPORTED[name]

    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise unsupported(f"{name} is not supported by paddle-adapter: {reason}")

    return type(name.rpartition(".")[2], (), {"__new__": refuse, "unsupported_reason": reason})
