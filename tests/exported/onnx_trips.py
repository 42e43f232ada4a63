"""The cases of the tables, written as ONNX and run on ONNX Runtime.

`python -m exported.onnx_trips [USAGE.tsv]` prints the lists for docs/export.md, and the share of uses that make it.
"""

import csv
import operator
import re
import sys
import textwrap
import zlib
from contextlib import suppress
from typing import NamedTuple
from unittest import mock

import onnx
import onnxruntime

import paddle
from exported.round_trips import evaluating, has_static_form, hidden_inputs
from harness import cases
from harness.checks import tensors_in
from paddle_adapter.export.onnx.model import to_onnx
from paddle_adapter.export.onnx.opsets import OPSETS
from paddle_adapter.graph.nodes import Graph, leading_to
from paddle_adapter.graph.programs.checked_dtypes import RefusedDtype
from paddle_adapter.graph.tracing import record


def session_of(model):
    """For a valid model's path or bytes."""
    onnx.checker.check_model(model, full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run(session, inputs):
    return session.run(None, {x.name: values for x, values in zip(session.get_inputs(), inputs, strict=True)})


def recorded_calls(case, is_dynamic):
    """None if the case has no program with these sizes."""
    specs = []
    for item, hides in zip(case.program.inputs(), hidden_inputs(case)):
        x = item.tensor()
        shape = [-1, *x.shape[1:]] if hides and is_dynamic and x.size else x.shape
        specs.append(paddle.static.InputSpec(shape, x.dtype, stop_gradient=True))
    try:
        with mock.patch.dict(cases.SCOPE, seeded=evaluating):
            return record(lambda *inputs: case.program([x.clone() for x in inputs]), specs)
    except (TypeError, ValueError) as error:
        if isinstance(error, RefusedDtype) or "not known until the program runs" in str(error):
            return None
        raise


def _part(calls, places):
    outputs = [calls.outputs[at] for at in places]
    nodes = leading_to(calls.nodes, outputs, keep=lambda _: False)
    read = set(map(id, Graph(nodes, [], outputs).captured))
    return Graph(nodes, [x for x in calls.inputs if id(x) in read], outputs)


class Trip(NamedTuple):
    """A case has many results, and one that is refused must not hide the others."""

    model: bytes | None
    results: list[int]
    inputs: list[int]
    written: set[str]
    refused: set[str]
    """Without the calls on complex numbers, which are all refused."""


def _refused_in(calls, error):
    names = set(re.findall(r"^  (\S+?)(?: at .*)?: ", str(error), re.MULTILINE))
    assert names, error
    on_reals = {node.type for node in calls.walk() if not any(x.dtype.kind == "c" for x in node.inputs)}
    is_complex = any(x.dtype.kind == "c" for x in calls.inputs)
    return set() if is_complex else names & on_reals


def trip(case, calls):
    """Each case has an opset of its own, so that all are tried."""
    opset, refused = OPSETS[zlib.crc32(case.source.encode()) % len(OPSETS)], set()
    places = list(range(len(calls.outputs)))
    with suppress(NotImplementedError):
        return _trip(calls, places, opset, refused)
    for at in places[:]:
        try:
            to_onnx(part := _part(calls, [at]), opset)
        except NotImplementedError as error:
            places.remove(at)
            refused |= _refused_in(part, error)
    return _trip(calls, places, opset, refused)


def _trip(calls, places, opset, refused):
    part = _part(calls, places)
    model = to_onnx(part, opset).whole().SerializeToString() if places else None
    return Trip(model, places, list(map(calls.inputs.index, part.inputs)), {n.type for n in part.walk()}, refused)


def eager_results(case, inputs):
    with mock.patch.dict(cases.SCOPE, seeded=evaluating):
        return tensors_in(case.program([x.clone() for x in inputs]))


def written_and_refused(names=None):
    """Among the cases that call an op with one of these names, or among all."""
    written, refused = set(), set()
    for case in filter(has_static_form, [case for name in cases.table_names() for case in cases.table(name)]):
        calls = recorded_calls(case, is_dynamic=False)
        if calls and (names is None or any(node.type in names for node in calls.walk())):
            made = trip(case, calls)
            written, refused = written | made.written, refused | made.refused
    return written, refused


def listing(written, refused):
    rows = {"Always refused": refused - written, "Refused with some settings or dtypes": refused & written}
    paragraphs = [f"{title}: {', '.join(f'`{name}`' for name in sorted(names))}." for title, names in rows.items()]
    return "\n\n".join(textwrap.fill(paragraph, 120) for paragraph in paragraphs)


def _uses_of_ops(path):
    """For each row that names an op: its name in programs, and its uses."""
    with open(path, encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            with suppress(AttributeError, ImportError):
                if hasattr(found := operator.attrgetter(row["name"].removeprefix("paddle."))(paddle), "mutates"):
                    yield found.__name__.strip("_"), int(row["uses"])


def main():
    written, refused = written_and_refused()
    print(listing(written, refused))
    for path in sys.argv[1:]:
        uses = list(_uses_of_ops(path))
        for title, names in {"exported": written, "never refused": written - refused}.items():
            print(f"{sum(n for name, n in uses if name in names)} of {sum(n for _, n in uses)} uses are {title}")
        print("Not exported:", *[f"{name}:{n}" for name, n in uses if name not in written])


if __name__ == "__main__":
    main()
