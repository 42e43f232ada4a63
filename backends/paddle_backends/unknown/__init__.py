"""Sizes and numbers that are not known until a program runs, as expressions over symbols."""

from paddle_backends.unknown.expressions import (
    LONGEST_CARRIED,
    Unknown,
    UnknownReal,
    broadcast_size,
    certainly,
    computed,
    either,
    evaluate,
    fresh_number,
    fresh_size,
    is_known,
    largest,
    may_divide_by_zero,
    may_match,
    presumed,
    same_shape,
    shown,
    simplified,
    smallest,
    symbols,
    typical,
)
from paddle_backends.unknown.facts import NeedsValue
from paddle_backends.unknown.polynomials import Atom
