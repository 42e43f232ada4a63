"""Where only a gradient differs from Paddle's, or from finite differences, and no proof applies."""

from fuzz.rule import (
    Rule,
    both,
    has_dtype,
    has_enormous_input,
    has_ties,
    one_is_not_finite,
    other_is_0_or_not_finite,
    shows,
)

RULES = [
    Rule(
        "the phase of singular vectors",
        "The square of a complex one depends on it, and the extra vectors of a full SVD are arbitrary.",
        "paddle gradient|slope refuted",
        r"svd\(.*(u_ \* u_|True)|eigh\(.*v \* v|_lowrank\(.*v\.m?T",
        holds=has_dtype("complex.*"),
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
        "ties at 1e30",
        "No step separates them. Ours matches float64; Paddle picks another holder, or gives each the whole.",
        "paddle gradient",
        r"logsumexp|logcumsumexp|median|grid_sample",
        holds=both(has_enormous_input, shows("first exact")),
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
        "a jump",
        "The function jumps here, or changes its formula, so finite differences cannot judge its gradient.",
        "paddle gradient",
        r"frexp|ContinuousBernoulli|(?i:gaussian_?nll)",
        change="round",
    ),
    Rule(
        "the gradient of eigenvalues",
        "Paddle's is 0 for complex matrices, and the order of the eigenvalues changes with the precision.",
        "paddle gradient",
        r"\beig\(",
        holds=lambda verdict: has_dtype("complex.*")(verdict) or "slope confirmed" in verdict.facts,
    ),
    Rule(
        "Paddle's gradient vanishes beside 1e30",
        "It is 0 or not finite, where ours matches float64.",
        "paddle gradient",
        holds=both(has_enormous_input, shows("first exact"), other_is_0_or_not_finite),
    ),
    Rule(
        "Paddle's gradient is wrong, and float32 runs out",
        "Finite differences confirm ours in float64. In float32, 1e30 or 1e-30 takes it out of range.",
        "paddle gradient",
        change="huge|tiny",
        holds=lambda verdict: verdict.facts & {"slope confirmed", "wrong at ordinary inputs"},
    ),
    Rule(
        "a gradient at the edge of a distribution's domain",
        "At a rate of 0 or a probability of 1 we go through a logarithm, and give NaN.",
        "paddle gradient",
        r"distribution\.",
        change="round",
        holds=one_is_not_finite,
    ),
]
