"""Comparing a client's models with real Paddle's results."""

import pickle
import re
import sys

import numpy as np

TOLERANCE = 1e-3
NUDGES = 8


def distance(found, expected):
    """The worst tensor's error, as a share of that tensor's largest value, and its name."""
    if "error" in found or "error" in expected:
        return np.inf, found.get("error") or f"real Paddle: {expected['error']}"
    found, expected = found["values"], expected["values"]
    if found.keys() != expected.keys():
        return np.inf, f"on one side only: {sorted(found.keys() ^ expected.keys())[:5]}"
    sizes = {name: np.abs(values.astype(float)).max(initial=0) for name, (_, _, values) in expected.items()}
    # A gradient that is zero in theory, such as that of a bias before a norm, holds only rounding error.
    floor = 1e-3 * max([size for name, size in sizes.items() if name.startswith("gradient")], default=0)
    errors = []
    for name, (shape, _, values) in expected.items():
        if found[name][0] != shape or found[name][2].dtype.kind != values.dtype.kind:
            return np.inf, f"{name} is {found[name][:2]}, not {expected[name][:2]}"
        scale = max(sizes[name], floor if name.startswith("gradient") else 1e-30)
        error = np.abs(found[name][2].astype(float) - values).max(initial=0) / scale
        errors.append((np.nan_to_num(error, nan=np.inf), name))
    return max(errors)


def forward_part(outcome):
    return {"values": {name: value for name, value in outcome["values"].items() if not name.startswith("gradient")}}


def outcomes(module, folder, side, variant, pattern):
    done = side.run(folder, "-m", "clients.worker", module, folder, side.name, variant, pattern)
    if done.returncode:
        sys.exit(f"{module} on {side.name} stopped with status {done.returncode}:\n{done.stderr[-3000:]}")
    files = [file for file in folder.glob(f"*/{side.name}.{variant}.pickle") if re.search(pattern, file.parent.name)]
    return {file.parent.name: pickle.loads(file.read_bytes()) for file in sorted(files)}


def only(names):
    return "^(" + "|".join(map(re.escape, names)) + ")$"


def own_errors(module, folder, reference, expected):
    """How far real Paddle lands from itself in float64, or with its weights nudged, until that passes the tolerance."""
    errors = dict.fromkeys(expected, 0.0)
    for variant in ["float64", *(f"nudged{turn}" for turn in range(NUDGES))]:
        if steady := [name for name, error in errors.items() if error <= TOLERANCE]:
            for name, outcome in outcomes(module, folder, reference, variant, only(steady)).items():
                if "error" not in outcome:
                    errors[name] = max(errors[name], distance(outcome, expected[name])[0])
    return errors


def compare(module, folder, sides, pattern):
    """Yield for each side, real Paddle first: its result in words, its time, and its differences."""
    reference, *backends = sides
    expected = outcomes(module, folder, reference, "float32", pattern)
    yield f"{len(expected)} models", total_seconds(expected), []
    for side in backends:
        found = outcomes(module, folder, side, "float32", pattern)
        errors = {name: distance(found[name], expected[name]) for name in expected}
        # Only gradients may be judged in float64: rounding flips a ReLU or a maximum, and they jump.
        doubtful = {
            name: expected[name]
            for name, (error, _) in errors.items()
            if TOLERANCE < error < np.inf
            and distance(forward_part(found[name]), forward_part(expected[name]))[0] <= TOLERANCE
        }
        own = own_errors(module, folder, reference, doubtful)
        noisy = [name for name in doubtful if own[name] > TOLERANCE]
        if noisy:
            exact, ours = (outcomes(module, folder, one, "float64", only(noisy)) for one in (reference, side))
            for name in noisy:
                single, errors[name] = errors[name][0], distance(ours[name], exact[name])
                print(
                    f"{name} on {side.name}: {single:.0e} in float32, where real Paddle is {own[name]:.0e} "
                    f"from itself; {errors[name][0]:.0e} in float64"
                )
        misses = {name: f"{name}: {error:.0e}, {at}" for name, (error, at) in errors.items() if error > TOLERANCE}
        doubled = len({*noisy} - {*misses})
        words = f"{len(expected) - len(misses)} match" + (f", {doubled} with gradients in float64" if doubled else "")
        yield words, total_seconds(found), list(misses.values())


def total_seconds(outcomes):
    return sum(outcome.get("seconds", 0) for outcome in outcomes.values())
