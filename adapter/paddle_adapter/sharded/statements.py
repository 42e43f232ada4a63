"""Reading the statements of an `aoa_config`, such as `layers.$LAYER_ID.w^T -> blocks.$LAYER_ID.weight`."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from paddle_adapter.core import invalid, unsupported

FUSIONS = ("fused_qkv", "fused_qkv_old", "fused_ffn")
_OPTIONS = ("axis", "permute", "dtype", "src_dtype", "dst_dtype", "num_heads", "num_key_value_groups")
_ITEM = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])+""")
_PLACEHOLDER = re.compile(r"\$LAYER_ID_OFFSET|\$LAYER_ID|\$EXPERT_ID")


@dataclass(frozen=True)
class Statement:
    """A name may end in `^T`, on either side."""

    text: str
    inputs: list[str]
    outputs: list[str]
    options: dict[str, Any]
    fusion: str | None
    is_reversed: bool


def _items(side: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(side) if item.strip()]


def _parse(text: str, is_reversed: bool) -> Statement:
    left, _, right = text.partition("->")
    inputs, outputs, fusion = _items(left), [], None
    options: dict[str, Any] = {}
    for item in _items(right):
        name, has_value, value = map(str.strip, item.partition("="))
        if has_value and name not in _OPTIONS:
            raise unsupported(f"The statement {text!r} has the option {name!r}; there are {', '.join(_OPTIONS)}")
        if has_value:
            options[name] = int(value) if value.isdecimal() else value.strip("\"'")
        elif name in FUSIONS:
            fusion = name
        else:
            outputs.append(name)
    if not inputs or not outputs or "->" in right:
        raise invalid(f"The statement {text!r} is not of the form 'inputs -> outputs, options'")
    if "permute" in options:
        axes = ast.literal_eval(options["permute"])
        options["permute"] = sorted(range(len(axes)), key=axes.__getitem__) if is_reversed else axes
    if is_reversed and "dtype" in options:
        raise invalid(f"The statement {text!r} cannot be reversed; give src_dtype and dst_dtype in place of dtype")
    if dtype := options.get("src_dtype" if is_reversed else "dst_dtype"):
        options["dtype"] = dtype
    if is_reversed:
        inputs, outputs = outputs, inputs
    return Statement(text, inputs, outputs, options, fusion, is_reversed)


def _numbers(parts: list[str], keys: Collection[str]) -> list[tuple[int, ...]]:
    """The numbers that, put between the parts, give one of the keys."""
    pattern = re.compile(r"(\d+)".join(map(re.escape, parts)))
    return sorted([tuple(map(int, match.groups())) for match in map(pattern.fullmatch, keys) if match])


def _numbered(statement: Statement, sources: Collection[str]) -> Iterator[Statement]:
    """One statement for each layer and expert that the sources have."""
    first = next(filter(_PLACEHOLDER.search, statement.inputs), None)
    if first is None:
        yield statement
        return
    tags, found = _PLACEHOLDER.findall(first), _numbers(_PLACEHOLDER.split(first.removesuffix("^T")), sources)
    choices = {tag: sorted({numbers[at] for numbers in found}) for at, tag in enumerate(tags)}

    def filled(names: list[str], values: dict[str, int]) -> list[str]:
        return [_PLACEHOLDER.sub(lambda tag: str(values.get(tag[0], tag[0])), name) for name in names]

    combinations = list(itertools.product(*choices.values()))
    for numbers in reversed(combinations) if statement.is_reversed else combinations:
        before = dict(zip(choices, numbers))
        shift = 1 if statement.is_reversed else -1
        after = {tag: number + shift * tag.endswith("OFFSET") for tag, number in before.items()}
        yield replace(statement, inputs=filled(statement.inputs, before), outputs=filled(statement.outputs, after))


def _listed(names: list[str], keys: Collection[str]) -> list[str]:
    """`w[0:2]` stands for `w_0, w_1`, and `*` for each number that the keys have there."""
    listed = []
    for name in names:
        if match := re.fullmatch(r"(.+)\[(\d+):(\d+)\]", name):
            listed += [f"{match[1]}_{number}" for number in range(int(match[2]), int(match[3]))]
        elif "*" in name:
            found = _numbers(name.removesuffix("^T").split("*"), keys)
            listed += [name.replace("*", str(number)) for number, *_ in found] or [name]
        else:
            listed.append(name)
    return listed


def statements(config: Mapping[str, Any], sources: Collection[str], targets: Collection[str]) -> Iterator[Statement]:
    """The statements in the order that they run, with every name written out."""
    is_reversed, texts = bool(config.get("aoa_config_reverse")), config.get("aoa_statements", [])
    for text in reversed(texts) if is_reversed else texts:
        for each in _numbered(_parse(text, is_reversed), sources):
            yield replace(each, inputs=_listed(each.inputs, sources), outputs=_listed(each.outputs, targets))
