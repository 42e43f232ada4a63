"""Each call of the tables and of this folder's cases, against what real Paddle did with it."""

import pytest

from fuzz.trials import Operand
from sharing.differences import DIFFERENCES
from sharing.overwrites import overwrites
from sharing.record import REFUSED, SPARE, has_gradient, recorded
from sharing.relations import STRIDED, relations
from sharing.variants import arguments_of, calls_in, group_names, variants

pytestmark = [pytest.mark.needs("half_types", "strided_views"), pytest.mark.filterwarnings("ignore")]


def recording(group, call):
    assert call.text in recorded(group), f"not recorded yet: nox -s record -- {group}"
    return recorded(group)[call.text]


def differing(group, call):
    """The label, our relations and Paddle's, for each variant that both run and that differs."""
    entry = recording(group, call)
    theirs = {label: relation for relation, labels in entry.items() if relation != SPARE for label in labels.split()}
    for label, arguments in variants(call).items():
        if (expected := theirs.get(label, "")) == REFUSED:
            continue
        try:
            ours = relations(call, arguments, label == "tracked")
        except Exception as error:
            if label != "plain" or not expected:  # the fuzzer judges which arguments to refuse
                continue
            ours = repr(error)
        if ours not in (expected, ", ".join(part for part in expected.split(", ") if STRIDED not in part)):
            yield label, ours, expected


@pytest.mark.parametrize("group", group_names())
def test_results_are_views_or_copies_as_in_paddle(group):
    found = [
        f"{call.text} [{label}]: {ours or 'copies'}, but in Paddle {theirs or 'copies'}"
        for call in calls_in(group)
        for label, ours, theirs in differing(group, call)
        if not any(difference.covers(call, label) for difference in DIFFERENCES)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("difference", DIFFERENCES, ids=lambda difference: difference.calls)
def test_each_listed_difference_is_one(difference):
    calls = [(group, call) for group in group_names() for call in calls_in(group) if difference.names(call)]
    assert any(difference.covers(call, label) for group, call in calls for label, *_ in differing(group, call))


@pytest.mark.parametrize("group", group_names())
def test_what_paddle_lets_be_overwritten_may_be_and_no_gradient_is_wrong(group):
    found = []
    for call in filter(has_gradient, calls_in(group)):
        spare = recording(group, call).get(SPARE, "").split()
        varying = [at for at, item in enumerate(arguments_of(call)) if isinstance(item, Operand) and item.varies]
        for only in [None, *varying] if len(varying) > 1 else [None]:
            for name, outcome in overwrites(call, only).items():
                if outcome == "wrong" or (outcome == "raises" and name in spare):
                    found.append(f"{call.text}: {outcome} after a write to {name}, with only={only}")
    assert not found, "\n".join(found)
