"""On Paddle 2.6.2: `python -m exported.record_old_ops` adds the lines that old_ops.zip lacks, as .pdmodel files.

They come from ops.txt and old_ops.txt. Of a line of ops.txt it keeps the expressions that this Paddle can export and
run, and lists the others in KEY.left.
"""

import ast
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
from paddle.base.proto import framework_pb2

import paddle
from exported import old_op_helpers, record_ops
from exported.export import succeeds
from exported.op_cases import INPUTS, OLD_ARCHIVE, SPECS, inputs_of, key_of, lines, without_call_stacks


def expressions(line):
    text = f"[{line.partition(' => ')[0].partition('  # ')[0]}]"
    return [ast.get_source_segment(text, node) for node in ast.parse(text, mode="eval").body.elts]


def record(prefix):
    """By an Executor, since this Paddle's `jit.load` moves boolean results to the end."""
    paddle.enable_static()
    program, names, fetches = paddle.static.load_inference_model(prefix, executor := paddle.static.Executor())
    strategy = paddle.static.BuildStrategy()
    strategy.enable_inplace = False  # it would overwrite an input that was detached
    program = paddle.static.CompiledProgram(program, strategy)
    results = executor.run(program, {name: INPUTS[name] for name in names}, fetches, return_numpy=False)
    np.savez(f"{prefix}.npz", *map(np.array, results))


def export(parts, folder):
    record_ops.export(", ".join(parts), folder)
    record(f"{folder}/{key_of(', '.join(parts))}")


def export_what_can_be(line, folder):
    kept = parts = expressions(line)
    sys.path.append(scratch := tempfile.mkdtemp(dir=folder))
    if not succeeds(30, export, parts, scratch):
        kept = [part for part in parts if len(parts) > 1 and succeeds(30, export, [part], scratch)]
        kept = kept if kept and succeeds(30, export, kept, scratch) else []
    for suffix in (".pdmodel", ".pdiparams", ".pdiparams.info", ".npz"):
        if (path := Path(scratch, key_of(", ".join(kept)) + suffix)).exists():
            shutil.copy(path, Path(folder, key_of(line) + suffix))
    Path(folder, f"{key_of(line)}.left").write_text("".join([f"{part}\n" for part in parts if part not in kept]))


def export_static(line, folder):
    paddle.enable_static()
    paddle.seed(0)
    feeds = {name: paddle.static.data(name, SPECS[name], INPUTS[name].dtype) for name in inputs_of(line)}
    fetches = paddle.utils.flatten(eval(f"[{line}]", vars(old_op_helpers) | feeds))
    executor, prefix = paddle.static.Executor(), f"{folder}/{key_of(line)}"
    executor.run(paddle.static.default_startup_program())
    paddle.static.save_inference_model(prefix, list(feeds.values()), fetches, executor, clip_extra=False)
    record(prefix)


def main():
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(OLD_ARCHIVE) as archive:
            archive.extractall(folder)
        for line in lines():
            if not Path(folder, f"{key_of(line)}.left").exists():
                export_what_can_be(line, folder)
        new = [line for line in lines("old_ops.txt") if not Path(folder, f"{key_of(line)}.npz").exists()]
        failed = [line for line in new if not succeeds(30, export_static, line, folder)]
        for path in [path for line in failed for path in Path(folder).glob(f"{key_of(line)}.*")]:
            path.unlink()
        with zipfile.ZipFile(OLD_ARCHIVE, "w") as archive:
            for line in lines() + lines("old_ops.txt"):
                for path in sorted(Path(folder).glob(f"{key_of(line)}.*")):
                    data = path.read_bytes()
                    data = without_call_stacks(framework_pb2, data) if path.suffix == ".pdmodel" else data
                    archive.writestr(zipfile.ZipInfo(path.name), data, zipfile.ZIP_DEFLATED)
    return "\n".join([f"Paddle could not export {line}" for line in failed]) or 0


if __name__ == "__main__":
    sys.exit(main())
