"""Deriving large calls from the case tables: the calls of each op, and the ways to scale their inputs."""

import ast
import copy
import math
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

import paddle
from harness import cases

SIZE = 1_000_000
CALLS_TRIED = 3
BOOKKEEPING = re.compile(r"^(eval|name|reset|state_dict)$|parameters$|_shape$")
WRITTEN = dict(re.findall(r"^([^#\n:]+): (.+)", Path(__file__).with_name("large_calls.txt").read_text(), re.MULTILINE))


def is_maker(node):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in cases.MAKERS


def is_size(node):
    return isinstance(node, ast.Constant) and type(node.value) is int


def class_made_by(node, bound):
    """The name of the layer or distribution that an expression constructs, if it does."""
    node = bound.get(getattr(node, "id", None), node)
    found = re.match(r"(?:seeded\()?(?:\w+\.)+([A-Z]\w+)\(", ast.unparse(node))
    return found and found[1]


def op_name(node, bound):
    """One name for a function and its method; None for what is no op."""
    if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare):
        return "operator " + type(node.ops[0] if isinstance(node, ast.Compare) else node.op).__name__
    if isinstance(node, ast.Subscript) and is_maker(node.value):
        return "operator Index"
    if not isinstance(node, ast.Call):
        return None
    if not isinstance(node.func, ast.Attribute):
        return class_made_by(node.func, bound)
    owner, name = ast.unparse(node.func.value), node.func.attr
    if re.fullmatch(r"(paddle|F|nn)(\.\w+)*", owner):
        is_setting = name[0].isupper() or re.match("set_|enable_|disable_|seed", name)
        return None if is_setting else f"F.{name}" if owner[0] == "F" else name
    if made := class_made_by(node.func.value, bound):
        return None if BOOKKEEPING.search(name) else f"{made}.{name}"
    return name if hasattr(paddle.Tensor, name) and not owner.startswith("np") else None


def expressions(node, before):
    """Each expression under `node`, with the statements that it needs. A comprehension gives its first round."""
    if isinstance(node, ast.ListComp):
        firsts = [f"{ast.unparse(loop.target)} = next(iter({ast.unparse(loop.iter)}))" for loop in node.generators]
        yield from expressions(node.elt, before + ast.parse("\n".join(firsts)).body)
    elif not (is_maker(node) or isinstance(node, ast.Lambda | ast.GeneratorExp | ast.DictComp)):
        yield node, before
        for child in ast.iter_child_nodes(node):
            yield from expressions(child, before)


def calls_by_op():
    """For each op, the simplest few lines that end in a call of it."""
    found = defaultdict(dict)
    for case in (case for name in cases.table_names() if name != "sparse" for case in cases.table(name)):
        statements = ast.parse(case.source).body if case.reference == case.source else []
        bound = {ast.unparse(s.targets[0]): s.value for s in statements if isinstance(s, ast.Assign)}
        for position, statement in enumerate(statements):
            for node, before in expressions(statement, statements[:position]):
                if name := op_name(node, bound):
                    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
                    needed = before if names - cases.MAKERS - cases.SCOPE.keys() else []
                    line = "; ".join(map(ast.unparse, [*needed, node]))
                    is_odd = bool(re.search(r"\b[a-z]\((\)|(\d, )*0)|\bc\(|dtype=|nan\b|inf\b", line))
                    found[name].setdefault(line, (is_odd, not re.search(r"\b[fpuibc]\(\d", line), "t([" in line))
    return {name: sorted(lines, key=lines.get)[:CALLS_TRIED] for name, lines in sorted(found.items())}


def size_nodes(tree):
    """The nodes of each input's sizes. Given values are tiled; a call with no input has its own sizes scaled."""
    makers = [node for node in ast.walk(tree) if is_maker(node)]
    if not makers:
        arguments = getattr(tree.body[-1].value, "args", [])
        listed = [node.elts for node in arguments if isinstance(node, ast.List | ast.Tuple)]
        return [list(filter(is_size, listed[0] if listed else arguments))]
    shapes = []
    for node in sorted(makers, key=lambda node: node.col_offset):
        if node.func.id == "t":
            shape = list(map(ast.Constant, np.shape(eval(ast.unparse(node.args[0]), dict(cases.SCOPE)))))
            node.keywords.append(ast.keyword("shape", ast.List(shape)))
        shapes.append(shape if node.func.id == "t" else list(filter(is_size, node.args)))
    return shapes


def choices(shapes):
    """Sets of (input, axis) to grow together, the most natural first."""
    axes = [(at, axis) for at, shape in enumerate(shapes) for axis in range(len(shape))]
    every = {(at, axis) for at, axis in axes if shapes[at][axis] > 1}
    first = {(at, axis) for at, axis in axes if at == 0}
    alike = {(at, axis) for at, axis in axes if shapes[at] == shapes[0]}
    but_channels = [{pair for pair in alike if pair[1] != channels} for channels in (1, len(shapes[0]) - 1)]
    leading = {(at, axis) for at, axis in axes if axis == 0 and shapes[at][:1] == shapes[0][:1]}
    of_size = [{(at, axis) for at, axis in axes if shapes[at][axis] == size} for size in dict.fromkeys(shapes[0])]
    ordered = [alike, *but_channels, leading, every] if len(shapes[0]) > 2 else [every, alike, leading]
    return [chosen for chosen in [*ordered, first, first & leading, *of_size] if chosen]


def enlarged(line):
    """`line` with inputs of about SIZE elements, in several ways; then of fewer, for ops with larger results."""
    tree = ast.parse(line)
    shapes = [[node.value for node in shape] for shape in size_nodes(copy.deepcopy(tree))]
    lines = {}
    for size, chosen in [(SIZE, chosen) for chosen in choices(shapes)] + [(1000, one) for one in choices(shapes)[:1]]:
        grown = [sum(at == position for at, _ in chosen) for position in range(len(shapes))]
        factor = min((size / (math.prod(shape) or 1)) ** (1 / count) for shape, count in zip(shapes, grown) if count)
        nodes = size_nodes(scaled := copy.deepcopy(tree))
        for at, axis in chosen:
            nodes[at][axis].value *= math.ceil(factor)
        lines["; ".join(map(ast.unparse, scaled.body))] = None
    return list(lines)


def large_calls():
    """For each row of the sweep, the lines to try in turn."""
    scaled = {op: (big for line in lines for big in enlarged(line)) for op, lines in calls_by_op().items()}
    return scaled | {name: [line] for name, line in WRITTEN.items()}


class Maker(cases.Maker):
    """Cuts floats from one pool, since drawing them would take longer than most ops."""

    pool = np.random.default_rng(0).random(8 * SIZE, "float32")

    def f(self, *shape, lo=-2.0, hi=2.0, dtype="float32"):
        spots = self.pool[self.rng.integers(SIZE) :][: math.prod(shape)]
        return cases.Input((spots * (hi - lo) + lo).reshape(shape), dtype, True)

    def t(self, data, dtype=None, shape=()):
        values = np.asarray(data)
        return super().t(np.tile(values, [new // (old or 1) for new, old in zip(shape, values.shape)]), dtype)
