"""Every case of the tables gives its eager results on ONNX Runtime, or is refused by name."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

pytest.importorskip("onnxruntime")

import paddle
from exported import onnx_trips
from exported.round_trips import check
from harness.cases import for_cases
from paddle_adapter.core import current_backend, is_known

pytestmark = pytest.mark.skipif(current_backend().name != "numpy", reason="writing uses no other backend")

PAGE = (Path(__file__).parents[2] / "docs" / "export.md").read_text(encoding="utf-8")
LISTED = set(re.findall(r"`(\w+)`", PAGE.partition("### Refused in ONNX")[2].partition("\n#")[0]))
RUNTIME_DIFFERS = (
    "paddle.norm(t([3e30, 4e30]))",
    "F.max_pool1d(t([[[1.0, nan,",
    "paddle.max(t([1.0, nan]))",
    "t([nan, 1, nan]).unique()",
)
"""The starts of cases on NaN and overflow, where ONNX leaves the result to the runtime."""
SIZE_DECIDES = (
    "paddle.normal(f(2, 1), p(2))",
    "x = f(2, 3); x.put_along_axis_(t([[1]])",
    "f(1, 2, 1).squeeze(-1), f(1, 2, 1).squeeze([0, 1])",
)
"""Cases whose first size has a value that changes what the op does, so it cannot be unknown."""


@pytest.mark.parametrize("first_size", ["known", "unknown"])
@for_cases(without=["eager"])
def test_round_trip(case, first_size, request):
    is_dynamic = first_size == "unknown"
    if case.source.startswith(RUNTIME_DIFFERS + SIZE_DECIDES * is_dynamic):
        request.applymarker(pytest.mark.xfail(strict=True, reason="docs/export.md has this difference"))
    if not (calls := onnx_trips.recorded_calls(case, is_dynamic)) or not calls.outputs:
        pytest.skip("it has no program with these sizes")
    trip = onnx_trips.trip(case, calls)
    assert is_dynamic or trip.refused <= LISTED, "run python -m exported.onnx_trips"
    if trip.model is None:
        pytest.skip("it is refused by name")
    session, inputs = onnx_trips.session_of(trip.model), [item.tensor() for item in case.program.inputs()]
    trials = [(inputs, onnx_trips.eager_results(case, inputs))]
    if is_dynamic:
        longer = [
            paddle.concat([x, x[:1]]) if not is_known(*slot.shape) else x for x, slot in zip(inputs, calls.inputs)
        ]
        with suppress(Exception):  # the op may refuse these sizes
            trials.append((longer, onnx_trips.eager_results(case, longer)))
    for tensors, expected in trials:
        actual = onnx_trips.run(session, [tensors[at].numpy() for at in trip.inputs])
        check(case, list(map(paddle.to_tensor, actual)), [expected[at] for at in trip.results])


def test_the_docs_list_the_refused_ops():
    assert onnx_trips.listing(*onnx_trips.written_and_refused(LISTED)) in PAGE, "run python -m exported.onnx_trips"
