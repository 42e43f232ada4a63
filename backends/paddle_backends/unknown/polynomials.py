"""Polynomials with integer coefficients, in one normal form."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

_serials = itertools.count()
by_age = operator.attrgetter("serial")


class Atom:
    """A factor of a term: a symbol, or else `function(*operands)`. Whatever its value, that is from `low` to `high`."""

    __slots__ = ("__weakref__", "function", "high", "inner", "low", "operands", "serial", "source", "whole")

    def __init__(
        self, function: Callable[..., Any] | None, operands: tuple[Any, ...], low: float, high: float, whole: bool
    ) -> None:
        self.function, self.operands, self.low, self.high, self.whole = function, operands, low, high, whole
        self.serial = next(_serials)
        self.inner: frozenset[Atom] = frozenset().union(*map(atoms_in, operands))
        self.source: Any = None
        """For a symbol that was read from an array: that array, and a flat index."""

    @property
    def is_condition(self) -> bool:
        return self.low == 0 and self.high == 1 and self.function not in (operator.floordiv, operator.mod, max)

    def __reduce__(self) -> tuple[Any, ...]:
        return Atom, (self.function, self.operands, self.low, self.high, self.whole)


Product: TypeAlias = tuple[Atom, ...]
Terms: TypeAlias = dict[Product, int]
"""The coefficient, never 0, of each product of atoms, oldest first. The empty product is the constant."""


def terms_of(number: Any) -> Terms:
    return ({(): int(number)} if number else {}) if isinstance(number, int) else number.terms


def atoms_in(number: Any) -> set[Atom]:
    """Those of an expression, at any depth."""
    outer = {atom for product in getattr(number, "terms", ()) for atom in product}
    return outer.union(*[atom.inner for atom in outer])


def added(first: Terms, second: Terms, times: int = 1) -> Terms:
    """`first + times * second`."""
    total = dict(first)
    for product, coefficient in second.items():
        if combined := total.pop(product, 0) + times * coefficient:
            total[product] = combined
    return total


def multiplied(first: Terms, second: Terms) -> Terms:
    total: Terms = {}
    for left, times in first.items():
        total = added(total, {tuple(sorted(left + right, key=by_age)): own for right, own in second.items()}, times)
    return total


def _leading(terms: Terms) -> Product:
    return max(terms, key=lambda product: (len(product), *map(by_age, reversed(product))))


def exact_quotient(dividend: Terms, divisor: Terms) -> Terms | None:
    """By long division; None if that leaves a remainder."""
    quotient: Terms = {}
    lead = _leading(divisor)
    while dividend:
        top = _leading(dividend)
        times, left_over = divmod(dividend[top], divisor[lead])
        factors = list(top)
        for atom in lead:
            if atom not in factors:
                return None
            factors.remove(atom)
        if left_over:
            return None
        quotient[tuple(factors)] = times
        dividend = added(dividend, multiplied({tuple(factors): times}, divisor), -1)
    return quotient


def standardised(terms: Terms) -> tuple[int, Terms, int]:
    """`(scale, core, offset)`, where `terms` is `scale * core + offset`. Multiples and shifts share one core."""
    varying = {product: coefficient for product, coefficient in terms.items() if product}
    scale = math.gcd(*varying.values())
    scale = scale if varying[_leading(varying)] > 0 else -scale
    return scale, {product: coefficient // scale for product, coefficient in varying.items()}, terms.get((), 0)
