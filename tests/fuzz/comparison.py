"""Finding where two outcomes differ."""

import numpy as np

from fuzz.trials import Operand


def tolerance(mutant):
    dtypes = {item.dtype for item in mutant.trial.arguments if isinstance(item, Operand)}
    rounding = 0.1 if "bfloat16" in dtypes else 0.02 if "float16" in dtypes else 2e-4
    return max(rounding, float(mutant.call.flags.get("tol", 0)))


def is_close(got, want, limit):
    """Each element within `limit` of its own size plus the median size or 1, whichever is larger."""
    if got.tobytes() == want.tobytes():
        return True
    if got.dtype.kind not in "fc":
        return np.array_equal(got, want)
    with np.errstate(all="ignore"):
        gap = abs(got - want)
        if gap.max() <= limit:
            return True
        finite = np.isfinite(want)
        scale = abs(want) + max(1, np.median(abs(want[finite])) if finite.any() else 1)
        if got.dtype.kind == "c":  # a complex number has one infinity, whatever its parts
            return bool(np.where(finite, gap <= limit * scale, ~np.isfinite(got)).all())
        return bool(np.where(finite, gap <= limit * scale, (got == want) | (np.isnan(got) & np.isnan(want))).all())


def differ_in(got, want, limit, dtypes=True):
    """What two lists of results differ in, or nothing. With no `limit`, values do not count."""
    if len(got) != len(want):
        return "count"
    for first, second in zip(got, want):
        if isinstance(first, str) or isinstance(second, str):
            if type(first) is not type(second) or (limit and first != second):
                return "text"
        elif first[1].shape != second[1].shape:
            return "shape"
        elif dtypes and first[0] != second[0]:
            return "dtype"
        elif limit and not is_close(first[1], second[1], max(limit, 0.02) if "float16" in first[0] else limit):
            return "value"
    return ""


def has_derivative(mutant, outcome):
    """There is none at an input or a result that is infinite or NaN."""
    arrays = [item.values for item in mutant.trial.arguments if isinstance(item, Operand)]
    arrays += [result[1] for result in outcome.results if not isinstance(result, str)]
    return all(np.isfinite(array).all() for array in arrays if array.dtype.kind in "fc")


def difference(mutant, got, want, values=True, dtypes=True):
    """What two outcomes that have results differ in, or nothing."""
    limit = tolerance(mutant) if values else None
    if found := differ_in(got.results, want.results, limit, dtypes):
        return found
    found = got.gradients and want.gradients and differ_in(got.gradients, want.gradients, limit and 5 * limit, dtypes)
    if found == "value":
        return "gradient" if has_derivative(mutant, got) else ""
    return f"gradient {found}" if found else ""
