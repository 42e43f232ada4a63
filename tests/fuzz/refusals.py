"""Where Paddle goes on, and we refuse."""

from fuzz.rule import INTEGERS, Rule, has_empty_input

RULES = [
    Rule(
        "nothing to read",
        "A result needs an element of an empty axis, or divides by its length. Paddle makes one up.",
        "we refuse",
        says=r"nothing to read|no element to choose|axis of (length|size) 0|of 0 that it must|needs pixels"
        r"|at least one tensor|of one element",
        holds=has_empty_input,
    ),
    Rule(
        "Paddle checks nothing when empty",
        "With no element to compute, it skips the checks of dtypes and sizes that it otherwise makes.",
        "we refuse",
        says=r"is not defined for|one dtype|input.*, but .*weight|input of .* but a weight|real parameters"
        r"|Cannot assign|too short to|crops more|cannot (cut|take|turn)|k in \[1, C\]|needs an input \[",
        holds=has_empty_input,
    ),
    Rule(
        "an index or label outside its table",
        "Paddle reads out of bounds.",
        "we refuse",
        says=r"takes ids in|is out of range|got the node|got k=|got indices (from|of shape)|got the label"
        r"|Too many indices|must lie in"
        r"|There is no rank|is not among the|an index outside|do not add up|needs \d+ values, but"
        r"|edges, but|as_strided|set_ (needs|with)",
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
        says=r"of at least|of \d or more|1 or more|must not be negative|needs a positive|a kernel of at least"
        r"|cannot (divide|share|fit)|needs min <= max|f_min < f_max|output_size=|needs probabilities"
        r"|needs rates|output_size from|spatial_scale|a multiple",
    ),
    Rule(
        "a rank or axis that does not fit",
        "Paddle does not check it.",
        "we refuse",
        says=r"add_n needs one shape|Scales of shape|"
        r"too few axes|got axis|an axis twice|cannot multiply|cannot combine shapes|bias of shape|needs (\[steps"
        r"|1-D running|2 axes)|axes once|need an axis|needs (a loc|square|\[batch|theta|\d+ values in|scores of"
        r"|2 or more)|takes (\[|a pair)|of shape \[.*(not|but)|cannot broadcast|cannot take windows|fill_diagonal_"
        r"|^\(InvalidArgument\) A loc|needs an input \[|cannot write a result|cannot solve|must have shape",
    ),
    Rule(
        "no such op on this dtype",
        "Order on complex numbers, and ops of floats on integers, which Paddle happens to run.",
        "we refuse",
        change=f"{INTEGERS}|complex64|b?float(16|64)",
        says=r"is not defined for|needs floats|cannot combine|cannot be given in|needs one dtype|real parameters"
        r"|do not depend on|needs real numbers",
    ),
]
