"""Inferring each op of a case with a size hidden, and comparing with runs at several values of that size.

`python -m harness.sizes` prints the counts.
"""

import math
import warnings
from collections import Counter

import numpy as np

import paddle
from harness.cases import table, table_names
from paddle_adapter.core import Tensor, certainly, constant, fresh_size, is_known, to_host
from paddle_adapter.core.dispatch import eagerly, intercepting
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.graph.inference import merged, paths_of
from paddle_adapter.graph.trial import Call, Written, outline
from paddle_backends.unknown import NeedsValue, evaluate

RANK_FOLLOWS_SIZES = {"corrcoef", "cov", "gather_nd", "inner", "lstsq", "quantile", "solve", "squeeze", "squeeze_"}
RANK_FOLLOWS_SIZES |= {
    "expand",
    "ones",
    "randn",
    "reshape",
    "tensordot",
    "unflatten",
    "unsqueeze",
}  # a list of unknown length
"""A rank cannot be -1, so these give that of the usual sizes. docs/static.md lists them."""
REFUSED = {"histograms.histogramdd", "splitting.unbind", "splitting.unstack", "functions.split"}
"""A size decides their number of results. The last is compat's."""
LARGE = 5004
_QUADRATIC = {"combinations", "matrix_nms", "pdist"}
_MOST_ELEMENTS = 60_000
"""A larger run is made on the meta backend, with every size known."""


def calls_in(case):
    """The outermost ops that the case calls, each with copies of its tensors."""
    calls = []

    def keep(op, args, kwargs):
        with eagerly():
            copies = {id(x): resized(x, x._shape) for x in leaves((args, kwargs), Tensor)}
        calls.append(Call(op, *mapped(lambda leaf: copies.get(id(leaf), leaf), (args, kwargs))))
        return op(*args, **kwargs)

    inputs = [item.tensor() for item in case.program.inputs()]
    with intercepting(keep):
        case.program(inputs)
    return calls


def described(call):
    args, kwargs = mapped(lambda x: f"{x.dtype.label}{x._shape}" if isinstance(x, Tensor) else x, call.arguments)
    return f"{call.function.__name__}{args}{kwargs or ''}"


def resized(x, shape):
    """`x` cut short or repeated along each axis."""
    values = to_host(x)
    for axis, (size, wanted) in enumerate(zip(values.shape, shape)):
        if size != wanted:
            values = values.take(np.arange(wanted) % size, axis) if size else np.zeros(shape, values.dtype)
    return constant(x._backend, values, x.dtype)


def hidings(call):
    """Each size alone, and then all sizes that are equal, since one often cannot change without the others."""
    places = {(at, axis): size for at, x in enumerate(call.inputs) for axis, size in enumerate(x._shape)}
    groups = [tuple([place for place in places if places[place] == size]) for size in places.values()]
    return list(dict.fromkeys([*[(place,) for place in places], *groups]))


def shapes_with(call, sizes):
    return [[sizes.get((at, axis), own) for axis, own in enumerate(x._shape)] for at, x in enumerate(call.inputs)]


def on(call, tensors):
    given = dict(zip(map(id, call.inputs), tensors))
    return Call(call.function, *mapped(lambda leaf: given.get(id(leaf), leaf), call.arguments))


def result_shapes(outcome):
    result = mapped(lambda leaf: outcome.written[leaf.position] if isinstance(leaf, Written) else leaf, outcome.result)
    return [x._shape for x in leaves(result, Tensor)]


def run_shapes(call, shapes, is_real):
    """None if the op refuses such inputs."""
    try:
        if not is_real:
            return result_shapes(merged(paths_of(on(call, list(map(outline, call.inputs, shapes))))))
        args, kwargs = on(call, list(map(resized, call.inputs, shapes))).arguments
        with warnings.catch_warnings(action="ignore"), paddle.no_grad():
            return [x._shape for x in leaves(call.function(*args, **kwargs), Tensor)]
    except Exception:
        return None


def is_empty(path, sizes):
    with path.followed():
        return certainly(math.prod(sizes) == 0)


def check(call, hidden, counts: Counter):
    """Raises NeedsValue if the call cannot be inferred."""
    # Many symbols that a check compares with each other make many paths, so a large group shares one.
    unknowns = dict.fromkeys(hidden, fresh_size()) if len(hidden) > 3 else {place: fresh_size() for place in hidden}
    paths = paths_of(on(call, list(map(outline, call.inputs, shapes_with(call, unknowns)))))
    inferred = result_shapes(merged(paths))
    counts["inferred"] += 1
    counts["single path"] += len(paths) == 1
    counts["single path if not empty"] += len([path for path in paths if not is_empty(path, unknowns.values())]) <= 1
    own = call.inputs[hidden[0][0]]._shape[hidden[0][1]]
    for size in dict.fromkeys([own, 0, 1, own + 1, LARGE]):
        bindings = {unknown.atom: size for unknown in unknowns.values()}
        try:
            claimed = [[evaluate(one, bindings) for one in shape] for shape in inferred]
        except ZeroDivisionError:
            claimed = None
        shapes = shapes_with(call, dict.fromkeys(hidden, size))
        elements = sum([math.prod(shape) if is_known(*shape) else 0 for shape in shapes + (claimed or [])])
        is_real = size < LARGE or (elements <= _MOST_ELEMENTS and call.function.__name__ not in _QUADRATIC)
        actual = run_shapes(call, shapes, is_real)
        if actual is None:
            continue
        counts[f"{'real' if is_real else 'meta'} runs{' past 5,000' * (size == LARGE)}"] += 1
        where = f"{described(call)} with {hidden} = {size}: inferred {claimed} for {actual}"
        assert claimed is not None and len(claimed) == len(actual), where
        for got, want in zip(claimed, actual):
            if len(got) != len(want) and call.function.__name__ in RANK_FOLLOWS_SIZES:
                counts["ranks that a size changed"] += 1
                continue
            assert len(got) == len(want), where
            assert all([one == true for one, true in zip(got, want) if is_known(one, true)]), where
        if size == own:
            for one, value in zip(leaves(inferred), leaves(claimed)):
                counts["known" if is_known(one) else "expression" if is_known(value) else "fresh"] += 1


def check_case(case, seen: set, counts: Counter):
    """`seen` holds the calls that other cases have had checked."""
    counts["cases"] += 1
    for call in calls_in(case):
        if described(call) in seen:
            continue
        seen.add(described(call))
        counts["calls"] += 1
        for hidden in hidings(call):
            try:
                check(call, hidden, counts)
            except NeedsValue:
                assert f"{call.function.__module__.rpartition('.')[2]}.{call.function.__name__}" in REFUSED, (
                    f"{described(call)} with {hidden} unknown"
                )
                counts["refused"] += 1


if __name__ == "__main__":
    calls, totals = set(), Counter()
    for one in [case for name in table_names() for case in table(name) if not case.error]:
        check_case(one, calls, totals)
    print(*[f"{count:8,} {what}" for what, count in totals.items()], sep="\n")
