"""On real Paddle: `python -m exported.export_tables FOLDER [TABLE...]` exports the cases of the tables.

Each goes out twice, with fixed sizes and with an unknown first size. Beside each goes NAME.npz, with the case, its
inputs and what Paddle computes for them. A case that Paddle cannot export whole is tried result by result.
"""

import ast
import signal
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import paddle
from harness.cases import SCOPE, Program, table, table_names


def evaluating(layer):
    layer.eval()
    return layer


def export(source, prefix, is_dynamic, tolerance):
    signal.alarm(60)  # Paddle may hang after it has corrupted its heap
    case, main, startup = Program(source), paddle.static.Program(), paddle.static.Program()
    inputs = {f"x{at}": item.values.astype(item.dtype) for at, item in enumerate(case.inputs())}
    with paddle.static.program_guard(main, startup), paddle.static.scope_guard(paddle.static.Scope()):
        shapes = [[-1, *x.shape[1:]] if is_dynamic and x.ndim else x.shape for x in inputs.values()]
        feeds = [paddle.static.data(name, shape, x.dtype) for (name, x), shape in zip(inputs.items(), shapes)]
        results = [leaf for leaf in case(feeds) if isinstance(leaf, paddle.pir.Value)]
        assert results
        executor = paddle.static.Executor()
        executor.run(startup)
        paddle.static.save_inference_model(str(prefix), feeds, results, executor)
        program, names, fetches = paddle.static.load_inference_model(str(prefix), executor)
        outputs = executor.run(program, {name: inputs[name] for name in names}, fetches)
    assert all(values is not None for values in outputs)
    outputs = {f"out_{at}": values for at, values in enumerate(outputs)}
    np.savez(f"{prefix}.npz", source=source, tolerance=tolerance, **inputs, **outputs)


def parts(source):
    *statements, last = ast.parse(source).body
    items = last.value.elts if isinstance(last.value, ast.Tuple) else []
    return ["; ".join(map(ast.unparse, [*statements, item])).removeprefix("*") for item in items]


class Exporter:
    """Exports in a child, since Paddle crashes on some programs."""

    def __init__(self, folder):
        self.folder, self.child = folder, ProcessPoolExecutor(1, get_context("fork"))

    def succeeds(self, case, source, is_dynamic):
        name = f"{case.table}-{zlib.crc32(source.encode()):08x}-{'dynamic' if is_dynamic else 'fixed'}"
        tolerance = np.inf if "random" in case.flags else case.tolerance
        error = self.child.submit(export, source, Path(self.folder, name), is_dynamic, tolerance).exception()
        if isinstance(error, BrokenProcessPool):
            self.child = ProcessPoolExecutor(1, get_context("fork"))
        return error is None

    def export(self, case, source):
        if self.succeeds(case, source, False):
            self.succeeds(case, source, True)
        else:
            for part in parts(source):
                self.export(case, part)


def main(folder, *tables):
    paddle.enable_static()
    SCOPE["seeded"] = evaluating  # the file holds the weights
    exporter = Exporter(folder)
    for name in tables or table_names():
        for case in table(name):
            if not case.error and "eager" not in case.flags:
                exporter.export(case, case.reference)


if __name__ == "__main__":
    main(*sys.argv[1:])
