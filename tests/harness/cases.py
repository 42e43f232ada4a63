"""The case tables: `tests/tables/*.cases`, one line of Python a case.

    paddle.add(f(2, 3), f(3))
    x = f(2, 3).clone(); x[0] = f(3); x
    paddle.mean(i(4)) => paddle.to_tensor(...)    real Paddle runs the right side: it lacks or botches the left
    paddle.reshape(f(6), [4]) => raises ValueError
    paddle.rand([2, 3])  # random

The last expression is the result: tensors, numbers, strings or sequences of them. A line may use `paddle`, `F`,
`nn`, `np`, `inf`, `nan`, the input makers of `Maker`, and `seeded`, `gradient`, `coo` and `csr` below. Inputs are made
before the line runs, so their arguments are constants. The flags after `#` switch checks off:

    random    compare only shapes and dtypes
    nograd    no finite differences: the point is a kink or tie, or the gradient is a convention
    first     finite differences to the first order only
    nohalf    no float16 and bfloat16 run
    nostrict  needs half types or strided views
    eager     reads values, gradients or object identity in Python, so it has no static form
    creates   makes tensors on the current backend and combines them with its inputs
    tol=1e-3  the tolerance of values, in place of 2e-5
"""

import ast
import json
import re
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

import paddle

TABLES = Path(__file__).parents[1] / "tables"
FLAGS = {"random", "nograd", "first", "nohalf", "nostrict", "eager", "creates", "tol"}


@dataclass
class Input:
    values: np.ndarray
    dtype: str
    varies: bool
    """Whether gradient and half-type checks treat it as a variable."""

    def tensor(self, values=None, dtype=None):
        values = self.values if values is None else values
        tensor = paddle.to_tensor(np.asarray(values))
        return tensor.astype(dtype or self.dtype)


class Maker:
    """Seeded inputs. Each maker takes sizes, and `dtype=`."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def f(self, *shape, lo=-2.0, hi=2.0, dtype="float32"):
        """Floats in [lo, hi], all apart from each other."""
        count = int(np.prod(shape))
        spots = (self.rng.permutation(count) + self.rng.uniform(0.2, 0.8, count)) / max(count, 1)
        return Input((lo + (hi - lo) * spots).reshape(shape).astype("float32"), dtype, True)

    def p(self, *shape, dtype="float32"):
        """Positive floats."""
        return self.f(*shape, lo=0.3, hi=3.0, dtype=dtype)

    def u(self, *shape, dtype="float32"):
        """Floats well inside (0, 1)."""
        return self.f(*shape, lo=0.05, hi=0.95, dtype=dtype)

    def c(self, *shape, dtype="complex64"):
        return Input(self.f(*shape).values + 1j * self.f(*shape).values, dtype, True)

    def i(self, *shape, lo=0, hi=5, dtype="int64"):
        """Integers in [lo, hi)."""
        return Input(self.rng.integers(lo, hi, shape), dtype, False)

    def b(self, *shape):
        return Input(np.asarray(self.rng.random(shape) < 0.5), "bool", False)

    def t(self, data, dtype=None):
        """These very values."""
        values = np.asarray(data)
        default = {"f": "float32", "c": "complex64"}.get(values.dtype.kind, values.dtype.name)
        if values.dtype == int:  # which is int32 on a 32-bit platform
            default = "int64"
        return Input(values, dtype or default, False)


MAKERS = {name for name in vars(Maker) if len(name) == 1}


def seeded(layer):
    """`layer`, with weights that depend only on their shapes and order."""
    for position, (name, parameter) in enumerate(layer.named_parameters()):
        low = 0.5 if "variance" in name else -0.5
        values = np.random.default_rng([position, *parameter.shape]).uniform(low, low + 1, tuple(parameter.shape))
        parameter.set_value(paddle.to_tensor(values.astype("float32")).astype(parameter.dtype))
    return layer


def gradient(function, *inputs):
    """The gradients of `function(*inputs).sum()`, for conventions at kinks and ties."""
    leaves = [x.detach() for x in inputs]
    for leaf in leaves:
        leaf.stop_gradient = False
    return paddle.grad(function(*leaves), leaves)


def coo(x, sparse_dim=None):
    """A COO tensor of the elements of `x` beyond 1, or with dense axes, of the parts that begin with one."""
    sparse_dim = sparse_dim or x.ndim
    first = x[(..., *[slice(1)] * (x.ndim - sparse_dim))]
    return (x * (first.abs() > 1).astype(x.dtype)).to_sparse_coo(sparse_dim)


def csr(x):
    return (x * (x.abs() > 1).astype(x.dtype)).to_sparse_csr()


class _Lazy:
    def __init__(self, find):
        self._find = find

    def __getattr__(self, name):
        return getattr(self._find(), name)


SCOPE = {
    "paddle": paddle,
    "nn": _Lazy(lambda: paddle.nn),
    "F": _Lazy(lambda: paddle.nn.functional),
    "np": np,
    "inf": float("inf"),
    "nan": float("nan"),
    "seeded": seeded,
    "gradient": gradient,
    "coo": coo,
    "csr": csr,
}


class Program(ast.NodeTransformer):
    """One line of Python, as a function of the inputs that it names."""

    def __init__(self, source):
        self.makers = []
        *statements, last = self.visit(ast.parse(source)).body
        result = ast.Assign([ast.Name("_result", ast.Store())], last.value)
        self.code = compile(ast.fix_missing_locations(ast.Module([*statements, result], [])), source, "exec")

    def visit_Call(self, node):
        if not (isinstance(node.func, ast.Name) and node.func.id in MAKERS):
            return self.generic_visit(node)
        self.makers.append(ast.unparse(node))
        return ast.Name(f"_input{len(self.makers) - 1}", ast.Load())

    def inputs(self, maker=Maker):
        """Each depends on its own text and on how often that came before, so both sides of `=>` get the same."""
        made = []
        for position, text in enumerate(self.makers):
            source = maker([zlib.crc32(text.encode()), self.makers[:position].count(text)])
            made.append(eval(text, SCOPE | {name: getattr(source, name) for name in MAKERS}))
        return made

    def __call__(self, tensors):
        scope = SCOPE | {f"_input{position}": tensor for position, tensor in enumerate(tensors)}
        exec(self.code, scope)
        return flatten(scope["_result"])

    def run(self):
        return self([item.tensor() for item in self.inputs()])


def flatten(value):
    if isinstance(value, paddle.Tensor) and value.is_sparse():
        index = [value.indices()] if value.is_sparse_coo() else [value.crows(), value.cols()]
        return [str(list(value.shape)), *index, value.values()]
    return [leaf for item in value for leaf in flatten(item)] if isinstance(value, list | tuple) else [value]


class Case:
    def __init__(self, table, line):
        self.table = table
        body, _, flags = line.partition("  # ")
        self.flags = dict(flag.partition("=")[::2] for flag in flags.split())
        assert self.flags.keys() <= FLAGS, f"unknown flag in: {line}"
        self.source, _, reference = (part.strip() for part in body.partition(" => "))
        if "seeded(" in self.source:  # a layer's parameters go to the current backend
            self.flags["creates"] = ""
        self.reference = reference or self.source
        error = re.fullmatch(r"raises (\w+)(?: (.+))?", reference)
        self.error, self.message = error.groups() if error else (None, None)

    @cached_property
    def program(self):
        return Program(self.source)

    @property
    def tolerance(self):
        return float(self.flags.get("tol", 2e-5))

    @property
    def expected(self):
        found = recorded(self.table).get(self.reference)
        assert found is not None, f"not recorded yet: nox -s record -- {self.table}"
        return found

    def __repr__(self):
        return f"{self.table}: {self.source}"


@cache
def table(name):
    lines = (TABLES / f"{name}.cases").read_text(encoding="utf-8").splitlines()
    return [Case(name, line) for line in lines if line.strip() and not line.startswith("#")]


def table_names():
    return sorted(path.stem for path in TABLES.glob("*.cases"))


def recording_path(name):
    return TABLES / "recorded" / f"{name}.json"


@cache
def recorded(name):
    path = recording_path(name)
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def dtype_name(tensor):
    return str(tensor.dtype).removeprefix("paddle.")


def values_of(tensor):
    """A tensor's values as NumPy's, with the narrow floats widened."""
    return (tensor.astype("float32") if re.search("float(16|8)", dtype_name(tensor)) else tensor).numpy()


def describe(leaf):
    """`[dtype, shape, values]` for a tensor or array, where complex values alternate real and imaginary parts."""
    if isinstance(leaf, paddle.Tensor):
        dtype, array = dtype_name(leaf), values_of(leaf)
    elif isinstance(leaf, np.ndarray):
        dtype, array = f"numpy.{leaf.dtype}", leaf
    elif isinstance(leaf, bool | int | float | complex | np.generic):
        dtype, array = f"python.{np.asarray(leaf).dtype.kind}", np.asarray(leaf)
    else:
        return str(leaf)
    flat = np.ascontiguousarray(array).ravel()
    if flat.dtype.kind == "c":
        flat = flat.view(flat.real.dtype)
    values = [float(str(value)) for value in flat] if flat.dtype.kind == "f" else flat.tolist()
    return [dtype, list(array.shape), values]


def for_cases(*, without=(), inputs=""):
    """Limit a test to the cases with a result, none of the flags `without`, and an input from `inputs`."""

    def applies(case):
        if case.error or case.flags.keys() & set(without):
            return False
        return not inputs or any(text[0] in inputs for text in case.program.makers)

    def decorate(test):
        test.applies_to = applies
        return test

    return decorate
