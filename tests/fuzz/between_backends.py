"""Where our backends may differ from each other."""

import numpy as np

from fuzz.rule import (
    Rule,
    both,
    has_empty_input,
    has_enormous_input,
    has_extreme_input,
    has_non_finite_input,
    inputs,
    neither_is_finite,
    one_is_not_finite,
    other_is_not_finite,
    pairs,
    same_when_sorted,
    wherever_they_differ,
)

NUMBERS = "backends (value|gradient)"
FACTORS = r"\b(lu|qr|inv(erse)?|\w*solve|matrix_(exp|power)|(slog)?det|householder_product|ormqr|cholesky_\w+|cond)\("
ATTENTION = r"[aA]ttention|attn|Transformer"


def _has_large_matrix(verdict):
    """A random triangle is, from about 50 rows on; of many random matrices, one is nearly so."""
    matrices = [item.values for item in inputs(verdict) if item.values.ndim > 1]
    return any(min(x.shape[-2:]) > 50 for x in matrices)


RULES = [
    Rule(
        "the end of a long stick",
        "What remains is 1 less a sum of 300,000 rounded pieces, so one rounding of that sum moves it by percents.",
        "(backends|paddle) value",
        r"StickBreakingTransform.*inverse",
        change="large",
    ),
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
        holds=lambda verdict: (
            "same in float64" in verdict.facts
            and (verdict.kind.startswith("backends") or "other exact" not in verdict.facts)
        ),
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
        "One side multiplies a neighbour or padding by 0 and the other leaves it out, so NaN reaches a few more "
        "results.",
        "paddle value",
        r"(?i)interpolate|upsampl|grid_sample|avg_?pool|conv|roi_?align|lp_?pool|fft|resize|affine|rotat|perspective",
        holds=both(has_non_finite_input, one_is_not_finite),
    ),
    Rule(
        "transforming an infinity",
        "Each library's FFT skips other products with 0.",
        "backends value",
        "fft",
        holds=both(has_non_finite_input, one_is_not_finite),
    ),
    Rule(
        "a weight of 1e-16 times 1e30",
        "A coordinate that is whole but for rounding gives a neighbour that weight in one route.",
        "(backends|paddle) value",
        r"(?i)interpolate|upsampl|resize",
        holds=both(
            has_enormous_input,
            wherever_they_differ(lambda ours, other: np.maximum(abs(ours), abs(other)) > 1e9),
            lambda verdict: all(np.allclose(a, b, 1e-3, 1e25) for a, b in pairs(verdict)),
        ),
    ),
    Rule(
        "attention to infinities",
        "A row of scores that are all -inf counts as masked and gives 0; a hidden infinity may or may not become NaN.",
        "paddle value",
        ATTENTION,
        holds=both(has_extreme_input, one_is_not_finite),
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
        "a call that the mutation broke",
        "The line unpacks a result into arguments, and now has too many or too few. Python says so.",
        "raw error",
        r"\(\*",
        says=r"^[\w.]+\(\) ((takes|missing) .*positional|got multiple values for) argument",
    ),
    Rule(
        "a rounding tie",
        "An integer image is resized in float32, where a result of 0.5 may fall to either side.",
        "backends value",
        "(?i)interpolate|resize",
        holds=wherever_they_differ(lambda ours, other: (ours.dtype.kind == "i") & (abs(ours - other) <= 1)),
    ),
    Rule(
        "halfway between two pixels",
        "Rounding picks the nearest, and few pixels differ.",
        "(backends|paddle) value",
        r"nearest|interpolate\((?!.*mode=)",
        holds=lambda verdict: all(np.mean(a != b) < 0.05 for a, b in pairs(verdict)),
    ),
    Rule(
        "attention to 1e30",
        "The gradient of a saturated softmax is a difference of terms near 1e30.",
        "paddle gradient",
        ATTENTION,
        holds=has_enormous_input,
    ),
    Rule(
        "complex underflow",
        "torch gives NaN for the logarithm of 1 plus a subnormal complex number.",
        "backends value",
        "softplus|(?i:log_?sigmoid)",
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
        "a power of 2**42",
        "It overflows, to infinity or NaN.",
        "backends value",
        "lp_pool",
        change="bad range",
        holds=neither_is_finite,
    ),
    Rule(
        "poles",
        "`polygamma` at 0, negative integers and infinities: the libraries give infinity, NaN or a huge number.",
        "(backends|paddle) value",
        "polygamma|digamma",
        change="huge|inf|round|bad range|u?int.*",
    ),
    Rule(
        "1e30 swamps a matrix",
        "A factorization is accurate relative to the largest entry, so beside 1e30 the rest is rounding.",
        "(backends|paddle) (value|gradient)",
        r"\b(eig\w*|cond|svd\w*|\w+_lowrank|matrix_exp|qr|cholesky_inverse|(slog)?det|p?inv|lstsq|lu|istft)\(|'nuc'",
        holds=has_enormous_input,
    ),
    Rule(
        "a large random matrix",
        "Its inverse, its triangle's, or its product of reflections is ill-conditioned, up to overflow.",
        "(backends|paddle) (value|gradient)",
        r"(cholesky_\w+|triangular_solve|matrix_power|householder_product|ormqr)\(|scale_tril",
        change="long|large",
        holds=_has_large_matrix,
    ),
    Rule(
        "the order of eigenvalues",
        "Each LAPACK has its own.",
        "(backends|paddle) value",
        r"\beig(vals)?\(",
        holds=same_when_sorted,
    ),
    Rule(
        "a rank that the matrix lacks",
        "The vectors of a singular value of 0 are arbitrary, and have no derivative.",
        NUMBERS,
        r"pca_lowrank|@ .*svd_lowrank",
        holds=lambda verdict: (
            "gradient" in verdict.kind or "argument" in verdict.mutant.changes or verdict.mutant.place
        ),
    ),
    Rule(
        "no bfloat16 in NumPy's DLPack",
        "NumPy cannot export it, and says so.",
        "backends error",
        "dlpack",
        change="bfloat16",
    ),
    Rule(
        "a device that is missing",
        "The message names the backend.",
        "backends message",
        "set_device",
    ),
    Rule(
        "more than two seconds of work",
        "The result, or the work, grows faster than the large input.",
        "hang|backends error",
        change="large|long",
        holds=lambda verdict: {outcome.error for outcome in verdict.outcomes.values()} <= {"", "hang", "MemoryError"},
    ),
]
