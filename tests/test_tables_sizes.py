"""Every op of every case is inferred with each of its sizes unknown in turn, and compared with runs."""

from collections import Counter

import pytest

import paddle
from harness import sizes
from harness.cases import for_cases
from paddle_adapter.core import current_backend, is_known, op
from paddle_adapter.graph.trial import Call

pytestmark = pytest.mark.skipif(current_backend().name != "numpy", reason="inference uses no other backend")
CHECKED = set()


@for_cases()
def test_inferred_sizes_are_those_of_the_run(case):
    sizes.check_case(case, CHECKED, Counter())


def test_a_size_that_is_wrong_only_when_large_is_caught():
    @op
    def boastful(x):
        return x[:5000] if is_known(x._shape[0]) else x

    with pytest.raises(AssertionError, match=r"inferred \[\[5004\]\]"):
        sizes.check(Call(boastful, (paddle.ones([3]),), {}), ((0, 0),), Counter())
