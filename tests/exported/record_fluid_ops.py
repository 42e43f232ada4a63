"""On Paddle 1.8.5, which needs Python 3.7: `python -m exported.record_fluid_ops` writes fluid_ops.zip.

Each line of fluid_ops.txt becomes a folder with `__model__` and a file for each parameter.
"""

import tempfile
import zipfile
from pathlib import Path

import numpy as np
from paddle.fluid import layers as L
from paddle.fluid.proto import framework_pb2

from exported.op_cases import FLUID_ARCHIVE, INPUTS, SPECS, inputs_of, key_of, lines, without_call_stacks
from paddle import fluid


def w(*shape):
    return L.create_parameter(shape, "float32", default_initializer=fluid.initializer.Normal())


def raw(kind, x, *more, **attributes):
    """An op that no function of `layers` writes."""
    outputs = {name: x.block.create_var(dtype=x.dtype) for name in ("Out", *more)}
    x.block.append_op(type=kind, inputs={"X": x}, outputs=outputs, attrs=attributes)
    return list(outputs.values())


def boxes(x):
    corners = L.abs(x) * 3
    return L.concat([corners[:, :, :2], corners[:, :, :2] + corners[:, :, 2:] + 1], 2)


def running_totals(x):
    at, total = L.fill_constant([1], "int64", 0), L.fill_constant([4], "float32", 0)
    count, rows = L.cast(L.shape(x)[0], "int64"), L.create_array("float32")
    goes_on = L.less_than(at, count)
    with L.While(goes_on, is_test=True).block():
        L.assign(total + L.reduce_sum(L.gather(x, at), [0, 1]), total)
        L.array_write(total, at, rows)
        L.increment(at)
        L.less_than(at, count, cond=goes_on)
    return total, L.tensor_array_to_tensor(rows, 0, use_stack=True)[0], L.array_read(rows, at - 2), L.array_length(rows)


def export(line, folder):
    names = inputs_of(line)
    main, start, executor = fluid.Program(), fluid.Program(), fluid.Executor(fluid.CPUPlace())
    start.random_seed = 1
    with fluid.program_guard(main, start), fluid.unique_name.guard():
        feeds = {name: fluid.data(name, SPECS[name], INPUTS[name].dtype) for name in names}
        fetches = L.utils.flatten(eval(f"[{line}]", {**globals(), **feeds}))
        fetches = [L.cast(x, "int32") if x.dtype == fluid.core.VarDesc.VarType.BOOL else x for x in fetches]
    with fluid.scope_guard(fluid.Scope()):
        executor.run(start)
        fluid.io.save_inference_model(folder, names, fetches, executor, main)
        program, names, fetches = fluid.io.load_inference_model(folder, executor)
        results = executor.run(program, {name: INPUTS[name] for name in names}, fetches, return_numpy=False)
    np.savez(f"{folder}.npz", *map(np.array, results))


def main():
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(FLUID_ARCHIVE, "w") as archive:
        for line in lines("fluid_ops.txt"):
            export(line, f"{folder}/{key_of(line)}")
        for path in sorted(filter(Path.is_file, Path(folder).rglob("*"))):
            data = path.read_bytes()
            data = without_call_stacks(framework_pb2, data) if path.name == "__model__" else data
            archive.writestr(zipfile.ZipInfo(str(path.relative_to(folder))), data, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
