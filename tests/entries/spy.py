"""On real Paddle: run the cases of the tables, and note the calls that they make to `_C_ops`."""

import contextlib
import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import paddle
from harness.cases import SCOPE, Program, describe, table, table_names

MOST_NUMBERS, MOST_CALLS = 400, 12
calls, busy = defaultdict(dict), []


def noted(value):
    """As JSON. A dict stands for what is no plain value."""
    if isinstance(value, paddle.Tensor):
        if not value._is_initialized() and value.size:
            return {"unset": True}
        if value.size > MOST_NUMBERS or not value.is_dense():
            raise TypeError(value)
        return {"tensor": describe(value)}
    if isinstance(value, list | tuple):
        return list(map(noted, value))
    if isinstance(value, paddle.dtype):
        return None if value == paddle.core.DataType.UNDEFINED else {"dtype": str(value).removeprefix("paddle.")}
    if isinstance(value, paddle.CPUPlace | paddle.core.Place):
        return {"place": "cpu"}
    if isinstance(value, np.generic):
        return noted(value.item())
    if not isinstance(value, int | float | str | None):
        raise TypeError(value)
    return value


def spied(name, function):
    def call(*args, **kwargs):
        arguments = None
        if len(calls[name]) < MOST_CALLS and not busy and all([value is None for value in kwargs.values()]):
            with noting():
                arguments = noted(args)
        result = function(*args, **kwargs)
        if arguments is not None and "unset" not in str(arguments):
            settings = repr([type(x).__name__ if isinstance(x, dict) and "tensor" in x else x for x in arguments])
            with noting():
                calls[name].setdefault(settings, [arguments, noted(result)])
        return result

    return call


@contextlib.contextmanager
def noting():
    """Describing a tensor calls entry points too."""
    busy.append(None)
    with contextlib.suppress(TypeError, RuntimeError, ValueError):
        yield
    busy.pop()


def main(path, *names):
    for name in names:
        if function := getattr(paddle._C_ops, name, None):
            setattr(paddle._C_ops, name, spied(name, function))
    SCOPE["C"] = paddle._C_ops
    for line in Path(__file__).with_name("calls.txt").read_text().splitlines()[1:]:
        Program(line).run()
    for case in [case for name in table_names() for case in table(name) if not case.error]:
        with contextlib.suppress(Exception):  # recording the tables reports these
            Program(case.reference).run()
    Path(path).write_text(json.dumps({name: list(found.values()) for name, found in calls.items() if found}))


if __name__ == "__main__":
    main(*sys.argv[1:])
