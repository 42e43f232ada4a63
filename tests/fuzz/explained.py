"""Sorting verdicts. Every difference that is no fault of ours has a proof, or else a rule that gives its reason."""

from collections import Counter

from fuzz import between_backends, forms, gradients, proofs, refusals, with_paddle

RULES = between_backends.RULES + with_paddle.RULES + gradients.RULES + forms.RULES + refusals.RULES
ROWS = {
    "agree": "All three give the same result",
    "refuse": "Both backends refuse, with the same exception and message",
    "alone": "Our backends agree; the tables mark Paddle as no reference for the call",
    "no kernel": "Our backends agree; Paddle has no kernel",
    "no answer": "Our backends agree; Paddle refuses for another reason, or crashes",
    "proved": "A difference that an experiment on the case explains",
    "explained": "A difference that a rule explains",
    "unexplained": "Unexplained",
}
NO_DIFFERENCE = {"agree": "agree", "all refuse": "refuse", "backends refuse": "refuse", "backends agree": "alone"}


def classified(verdict):
    """Its key in `ROWS`, and its rule's name or else its kind."""
    if verdict.kind in NO_DIFFERENCE:
        return NO_DIFFERENCE[verdict.kind], verdict.kind
    if verdict.kind in ("paddle refuses", "paddle crashes"):
        return "no kernel" if "(NotFound)" in verdict.outcomes["paddle"].message else "no answer", verdict.kind
    for group, rules in (("proved", proofs.RULES), ("explained", RULES)):
        for rule in rules:
            if rule.covers(verdict):
                return group, rule.name
    return "unexplained", verdict.kind


def is_unexplained(verdict):
    return classified(verdict)[0] == "unexplained"


def table(counts):
    """The rows of the table in docs/robustness.md, from the count of each result of `classified`."""
    totals = Counter()
    for (group, _), count in counts.items():
        totals[group] += count
    rows = {"All": counts.total()} | {label: totals[group] for group, label in ROWS.items()}
    return "\n".join(f"| {label} | {count:,} |" for label, count in rows.items())
