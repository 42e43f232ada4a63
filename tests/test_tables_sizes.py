"""Every op of every case is inferred with each of its sizes unknown in turn, and compared with runs.

It is also traced, to check that the set of primitives is closed.
"""

from collections import Counter
from functools import partial

import pytest

import paddle
from harness import sizes
from harness.cases import for_cases
from paddle_adapter.core import Tensor, current_backend, is_known, op
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.generator import generator
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.primitive import tracer
from paddle_adapter.graph.paths import explore
from paddle_adapter.graph.trial import META, Call, outline

pytestmark = pytest.mark.skipif(current_backend().name != "numpy", reason="inference uses no other backend")
CHECKED = set()


@for_cases()
def test_inferred_sizes_are_those_of_the_run(case):
    sizes.check_case(case, CHECKED, Counter())


def traced(call):
    """The primitives that a call is made of, and the tensors that it reads or gives that come from nowhere."""
    primitives, strays = [], []

    def trace(primitive, inputs, attributes):
        primitives.append(primitive)
        strays.extend([x for x in leaves(inputs, Tensor) if id(x._array) not in arrays])
        token = tracer.set(None)
        try:
            result = primitive.call(*(inputs or [META]), **attributes)
        finally:
            tracer.reset(token)
        arrays.update({id(x._array): x._array for x in leaves(result, Tensor)})
        return result

    stand_ins = list(map(outline, call.inputs))
    arrays = {id(x._array): x._array for x in stand_ins}
    args, kwargs = sizes.on(call, stand_ins).arguments
    token = tracer.set(trace)
    try:
        with paddle.use_backend(META), eagerly():
            result = call.function(*args, **kwargs)
    finally:
        tracer.reset(token)
    return primitives, strays + [x for x in leaves(result, Tensor) if id(x._array) not in arrays]


@for_cases()
def test_ops_are_made_of_primitives_and_random_ones_say_so(case):
    for call in sizes.calls_in(case):
        primitives, strays = explore(partial(traced, call))[0].result
        assert not [x for x in strays if x._backend is META], sizes.described(call)
        before = repr(generator().bit_generator.state)
        sizes.run_shapes(call, [x._shape for x in call.inputs], is_real=True)
        has_drawn = repr(generator().bit_generator.state) != before
        assert not has_drawn or any(primitive.draws for primitive in primitives), sizes.described(call)


def test_a_size_that_is_wrong_only_when_large_is_caught():
    @op
    def boastful(x):
        return x[:5000] if is_known(x._shape[0]) else x

    with pytest.raises(AssertionError, match=r"inferred \[\[5004\]\]"):
        sizes.check(Call(boastful, (paddle.ones([3]),), {}), ((0, 0),), Counter())
