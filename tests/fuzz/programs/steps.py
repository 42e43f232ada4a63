"""The steps that programs are made of, each spelled for Paddle, for PyTorch and for the oracle."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Form(NamedTuple):
    """Templates over `x` and `y`, which are tensors, and the settings that `_settings` draws."""

    kind: str
    """The method of `Oracle` that carries it out."""
    paddle: str
    oracle: str = ""
    """On an ndarray of positions if it picks elements; else in ops that mutate nothing."""
    torch: str = ""
    """If it is spelled differently. It only has to be refused alike, so it need not give the same values."""


SOFTMAX = "{x}.exp() / {x}.exp().sum(-1, keepdim=True)"
CENTRED = "({x} - {x}.mean(-1, keepdim=True))"
NORMED = f"{CENTRED} / (({CENTRED} ** 2).mean(-1, keepdim=True) + 0.5).sqrt()"

CREATIONS = [Form("create", "make({shape}, {seed}, {trains})")]
VIEWS = [
    *[Form("view", "{x}[{key}]", "{x}[{key}, ...]", "{x}[{forward_key}]")] * 5,
    Form("view", "{x}[::-1]", "{x}[::-1]", "{x}[:]"),
    Form("view", "paddle.strided_slice({x}, [0], [-1], [-99], [-2])", "{x}[::-2]", "{x}[::2]"),
    *[Form("view", "{x}.reshape({reshaped})", "{x}.reshape({reshaped})")] * 2,
    Form("view", "{x}.view({reshaped})", "{x}.reshape({reshaped}, copy=False)"),
    Form("view", "{x}.flatten()", "{x}.reshape(-1)"),
    Form("view", "{x}.transpose({order})", "{x}.transpose({order})", "{x}.permute({order})"),
    Form("view", "{x}.mT", "{x}.mT"),
    Form("view", "{x}.moveaxis(0, -1)", "np.moveaxis({x}, 0, -1)"),
    Form("view", "{x}.unsqueeze({axis})", "np.expand_dims({x}, {axis})"),
    Form("view", "{x}.squeeze()", "{x}.squeeze()"),
    Form("view", "{x}.diagonal()", "{x}.diagonal()"),
    Form("view", "{x}.unbind({axis})[-1]", "np.moveaxis({x}, {axis}, 0)[-1, ...]"),
    Form("view", "{x}.narrow(0, 1, 1)", "{x}[1:2]"),
    Form("view", "{x}.unfold(0, 2, {step})", "windows({x}, 2, 0)[::{step}]"),
    Form("view", "{x}.as_strided([2, 2], [{step}, 2])", "restrided({x}, [2, 2], [{step}, 2])"),
    Form("view", "paddle.view_as_real(paddle.view_as_complex({x}))", "pairs({x})"),
    Form("view", "{x}[[-1, 0, 0]]", "{x}[[-1, 0, 0]]"),
    Form("detach", "{x}.detach()"),
]
FUNCTIONS = [
    *[Form("compute", "{x} * {y}")] * 2,
    *[Form("compute", "{x} * {factor}")] * 2,
    Form("compute", "{x} + {y}"),
    Form("compute", "{x} / ({y} * {y} + 1)"),
    Form("compute", "{x}.clone()"),
    Form("compute", "{x}.sin()"),
    Form("compute", "{x}.tanh()"),
    Form("compute", "{x} ** 2"),
    Form("compute", "{x}.sum({axis})"),
    Form("compute", "{x}.cumsum({axis})"),
    Form("compute", "paddle.stack([{x}, {x} + {y}])"),
    Form("compute", "{x} @ {x}.mT"),
    Form("compute", "F.softmax({x}, -1)", SOFTMAX),
    Form("compute", "F.log_softmax({x}, -1)", f"({SOFTMAX}).log()"),
    Form("compute", "F.silu({x})", "{x} / (1 + (-{x}).exp())"),
    Form("compute", "F.layer_norm({x}, [{width}], epsilon=0.5)", NORMED, "F.layer_norm({x}, [{width}])"),
    Form("compute", "F.layer_norm({x}, [{width}], {row}, {row}, 0.5)", f"({NORMED} + 1) * {{row}}"),
    Form("compute", "F.linear({x}, {matrix})", "({x}.unsqueeze(-1) * {matrix}).sum(-2)", "{x} @ {matrix}"),
]
WRITES = [
    *[Form("write", "{x}.scale_({factor})", "{x} * {factor}", "{x}.mul_({factor})")] * 2,
    Form("write", "{x}.add_({y})", "{x} + {y}"),
    Form("write", "{x}.multiply_({y})", "{x} * {y}"),
    Form("write", "{x}.lerp_({y}, 0.25)", "{x} * 0.75 + {y} * 0.25"),
    Form("write", "{x}.tanh_()", "{x}.tanh()"),
    Form("write", "{x}.sin_()", "{x}.sin()"),
    Form("write", "{x}.tril_()", "{x}.tril()"),
    Form("write", "{x}.zero_()", "{x} * 0"),
    Form("write", "{x}.fill_({factor})", "{x} * 0 + {factor}"),
    Form("write", "F.softmax_({x})", SOFTMAX, "{x}.copy_(F.softmax({x}, -1))"),
    *[Form("assign", "{x}[{key}] = {y}", "{x}[{key}, ...]", "{x}[{forward_key}] = {y}")] * 3,
    Form("assign", "{x}[{key}] = {factor}", "{x}[{key}, ...]", "{x}[{forward_key}] = {factor}"),
    Form("assign", "{x}[[-1, 0]] = {y}", "{x}[[-1, 0]]"),
    Form("assign", "{x}[mask({x})] = {factor}", "{x}[mask({x})]"),
]
REARRANGEMENTS = [
    Form("rearrange", "{x}.reshape_({reshaped})", "{x}.reshape({reshaped})", "{x} = {x}.reshape({reshaped})"),
    Form("rearrange", "{x}.flatten_()", "{x}.reshape(-1)", "{x} = {x}.flatten()"),
    Form("rearrange", "{x}.unsqueeze_({axis})", "np.expand_dims({x}, {axis})"),
    Form("rearrange", "{x}.squeeze_()", "{x}.squeeze()"),
    Form("rearrange", "{x}.transpose_({order})", "{x}.transpose({order})", "{x} = {x}.permute({order})"),
]
SWITCHES = [
    Form("stop", "{x}.stop_gradient = True", torch="{x} = stopped({x})"),
    Form("resume", "{x}.stop_gradient = False", torch="{x} = resumed({x})"),
]
EAGER_ONLY = [
    Form("set_value", "{x}.set_value(make({own_shape}, {seed}, False))", torch="{x}.data.fill_(1)"),
    Form("hook", "{x}.register_hook(lambda grad: grad * {factor})", torch="pass"),  # one on a view can crash torch
    Form("retain", "{x}.retain_grads()", torch="pass"),
    Form("backward", "loss({x}, {other}).backward(retain_graph={keeps})"),
]
GRADIENTS = [
    Form("gradient", "gradient(loss({other}), {x}, {creates})"),
]
NAMES_ITS_RESULT = {"create", "view", "detach", "compute", "gradient"}
TAKES_NO_GRAD = {"view", "compute", "write", "assign", "rearrange"}

# Each group with how often it is drawn from.
STATIC = [(CREATIONS, 1), (VIEWS, 6), (FUNCTIONS, 6), (WRITES, 6), (REARRANGEMENTS, 2), (SWITCHES, 2), (GRADIENTS, 2)]
EAGER = [*STATIC, (EAGER_ONLY, 5)]
ON_VIEWS = [(VIEWS, 7), (FUNCTIONS, 1), (WRITES, 7), (REARRANGEMENTS, 2), (SWITCHES, 4), (EAGER_ONLY, 4)]
"""For programs that dwell on one memory, where the steps meet more often."""


@dataclass(frozen=True)
class Step:
    form: Form
    out: str
    settings: dict = field(repr=False)
    no_grad: bool = False

    def fill(self, template):
        return template.format(**self.settings)

    def line(self, for_torch=False):
        text = self.fill(self.form.torch if for_torch and self.form.torch else self.form.paddle)
        text = f"{self.out} = {text}" if self.form.kind in NAMES_ITS_RESULT else text
        return f"with paddle.no_grad(): {text}" if self.no_grad else text


@dataclass(frozen=True)
class Program:
    steps: tuple[Step, ...]
    static: bool
    dtype: str

    def lines(self, for_torch=False):
        return [step.line(for_torch) for step in self.steps]

    def without(self, position):
        return replace(self, steps=self.steps[:position] + self.steps[position + 1 :])

    def __str__(self):
        return "\n".join([f"# {'static' if self.static else 'eager'}, {self.dtype}", *self.lines()])


_SHAPES = [[4], [6], [2, 2], [2, 3], [3, 2], [3, 3], [3, 4], [1, 3], [2, 3, 2], [2, 1, 2], []]
_SLICES = [":", ":", "1:", ":1", ":2", "::2", "1::2", "::-1", "::-2", "0", "-1", "None"]


def _factors(rng, count):
    first = rng.choice([size for size in range(1, count + 1) if count % size == 0])
    return [first, count // first] if rng.random() < 0.7 else [first, *_factors(rng, count // first)]


def _settings(rng, shapes):
    """Whatever any form may need. Most will not fit, and the oracle then says so."""
    names = list(shapes)

    def pick(fits=lambda shape: True):  # recent tensors more often
        chosen = [name for name in names if fits(shapes[name])] or names
        return chosen[max(rng.randrange(len(chosen)), rng.randrange(len(chosen)))]

    shape = shapes[x := pick()]
    width, count = shape[-1] if shape else 1, 1
    for size in shape:
        count *= size
    key = ", ".join(rng.choices(_SLICES, k=rng.randint(1, max(len(shape), 1))))
    return {
        "x": x,
        "y": pick() + rng.choice(["", "", "", ".mean()"]),
        "other": pick(),
        "row": pick(lambda other: other == (width,)),
        "matrix": pick(lambda other: len(other) == 2 and other[0] == width),
        "own_shape": list(shape),
        "width": width,
        "key": key,
        "forward_key": key.replace("::-", "::"),
        "reshaped": _factors(rng, count),
        "order": rng.sample(range(len(shape)), len(shape)),
        "axis": rng.randrange(max(len(shape), 1)),
        "step": rng.randint(1, 2),
        "factor": rng.choice([-1.5, 0.5, 2.0]),
        "keeps": rng.random() < 0.85,
        "creates": rng.random() < 0.7,
    }


def proposal(rng, shapes, mix):
    """A random next step for tensors of these shapes, by name."""
    groups, weights = zip(*mix)
    form = rng.choice(rng.choices(groups, weights)[0] if len(shapes) > 1 else CREATIONS + FUNCTIONS[:4] * len(shapes))
    settings = {"shape": rng.choice(_SHAPES), "seed": rng.randrange(99), "trains": rng.random() < 0.8}
    settings |= _settings(rng, shapes) if shapes else {}
    no_grad = form.kind in TAKES_NO_GRAD and mix is not STATIC and rng.random() < 0.12
    return Step(form, f"t{len(shapes)}", settings, no_grad)


def ending(rng, shapes, static):
    """Steps that bring the gradients of a few of the tensors to light."""
    names = list(shapes)
    roots = ", ".join(rng.sample(names, min(len(names), rng.randint(1, 3))))
    if not static:
        return [Step(EAGER_ONLY[-1], "", {"x": names[-1], "other": roots, "keeps": False})]
    settings = {"other": f"{names[-1]}, {roots}", "creates": False}
    return [Step(GRADIENTS[0], f"g{at}", settings | {"x": name}) for at, name in enumerate(names[:2])]
