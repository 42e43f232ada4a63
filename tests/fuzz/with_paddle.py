"""Where we differ from real Paddle on purpose, or because it is wrong. docs/differences.md has the users' view."""

import numpy as np

from fuzz.rule import (
    INTEGERS,
    Rule,
    both,
    has_dtype,
    has_enormous_input,
    has_extreme_input,
    has_non_finite_input,
    has_ties,
    inputs,
    one_is_not_finite,
    only_indices_differ,
    other_is_not_finite,
    ours_is_nan,
    shows,
    wherever_they_differ,
    within_a_percent,
)

NUMBERS = "paddle (value|gradient)"


_other_is_0_or_not_finite = wherever_they_differ(lambda ours, other: ~np.isfinite(other) | (other == 0))
_other_is_lost = wherever_they_differ(
    lambda ours, other: ~np.isfinite(other) | (abs(other) < 1e-9) | (abs(other) > 1e9)
)


def _has_zero(verdict):
    return any((abs(item.values) < 1e-20).any() for item in inputs(verdict) if item.varies or item.dtype != "int64")


def _is_outside_domain(verdict):
    """Where the tables ask for positive numbers or probabilities."""
    given = zip(verdict.mutant.trial.arguments, verdict.mutant.call.slots)
    ranges = [
        (item.values.real, 1 if slot.maker == "u" else np.inf) for item, slot in given if slot.maker in ("p", "u")
    ]
    return has_non_finite_input(verdict) or any(((values < 0) | (values > top)).any() for values, top in ranges)


RULES = [
    Rule(
        "Paddle overflows or divides 0 by 0",
        "It gives NaN or infinity where the value, or its limit, is finite or a definite infinity.",
        NUMBERS,
        r"(?i)silu|celu|prelu|shrink|thresholded|log_?sigmoid|logsumexp|logcumsumexp|lerp|lp_?pool|soft_?margin"
        r"|multi_margin|hz_to_mel|mel_to_hz|einsum|rnn|lstm|gru|kl_divergence|entropy|StickBreaking|frexp|renorm"
        r"|hypot|Dropout|icdf|cond\(|qr\(",
        holds=both(
            other_is_not_finite, lambda verdict: has_extreme_input(verdict) or "round" in verdict.mutant.changes
        ),
    ),
    Rule(
        "Paddle drops NaN",
        "Its comparisons skip NaN; ours pass it on, like `max` and `maximum` in both.",
        "paddle value",
        r"(?i)relu|max_?pool|roi_?pool|\b(max|min)\(|segment_m|put_along_axis|margin_?ranking|hinge|kl_?div"
        r"|nll_?loss|Viterbi|yolo_box|dist\(|norm\(|sinc|softmax|addmm|Poisson|ContinuousBernoulli|local_response"
        r"|logcumsumexp|send_u|Binomial|distance",
        holds=both(has_non_finite_input, ours_is_nan),
    ),
    Rule(
        "the place of a NaN",
        "Which element counts as the best, or falls in a bin, when one is NaN.",
        "paddle (value|shape)",
        r"(?i)max_?unpool|maxout|accuracy|histogram|nms|generate_proposals|yolo_loss|viterbi|fpn|dynamic_decode",
        holds=has_extreme_input,
    ),
    Rule(
        "Paddle clamps logits at -64",
        "We do not.",
        NUMBERS,
        r"(?i)softmax|cross_?entropy|Categorical|attention|attn|transformer|npair",
        change="huge|inf|large",
    ),
    Rule(
        "Paddle clamps infinities",
        "It takes the largest float for them.",
        "paddle value",
        r"(?i)\b(clip|clamp)_?\(|cdist|max_?pool|logcumsumexp|triplet|gaussian_?nll|frexp|multi_?margin",
        change="inf",
    ),
    Rule(
        "Paddle's norms lose range",
        "It squares before it scales, or adds an epsilon to the divisor.",
        NUMBERS,
        r"(?i)cosine_?sim|norm\(|normalize|'div'",
        change="huge|tiny|inf",
        holds=lambda verdict: (
            has_non_finite_input(verdict) or _other_is_lost(verdict) or "cosine" in verdict.mutant.call.text.lower()
        ),
    ),
    Rule(
        "ties",
        "Ours go to the first holder; Paddle's choice is arbitrary.",
        "paddle value",
        r"median|topk|kthvalue|unique|sort|mode\(",
        holds=both(has_ties, only_indices_differ),
    ),
    Rule(
        "a window of only padding",
        "It averages to 0, and has the lowest float of its dtype as maximum; Paddle gives NaN and float32's.",
        "paddle value",
        r"(?i)(avg|max)_?pool",
        holds=wherever_they_differ(lambda ours, other: (ours == 0) | (ours < -1e38)),
    ),
    Rule(
        "a query that sees no key",
        "It gives 0; Paddle masks with -1e4, and so attends to every key.",
        NUMBERS,
        r"scaled_dot_product_attention.*(\bb\(|is_causal)",
    ),
    Rule(
        "an axis of length 1",
        "`affine_grid` gives its centre, and Paddle NaN.",
        "paddle value",
        "affine_grid",
        holds=other_is_not_finite,
    ),
    Rule(
        "outside the domain",
        "We give NaN for `erfinv` past 1, and take an infinity for close to nothing finite.",
        "paddle value",
        r"erfinv|allclose|isclose",
        holds=lambda verdict: has_non_finite_input(verdict) or ours_is_nan(verdict),
    ),
    Rule(
        "a distribution's parameter is extreme",
        "At 1e30 or 1e-30, terms cancel or round to 1, in float64 too, and each formula fails in its own way.",
        NUMBERS,
        r"distribution\..*(entropy|kl_divergence|stddev|pmf|Poisson.*log_prob|PowerTransform)",
        change="huge|tiny|round",
        holds=lambda verdict: "round" not in verdict.mutant.changes or one_is_not_finite(verdict),
    ),
    Rule(
        "boxes of NaN",
        "Neither gives them a meaning.",
        "paddle value",
        r"(?i)roi_?align|box_coder|yolo_box",
        holds=has_non_finite_input,
    ),
    Rule(
        "quantizing infinities or zeros",
        "The scale is not finite, or is 0.",
        "paddle value",
        "weight_quantize",
        holds=lambda verdict: has_extreme_input(verdict) or _has_zero(verdict),
    ),
    Rule(
        "Paddle does not conjugate",
        "Its complex `pinv`, `ormqr`, `cholesky_inverse` and Hessians do not, and its sign of a singular matrix is "
        "NaN.",
        "paddle value",
        r"pinv|ormqr|cholesky_inverse|hessian|slogdet",
        holds=has_dtype("complex.*"),
    ),
    Rule(
        "Paddle reads memory that it never wrote",
        "After `resize_` or `set_`, in `gammainc` that broadcasts, and for int8 and int16 indices.",
        "paddle (value|shape)",
        r"resize_|\.set_\(|gammainc",
    ),
    Rule(
        "Paddle misreads narrow indices",
        "It takes int8 and int16 for wider ones.",
        "paddle (value|gradient|shape)",
        r"gather|scatter|_along_|send_u|adaptive_log",
        holds=has_dtype("u?int(8|16)"),
    ),
    Rule(
        "integers in a formula of floats",
        "We compute in floats; Paddle truncates on the way, or keeps the integer dtype.",
        "paddle (value|dtype)",
        r"(?i)distribution|dropout|deg2rad|rad2deg|quantile|\b(var|std|(true_)?div(ide)?_?|equal|clip_|pow|round|vander|cumsum_"
        r"|reduce_as|hessian|jacobian|div|vector_to_parameters|interpolate|jvp|vjp)\(| [@/] |upsampl|transforms\.",
        holds=has_dtype(INTEGERS),
    ),
    Rule(
        "a dtype stays",
        "Paddle gives float32 for a half type, and lets a vector change the dtype of parameters.",
        "paddle dtype",
        r"median|distribution|where|lu_unpack|vector_to_parameters|[nN]ormalize",
        holds=has_dtype("b?float16|float64|complex64"),
    ),
    Rule(
        "Paddle reads bfloat16 as bits",
        "Its metrics go through `.numpy()`; complex scores have no meaning.",
        "paddle (value|shape)|raw error",
        r"metric\.(Precision|Recall|Auc)|scale_factor=[a-z]\(",
        change="bfloat16|complex64|uint8",
    ),
    Rule(
        "real results of complex inputs",
        "Norms, and a Normal's scale and entropy, are real.",
        "paddle (dtype|value)",
        r"norm\(|cond\(|Normal\(|\b(var|std)\(",
        holds=has_dtype("complex.*"),
    ),
    Rule(
        "strides",
        "The strides and offset of an empty or one-element axis are arbitrary, as is the item size in float64.",
        "(backends|paddle) value",
        r"strides?\b|\.offset|is_contiguous",
    ),
    Rule(
        "the phase of singular vectors",
        "The square of a complex one depends on it, and the extra vectors of a full SVD are arbitrary.",
        "paddle gradient|slope refuted",
        r"svd\(.*(u_ \* u_|True)|eigh\(.*v \* v|_lowrank\(.*v\.m?T",
        holds=has_dtype("complex.*"),
    ),
    Rule(
        "Paddle misreads float64 boxes",
        "It gives garbage for variances in a list.",
        "paddle value",
        "box_coder",
        change="float64",
    ),
    Rule(
        "ties and draws among boxes or neighbours",
        "Equal scores and sampled edges come in another order.",
        "paddle value",
        "generate_proposals|sample_neighbors|nms",
        change="round|argument",
    ),
    Rule(
        "a power of 1e-30",
        "It overflows, or is the root of a negative number. We give NaN, and Paddle's float32 gives 0.",
        NUMBERS,
        "(?i)lp_?pool",
        change="tiny",
    ),
    Rule(
        "complex hardswish at its corners",
        "There is no derivative.",
        "paddle value",
        r"gradient\(F.hardswish",
        change="complex64",
    ),
    Rule(
        "Paddle's ormqr on two batch axes",
        "It transposes the wrong two.",
        "paddle value",
        "ormqr",
        holds=lambda verdict: inputs(verdict)[0].values.ndim > 3,
    ),
    Rule(
        "a negative uint8",
        "`copysign` wraps round here, as negation does; Paddle leaves it.",
        "paddle value",
        "copysign",
        change="uint8",
    ),
    Rule("jvp of a 0-D result", "Paddle gives it the shape [1].", "paddle shape", r"\.jvp\("),
    Rule(
        "Paddle does not cast",
        "It writes the bits of another dtype onto the diagonal.",
        "paddle value",
        "diagonal_scatter|fill_diagonal_tensor",
        change="bad dtype",
    ),
    Rule(
        "pixels outside 0 to 1",
        "Colours have no meaning there, nor as complex numbers; the two clamp at different steps.",
        "paddle (value|dtype)",
        r"transforms\..*(adjust_|[gG]rayscale|[nN]ormalize)",
        change="huge|inf|nan|round|complex64",
    ),
    Rule(
        "the sign of an infinite gradient",
        "Rprop multiplies it by the last gradient, which starts at 0; Paddle takes that NaN for a change of sign.",
        "paddle value",
        "Rprop",
        holds=has_non_finite_input,
    ),
    Rule(
        "constant singular vectors",
        "`SpectralNorm` holds them fixed, so finite differences agree only once the iteration has converged.",
        "paddle gradient|slope refuted",
        "(?i)spectral_?norm",
    ),
    Rule(
        "a tie in an infinity norm",
        "Each holder gets a gradient of 1, as in Paddle over one axis. Over several, Paddle shares it out.",
        "paddle gradient",
        r"norm\(.*inf",
        change="round|huge|tiny",
        holds=has_ties,
    ),
    Rule(
        "a bias of 1e30",
        "Paddle's gradient of `group_norm` starts from the result, in which the bias has swamped the input.",
        "paddle gradient",
        "(?i)group_?norm",
        holds=both(has_enormous_input, shows("first exact")),
    ),
    Rule(
        "the sign of a negated 0",
        "It is -0 here and 0 in Paddle, so dividing by it gives the other infinity.",
        "paddle value",
        r"-[fpu]\(",
        change="round",
        holds=wherever_they_differ(lambda ours, other: np.isinf(ours) & (ours == -other)),
    ),
    Rule(
        "a slope of 1e30",
        "Our limit: the gradient of `prelu` at a positive input adds and subtracts the slope, which cancels the 1.",
        "paddle gradient",
        "(?i)prelu",
        holds=has_enormous_input,
    ),
    Rule(
        "ties at 1e30",
        "No step separates them. Ours matches float64; Paddle picks another holder, or gives each the whole.",
        "paddle gradient",
        r"logsumexp|logcumsumexp|median|grid_sample",
        holds=both(has_enormous_input, shows("first exact")),
    ),
    Rule(
        "class weights that sum to about 0",
        "We divide by their sum, and Paddle's rounds to 0.",
        "paddle value",
        "(?i)cross_?entropy|nll_?loss",
        change="tiny",
        holds=both(shows("first exact"), _is_outside_domain, _other_is_lost),
    ),
    Rule(
        "the rest of a complete basis",
        "The columns that complete a QR or SVD are arbitrary, so they have no gradient.",
        "paddle gradient|slope refuted",
        r"qr\(.*'complete'.*q\[:, 2:\]|qr\(.*'complete'\)$|svd\(.*u_\[:, 2:\]",
    ),
    Rule(
        "a pseudo-inverse that drops a singular value above 0",
        "Our limit, and PyTorch's: the gradient takes the dropped ones for 0, so it is off by their size.",
        "paddle gradient|slope refuted",
        r"pinv\(.*0\.0*1\)",
    ),
    Rule(
        "a margin beside 1e30",
        "Paddle adds the score to the margin before it subtracts it, which loses the margin.",
        NUMBERS,
        "(?i)multi_?margin",
        holds=both(has_enormous_input, shows("first exact")),
    ),
    Rule(
        "Paddle adds 1e-12 to a divisor",
        "In the messages of a graph.",
        NUMBERS,
        "send_u.*'div'",
        holds=_has_zero,
    ),
    Rule(
        "a jump",
        "The function jumps here, or changes its formula, so finite differences cannot judge its gradient.",
        "paddle gradient",
        r"frexp|ContinuousBernoulli|(?i:gaussian_?nll)",
        change="round",
    ),
    Rule(
        "no spread",
        "The deviation of one number has no derivative, and its covariance divides by about 0.",
        NUMBERS,
        r"\b(std|cov|corrcoef)\(",
        holds=both(one_is_not_finite, lambda verdict: inputs(verdict)[0].values.shape[-1:] in ((), (1,))),
    ),
    Rule(
        "the gradient of eigenvalues",
        "Paddle's is 0 for complex matrices, and the order of the eigenvalues changes with the precision.",
        "paddle gradient",
        r"\beig\(",
        holds=lambda verdict: has_dtype("complex.*")(verdict) or "slope confirmed" in verdict.facts,
    ),
    Rule(
        "a histogram of one point",
        "Its range widens by 0.5 to each side, as in NumPy; Paddle's bins have no width.",
        "paddle value",
        "histogramdd",
        holds=lambda verdict: not np.ptp(np.atleast_2d(inputs(verdict)[0].values), axis=-2).all(),
    ),
    Rule(
        "a nearly singular Cholesky factor",
        "Paddle squares it before it inverts it. Ours matches float64.",
        "paddle value",
        "cholesky_inverse",
        change="tiny",
        holds=shows("first exact"),
    ),
    Rule(
        "outside a distribution's domain",
        "A parameter or value is out of range or not finite. We give NaN or infinity, and Paddle a number.",
        NUMBERS,
        r"distribution\.",
        change="huge|tiny|inf|nan|round",
        holds=both(one_is_not_finite, _is_outside_domain),
    ),
    Rule(
        "a rate outside Poisson's domain",
        "Paddle sums a series up to the largest rate, so one bad rate spoils the results of the others.",
        "paddle value",
        r"Poisson.*(entropy|kl_divergence)",
        holds=lambda verdict: _is_outside_domain(verdict) or _has_zero(verdict),
    ),
    Rule(
        "Paddle's gradient vanishes beside 1e30",
        "It is 0 or not finite, where ours matches float64.",
        "paddle gradient",
        holds=both(has_enormous_input, shows("first exact"), _other_is_0_or_not_finite),
    ),
    Rule(
        "Paddle's gradient is wrong, and float32 runs out",
        "Finite differences confirm ours in float64. In float32, 1e30 or 1e-30 takes it out of range.",
        "paddle gradient",
        change="huge|tiny",
        holds=lambda verdict: verdict.facts & {"slope confirmed", "wrong at ordinary inputs"},
    ),
    Rule(
        "Paddle makes NaN or infinity of finite inputs",
        "It overflows or multiplies 0 by infinity on the way. Ours is finite, and the same in float64.",
        NUMBERS,
        holds=both(
            shows("first exact"),
            lambda verdict: not has_non_finite_input(verdict),
            wherever_they_differ(lambda ours, other: np.isfinite(ours) & ~np.isfinite(other)),
        ),
    ),
    Rule(
        "a gradient at the edge of a distribution's domain",
        "At a rate of 0 or a probability of 1 we go through a logarithm, and give NaN.",
        "paddle gradient",
        r"distribution\.",
        change="round",
        holds=one_is_not_finite,
    ),
    Rule(
        "Paddle's coordinates are float32",
        "In a long image they are off by 1e-4 of a pixel, in float64 too.",
        NUMBERS,
        "(?i)interpolate|upsampl|resize",
        change="long|large",
        holds=both(shows("first exact"), within_a_percent),
    ),
    Rule(
        "infinities in a recurrence",
        "Paddle's ReLU drops the NaN that we pass on, and its masks make NaN where we have none.",
        "paddle value",
        "RNN.*relu",
        holds=both(has_non_finite_input, one_is_not_finite),
    ),
    Rule(
        "no patience",
        "`EarlyStopping` waits for an evaluation without improvement; Paddle stops after the first.",
        "paddle value",
        "EarlyStopping",
        change="argument|bad range",
    ),
]
