"""One drawn call of a case, and whether a backend's answer is the portable forms' in float64."""

import traceback
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import paddle.nn.functional as F

import paddle
from fuzz.routes import shorthands
from fuzz.routes.inputs import Maker, TooLarge, precision
from fuzz.routes.watching import Portable
from fuzz.thresholds import lowered
from harness.cases import dtype_name, flatten, values_of
from paddle_adapter.core import primitive

MAKERS = ["pick", "terms", "f", "p", "c", "kinks", "logits", "mask", "huge", "scaled", "spoilt", "i", "b", "layer"]
ROUNDINGS = {"float64": 4096, "float32": 128, "float16": 2, "bfloat16": 2}
"""By how many units in the last place each input and result may be off."""
DTYPES = ["float32", "float16", "float32", "bfloat16", "float64", "float32", "bfloat16"]
MOVES = 12
_PORTABLE = Portable()


@cache
def cases():
    lines = Path(__file__).with_name("routes.cases").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


@cache
def _compiled(case):
    *statements, last = case.partition("  # ")[0].split("; ")
    return compile("; ".join([*statements, f"_result = {last}"]), "<case>", "exec")


@dataclass
class Trial:
    case: str
    number: int

    def __post_init__(self):
        self.seed = zlib.crc32(f"{self.number} {self.case}".encode())
        turn = self.number + zlib.crc32(self.case.encode())
        self.wanted = turn
        """A bit for each input. Consecutive numbers go through every subset, and in time with every dtype."""
        self.dtype = DTYPES[turn % len(DTYPES)]
        if self.case.endswith("# nohalf") and "16" in self.dtype:
            self.dtype = "float32"
        self.working = precision("float64" if self.dtype == "float64" else "float32")
        self.rounding = ROUNDINGS[self.dtype] * float(precision(self.dtype).eps)
        self.scale = int(np.random.default_rng(self.seed).choice([0, 0, 2, 16, 128]))

    def run(self, backend, **how):
        """The results and then the wanted gradients, each as its dtype and values."""
        self.maker = maker = Maker(backend, self.seed, self.dtype, self.wanted, **how)
        self.sizes = maker.sizes()
        scope = {"paddle": paddle, "F": F, "nn": paddle.nn, "linalg": paddle.linalg, "np": np, "Kept": SimpleNamespace}
        scope |= vars(shorthands) | self.sizes | {name: getattr(maker, name) for name in MAKERS}
        paddle.seed(self.seed)
        paddle.set_default_dtype("float64" if maker.is_reference else self.dtype)
        try:
            with paddle.use_backend(backend):
                exec(_compiled(self.case), scope)
                results = flatten(scope["_result"])
                found = [(dtype_name(x), values_of(x)) for x in results]
                return found + [(dtype_name(x), values_of(x)) for x in _gradients(maker, results)]
        finally:
            paddle.set_default_dtype("float32")

    @cached_property
    def exact(self):
        """None if the drawn sizes or arguments make no valid call."""
        try:
            return self.run(_PORTABLE, is_reference=True)
        except (TooLarge, ValueError):
            return None

    @cached_property
    def spreads(self):
        """The conditioning: how far each exact result goes when the inputs are off by their roundings."""
        spreads = [np.zeros(values.shape) for _, values in self.exact]
        for move in range(MOVES):
            moved = self.run(_PORTABLE, is_reference=True, noise=self.rounding, noise_seed=move)
            for spread, (_, values), (_, others) in zip(spreads, self.exact, moved):
                np.fmax(spread, _distance(values, others, np.inf), out=spread)
        return spreads

    def fault(self, backend, sides):
        """What is wrong with the backend's answer, if anything."""
        try:
            with lowered(self.scale, sides):
                found = self.run(backend)
        except Exception:
            return traceback.format_exc(-4)
        shapes = [[values.shape for _, values in side] for side in (found, self.exact)]
        if shapes[0] != shapes[1]:
            return f"the shapes are {shapes[0]}, not {shapes[1]}"
        for at, ((dtype, values), (exact_dtype, exact)) in enumerate(zip(found, self.exact)):
            if dtype != exact_dtype and not {exact_dtype} < {"float64", "complex128"}:
                return f"answer {at} is {dtype}, not {exact_dtype}"
            distance, allowed = _distance(values, exact, self._range(dtype)), self._allowed(exact)
            if not (distance <= allowed).all() and not (right := distance <= allowed + 2 * self.spreads[at]).all():
                worst = np.argmax(np.where(right, -1, distance))
                return (
                    f"answer {at} has {values.flat[worst]} for {exact.flat[worst]} at {worst}, "
                    f"and {(~right).sum()} of its {right.size} are wrong"
                )
        return None

    def _range(self, dtype):
        """Beyond it a result may overflow, or the sum of which it is the mean."""
        if "float" not in dtype:
            return np.inf
        return min(float(precision(dtype).max), float(self.working.max) / self.maker.longest)

    def _allowed(self, exact):
        """The error of a well-conditioned result of terms near 1. A sum rounds once a term, in float32 or wider."""
        if exact.dtype.kind not in "fc":
            return 0
        sizes = np.abs(np.where(np.isfinite(exact), exact, 0))
        usual = np.median(sizes) if sizes.size else 0
        serial = self.maker.longest * float(self.working.eps)
        return (self.rounding + serial) * (sizes + usual + self.maker.term)

    def __str__(self):
        sizes = " ".join(f"{name}={size}" for name, size in self.sizes.items())
        settings = f"{self.dtype}, wanted {self.wanted % 2 ** len(self.maker.variables):b}, scale {self.scale}"
        return f"#{self.number} {self.case}\n  {settings}, {sizes}: {' '.join(self.maker.notes)}"


@primitive(lambda g, gradient: gradient[0])
def _with_gradient(b, x, *, gradient):
    """`paddle.grad` and hooks would make a gradient contiguous. This passes it on in its own layout."""
    return b.copy(x)


def _gradients(maker, results):
    leaves, roots = [x for x in maker.variables if maker.is_finite and not x.stop_gradient], []
    for result in results if leaves else ():
        gradient = maker.gradient_for(result)
        if not result.stop_gradient and (result.is_floating_point() or result.is_complex()):
            roots.append(_with_gradient(result, gradient=[gradient]))
    found = paddle.grad(roots, leaves, allow_unused=True) if roots else [None] * len(leaves)
    return [paddle.zeros_like(leaf) if grad is None else grad for grad, leaf in zip(found, leaves)]


def _distance(values, exact, limit):
    """Infinite where only one is NaN. Beyond `limit`, all values of one sign are equal."""
    values, exact = (side.astype(np.result_type(exact, np.float64)).clip(-limit, limit) for side in (values, exact))
    with np.errstate(all="ignore"):
        distance = np.where(values == exact, 0, np.abs(values - exact))
    return np.where(np.isnan(values) & np.isnan(exact), 0, np.where(np.isnan(distance), np.inf, distance))
