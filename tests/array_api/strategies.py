"""For each function of the standard, a way to draw its arguments. An ndarray among them stands for an array."""

import math

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

BOOL, INT, FLOAT, COMPLEX = ["bool"], ["int8", "int16", "int32", "int64"], ["float32", "float64"], ["complex128"]
REAL, INEXACT = INT + FLOAT, FLOAT + COMPLEX
NUMERIC, ANY = REAL + COMPLEX, BOOL + REAL + COMPLEX
QUARTERS = st.integers(-12, 12).map(lambda count: count / 4)
SPECIAL = st.sampled_from([math.nan, math.inf, -math.inf, -0.0])


class Dtype(str):
    """Stands for the namespace's dtype of this name."""


class Draws:
    def __init__(self, data):
        self.draw = data.draw

    def one(self, *options):
        return self.draw(st.sampled_from(options))

    def int(self, low, high):
        return self.draw(st.integers(low, high))

    def flag(self):
        return self.draw(st.booleans())

    def dtype(self, names):
        return Dtype(self.one(*names))

    def shape(self, least=0, most=3, side=0):
        return self.draw(hnp.array_shapes(min_dims=least, max_dims=most, min_side=side, max_side=3))

    def array(self, dtypes, shape=None, *, special=False, low=-5, high=5, **sizes):
        dtype = np.dtype(self.one(*dtypes))
        elements = {
            "b": st.booleans(),
            "i": st.integers(low, high),
            "f": QUARTERS | SPECIAL if special else QUARTERS,
            "c": st.builds(complex, QUARTERS, QUARTERS.map(lambda part: part + 1 / 8)),  # off the branch cuts
        }[dtype.kind]
        return self.draw(hnp.arrays(dtype, self.shape(**sizes) if shape is None else shape, elements=elements))

    def family(self, dtypes):
        """Dtypes that the standard promotes with each other."""
        first = self.one(*dtypes)
        return [name for name in next(kind for kind in (BOOL, INT, INEXACT) if first in kind) if name in dtypes]

    def pair(self, dtypes, **values):
        shapes = self.draw(hnp.mutually_broadcastable_shapes(num_shapes=2, max_dims=3, min_side=0, max_side=3))
        family = self.family(dtypes)
        x, y = [self.array(family, shape, **values) for shape in shapes.input_shapes]
        if y.ndim == 0 and y.dtype == x.dtype and self.flag():
            return self.one((x, y.item()), (y.item(), x))
        return x, y

    def axis(self, x):
        return self.int(-x.ndim, x.ndim - 1)

    def axes(self, x):
        return self.draw(st.none() | hnp.valid_tuple_axes(x.ndim) | (st.just(-1) if x.ndim else st.nothing()))

    def matrices(self, dtypes=INEXACT, square=True):
        """Well conditioned, with distinct singular values."""
        rows = self.int(1, 3)
        x = self.array(dtypes, (*self.shape(most=1, side=1), rows, rows if square else self.int(1, 3)))
        return x / 16 + (np.eye(*x.shape[-2:]) * [3, 6, 9][: x.shape[-1]]).astype(x.dtype)


def call(*args, **kwargs):
    return args, kwargs


def each(names, draw):
    return dict.fromkeys(names.split(), draw)


def on(dtypes, rest, **sizes):
    """An array, and what `rest` draws for it: keywords, or a tuple of more arguments."""

    def draw(d):
        more = rest(d, x := d.array(dtypes, **sizes))
        return call(x, **more) if isinstance(more, dict) else call(x, *more)

    return draw


def over_axes(d, x):
    return {"axis": d.axes(x), "keepdims": d.flag()}


def along(d, x):
    return {"axis": d.axis(x)}


def joining(d, axes):
    family, shape = d.family(ANY), d.shape(least=1)
    return call([d.array(family, shape) for _ in range(d.int(1, 3))], axis=d.one(*axes))


def contracting(d):
    shared, family = d.shape(most=2), d.family(NUMERIC)
    x, y = d.array(family, (*d.shape(most=1), *shared)), d.array(family, (*shared, *d.shape(most=1)))
    return call(x, y, axes=d.one(len(shared), (tuple(range(-len(shared), 0)), tuple(range(len(shared))))))


def multiplying(d):
    inner, family = d.int(0, 3), d.family(NUMERIC)
    return call(d.array(family, (*d.one((), (2,), (2, 1, 3)), inner)), d.array(family, d.one((inner,), (3, inner, 2))))


def vectors(d, dtypes):
    family = d.family(dtypes)
    return call(d.array(family, d.one((3, 1), (2, 3, 1))), d.array(family, (3, 2)), axis=-2)


def solving(d):
    x = d.matrices()
    return call(x, d.array([x.dtype], (x.shape[-1], *d.one((), (1,), (2,), x.shape[-1:]))))


def taking_along(d, x):
    axis = d.axis(x)
    shape = [d.int(0, 4) if at == axis % x.ndim else d.one(1, size) for at, size in enumerate(x.shape)]
    return call(x, d.array(["int64"], tuple(shape), low=-x.shape[axis], high=x.shape[axis] - 1), axis=axis)


def divided(d):
    x, y = d.pair(REAL)
    return call(x, np.where(y == 0, np.ones_like(y), y) if isinstance(y, np.ndarray) else y or 1)


def hermitian(d, dtypes=INEXACT):
    x = d.matrices(dtypes)
    return x + x.swapaxes(-1, -2).conj()


def transforming(dtypes, several=False):
    def rest(d, x):
        sizes = {"s": d.one(None, (2, 4)), "axes": (0, -1)} if several else {"n": d.one(None, 2, 5), "axis": d.axis(x)}
        return sizes | {"norm": d.one("backward", "ortho", "forward")}

    return on(dtypes, rest, least=2, side=2)


def made(d):
    return {"dtype": d.one(None, d.dtype(ANY))}


CURVES = "acos acosh asin asinh atan atanh cos cosh exp expm1 log log10 log1p log2 reciprocal sin sinh sqrt tan tanh"
ORDERS = 1, 2, -1, -2, math.inf, -math.inf
CALLS = {
    **each(CURVES, on(INEXACT, lambda *_: (), special=True)),
    **each(
        "abs conj isfinite isinf isnan negative positive real round sign square",
        on(NUMERIC, lambda *_: (), special=True),
    ),
    **each("ceil floor trunc", on(REAL, lambda *_: (), special=True)),
    **each("unique_all unique_counts unique_inverse unique_values", on(ANY, lambda *_: ())),
    **each("add multiply subtract", lambda d: call(*d.pair(NUMERIC))),
    **each("equal not_equal", lambda d: call(*d.pair(ANY, special=True))),
    **each("greater greater_equal less less_equal maximum minimum", lambda d: call(*d.pair(REAL, special=True))),
    **each("atan2 copysign divide hypot logaddexp nextafter", lambda d: call(*d.pair(FLOAT, special=True))),
    **each("logical_and logical_or logical_xor", lambda d: call(*d.pair(BOOL))),
    **each("bitwise_and bitwise_or bitwise_xor", lambda d: call(*d.pair(BOOL + INT))),
    **each("bitwise_left_shift bitwise_right_shift", lambda d: call(*d.pair(INT, low=0))),
    **each("floor_divide remainder", divided),
    "pow": lambda d: call(*d.pair(REAL, low=0, high=3, special=True)),
    "imag": on(COMPLEX, lambda *_: ()),
    "signbit": on(FLOAT, lambda *_: (), special=True),
    "logical_not": on(BOOL, lambda *_: ()),
    "bitwise_invert": on(BOOL + INT, lambda *_: ()),
    "clip": on(REAL, lambda d, x: (d.one(None, -1, np.full(x.shape[1:], -2, x.dtype)), d.one(None, 2)), special=True),
    "where": lambda d: call(d.array(BOOL, d.one((), (1,))), *d.pair(ANY)),
    **each("all any count_nonzero", on(ANY, over_axes, special=True)),
    **each("max min", on(REAL, over_axes, side=1, special=True)),
    **each(
        "prod sum", on(NUMERIC, lambda d, x: over_axes(d, x) | {"dtype": d.one(None, Dtype(x.dtype))}, low=-1, high=1)
    ),
    "mean": on(INEXACT, over_axes),
    **each("std var", on(FLOAT, lambda d, x: over_axes(d, x) | {"correction": d.one(0, 0.5)}, side=1)),
    **each(
        "cumulative_prod cumulative_sum", on(NUMERIC, lambda d, x: along(d, x) | {"include_initial": d.flag()}, least=1)
    ),
    "diff": on(NUMERIC, lambda d, x: along(d, x) | {"n": d.int(1, 3), "append": d.one(None, x)}, least=1),
    **each(
        "argmax argmin", on(REAL, lambda d, x: {"axis": d.one(None, d.axis(x)), "keepdims": d.flag()}, least=1, side=1)
    ),
    **each("argsort sort", on(REAL, lambda d, x: along(d, x) | {"descending": d.flag()}, least=1)),
    "nonzero": on(ANY, lambda *_: (), least=1, special=True),
    "searchsorted": lambda d: call(
        np.sort(d.array(FLOAT, least=1, most=1)), d.array(FLOAT), side=d.one("left", "right")
    ),
    "isin": lambda d: call(d.array(INT), d.one(1, d.array(INT))),
    "take": lambda d: call(d.array(ANY, (2, 3)), d.array(INT, least=1, most=1, low=-2, high=1), axis=d.int(-2, 1)),
    "take_along_axis": lambda d: taking_along(d, d.array(ANY, least=1, side=1)),
    "concat": lambda d: joining(d, [None, 0, -1]),
    "stack": lambda d: joining(d, [0, 1, -1]),
    "unstack": on(ANY, along, least=1),
    "broadcast_arrays": lambda d: call(*map(np.asarray, d.pair(ANY))),
    "broadcast_shapes": lambda d: call(*map(np.shape, d.pair(ANY))),
    "broadcast_to": on(ANY, lambda d, x: [(*d.shape(most=1), *[d.int(0, 2) if n == 1 else n for n in x.shape])]),
    "expand_dims": on(ANY, lambda d, x: [d.one(0, -1, (-1, 0), (1, 0))]),
    "squeeze": on(ANY, lambda d, x: [tuple(at for at, size in enumerate(x.shape) if size == 1 and d.flag())]),
    "flip": on(ANY, lambda d, x: {"axis": d.axes(x)}),
    "moveaxis": on(ANY, lambda d, x: (d.axis(x), d.axis(x)), least=1),
    "permute_dims": on(ANY, lambda d, x: [tuple(d.draw(st.permutations(range(x.ndim))))]),
    "repeat": lambda d: call(d.array(ANY, (2, 2)), d.one(0, 2, np.array([2]), np.array([0, 3])), axis=d.int(-1, 0)),
    "reshape": on(
        ANY,
        lambda d, x: {
            "shape": d.one(x.shape[::-1], (-1,), (1, x.size)),
            "copy": d.one(None, True, False if x.size else None),
        },
    ),
    "roll": on(ANY, lambda d, x: {"shift": d.int(-4, 4), "axis": d.axes(x) or None}),
    "tile": on(ANY, lambda d, x: [d.shape()]),
    **each("tril triu", on(ANY, lambda d, x: {"k": d.int(-3, 3)}, least=2)),
    **each("ones zeros empty", lambda d: call(d.one(2, d.shape()), **made(d))),
    **each("ones_like zeros_like empty_like", on(ANY, lambda d, x: made(d))),
    "full": lambda d: call(d.shape(), d.one(True, 3, 0.5, 1j)),
    "full_like": on(INEXACT, lambda d, x: [d.one(0.5, math.inf)]),
    "eye": lambda d: call(d.int(0, 3), d.one(None, 0, 4), k=d.int(-3, 3), **made(d)),
    "arange": lambda d: call(
        d.int(-3, 3), d.one(None, 4, -2.5), d.one(1, -2, 0.75), dtype=d.one(None, Dtype("float64"))
    ),
    "linspace": lambda d: call(d.one(0, -1.5, 1j), d.draw(QUARTERS), d.int(0, 5), endpoint=d.flag()),
    "meshgrid": lambda d: call(
        *[d.array(["int32"], least=1, most=1) for _ in range(d.int(0, 3))], indexing=d.one("xy", "ij")
    ),
    "asarray": lambda d: call(d.one(x := d.array(ANY, side=1), x.tolist()), copy=d.one(None, True)),
    "from_dlpack": on(ANY, lambda *_: ()),
    "astype": on(BOOL + REAL, lambda d, x: [d.dtype(ANY)]),
    "can_cast": lambda d: call(d.one(d.dtype(ANY), d.array(ANY)), d.dtype(ANY)),
    "result_type": lambda d: call(*d.pair(ANY)),
    "isdtype": lambda d: call(
        d.dtype(ANY), d.one(d.dtype(ANY), "bool", "numeric", ("signed integer", "real floating"))
    ),
    "finfo": lambda d: call(d.one(d.dtype(INEXACT), d.array(INEXACT))),
    "iinfo": lambda d: call(d.dtype([*INT, "uint8"])),
    **each("matmul linalg.matmul", multiplying),
    **each("tensordot linalg.tensordot", contracting),
    **each("vecdot linalg.vecdot", lambda d: vectors(d, INEXACT)),
    **each("matrix_transpose linalg.matrix_transpose", on(ANY, lambda *_: (), least=2)),
    "linalg.cross": lambda d: vectors(d, NUMERIC),
    "linalg.outer": lambda d: call(d.array(INT, (2,)), d.array(INT, (3,))),
    **each("linalg.diagonal linalg.trace", on(NUMERIC, lambda d, x: {"offset": d.int(-3, 3)}, least=2)),
    **each("linalg.det linalg.inv linalg.slogdet linalg.eig linalg.eigvals", lambda d: call(d.matrices())),
    **each("linalg.eigh linalg.eigvalsh", lambda d: call(hermitian(d))),
    "linalg.cholesky": lambda d: call(hermitian(d, FLOAT), upper=d.flag()),
    "linalg.svdvals": lambda d: call(d.matrices(square=False)),
    "linalg.svd": lambda d: call(d.matrices(square=False), full_matrices=d.flag()),
    "linalg.qr": lambda d: call(d.matrices(square=False), mode=d.one("reduced", "complete")),
    **each("linalg.matrix_rank linalg.pinv", lambda d: call(d.matrices(square=False), rtol=d.one(None, 0.8))),
    "linalg.matrix_power": lambda d: call(d.matrices(), d.int(-2, 3)),
    "linalg.matrix_norm": lambda d: call(d.matrices(square=False), keepdims=d.flag(), ord=d.one("fro", "nuc", *ORDERS)),
    "linalg.vector_norm": on(INEXACT, lambda d, x: over_axes(d, x) | {"ord": d.one(0, 3, *ORDERS)}, side=1),
    "linalg.solve": solving,
    **each("fft.fft fft.ifft fft.irfft fft.hfft", transforming(COMPLEX)),
    **each("fft.rfft fft.ihfft", transforming(FLOAT)),
    **each("fft.fftn fft.ifftn fft.irfftn", transforming(COMPLEX, True)),
    "fft.rfftn": transforming(FLOAT, True),
    **each("fft.fftshift fft.ifftshift", on(INEXACT, lambda d, x: {"axes": d.axes(x) or None}, least=1, side=1)),
    **each(
        "fft.fftfreq fft.rfftfreq", lambda d: call(d.int(1, 6), d=d.one(1.0, 0.3), dtype=d.one(None, Dtype("float64")))
    ),
}
