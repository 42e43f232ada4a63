"""Where we differ from real Paddle on purpose, or because it is wrong. docs/differences.md has the users' view."""

from fuzz.rule import (
    Rule,
    both,
    has_dtype,
    has_empty_input,
    has_extreme_input,
    has_non_finite_input,
    inputs,
    only_indices_differ,
    other_is_not_finite,
    ours_is_nan,
    shows,
    wherever_they_differ,
)

NUMBERS = "paddle (value|gradient)"
INTEGERS = "u?int.*|bool"
# Paddle's gradients of these are wrong or missing at ordinary inputs, as the first rule shows.
WRONG_GRADIENTS = (
    r"(?i)diag_embed|diagonal_scatter|fused_layer_norm|group_?norm|lstsq|roi_align|unfold|atleast_2d|kl_?div"
    r"|gaussian_?nll"
    r"|spectralnorm|masked_fill|index_(put|select)|scatter|x\[.*\] = |attention|transformer|cross_?entropy|bce"
    r"|layernorm|batch_?norm"
    r"|fill_diagonal|swish|mode\(|kthvalue|label_smooth|logcumsumexp"
)

RULES = [
    # Numbers
    Rule(
        "Paddle's gradient is wrong",
        "The results agree, and finite differences in float64 confirm our gradient.",
        "paddle gradient",
        holds=shows("slope confirmed"),
    ),
    Rule(
        "the same, beyond finite differences",
        "The same ops, at inputs too large, too small or too near a kink for the check.",
        "paddle gradient",
        WRONG_GRADIENTS,
        change="huge|tiny|round|long",
        holds=shows("first exact"),
    ),
    Rule(
        "a kink",
        "There is no derivative at a tie or a corner, and the two pick different slopes.",
        NUMBERS,
        r"i0e|frexp|renorm|vector_norm|ContinuousBernoulli|\.norm\(-|\.std\(",
        holds=lambda verdict: (
            "round" in verdict.mutant.changes
            or "gradient(" in verdict.mutant.call.text
            or not inputs(verdict)[0].values.ndim
        ),
    ),
    Rule(
        "Paddle's SpectralNorm",
        "Its gradient leaves out the power iteration; ours is checked in the tables.",
        "paddle gradient",
        "SpectralNorm",
    ),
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
        r"|logcumsumexp|send_u",
        holds=both(has_non_finite_input, ours_is_nan),
    ),
    Rule(
        "the place of a NaN",
        "Which element counts as the best, or falls in a bin, when one is NaN.",
        "paddle (value|shape)",
        r"(?i)max_?unpool|maxout|accuracy|histogram|_nms|yolo_loss|viterbi|fpn",
        holds=has_extreme_input,
    ),
    Rule(
        "Paddle clamps logits at -64",
        "We do not.",
        NUMBERS,
        r"(?i)softmax|cross_?entropy|Categorical",
        change="huge|inf",
    ),
    Rule(
        "Paddle clamps infinities",
        "It takes the largest float for them.",
        "paddle value",
        r"(?i)\b(clip|clamp)_?\(|cdist|max_?pool|logcumsumexp|triplet|gaussian_?nll|frexp",
        change="inf",
    ),
    Rule(
        "Paddle's norms lose range",
        "It squares before it scales, or adds an epsilon to the divisor.",
        NUMBERS,
        r"(?i)cosine_?sim|norm\(|normalize|'div'",
        change="huge|tiny|inf",
    ),
    Rule(
        "ties",
        "Ours go to the first holder; Paddle's choice is arbitrary.",
        "paddle value",
        r"median|topk|kthvalue|unique|sort|mode\(",
        holds=only_indices_differ,
    ),
    Rule(
        "random draws",
        "The streams differ.",
        NUMBERS,
        r"(?i)dropout|rrelu|training=False|flash_att|fractional|GRUCell.*numpy\(\)|Embedding.*\.weight\[",
        holds=lambda verdict: "first exact" not in verdict.facts or "argument" in verdict.mutant.changes,
    ),
    Rule(
        "a window of only padding",
        "It averages to 0, and has the lowest float of its dtype as maximum; Paddle gives NaN and float32's.",
        "paddle value",
        r"(?i)(avg|max)_?pool",
        change="argument|bad range|float64",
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
        "a distribution's parameter is out of range",
        "Negative, infinite, 1e30 or on the boundary: the formulas differ in how they fail.",
        NUMBERS,
        r"distribution\.(Geometric|Poisson|Gumbel|Beta|Dirichlet|Laplace|Gamma|Uniform|Bernoulli|Normal|PowerTransform"
        r"|MultivariateNormal)",
        change="huge|tiny|inf|nan|round",
    ),
    Rule(
        "boxes of NaN",
        "Neither gives them a meaning.",
        "paddle value",
        r"(?i)roi_?align|box_coder|yolo_box",
        holds=has_non_finite_input,
    ),
    Rule(
        "quantizing infinities", "Neither gives it a meaning.", "paddle value", "weight_quantize", change="huge|inf|nan"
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
        "paddle (value|shape)",
        r"gather|take_along_axis|send_u|adaptive_log",
        holds=has_dtype("u?int(8|16)"),
    ),
    Rule(
        "integers in a formula of floats",
        "We compute in floats; Paddle truncates on the way, or keeps the integer dtype.",
        "paddle (value|dtype)",
        r"(?i)distribution|dropout|deg2rad|rad2deg|quantile|\b(var|std|div(ide)?_?|clip_|pow|round|vander|cumsum_"
        r"|reduce_as|hessian|jacobian|div|vector_to_parameters|interpolate)\(| [@/] |upsampl",
        holds=has_dtype(INTEGERS),
    ),
    Rule(
        "half types stay",
        "Paddle gives float32.",
        "paddle dtype",
        r"median|distribution|where|lu_unpack|vector_to_parameters",
        holds=has_dtype("b?float16|float64"),
    ),
    Rule(
        "Paddle reads bfloat16 as bits",
        "Its metrics go through `.numpy()`; complex scores have no meaning.",
        "paddle value|raw error",
        r"metric\.(Precision|Recall|Auc)",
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
        "ill-conditioned",
        "Both give the same in float64, and ours in float32 is the nearer.",
        NUMBERS,
        r"pinv|MultivariateNormal|cholesky|inv|solve|cond\(",
        holds=shows("same in float64", "first exact"),
    ),
    Rule(
        "Paddle's determinant overflows",
        "It takes the logarithm of the product, and we add logarithms.",
        "paddle value",
        "slogdet",
        change="long",
        holds=other_is_not_finite,
    ),
    Rule(
        "a large triangular matrix",
        "A random one of 70 rows is singular to float64's precision.",
        NUMBERS,
        "MultivariateNormal",
        change="long",
    ),
    Rule(
        "the phase of singular vectors",
        "The square of a complex one depends on it, so it has no gradient.",
        "paddle gradient",
        r"svd\(.*u_ \* u_",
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
        "generate_proposals|sample_neighbors",
        change="round|argument",
    ),
    Rule(
        "a negative power of 1e-30",
        "It overflows in the gradient, which we give as NaN and Paddle as 0.",
        "paddle gradient",
        "lp_pool",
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
    Rule(
        "a random offset",
        "Without `random_u`, fractional pooling draws one.",
        "paddle value",
        "(?i)fractional",
        change="bad type",
    ),
    Rule("jvp of a 0-D result", "Paddle gives it the shape [1].", "paddle shape", r"\.jvp\("),
    Rule(
        "Paddle does not cast",
        "It writes the bits of another dtype onto the diagonal.",
        "paddle value",
        "diagonal_scatter|fill_diagonal_tensor",
        change="bad dtype",
    ),
    # Shapes and dtypes
    Rule(
        "nothing to compute on",
        "For an empty input Paddle takes a short cut, with another dtype, shape or filler than its formula gives.",
        "paddle (value|dtype|shape|count)",
        r"(?i)histogram|quantile|median|mean\(|Accuracy|cross_entropy|prior_box|conv2d|fft|lstsq|eig|cdist"
        r"|attention|attn|transformer|StickBreaking|unique|reshape|tile_beam|overlap_add|send_|generate_proposals"
        r"|split|bincount|sum\(|svd|bilinear|bmm|multi_dot|solve|GroupNorm|MFCC| @ |\[:, ",
        holds=has_empty_input,
    ),
    Rule(
        "Paddle turns 0-D into [1]",
        "In a few ops only; we keep 0-D.",
        "paddle shape",
        r"//|lerp_|label_smooth|normalize|pairwise_distance",
        holds=lambda verdict: any(not item.values.ndim for item in inputs(verdict)),
    ),
    Rule("Paddle merges or drops batch axes", "In `svdvals` and `lstsq`.", "paddle shape", r"svdvals|lstsq"),
    Rule(
        "an empty range",
        "`range` gives its start even when the end lies before it.",
        "paddle shape",
        r"paddle\.range\(",
    ),
    Rule(
        "the norm of one number",
        "Over axis 0 of a 0-D tensor it is the magnitude; Paddle gives 0.",
        "paddle value",
        r"\.norm\(axis=0",
        holds=lambda verdict: not inputs(verdict)[0].values.ndim,
    ),
    Rule(
        "arguments that mean nothing",
        "Neither refuses them: a negative exponent or scale, sizes that only broadcast, a repeated axis or node.",
        "paddle (value|gradient|shape|count|text)",
        r"(?i)fbank|LKJ|slice\(|yolo_loss|lp_?pool|fpn|_shape\(|multi_?margin|reindex|hsigmoid|fused_(rms"
        r"|layer)_norm|cosine_?sim|norm\(|normalize|triplet|soft_margin|generate_proposals|isin|Accuracy|linspace"
        r"|clip\(|tile_beam|tensor_split|broadcast_shapes|Size\(|kdim|nms|adaptive_log|TransformedDistribution",
        change="argument|bad .*|size|fewer",
    ),
    Rule(
        "None as a dtype",
        "It means the default dtype here, and NumPy's float64 in Paddle.",
        "paddle (dtype|shape)",
        change="bad type",
        holds=lambda verdict: None in verdict.mutant.trial.arguments,
    ),
    Rule(
        "a gradient of another shape",
        "Paddle's does not have the shape of its input.",
        "paddle gradient shape",
        r"baddbmm|sparse=True|unbind|multiplex|put_along_axis|scatter",
    ),
    # Paddle goes on where we refuse
    Rule(
        "Paddle checks nothing when empty",
        "With no element to compute, it skips the checks of shapes, axes and indices.",
        "we refuse",
        holds=has_empty_input,
    ),
    Rule(
        "an index or label outside its table",
        "Paddle reads out of bounds.",
        "we refuse",
        says=r"takes ids in|is out of range for|got k=|got indices (from|of shape)|got the label|Too many indices"
        r"|needs \d+ values, but|edges, but|as_strided|set_ (needs|with)",
    ),
    Rule(
        "NaN or infinity in a factorization",
        "Paddle returns garbage.",
        "we refuse",
        says="holds NaN or infinity|not invertible|needs a finite range",
    ),
    Rule(
        "a count or range that means nothing",
        "A negative size, stride or limit, or one that does not fit: Paddle finds out later or never.",
        "we refuse",
        says=r"of at least|of \d or more|1 or more|must not be negative|needs a positive|cannot (divide|share|fit)"
        r"|needs min <= max|f_min < f_max|output_size=|needs probabilities|needs rates|spatial_scale|a multiple",
    ),
    Rule(
        "a rank or axis that does not fit",
        "Paddle does not check it.",
        "we refuse",
        says=r"too few axes|got axis|an axis twice|cannot multiply|cannot combine shapes|bias of shape|needs (\[steps"
        r"|1-D running|2 axes)|axes once|need an axis|needs (a loc|square|\[batch|theta|\d+ values in|scores of"
        r"|2 or more)|takes (\[|a pair)|of shape \[.*(not|but)|cannot broadcast|cannot take windows|fill_diagonal_"
        r"|^\(InvalidArgument\) A loc",
    ),
    Rule(
        "no such op on this dtype",
        "Order on complex numbers, and ops of floats on integers, which Paddle happens to run.",
        "we refuse",
        change=f"{INTEGERS}|complex64",
        says=r"is not defined for|needs floats|cannot combine|cannot be given in|needs one dtype|real parameters"
        r"|do not depend on",
    ),
]
