"""Run every case many times. It fails on any difference, and if a route or a side of a threshold was never reached."""

import argparse
import contextlib
import faulthandler
import re
import sys
from collections import Counter

from fuzz.routes.trials import Trial, cases
from fuzz.routes.watching import watched, without_private_names


def fuzz(names, numbers, chosen):
    """The faults, and how often each route answered, each threshold's sides and each case's valid calls."""
    faults, reached, sides, calls = [], Counter(), {}, dict.fromkeys(chosen, 0)
    backends = {(name, plain): watched(name, reached, plain) for name in names for plain in (False, True)}
    for number in numbers:
        plain = number % 5 == 4  # without private names and borrowed routes
        with without_private_names() if plain else contextlib.nullcontext():
            for trial in (Trial(case, number) for case in chosen):
                if trial.exact is not None:
                    calls[trial.case] += 1
                    found = {name: trial.fault(backends[name, plain], sides) for name in names}
                    faults += [(trial.case, f"{name} {trial}\n  {fault}") for name, fault in found.items() if fault]
    return faults, reached, sides, calls


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=256, help="calls of each case")
    parser.add_argument("--first", type=int, default=0, help="the number, and seed, of the first round")
    parser.add_argument("--backend", action="append", choices=["numpy", "torch"])
    parser.add_argument("--only", default="", help="a pattern for the cases; what is not reached then passes")
    parser.add_argument("--shown", type=int, default=2, help="faults to print for each case")
    options = parser.parse_args()
    faulthandler.enable()
    chosen = [case for case in cases() if re.search(options.only, case)]
    numbers = range(options.first, options.first + options.rounds)
    faults, reached, sides, calls = fuzz(options.backend or ["numpy", "torch"], numbers, chosen)
    for case in chosen:
        for text in [text for source, text in faults if source == case][: options.shown]:
            print(text)
    gaps = [f"no valid call: {case}" for case, count in calls.items() if not count]
    if not options.only:
        gaps += [f"never reached: {route}" for route, count in reached.items() if not count]
        gaps += [f"only {set(met) or 'no side'} of {name}" for name, met in sides.items() if len(met) < 2]
    print(*gaps, sep="\n")
    print(
        f"{sum(calls.values())} calls of {len(chosen)} cases, {len(reached)} routes, {len(sides)} thresholds: ", end=""
    )
    print(f"{len(faults)} faults, {len(gaps)} gaps")
    return bool(faults or gaps)


if __name__ == "__main__":
    sys.exit(main())
