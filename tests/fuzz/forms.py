"""Where a result's shape or dtype is not Paddle's, or the arguments mean nothing."""

from fuzz.rule import (
    INTEGERS,
    Rule,
    has_dtype,
    has_empty_input,
    inputs,
)


def _has_argument_below_1(verdict):
    given = zip(verdict.mutant.trial.arguments, verdict.mutant.call.slots)
    return any(type(value) is int and value != slot.value and value < 1 for value, slot in given)


RULES = [
    Rule(
        "an unwanted factor", "`lu_unpack` leaves it empty, in the input's dtype.", "paddle dtype", "lu_unpack.*False"
    ),
    Rule(
        "nothing to compute on",
        "For an empty input Paddle takes a short cut, with another dtype, shape or filler than its formula gives.",
        "paddle (value|dtype|shape|count)",
        r"(?i)histogram|quantile|median|mean\(|Accuracy|cross_entropy|prior_box|conv2d|fft|lstsq|eig|cdist"
        r"|attention|attn|transformer|StickBreaking|unique|reshape|tile_beam|overlap_add|send_|generate_proposals"
        r"|split|bincount|sum\(|svd|bilinear|bmm|multi_dot|solve|GroupNorm|MFCC| @ |\[:, "
        r"|(matmul|linear)\(.*\bi\(",
        holds=has_empty_input,
    ),
    Rule(
        "Paddle turns 0-D into [1]",
        "In a few ops only; we keep 0-D.",
        "paddle shape",
        r"//|lerp_|label_smooth|normalize|(?i:pairwise_?distance)",
        holds=lambda verdict: (
            any(not item.values.ndim for item in inputs(verdict)) or "np.array([0.1])" in str(verdict.mutant)
        ),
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
        "Over an axis of a 0-D tensor it is the magnitude; Paddle gives 0.",
        "paddle value",
        r"\.norm\(",
        holds=lambda verdict: not inputs(verdict)[0].values.ndim,
    ),
    Rule(
        "arguments that mean nothing",
        "Neither refuses them: a negative exponent or scale, sizes that only broadcast, a repeated axis or node.",
        "paddle (value|gradient|shape|count|text)",
        r"(?i)fbank|MelSpec|MFCC|LKJ|slice\(|yolo_loss|lp_?pool|fpn|_shape\(|multi_?margin|reindex|hsigmoid|fused_(rms"
        r"|layer)_norm|ReduceOnPlateau|PolynomialDecay|Lamb|Assign|collate|DataLoader|cosine_?sim|norm\(|normalize|triplet|soft_margin|generate_proposals|isin|Accuracy|linspace"
        r"|clip\(|tile_beam|tensor_split|broadcast_shapes|Size\(|kdim|nms|adaptive_log|TransformedDistribution",
        change="bad .*",
    ),
    Rule(
        "a count or exponent of 0 or less",
        "Neither refuses it, and it means nothing.",
        "paddle (value|gradient|shape|count|text)",
        r"(?i)fbank|MelSpec|MFCC|slice\(|yolo_loss|lp_?pool|fpn|_shapes?\(|multi_?margin|norm\(|normalize|triplet"
        r"|generate_proposals|linspace|tile_beam|tensor_split|kdim|nms|ReduceOnPlateau|PolynomialDecay",
        holds=_has_argument_below_1,
    ),
    Rule(
        "an axis sliced twice",
        "In a vector, 0 and -1 are one axis. Paddle takes the last range, and we take both.",
        "paddle (value|shape)",
        r"slice\(.*\[0, -1\]",
        change="fewer",
    ),
    Rule(
        "Paddle does not broadcast a product of integers",
        "It keeps the first operand's batch axes.",
        "paddle shape",
        " @ |matmul",
        holds=has_dtype(INTEGERS),
    ),
    Rule(
        "the gradient of integers",
        "There is none here. Paddle makes one up.",
        "paddle text",
        r"backward\(\)",
        holds=has_dtype(INTEGERS),
    ),
    Rule(
        "an event of another size",
        "The value's shape is not the distribution's, and only broadcasts with it.",
        "paddle (value|gradient)",
        r"LKJ|TransformedDistribution",
        change="argument|size|fewer",
    ),
    Rule(
        "None as a dtype",
        "It means the default dtype here, and NumPy's float64 in Paddle.",
        "paddle (dtype|shape)",
        change="bad type",
        holds=lambda verdict: None in verdict.mutant.trial.arguments or "astype(None)" in verdict.mutant.call.source,
    ),
]
