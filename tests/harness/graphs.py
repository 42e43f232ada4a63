"""Reading a traced graph as a writer would. `python -m harness.graphs` counts the cases with no opaque node."""

from collections import Counter

import paddle
from harness import cases
from paddle_adapter.core import current_backend, is_known
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.graph.attributes import with_sizes
from paddle_adapter.graph.control import branch, loop
from paddle_adapter.graph.expansion import refuse_any
from paddle_adapter.graph.nodes import Graph, Slot
from paddle_adapter.graph.tracing import SIZES_DECIDE, trace
from paddle_backends.unknown import evaluate


def opaque(graph):
    """The calls that are kept whole. Branches, loops and checks are a graph's own."""
    return [node.type for node in graph.walk() if not (node.primitive or node.function in (branch, loop, refuse_any))]


def interpret(graph, inputs, outer={}, sizes=None):
    """The outputs, node by node. It checks each slot's dtype and size expressions against what is computed."""
    values, sizes = dict(outer), dict(sizes or {})

    def bind(slot, x):
        values[slot] = x
        if isinstance(x, paddle.Tensor):
            assert (slot.dtype, len(slot.shape)) == (x.dtype, x.ndim), slot.declaration()
            for size, actual in zip(slot.shape, x.shape):
                if not is_known(size) and size.atom and size.atom.function is None:
                    sizes.setdefault(size.atom, actual)
                assert evaluate(size, sizes) == actual, f"{slot.declaration()} for {x.shape}"

    def value_of(leaf):
        if isinstance(leaf, Graph):
            return lambda *arguments: interpret(leaf, arguments, values, sizes)
        return values[leaf] if isinstance(leaf, Slot) else with_sizes(leaf, lambda size: evaluate(size, sizes))

    for slot, x in zip(graph.inputs, inputs, strict=True):
        bind(slot, x)
    if not all([evaluate(guard, sizes) for guard in graph.guards if is_known(evaluate(guard, sizes))]):
        return None
    for node in graph.nodes:
        with paddle.set_grad_enabled(node.grad_enabled):
            values.update({source: values[source].clone() for source in node.writes})
            args, kwargs = mapped(value_of, (node.args, node.kwargs))
            result = node.function(*(args or [current_backend()] * bool(node.primitive)), **kwargs)
        if node.type in SIZES_DECIDE and isinstance(node.results, Slot) and result.ndim != len(node.results.shape):
            return None  # a rank cannot be -1, so it is that of the usual sizes, as in Paddle
        parts = [result] if isinstance(node.results, Slot) else result if node.has_flat_results else leaves(result)
        for slot, x in [*zip(leaves(node.results), parts), *[(new, values[old]) for old, new in node.writes.items()]]:
            if isinstance(slot, Slot):
                bind(slot, x)
    return mapped(value_of, graph.outputs)


def traced(case, hide_first_size):
    """The graph of a case. A list of integers that a case spells out is often a shape, whose length is a rank."""
    specs = []
    for item, maker in zip(case.program.inputs(), case.program.makers):
        x = item.tensor()
        hidden = hide_first_size and x.ndim and not (maker[0] == "t" and x.ndim == 1 and x.dtype.kind == "i")
        specs.append(paddle.static.InputSpec([-1, *x.shape[1:]] if hidden else x.shape, x.dtype, stop_gradient=True))
    return trace(lambda *inputs: case.program([x.clone() for x in inputs]), specs)


def main():
    cases.SCOPE["seeded"] = eagerly()(cases.seeded)
    chosen = [case for name in cases.table_names() for case in cases.table(name)]
    chosen = [case for case in chosen if not case.error and "eager" not in case.flags]
    for hide in (False, True):
        counts, kept_whole = Counter(), Counter()
        for case in chosen:
            try:
                names = set(opaque(traced(case, hide)))
            except (TypeError, ValueError):
                counts["refused in a program"] += 1
                continue
            counts["with an opaque node" if names else "all primitives"] += 1
            kept_whole.update(names)
        print(f"{len(chosen)} cases, first size {'un' * hide}known: {dict(counts)}\n  {kept_whole.most_common()}")


if __name__ == "__main__":
    main()
