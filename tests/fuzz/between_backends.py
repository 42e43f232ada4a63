"""Where our backends may differ, and the errors that may be in Python's or a library's words."""

import numpy as np

from fuzz.bad_arguments import IMPOSSIBLE
from fuzz.rule import (
    Rule,
    both,
    has_empty_input,
    has_extreme_input,
    has_non_finite_input,
    inputs,
    neither_is_finite,
    one_is_not_finite,
    other_is_not_finite,
    shows,
    wherever_they_differ,
)

NUMBERS = "backends (value|gradient)"
FACTORS = r"\b(lu|qr|inv(erse)?|\w*solve|matrix_(exp|power)|(slog)?det|householder_product|ormqr|cholesky_\w+|cond)\("
ATTENTION = r"[aA]ttention|attn|Transformer"


def _same_type(name):
    return lambda verdict: all(outcome.error == name for outcome in list(verdict.outcomes.values())[:2])


def _cancels(verdict):
    return any((item.values.real > 1e29).any() and (item.values.real < -1e29).any() for item in inputs(verdict))


def _same_error(verdict):
    first, second = list(verdict.outcomes.values())[:2]
    return (first.error, first.message) == (second.error, second.message)


RULES = [
    Rule(
        "infinity or NaN",
        "Where an input is infinite or the arithmetic overflows, the order of operations decides which of the two "
        "comes out.",
        "(backends|paddle) (value|gradient)",
        holds=both(has_extreme_input, neither_is_finite),
    ),
    Rule(
        "float32 runs out",
        "With inputs of 1e30 or 1e-30, a square or sum overflows or cancels in one route; in float64 they agree.",
        "(backends|paddle) (value|gradient)",
        change="huge|tiny",
        holds=shows("same in float64"),
    ),
    Rule(
        "factoring infinities",
        "A matrix with an infinity or NaN has no factors; how far NaN spreads depends on the library.",
        "(backends|paddle) value",
        FACTORS,
        holds=has_non_finite_input,
    ),
    Rule(
        "a weight of 0 times infinity",
        "One route multiplies a neighbour or padding by 0 and another leaves it out, so NaN reaches a few more "
        "results.",
        "(backends|paddle) value",
        r"(?i)interpolate|upsampl|grid_sample|avg_?pool|conv|roi_?align|lp_?pool",
        holds=both(has_non_finite_input, one_is_not_finite),
    ),
    Rule(
        "attention to infinities",
        "A row of scores that are all -inf counts as masked and gives 0; a hidden infinity may or may not become NaN.",
        "(backends|paddle) value",
        ATTENTION,
        holds=both(has_extreme_input, one_is_not_finite),
    ),
    Rule(
        "which NaN is the maximum",
        "In a window with several, NumPy names the first and torch the last.",
        "backends value",
        r"(?i)max_?pool",
        change="nan",
    ),
    Rule(
        "free choice of vectors",
        "The order of eigenvalues, and vectors for equal or zero values, are each LAPACK's own choice.",
        "(backends|paddle) (value|gradient)",
        r"\beig\(|\beigvals\(|_lowrank\(",
    ),
    Rule(
        "vectors of a deficient matrix",
        "A matrix of ones, or with a repeated column, has no unique Q, vectors or rank.",
        "(backends|paddle) value",
        r"\b(qr|svd|eigh|pinv)\(",
        change="bad (dtype|size)",
    ),
    Rule(
        "a label that is the blank",
        "CTC and RNN-T are not defined for it.",
        "(backends|paddle) (value|gradient)",
        r"(?i)(ctc|rnnt)_?loss",
        change="argument|bad range",
    ),
    Rule(
        "CTC of infinities",
        "The loss of a sequence with an infinite or NaN logit has no gradient, and no meaning if it is too short.",
        "(backends|paddle) value",
        r"(?i)(ctc|rnnt)_?loss",
        holds=has_extreme_input,
    ),
    Rule(
        "complex 0 ** 0",
        "It has no derivative.",
        NUMBERS,
        r"gradient\((paddle.pow|lambda x: x \*\* 0)",
        change="complex64",
    ),
    Rule(
        "the library's bounds check",
        "Indexing leaves the check to the library, for speed: the IndexError names the op and shapes, then quotes it.",
        "raw error",
        says=r"^\(OutOfRange\) (take_at|put_at|with_values_at|add_at\w*|An assignment) of",
        holds=_same_type("IndexError"),
    ),
    Rule(
        "cancellation",
        "1e30 and -1e30 meet in one sum, and the order of adding decides which small terms survive.",
        "(backends|paddle) (value|gradient)",
        r"(?i)avg_?pool|einsum|mean\(|sum\(|attention|eigh|interpolate",
        holds=_cancels,
    ),
    Rule(
        "signs of vectors",
        "Each LAPACK picks its own.",
        "(backends|paddle) value",
        r"\b(svd|eigh|qr)\(",
        holds=wherever_they_differ(lambda ours, other: np.isclose(ours, -other, atol=1e-3)),
    ),
    Rule(
        "a matrix that is singular but for rounding",
        "Its Cholesky factor exists or not by the last bit.",
        "(backends|paddle) (value|gradient|error)|we refuse",
        r"cholesky\(",
        change="size|long",
    ),
    Rule(
        "1e30 swamps the rest",
        "A result is a difference of terms near 1e30, so rounding leaves nothing of it, in float64 too.",
        "(backends|paddle) (value|gradient)",
        rf"{ATTENTION}|eigh|cond\(|istft|svd\(|matrix_exp|qr\(|cholesky_inverse",
        change="huge",
    ),
    Rule(
        "a call that the mutation broke",
        "The line unpacks a result into arguments, and now has too many or too few. Python says so.",
        "raw error",
        r"\(\*",
        says=r"^[\w.]+\(\) (takes|missing) .*positional argument",
    ),
    Rule(
        "a rounding tie",
        "An integer image is resized in float32, where a result of 0.5 may fall to either side.",
        "backends value",
        "interpolate",
        holds=wherever_they_differ(lambda ours, other: (ours.dtype.kind == "i") & (abs(ours - other) <= 1)),
    ),
    Rule(
        "complex underflow",
        "torch gives NaN for the logarithm of 1 plus a subnormal complex number.",
        "backends value",
        "softplus",
        change="complex64",
        holds=other_is_not_finite,
    ),
    Rule(
        "squares past float32's range",
        "A complex 1e30, or the inverse of 1e-30, overflows on the way in one route.",
        "(backends|paddle) value",
        "asinh|cholesky_inverse",
        holds=both(has_extreme_input, one_is_not_finite),
    ),
    Rule(
        "a complex 1e30",
        "Its square overflows in the derivative of `asinh` on torch.",
        "backends value",
        r"gradient\(paddle.asinh",
        change="complex64",
        holds=other_is_not_finite,
    ),
    Rule(
        "no row to index",
        "NumPy checks no index when another axis is empty, and gives an empty result.",
        "backends error",
        r"index_select|gather",
        holds=both(has_empty_input, lambda verdict: not verdict.ours.error),
    ),
    Rule(
        "a complex count",
        "Python's own TypeError, on every backend.",
        "raw error",
        r"arange",
        change="complex64",
        holds=_same_error,
    ),
    Rule(
        "a power of 2**42",
        "It overflows, to infinity or NaN.",
        "backends value",
        "lp_pool",
        change="bad range",
        holds=neither_is_finite,
    ),
    Rule(
        "bad values in Python's words",
        "An empty list, a negative size or text that is no number: Python's own error, on every backend.",
        "raw error",
        r"Accuracy\(|Size\(|SpectralNorm\(|full\(|prior_box",
        change="bad (size|range|rank)",
        holds=_same_error,
    ),
    Rule(
        "poles",
        "`polygamma` at 0, negative integers and infinities: the libraries give infinity, NaN or a huge number.",
        "(backends|paddle) value",
        "polygamma|digamma",
        change="huge|inf|round|bad range|u?int.*",
    ),
    Rule(
        "wrong types outside ops",
        "Helpers, metrics and arguments of several forms raise Python's own error, the same on every backend.",
        "raw error",
        change="bad type",
        holds=_same_error,
    ),
    Rule(
        "named by an inner op",
        "The ValueError is the same on every backend, but names a step of the op, such as its reshape, and quotes "
        "the library.",
        "raw error",
        says=r"^\(InvalidArgument\) (reshape|moments|full|max_unpool) of",
        holds=_same_type("ValueError"),
    ),
    Rule(
        "as much work as asked for",
        "2**42 layers, parts or iterations are made one by one.",
        "hang",
        r"Transformer|GRU|RNN|LSTM|_lowrank\(|[sS]pectral|fpn|split\(|combinations",
        holds=lambda verdict: str(IMPOSSIBLE) in str(verdict.mutant),
    ),
]
