"""On real Paddle: `python -m exported.record_ops` adds the lines of ops.txt that ops.zip lacks, with their results."""

import importlib
import re
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np

import paddle
from exported import gpu_kernels, op_helpers
from exported.export import succeeds
from exported.op_cases import ARCHIVE, INPUTS, SPECS, key_of, lines

SOURCE = """\
from exported.op_helpers import *

class Case(nn.Layer):
    def forward(self, {names}):
        return flat([{line}])
"""


def tensor(name):
    made = paddle.to_tensor(INPUTS[name])
    if name in "qr":
        made.get_tensor().set_lod([[0, len(made)]])
    return made


def evaluated(code):
    paddle.seed(0)  # for the weights that the export has
    return op_helpers.flat(eval(f"[{code}]", vars(op_helpers) | {name: tensor(name) for name in INPUTS}))


def export(line, folder):
    key, (line, _, reference) = key_of(line), line.partition(" => ")
    line, _, renaming = line.partition("  # ")
    if reference:
        gpu_kernels.declare()
    names = [name for name in SPECS if name in compile(f"[{line}]", "ops.txt", "eval").co_names]
    Path(folder, f"case_{key}.py").write_text(SOURCE.format(names=", ".join(names), line=line))
    case = importlib.import_module(f"case_{key}").Case()
    paddle.seed(0)
    with paddle.utils.unique_name.guard():
        if re.search(r"\b(w|layer)\(", line):
            case(*map(tensor, names))
        for at, part in enumerate(op_helpers.made):
            setattr(case, f"part_{at}", part)
        specs = [paddle.static.InputSpec(SPECS[name], INPUTS[name].dtype, name) for name in names]
        paddle.jit.save(paddle.jit.to_static(case, specs, full_graph=True), f"{folder}/{key}")
    if renaming:
        program = Path(folder, f"{key}.json")
        program.write_text(program.read_text().replace(*[f'"1.{name}"' for name in renaming.split(" as ")]))
    results = evaluated(reference) if reference else paddle.jit.load(f"{folder}/{key}")(*map(tensor, names))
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
