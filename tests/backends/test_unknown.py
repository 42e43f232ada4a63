"""Expressions for unknown sizes agree with Python's integers, and say when they cannot decide."""

import itertools
import math
import operator
import pickle
import random

import pytest

from paddle_adapter.graph.paths import agreed, explore
from paddle_backends.meta.sizes import slice_length
from paddle_backends.unknown import (
    NeedsValue,
    broadcast_size,
    certainly,
    computed,
    evaluate,
    fresh_number,
    fresh_size,
    is_known,
    largest,
    presumed,
    smallest,
    symbols,
)

n, m, k = fresh_size(), fresh_size(), fresh_number("i")
STEPS = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, largest, smallest]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
POINTS = list(itertools.product([0, 1, 2, 7, 5003], [0, 1, 6], [-3, 0, 4]))


def formula(rng, depth):
    """A random function of three integers."""
    if not depth or rng.random() < 0.2:
        at, number = rng.randrange(5), rng.randint(-4, 6)
        return lambda *xs: xs[at] if at < 3 else number
    step, left, right = rng.choice(STEPS), formula(rng, depth - 1), formula(rng, depth - 1)
    return lambda *xs: step(left(*xs), right(*xs))


def at(point):
    return dict(zip([n.atom, m.atom, k.atom], point))


def values_of(function):
    """Its value at each point where it divides by no zero."""
    found = {}
    for point in POINTS:
        try:
            found[point] = function(*point)
        except ZeroDivisionError:
            continue
    return found


@pytest.mark.parametrize("seed", range(4))
def test_an_expression_has_the_value_that_python_gives(seed):
    rng = random.Random(seed)
    for function in [formula(rng, 3) for _ in range(150)]:
        for point, value in values_of(function).items():
            assert evaluate(function(n, m, k), at(point)) == value


@pytest.mark.parametrize("seed", range(4))
def test_each_run_takes_exactly_one_path_and_gets_its_result(seed):
    rng = random.Random(seed)
    for _ in range(60):
        tests = [(rng.choice(COMPARISONS), formula(rng, 2), formula(rng, 1)) for _ in range(3)]

        def answers(*xs, tests=tests):
            return [bool(compare(left(*xs), right(*xs))) for compare, left, right in tests]

        expected = values_of(answers)
        paths = explore(lambda: answers(n, m, k)) if expected else []
        for point, value in expected.items():
            taken = [path for path in paths if all(evaluate(one, at(point)) for one in path.assumptions)]
            assert [path.result for path in taken] == [value]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((n + 1) * (m - 1), n * m + m - n - 1),
        (n * (m // 2 + 1) * 12 // ((m // 2 + 1) * 4), 3 * n),
        (((n + 1) // 2 + 1) // 2, (n + 3) // 4),
        ((2 * n + 3) // 2, n + 1),
        ((4 * n + m) % 2, m % 2),
        (largest(n, m), largest(m, n)),
        (smallest(n, 5) + largest(n, 5), n + 5),
        (math.ceil(n / 3), (n + 2) // 3),
        (broadcast_size(broadcast_size(n, m), n), broadcast_size(m, 1, n)),
    ],
)
def test_equal_expressions_have_one_form(first, second):
    assert (first == second) is True
    assert hash(first) == hash(second)


def test_a_comparison_is_decided_only_if_it_holds_for_every_value():
    assert [n >= 0, n + 1 > 0, n % 3 < 3, smallest(n, 5) <= 5, 2 * n != 7] == [True] * 5
    for open_question in (n == 0, n != m, n > 2000, k >= 0, 1 / (n + 1) < 0.5):
        assert not certainly(open_question)
        with pytest.raises(NeedsValue):
            bool(open_question)


def test_slices_have_the_length_that_python_gives():
    ends = [None, 0, 1, 3, -1, -3, 2000, -2000, k]
    for start, stop, step in itertools.product(ends, ends, [None, 2, 2000, -1, -3]):
        length = slice_length(slice(start, stop, step), n)
        for point in [(size, 0, end) for size in (0, 1, 2, 5, 2000, 5003) for end in (-2, 4)]:
            item = slice(*[evaluate(end, at(point)) for end in (start, stop, step)])
            assert evaluate(length, at(point)) == len(range(point[0])[item])


def test_checks_drop_out_and_teach_sizes():
    def checked():
        if n < 1 or m != 3:
            raise ValueError("no")
        return n * m

    (path,) = explore(checked)
    assert agreed([path], [path.result]) == 3 * n
    (again,) = explore(checked, path.assumptions)
    assert again.assumptions == []


def test_paths_that_differ_give_a_fresh_symbol():
    def size_of(function):
        paths = explore(function)
        return agreed(paths, [path.result for path in paths])

    assert size_of(lambda: 0 if n == 0 else 2 * n) == 2 * n
    fresh = size_of(lambda: 5 if n > 6000 else 4)
    assert not is_known(fresh) and n.atom not in symbols(fresh)


def test_paths_too_many_to_try_claim_no_size():
    sizes = [fresh_size() for _ in range(12)]
    paths = explore(lambda: 7 if all([bool(size == 5) for size in sizes]) else 3)
    assert {path.result for path in paths} == {3}
    assert not is_known(agreed(paths, [3] * len(paths)))


def test_a_presumption_is_kept_and_tries_nothing_else():
    (path,) = explore(lambda: presumed(n != 1))
    assert [evaluate(one, {n.atom: size}) for one in path.assumptions for size in (1, 2)] == [0, 1]


def test_a_cache_carries_no_answer_to_another_path():
    cache = {}
    paths = explore(lambda: cache.setdefault(n, bool(n > 3)))
    assert [path.result for path in paths] == [True, False]


@pytest.mark.parametrize("stuck", [lambda: list(range(n)), lambda: "x".center(n), lambda: int(str(type(n)))])
def test_a_path_that_needs_a_value_is_no_check(stuck):
    with pytest.raises(NeedsValue):
        explore(lambda: 0 if n == 0 else stuck())


def test_a_loop_on_an_unknown_size_ends():
    def halvings(size=n):
        while size > 1:
            size //= 2

    with pytest.raises(NeedsValue):
        explore(halvings)


def test_floats_and_functions_are_evaluated_as_written():
    assert evaluate((n + 1) ** -0.5 * 3, {n.atom: 15}) == 0.75
    assert evaluate(computed(math.isqrt, n + m) + 1, {n.atom: 20, m.atom: 5}) == 6


def test_pickling_keeps_the_links_between_sizes():
    size, half = pickle.loads(pickle.dumps((n, (n + 1) // 2)))
    assert (half == (size + 1) // 2) is True
