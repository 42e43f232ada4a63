"""The makers of a case's inputs. One seed gives the same values in every run, in any dtype and layout."""

import math

import ml_dtypes
import numpy as np

from paddle_adapter.core import wrap

MOST_ELEMENTS = 1 << 21
LAYOUTS = ["dense", "dense", "permuted", "channels last", "strided", "offset", "reversed", "broadcast"]
_COMPLEX = {"float64": "complex128"}


class TooLarge(BaseException):
    """Not an Exception, so that no op takes it for its own."""


def host_dtype(name):
    return np.dtype(getattr(ml_dtypes, name, name))


def precision(name):
    return ml_dtypes.finfo(host_dtype(name))


def laid_out(values, layout, rng):
    """A writable array of these values in that layout. For "broadcast", they must not vary along some axes."""
    rank = values.ndim
    order, margin, step = list(range(rank)), 0, 1
    if layout == "permuted":
        order = rng.permutation(rank).tolist()
    elif layout == "channels last" and rank > 2:
        order.append(order.pop(1))
    elif layout in ("strided", "offset", "reversed"):
        margin, step = int(layout == "offset"), {"strided": 2, "offset": 1, "reversed": -1}[layout]
    elif layout == "broadcast" and values.size:
        dense = values.copy()
        strides = [stride * (not (dense == dense.take([0], axis)).all()) for axis, stride in enumerate(dense.strides)]
        return np.ndarray(dense.shape, dense.dtype, dense, 0, strides)
    axis = int(rng.integers(rank)) if rank else 0
    steps = [step if at == axis else 1 for at in range(rank)]
    shape = [values.shape[at] * abs(by) + margin for at, by in zip(order, steps)]
    memory = np.full(shape, np.nan if values.dtype.kind not in "biu" else 1, values.dtype)  # a stray read shows
    view = memory[(*[slice(margin or None, None, by) for by in steps], ...)].transpose(np.argsort(order))
    view[...] = values
    return view


class Maker:
    """Inputs for a trial in `dtype`. The reference gets the same values in float64, each moved by up to `noise`."""

    def __init__(self, backend, seed, dtype, wanted, is_reference=False, noise=0.0, noise_seed=0):
        self.backend, self.dtype, self.wanted, self.is_reference = backend, dtype, wanted, is_reference
        self.rng, self.layout_rng = np.random.default_rng([seed, 0]), np.random.default_rng([seed, 1])
        self.noise, self.noise_rng = noise, np.random.default_rng([seed, 2, noise_seed])
        self.variables, self.notes = [], []
        self.is_finite, self.term, self.longest = True, 1.0, 1

    def pick(self, *choices):
        choice = choices[self.rng.integers(len(choices))]
        self.notes.append(repr(choice) if isinstance(choice, str | int | float | tuple | list | None) else "_")
        return choice

    def terms(self, size):
        """Say how large the terms are that cancel in a result."""
        self.term = size

    def _tensor(self, values, dtype=None, exact=False, varying=()):
        """The noise does not move floats where `exact`. No broadcast is along the axes in `varying`."""
        layout = LAYOUTS[self.rng.integers(len(LAYOUTS))]
        values = np.asarray(values)
        self.longest = max(self.longest, *values.shape, 1)
        if layout == "broadcast":
            first = tuple(
                [slice(1 if self.rng.random() < 0.5 and at not in varying else None) for at in range(values.ndim)]
            )
            values, exact = [
                np.broadcast_to(np.broadcast_to(a, values.shape)[first], values.shape) for a in (values, exact)
            ]
        self.notes.append(f"{layout}{list(values.shape)}")
        if dtype is None:
            is_complex = values.dtype.kind == "c"
            values = values.astype(_COMPLEX.get(self.dtype, "complex64") if is_complex else host_dtype(self.dtype))
            if self.is_reference:
                values = values.astype("complex128" if is_complex else "float64")
                moves = self.noise_rng.uniform(-self.noise, self.noise, values.shape) if self.noise else 0
                values = np.where(exact, values, values * (1 + moves))
        else:
            values = values.astype(dtype)
        values = np.array(values) if self.is_reference else laid_out(np.asarray(values), layout, self.layout_rng)
        return wrap(self.backend, self.backend.from_host(values))

    def _variable(self, values, exact=False, varying=()):
        x = self._tensor(values, exact=exact, varying=varying)
        x.stop_gradient = not self.wanted >> len(self.variables) & 1
        self.variables.append(x)
        return x

    def _normal(self, shape):
        if math.prod(shape) > MOST_ELEMENTS:
            raise TooLarge
        return np.asarray(self.rng.standard_normal(shape))

    def f(self, *shape, varying=()):
        """Floats. Some have one sign, so that a sum that stalls falls far short."""
        return self._variable(self._normal(shape) + self.rng.choice([0, 0, 2]), varying=varying)

    def p(self, *shape, lo=0.3, hi=3.0):
        """Floats in [lo, hi]."""
        return self._variable(lo + (hi - lo) * (0.5 + np.arctan(self._normal(shape)) / np.pi))

    def c(self, *shape):
        return self._variable(self._normal(shape) + 1j * self._normal(shape))

    def kinks(self, *shape):
        """Floats, many of them exactly whole or half, where activations bend and maxima tie."""
        values, exact = self._normal(shape) * 3, self.rng.random(shape) < 0.5
        return self._variable(np.where(exact, np.round(values * 2) / 2, values), exact)

    def _hidden(self, shape, *more):
        """Where to hide, whole rows too, and with what."""
        least = float(precision(self.dtype).min)
        hidden = (self.rng.random(shape) < 0.3) | (self.rng.random((*shape[:-1], 1)) < 0.3)
        return hidden, self.pick(max(-1e9, least), max(-1e30, least), least, *more)

    def _absorbs(self, mask):
        """Whether no digit of a logit survives beside `mask`. Else its own rounding matters, so the noise moves it."""
        return self.dtype != "float64" or mask < -1e9

    def logits(self, *shape):
        """Floats that may be huge, or hidden by a huge finite mask."""
        values, (hidden, mask) = self._normal(shape), self._hidden(shape)
        scale = self.pick(1, 1, 30, 1e3 if self.dtype == "float16" else 1e9)
        self.term = max(self.term, min(scale, 30))  # beyond, a softmax has only one term that counts
        hidden &= self.pick(True, False)
        return self._variable(np.where(hidden, mask, values * scale), hidden & self._absorbs(mask))

    def mask(self, *shape):
        """A bias for scores. In the reference it absorbs as many of their digits as it does in the trial."""
        hidden, mask = self._hidden(shape, -np.inf)
        x = self._variable(np.where(hidden, mask, self._normal(shape)), hidden)
        if self.is_reference and self.dtype != "float64":
            x._array[x._array < -1e4] *= precision("float32").eps / precision("float64").eps
        return x

    def huge(self, *shape, varying=()):
        """Floats whose squares may overflow."""
        reach = math.log10(precision(self.dtype).max) - 2
        self.scale = self.pick(1, 1, 10.0 ** int(self.rng.uniform(0, min(reach, 37))))
        return self._variable(self._normal(shape) * self.scale, varying=varying)

    def scaled(self, *shape, varying):
        """`huge` for a norm, whose gradient's terms shrink with their scale. They have a spread along `varying`."""
        x = self.huge(*shape, varying=[varying])
        self.term = 1 / self.scale
        return x

    def spoilt(self, *shape):
        """Floats with one infinity or NaN at times. The trial then has no gradient."""
        values, odd = self._normal(shape), self.pick(None, None, None, np.inf, -np.inf, np.nan)
        if odd is not None:
            values.flat[self.rng.integers(values.size) * self.rng.integers(2)], self.is_finite = odd, False
        return self._variable(values)

    def i(self, *shape, lo=0, hi=5, dtype="int64"):
        """Integers in [lo, hi)."""
        self._normal(shape)
        return self._tensor(self.rng.integers(lo, hi, shape), dtype)

    def b(self, *shape):
        return self._tensor(self._normal(shape) > 0, "bool")

    def layer(self, layer):
        """`layer`, with inputs for parameters."""
        for parameter in layer.parameters():
            made = self._variable(self._normal(tuple(parameter.shape)) / (1 + parameter.shape[-1]) ** 0.5 * 0.7)
            parameter._array, parameter.stop_gradient, self.variables[-1] = made._array, made.stop_gradient, parameter
        return layer

    def gradient_for(self, result):
        values = self._normal(tuple(result.shape)) + self.rng.choice([0, 2])
        return self._tensor(values + 1j * values[::-1] if result.is_complex() and values.ndim else values)

    def sizes(self):
        def up_to(most):
            return int(math.exp(self.rng.uniform(0, math.log(most + 1))))

        sizes = {name: up_to(most) for names, most in [("ABC", 4), ("MNO", 48), ("W", 600)] for name in names}
        return sizes | {"L": up_to(6000) if self.rng.random() < 0.5 else int(self.rng.integers(2000, 6000))}
