"""What is taken to be true of symbols, and the bounds of expressions that follow from it."""

from __future__ import annotations

import itertools
import operator
from contextvars import ContextVar
from math import inf
from typing import Any, TypeAlias

from paddle_backends.unknown.polynomials import Atom, Terms, added, by_age, standardised, terms_of

Bounds: TypeAlias = tuple[float, float]
_serials = itertools.count(1)
_MOST_CASES = 3
"""How many maxima and quotients of one expression are taken apart. Each doubles the work."""


class NeedsValue(Exception):
    """Python needed the actual value of something unknown."""

    def __init__(self, message: str = "this size or value is not known until the program runs") -> None:
        super().__init__(message)
        current_facts().needed = self


def _product(first: Bounds, second: Bounds) -> Bounds:
    ends = [left and right and left * right for left in first for right in second]  # 0 * inf is 0 here
    return min(ends), max(ends)


def _overlap(first: Bounds, second: Bounds) -> Bounds:
    return max(first[0], second[0]), min(first[1], second[1])


class Facts:
    """Assumptions about symbols. These decide nothing; a subclass may choose an answer, and `learn` it."""

    def __init__(self) -> None:
        self.serial = next(_serials)
        self.solved: dict[Atom, Terms] = {}
        """The terms that an atom equals."""
        self.simpler: dict[Atom, Any] = {}
        """What `simplified` has made of atoms since the last new fact; else nested sizes take exponential time."""
        self.needed: NeedsValue | None = None
        """Kept here because a library, or an op's own `except`, may turn it into another error."""
        self._ranges: dict[frozenset[Any], Bounds] = {}
        self._narrowed: set[Atom] = set()
        self._atom_bounds: dict[Atom, Bounds] = {}

    def decide(self, condition: Atom) -> bool:
        raise NeedsValue

    def presume(self, condition: Atom, holds: bool) -> bool:
        """Go on as if `condition` had this answer, and try no other."""
        return holds

    def learn(self, condition: Atom, holds: bool) -> None:
        self._narrow({(condition,): 1}, (holds, holds))
        if condition.function in (operator.ge, operator.eq):
            left, right = condition.operands
            if type(right) is int and left.whole:
                if condition.function is operator.ge:
                    self._narrow(left.terms, (right, inf) if holds else (-inf, right - 1))
                elif holds:
                    self._narrow(left.terms, (right, right))

    def _narrow(self, core: Terms, limits: Bounds) -> None:
        low, high = self._restrict(core, limits)
        if low == high:
            self._solve(added(core, terms_of(int(low)), -1))

    def _restrict(self, core: Terms, limits: Bounds) -> Bounds:
        found = self._ranges[frozenset(core.items())] = _overlap(self.bounds(core), limits)
        self._narrowed.update(*core)
        self._atom_bounds.clear()
        self.simpler.clear()
        return found

    def _solve(self, zero: Terms) -> None:
        """Express one atom of an equation by the others: the newest that stands alone, if they are all older."""
        atoms = [atom for product in zero for atom in product]
        newest = max(atoms, key=by_age)
        if abs(sign := zero.get((newest,), 0)) == 1 and atoms.count(newest) == 1 and not newest.is_condition:
            limits = self._of_atom(newest)
            rest = self.solved[newest] = added({(newest,): 1}, zero, -sign)
            self.simpler.clear()
            if any(rest) and (parts := standardised(rest))[::2] == (1, 0):
                self._restrict(parts[1], limits)

    def bounds(self, terms: Terms, cases: int = _MOST_CASES) -> Bounds:
        """The least and the most that a polynomial can be."""
        low: float = 0
        high: float = 0
        for product, coefficient in terms.items():
            part: Bounds = (coefficient, coefficient)
            for atom in product:
                part = _product(part, self._of_atom(atom))
            low, high = low + part[0], high + part[1]
        if low == high:
            return low, high
        found = low, high
        if self._ranges:
            scale, core, offset = standardised(terms)
            if limits := self._ranges.get(frozenset(core.items())):
                low, high = _product((scale, scale), limits)
                found = _overlap(found, (low + offset, high + offset))
        return _overlap(found, self._by_cases(terms, cases)) if cases and len(terms) > 1 else found

    def _by_cases(self, terms: Terms, cases: int) -> Bounds:
        """Terms may cancel, as in `n - max(n - 5, 0)` or `n - n // 2 * 2`, which their own bounds do not show."""
        for product, times in terms.items():
            if len(product) == 1 and product[0].function is operator.floordiv and product[0].whole:
                dividend, divisor = product[0].operands
                if type(divisor) is int and times % divisor == 0:
                    exact = added(added(terms, {product: times}, -1), dividend.terms, times // divisor)
                    (low, high), lost = self.bounds(exact, cases - 1), times // divisor * (divisor - 1)
                    return low - max(lost, 0), high - min(lost, 0)
            if len(product) == 1 and product[0].function is max and product[0].whole:
                excess, without = product[0].operands[0].terms, added(terms, {product: times}, -1)
                low, high = self.bounds(excess, 0)
                options = [added(without, excess, times)] * (high > 0) + [without] * (low < 0 or high <= 0)
                lows, highs = zip(*[self.bounds(option, cases - 1) for option in options])
                return (max(lows), max(highs)) if times > 0 else (min(lows), min(highs))
        return -inf, inf

    def _of_atom(self, atom: Atom) -> Bounds:
        is_plain = self._narrowed.isdisjoint(atom.inner)
        if is_plain and atom not in self._narrowed:
            return atom.low, atom.high
        if atom not in self._atom_bounds:
            own = (atom.low, atom.high) if is_plain else self.of_operands(atom)
            self._atom_bounds[atom] = _overlap(own, self._ranges.get(frozenset([((atom,), 1)]), own))
        return self._atom_bounds[atom]

    def of_operands(self, atom: Atom) -> Bounds:
        """The bounds of an atom that follow from those of its operands."""
        if not atom.whole or atom.function not in (operator.floordiv, operator.mod, max):
            return atom.low, atom.high
        found = _applied(atom.function, *[self.bounds(terms_of(x)) for x in atom.operands])
        return _overlap(found, (atom.low, atom.high))


def _applied(function: Any, first: Bounds, second: Bounds) -> Bounds:
    if function is max:
        return max(first[0], second[0]), max(first[1], second[1])
    if second[0] < 0:
        return -inf, inf
    if function is operator.mod:
        return 0, second[1] - 1
    divisors = max(second[0], 1), max(second[1], 1)
    ends = [end if abs(end) == inf else end // divisor for end in first for divisor in divisors]
    return min(ends), max(ends)


assumed: ContextVar[Facts | None] = ContextVar("assumed", default=None)


def current_facts() -> Facts:
    return assumed.get() or Facts()
