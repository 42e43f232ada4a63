"""Arithmetic and comparisons on unknown numbers."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from math import inf
from typing import Any, NoReturn
from weakref import WeakValueDictionary

import numpy as np

from paddle_backends.unknown.facts import Facts, NeedsValue, assumed, current_facts
from paddle_backends.unknown.polynomials import (
    Atom,
    Terms,
    added,
    atoms_in,
    exact_quotient,
    multiplied,
    standardised,
    terms_of,
)

LONGEST_CARRIED = 16
"""An array of integers up to this long may be a shape, so inference keeps track of its values."""
_MOST_CHOICES = 64
_atoms: WeakValueDictionary[Any, Atom] = WeakValueDictionary()


def _is_whole(number: Any) -> bool:
    return isinstance(number, int) or type(number) is Unknown


def _operators(function: Callable[..., Any], exact: Callable[[Any, Any], Any] | None, compares: bool = False) -> Any:
    """A method and its reflection: `exact` on integers, and otherwise an atom for `function`."""

    def apply(left: Any, right: Any) -> Any:
        left, right = [x.item() if isinstance(x, np.number | np.bool_) else x for x in (left, right)]
        if exact and _is_whole(left) and _is_whole(right):
            return exact(left, right)
        if not all([isinstance(x, int | float | Unknown) for x in (left, right)]):
            return NotImplemented
        return _atom(function, (left, right), 0, 1) if compares else _atom(function, (left, right), whole=False)

    return apply, lambda right, left: apply(left, right)


def _floor_divided(dividend: Any, divisor: Any) -> Any:
    if not terms_of(divisor):
        raise ZeroDivisionError("integer division or modulo by zero")
    if (exact := exact_quotient(terms_of(dividend), terms_of(divisor))) is not None:
        return _number(exact)
    if isinstance(divisor, Unknown):
        return _atom(operator.floordiv, (dividend, divisor))
    if divisor < 0:
        return -dividend // -divisor
    if standardised(dividend.terms)[0] < 0:  # so that both ways to round up have one form
        return -((divisor - 1 - dividend) // divisor)
    whole = _number({product: own // divisor for product, own in dividend.terms.items() if own // divisor})
    rest = dividend - whole * divisor
    if not isinstance(rest, Unknown):
        return whole
    offset = rest.terms.get((), 0)
    common = math.gcd(divisor, *[own for product, own in rest.terms.items() if product])
    if common > 1:
        return whole + ((rest - offset) // common + offset // common) // (divisor // common)
    inner = (rest - offset).atom
    if inner and inner.function is operator.floordiv and type(step := inner.operands[1]) is int:
        return whole + (inner.operands[0] + offset * step) // (step * divisor)
    quotient = _atom(operator.floordiv, (rest, divisor))
    low, high = current_facts().bounds(quotient.terms)
    return whole + (int(low) if low == high else quotient)


def _remainder(dividend: Any, divisor: Any) -> Any:
    if isinstance(divisor, int):
        dividend = _number({product: own % divisor for product, own in dividend.terms.items() if own % divisor})
        return dividend if isinstance(dividend, int) else _atom(operator.mod, (dividend, divisor))
    is_multiple = exact_quotient(terms_of(dividend), divisor.terms) is not None
    return 0 if is_multiple else _atom(operator.mod, (dividend, divisor))


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, int) and 0 <= exponent <= 8:
        return math.prod([base] * exponent)
    whole = certainly(exponent >= 0)
    return _atom(operator.pow, (base, exponent), 0 if whole and certainly(base >= 0) else -inf, whole=whole)


def _negated(condition: Any) -> Any:
    return 1 - condition if isinstance(condition, Unknown) else not condition


def _at_least(left: Any, right: Any) -> Any:
    excess = simplified(left - right)
    low, high = current_facts().bounds(terms_of(excess))
    if low >= 0 or high < 0:
        return low >= 0
    scale, terms, offset = standardised(excess.terms)
    if scale < 0:
        return _negated(_at_least(-1, excess))
    core, least = Unknown(terms), -(offset // scale)
    if atom := core.atom:
        if atom.is_condition:
            return core
        if atom.function is max:
            return _at_least(atom.operands[0], least)
        if atom.function is operator.floordiv and type(atom.operands[1]) is int:
            return _at_least(atom.operands[0], least * atom.operands[1])
    return _atom(operator.ge, (core, least), 0, 1)


def _equal(left: Any, right: Any) -> Any:
    excess = simplified(left - right)
    low, high = current_facts().bounds(terms_of(excess))
    if low >= 0:
        return _at_least(0, excess)
    if high <= 0:
        return _at_least(excess, 0)
    scale, terms, offset = standardised(excess.terms)
    return offset % scale == 0 and _settled(_atom(operator.eq, (Unknown(terms), -offset // scale), 0, 1))


def _settled(condition: Unknown) -> Any:
    low, high = current_facts().bounds(condition.terms)
    return bool(low) if low == high else condition


def _answered(number: Any, answer: Callable[[Atom, bool], bool]) -> bool:
    """The truth of a number. `answer` gets a condition, and the value of that which makes the number true."""
    condition: Any = number != 0
    if not isinstance(condition, Unknown) or not isinstance(condition := _settled(condition), Unknown):
        return bool(condition)
    is_plain = condition.atom is not None
    return answer(condition.atom or (1 - condition).atom, is_plain) == is_plain


def _rounding(function: Callable[[Any], int], of_quotient: Callable[[Any, Any], Any] | None) -> Any:
    def method(self: Unknown, digits: None = None) -> Any:
        atom: Any = self.atom
        if self.whole:
            return self
        if of_quotient and atom.function is operator.truediv and all(map(_is_whole, atom.operands)):
            return of_quotient(*atom.operands)
        return _atom(function, (self,))

    return method


class Unknown:
    """An integer, such as a size: a polynomial over atoms. Users see it as -1.

    A comparison gives True, False, or an Unknown that is 0 or 1. Python's `if` on that asks the current `Facts`.
    """

    __slots__ = ("terms",)
    __array_ufunc__ = None
    whole = True

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    @property
    def key(self) -> frozenset[Any]:
        """Equal for equal expressions, and safe to compare."""
        return frozenset(self.terms.items())

    @property
    def atom(self) -> Atom | None:
        """The atom that this is, if it is no more than one."""
        (product, coefficient), *others = self.terms.items()
        return product[0] if not others and coefficient == 1 == len(product) else None

    def __hash__(self) -> int:
        # Ops cache their plans by shape, and a plan that was made under some assumptions must not serve others.
        return hash((self.key, (facts := assumed.get()) and facts.serial))

    __add__, __radd__ = _operators(operator.add, lambda x, y: _number(added(terms_of(x), terms_of(y))))
    __sub__, __rsub__ = _operators(operator.sub, lambda x, y: _number(added(terms_of(x), terms_of(y), -1)))
    __mul__, __rmul__ = _operators(operator.mul, lambda x, y: _number(multiplied(terms_of(x), terms_of(y))))
    __truediv__, __rtruediv__ = _operators(operator.truediv, None)
    __floordiv__, __rfloordiv__ = _operators(operator.floordiv, _floor_divided)
    __mod__, __rmod__ = _operators(operator.mod, _remainder)
    __pow__, __rpow__ = _operators(operator.pow, _power)
    __ge__, __le__ = _operators(operator.ge, _at_least, True)
    __gt__, __lt__ = _operators(operator.gt, lambda x, y: _at_least(x, y + 1), True)
    __eq__ = _operators(operator.eq, _equal, True)[0]
    __ne__ = _operators(operator.ne, lambda x, y: _negated(_equal(x, y)), True)[0]
    __floor__ = _rounding(math.floor, operator.floordiv)
    __ceil__ = _rounding(math.ceil, lambda x, y: -(-x // y))
    __trunc__, __round__ = _rounding(math.trunc, None), _rounding(round, None)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return largest(self, -self)

    def __bool__(self) -> bool:
        return _answered(self, lambda atom, _: current_facts().decide(atom))

    def __index__(self) -> int:
        """Only where the facts leave a few values, such as the axes of a tensor, to ask about in turn."""
        low, high = current_facts().bounds(terms_of(simplified(self)) if self.whole else self.terms)
        if high - low > _MOST_CHOICES:
            raise NeedsValue
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self >= int(middle) else (low, middle - 1)
        return int(low)

    def __array__(self, *_: object, **__: object) -> NoReturn:
        raise NeedsValue

    def __repr__(self) -> str:
        return "-1"

    def __format__(self, spec: str) -> str:
        return "-1"

    def __deepcopy__(self, memo: object) -> Unknown:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _evaluated, (self.terms, {})  # atoms are made anew, which may change their order


class UnknownReal(Unknown):
    """A float, such as `1 / n`. It is always one atom, since rounding breaks the laws of polynomials."""

    __slots__ = ()
    whole = False


_UNKNOWN_TYPES = frozenset([Unknown, UnknownReal])


def _number(terms: Terms) -> Any:
    return Unknown(terms) if any(terms) else terms.get((), 0)


def _of_atom(atom: Atom) -> Any:
    return (Unknown if atom.whole else UnknownReal)({(atom,): 1})


def _atom(function: Any, operands: tuple[Any, ...], low: float = -inf, high: float = inf, whole: bool = True) -> Any:
    key = function, whole, *[x.key if isinstance(x, Unknown) else (type(x), x) for x in operands]
    if (atom := _atoms.get(key)) is None:
        atom = Atom(function, operands, low, high, whole)
        if function in (operator.floordiv, operator.mod, max):
            atom.low, atom.high = Facts().of_operands(atom)
        atom = _atoms.setdefault(key, atom)  # other threads see it only once it has its bounds
    return _of_atom(atom)


def fresh_size() -> Any:
    """A new symbol, for a size that nothing tells."""
    return _of_atom(Atom(None, (), 0, inf, True))


def fresh_number(kind: str) -> Any:
    """A new symbol for an element of an array, of NumPy's dtype kind `kind`."""
    return _of_atom(Atom(None, (), 0 if kind in "bu" else -inf, 1 if kind == "b" else inf, kind in "biu"))


def typical(number: Any) -> Any:
    """A number of the same type as an unknown one, for finding dtypes."""
    return (1 if number.whole else 1.0) if isinstance(number, Unknown) else number


def is_known(*numbers: Any) -> bool:
    return _UNKNOWN_TYPES.isdisjoint(map(type, numbers))


def shown(size: Any) -> Any:
    """A size as users see it. Within a call that is being inferred, it stays an expression."""
    return -1 if isinstance(size, Unknown) and assumed.get() is None else size


def certainly(condition: Any) -> bool:
    """Whether a comparison holds whatever the unknowns are. For a shortcut, which is never needed to be right."""
    return condition is True or (condition is not False and not isinstance(condition, Unknown) and bool(condition))


def presumed(condition: Any) -> bool:
    """Whether a comparison holds. Inference takes it to, if it can, and keeps that among its assumptions."""
    return _answered(condition, current_facts().presume) if isinstance(condition, Unknown) else condition


def either(condition: Any, first: Any, second: Any) -> Any:
    """`first if condition else second`, for integers, without deciding which."""
    return second + condition * (first - second)


def same_shape(first: Sequence[Any], second: Sequence[Any]) -> bool:
    """Whether two shapes are certainly the same."""
    if is_known(*first, *second):
        return tuple(first) == tuple(second)
    return len(first) == len(second) and all(map(certainly, map(operator.eq, first, second)))


def may_match(first: Sequence[Any], second: Sequence[Any]) -> bool:
    """Whether two shapes can be the same. For checks outside an op, where nothing decides a comparison."""
    return len(first) == len(second) and not any(map(certainly, map(operator.ne, first, second)))


def computed(function: Callable[..., Any], *operands: Any, real: bool = False) -> Any:
    """`function(*operands)`, as an expression if need be. The function is pure, and gives a size unless `real`."""
    return function(*operands) if is_known(*operands) else _atom(function, operands, -inf if real else 0, inf, not real)


def _larger(first: Any, second: Any) -> Any:
    if is_known(first, second):
        return max(first, second)
    if not (_is_whole(first) and _is_whole(second)):
        return _atom(max, (first, second), whole=False)
    excess = simplified(first - second)
    low, high = current_facts().bounds(terms_of(excess))
    if low >= 0 or high <= 0:
        return first if low >= 0 else second
    if standardised(excess.terms)[0] < 0:
        return first + _atom(max, (-excess, 0), 0)
    return second + _atom(max, (excess, 0), 0)


def largest(*numbers: Any) -> Any:
    """`max`, without deciding which."""
    return max(numbers) if is_known(*numbers) else reduce(_larger, numbers)


def smallest(*numbers: Any) -> Any:
    return min(numbers) if is_known(*numbers) else -largest(*map(operator.neg, numbers))


def broadcast_size(*sizes: Any) -> Any:
    """The size that these broadcast to, given that they do."""
    options: dict[Any, Any] = {}
    for size in map(simplified, sizes):
        if certainly(size != 1):
            return size
        if isinstance(size, Unknown):
            atom = size.atom
            options |= {x.key: x for x in (atom.operands if atom and atom.function is broadcast_size else [size])}
    if len(options) < 2:
        return next(iter(options.values()), 1)
    return _atom(broadcast_size, tuple(sorted(options.values(), key=_ages)), 0)


def _ages(number: Unknown) -> list[Any]:
    """An order that is the same in every process."""
    return sorted([([atom.serial for atom in product], times) for product, times in number.terms.items()])


def symbols(number: Any) -> set[Atom]:
    """The symbols that an expression depends on."""
    return {atom for atom in atoms_in(number) if atom.function is None}


def may_divide_by_zero(number: Any) -> bool:
    divisions = [atom for atom in atoms_in(number) if atom.function in (operator.floordiv, operator.mod)]
    return not all([certainly(atom.operands[1] != 0) for atom in divisions])


_SIMPLIFYING: dict[Any, Any] = {max: largest, broadcast_size: broadcast_size}
_SIMPLIFYING |= {function: function for function in (math.floor, math.ceil, math.trunc, round)}


def evaluate(number: Any, bindings: Mapping[Atom, Any]) -> Any:
    """An expression with numbers, or other expressions, for some or all of its symbols."""
    if not isinstance(number, Unknown):
        return number
    return _evaluated(number.terms, dict(bindings))


def _evaluated(terms: Terms, values: dict[Atom, Any], solved: Mapping[Atom, Terms] = {}) -> Any:
    """`values` also remembers each atom that is worked out, since nested expressions share many."""

    def value_of(atom: Atom) -> Any:
        if atom not in values:
            values[atom] = worked_out(atom)
        return values[atom]

    def worked_out(atom: Atom) -> Any:
        if atom in solved:
            return _evaluated(solved[atom], values, solved)
        if atom.function is None:
            return _of_atom(atom)
        operands = [_evaluated(x.terms, values, solved) if isinstance(x, Unknown) else x for x in atom.operands]
        if getattr(atom.function, "__module__", None) == "_operator":
            return atom.function(*operands)
        return _SIMPLIFYING.get(atom.function, partial(computed, atom.function, real=not atom.whole))(*operands)

    parts = []
    for product, coefficient in terms.items():
        factors = [*map(value_of, product), *[coefficient][: coefficient != 1 or not product]]
        parts.append(reduce(operator.mul, factors))
    return reduce(operator.add, parts) if parts else 0


def simplified(number: Any) -> Any:
    """An expression without the atoms that the current facts have solved for."""
    facts = assumed.get()
    if facts is None or not facts.solved or not isinstance(number, Unknown):
        return number
    if facts.solved.keys().isdisjoint(atoms_in(number)):
        return number
    return _evaluated(number.terms, facts.simpler, facts.solved)
