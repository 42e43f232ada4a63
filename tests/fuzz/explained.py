"""Sorting verdicts. Every difference that is no fault of ours has a rule in `between_backends` or `with_paddle`."""

from fuzz import between_backends, with_paddle

NO_DIFFERENCE = {"agree", "all refuse", "backends agree", "backends refuse"}
NO_REFERENCE = {"paddle refuses", "paddle crashes"}
"""Our backends agree on a result, and Paddle gives none to compare it with."""
RULES = between_backends.RULES + with_paddle.RULES


def classified(verdict):
    """Its group, and its rule's name or else its kind."""
    if verdict.kind in NO_DIFFERENCE:
        return "no difference", verdict.kind
    if verdict.kind in NO_REFERENCE:
        return "no reference", "paddle has no kernel" if "(NotFound)" in verdict.outcomes[
            "paddle"
        ].message else verdict.kind
    return next((("explained", rule.name) for rule in RULES if rule.covers(verdict)), ("unexplained", verdict.kind))


def is_unexplained(verdict):
    return classified(verdict)[0] == "unexplained"
