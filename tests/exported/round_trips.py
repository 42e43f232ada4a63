"""Exporting the cases of the tables, and running the files.

`python -m exported.round_trips --reference PYTHON [TABLE...]` also runs each file on real Paddle's predictor.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest import mock

import numpy as np

import paddle
from exported.zoo import run_on_reference
from harness import cases
from harness.cases import describe, table, table_names
from harness.checks import assert_matches, tensors_in
from harness.programs import building
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.graph.programs.checked_dtypes import RefusedDtype

LOOSEST = 1e-4
"""A runtime sums in its own order, and rare primitives are written as formulas."""


class NoProgram(Exception):
    """The case has no static form, or no tensor among its results."""


def evaluating(layer):
    with eagerly():
        cases.seeded(layer).eval()
    return layer


def has_static_form(case):
    return not case.error and "eager" not in case.flags


def hidden_inputs(case):
    """Whose first size may vary. A list of integers that a case spells out is often a shape, whose length is a rank."""
    items = zip(case.program.inputs(), case.program.makers)
    shapes = [() if text[0] == "t" and x.values.ndim == 1 and "int" in x.dtype else x.values.shape for x, text in items]
    return [len(shape) > 0 and shape[0] > 0 for shape in shapes]


def export(case, prefix, is_dynamic):
    """Write PREFIX.json, and give pairs of inputs and the results of the same program for them."""
    inputs = [item.tensor() for item in case.program.inputs()]
    hidden = [is_dynamic and hides for hides in hidden_inputs(case)]
    with mock.patch.dict(cases.SCOPE, seeded=evaluating), building() as program:
        shapes = [[-1, *x.shape[1:]] if hides else x.shape for x, hides in zip(inputs, hidden)]
        feeds = [paddle.static.data(f"x{at}", shape, x.dtype) for at, (shape, x) in enumerate(zip(shapes, inputs))]
        try:
            results = case.program([x.clone() for x in feeds])
        except (TypeError, ValueError) as error:
            if isinstance(error, RefusedDtype) or "not known until the program runs" in str(error):
                raise NoProgram from error
            raise
        if not (results := [x for x in results if isinstance(x, paddle.Tensor | paddle.pir.Value)]):
            raise NoProgram
        paddle.static.save_inference_model(prefix, feeds, results, None)
    testing = program.clone(for_test=True)

    def trial(tensors):
        feed = {f"x{at}": x for at, x in enumerate(tensors)}
        return tensors, tensors_in(paddle.static.Executor().run(testing, feed, results, return_numpy=False))

    trials = [trial(inputs)]
    if any(hidden):
        with suppress(Exception):  # the op may refuse these sizes
            trials.append(trial([paddle.concat([x, x[:1] * 1]) if hides else x for x, hides in zip(inputs, hidden)]))
    return [trial for trial in trials if [x.ndim for x in trial[1]] == [x.ndim for x in results]] or trials[:1]


def check(case, actual, expected):
    wanted = [describe(x) for x in expected]
    if "random" in case.flags:
        wanted = [[*description[:2], None] for description in wanted]
    with np.errstate(invalid="ignore"):
        assert_matches([describe(x) for x in actual], wanted, max(case.tolerance, LOOSEST))


def check_on_our_reader(case, prefix, trials):
    layer = paddle.jit.load(prefix)
    for inputs, expected in trials:
        check(case, paddle.utils.flatten(layer(*inputs)), expected)


def refused_ops(error):
    return set(re.findall(r"^  (\w+)", str(error), re.MULTILINE))


def _on_real_paddle(reference, folder, exported, *mode):
    """What went wrong with each of `exported`."""
    for path in folder.glob("*.npz"):
        path.unlink()
    for name, (_, trials) in exported.items():
        for at, (inputs, _) in enumerate(trials):
            np.savez(folder / f"{name}.{at}.npz", *[x.numpy() for x in inputs])
    assert run_on_reference(reference, "exported.predict", folder, *mode)
    for name, (case, trials) in exported.items():
        try:
            for at, (_, expected) in enumerate(trials):
                if not (path := folder / f"{name}.{at}.out.npz").exists():
                    raise AssertionError((folder / f"{name}.{at}.error").read_text())
                with np.load(path) as arrays:
                    results = list(map(paddle.to_tensor, arrays.values()))  # uint16 is how bfloat16 arrives
                check(case, results, expected)
        except AssertionError as error:
            yield name, case, error


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=table_names())
    parser.add_argument("--reference", help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that cases must match")
    parser.add_argument("--sizes", nargs="+", default=["fixed", "dynamic"])
    options, counts, refusals, exported = parser.parse_args(), Counter(), Counter(), {}
    chosen = [case for name in options.tables for case in table(name) if re.search(options.only, case.source)]

    def fails(where, name, case, error):
        counts[f"fail on {where}"] += 1
        print(f"{where} {name} {case}\n    {type(error).__name__}: {' '.join(str(error).split())[:330]}", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        for at, case in enumerate(filter(has_static_form, chosen)):
            for sizes in options.sizes:
                name, where = f"{at}-{sizes}", "export"
                try:
                    exported[name] = case, export(case, f"{folder}/{name}", sizes == "dynamic")
                    counts["exported"], where = counts["exported"] + 1, "our reader"
                    check_on_our_reader(case, f"{folder}/{name}", exported[name][1])
                except NoProgram:
                    counts["no program"] += 1
                except Exception as error:
                    if where != "export" or "cannot be exported" not in str(error):
                        fails(where, name, case, error)
                    else:
                        counts["refused"] += 1
                        refusals.update({re.sub(" at .*?: ", ": ", line) for line in str(error).splitlines()[1:]})
        print(*[f"{count:6} {what}" for what, count in sorted(refusals.items())], sep="\n", flush=True)
        if options.reference:
            failures = {one[0]: one for one in _on_real_paddle(options.reference, Path(folder), exported)}
            again = {name: exported[name] for name in failures}
            for failure in _on_real_paddle(options.reference, Path(folder), again, "plain"):
                fails("real Paddle", *failure)
                del failures[failure[0]]
            for failure in failures.values():
                fails("real Paddle only with oneDNN and its passes", *failure)
    print(*[f"{count:6} {what}" for what, count in counts.items()], sep="\n")
    return int(any(what.startswith("fail") for what in counts))


if __name__ == "__main__":
    sys.exit(main())
