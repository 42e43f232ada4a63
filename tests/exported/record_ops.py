"""On real Paddle: `python -m exported.record_ops` adds the lines of ops.txt that ops.zip lacks, with their results."""

import importlib
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np

import paddle
from exported import op_helpers
from exported.export import succeeds
from exported.op_cases import ARCHIVE, INPUTS, key_of, lines

SPECS = {"x": [-1, 4, -1, -1], "m": [-1, 5], "s": [-1, -1, 4], "i": [-1, 3], "v": [-1]}
SOURCE = """\
from exported.op_helpers import *

class Case(nn.Layer):
    def forward(self, {names}):
        return flat([{line}])
"""


def export(line, folder):
    key = key_of(line)
    names = [name for name in SPECS if name in compile(f"[{line}]", "ops.txt", "eval").co_names]
    Path(folder, f"case_{key}.py").write_text(SOURCE.format(names=", ".join(names), line=line))
    case = importlib.import_module(f"case_{key}").Case()
    paddle.seed(0)
    with paddle.utils.unique_name.guard():
        case(*[paddle.to_tensor(INPUTS[name]) for name in names])
        for at, part in enumerate(op_helpers.made):
            setattr(case, f"part_{at}", part)
        specs = [paddle.static.InputSpec(SPECS[name], INPUTS[name].dtype, name) for name in names]
        paddle.jit.save(paddle.jit.to_static(case, specs, full_graph=True), f"{folder}/{key}")
    results = paddle.jit.load(f"{folder}/{key}")(*[paddle.to_tensor(INPUTS[name]) for name in names])
    np.savez(f"{folder}/{key}.npz", *[result.numpy() for result in op_helpers.flat(results)])


def main():
    with tempfile.TemporaryDirectory() as folder:
        sys.path.append(folder)
        with zipfile.ZipFile(ARCHIVE) as archive:
            archive.extractall(folder)
        new = [line for line in lines() if not Path(folder, f"{key_of(line)}.npz").exists()]
        failed = [line for line in new if not succeeds(20, export, line, folder)]
        with zipfile.ZipFile(ARCHIVE, "w") as archive:
            for path in [path for line in lines() for path in sorted(Path(folder).glob(f"{key_of(line)}.*"))]:
                archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return "\n".join([f"Paddle could not export {line}" for line in failed]) or 0


if __name__ == "__main__":
    sys.exit(main())
