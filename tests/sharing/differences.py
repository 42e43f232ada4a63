"""Where we share or copy otherwise than Paddle, on purpose. docs/differences/tensors.md lists these for users."""

import re
from typing import NamedTuple

import numpy as np


class Difference(NamedTuple):
    reason: str
    calls: str
    """Found in the call's text."""
    variants: str = ".*"

    def names(self, call):
        return re.search(self.calls, call.text)

    def covers(self, call, label):
        return self.names(call) and re.fullmatch(self.variants, label)


_NEW_MEMORY = "For another dtype or shape we take new memory. Paddle may reuse the old, and spoil its other views."
DIFFERENCES = [
    Difference(_NEW_MEMORY, r"divide_\(.*view|x\.cast_\(", "int64|int32|complex64"),
    Difference(_NEW_MEMORY, r"assign\(.*, out\)|x\.copy_\(", r"int32|bool|\d>1|ones|0-D"),
    Difference(_NEW_MEMORY, r"out = f\(1\)|cast_\(x|to\(dtype='float64'\)\.weight"),
    Difference("With `out=` we give `out`, and Paddle another tensor on its memory.", r"zeros\(\[2, 3\]\).*out=out"),
    Difference("`grad` is the same tensor each time, and in Paddle another on that memory.", r"before = x\.grad; x"),
    Difference(
        "A gradient is never in the memory of a tensor that was given, where later sums would overwrite that.",
        r"grad\(x\.reshape|lambda g: given",
    ),
    Difference("Paddle's gives another tensor than its input.", r"\.sinc_\("),
    Difference(
        "We write into the tensor. Paddle gives it other memory, so a write through a view is lost.",
        r"XavierUniform\(\)\(x\)|vector_to_parameters",
    ),
    Difference("`_weight` becomes a Parameter on the same memory, so that it trains.", r"_weight=f"),
    Difference("Only a parameter's own gradient is clipped in place.", "GlobalNorm", r"0-D|_2=.*"),
    Difference("A GradScaler scales on a CPU too.", "GradScaler", "_0=True"),
    Difference("Distributions convert parameters to floats.", r"distribution", "int64|int32|bool"),
    Difference("`FloatTensor` converts to its dtype.", "FloatTensor", "float64|int64|int32|bool|complex64"),
    Difference("Paddle ignores `copy=False`.", r"asarray\(.*copy=", "_1=False"),
    Difference("Paddle copies a strided array in spite of `zero_copy`.", "zero_copy", "transposed|strided"),
    Difference("Paddle copies a transposed source, or reads past a short one.", r"\.set_\(", r"transposed|\d>1"),
    Difference("Paddle leaves new elements in memory that it has freed.", r"y\.resize_", "_4=False"),
    Difference("We keep the first elements, and Paddle the first of the memory.", r"resize_\(\[2, 3", "transposed"),
    Difference("The target's shape does not fit the source's.", "_share_buffer_to", r"\d>1|ones|0-D|_0=.*"),
    Difference("An axis is sliced twice.", r"paddle\.slice\(", r"_1=\[0,0\]"),
    Difference("An image that is smaller than the crop is padded.", "(?i)center_?crop", "4>1|ones"),
]
if np.lib.NumpyVersion(np.__version__) < "2.2.5":
    DIFFERENCES.append(Difference("This NumPy makes it read-only, for Paddle too.", r"np\.from_dlpack"))
