"""Write docs/coverage.md: `python -m api.coverage`, from `tests/`."""

import pkgutil
import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

import paddle

TESTS = Path(__file__).parents[1]
PAGE = TESTS.parent / "docs" / "coverage.md"
CASE_LISTS = ["harness/vision_transforms.py", "vision/recorded_models.json"]
INTRODUCTION = """\
# API coverage

`python -m api.coverage`, run from `tests/`, generates this page from the code. It takes the public names of
PaddlePaddle 3.3.1 in `tests/api/names.toml`. A name works if it exists, is not in the table of unsupported names,
and a test or a table case names it or an alias of the same object. [Differences](differences.md) gives the reasons
for the rest.

| Namespace | Working | Of | Missing or unsupported |
|---|---|---|---|
"""


@cache
def namespaces():
    listed = tomllib.loads((TESTS / "api" / "names.toml").read_text())
    return {
        namespace: [name if "." in name else f"{namespace}.{name}" for name in names.split()]
        for namespace, names in listed.items()
    }


def find(name):
    owner, _, last = name.rpartition(".")
    try:
        found = getattr(paddle.Tensor if owner == "paddle.Tensor" else pkgutil.resolve_name(owner), last)
    except (AttributeError, ImportError):
        return []
    return [] if hasattr(found, "unsupported_reason") else [found]


@cache
def implemented():
    return {name: found for names in namespaces().values() for name in names for found in find(name)}


@cache
def untested():
    files = [*TESTS.glob("tables/*.cases"), *TESTS.rglob("test_*.py"), *[TESTS / name for name in CASE_LISTS]]
    words = {word for file in files for word in re.findall(r"\w+", file.read_text(encoding="utf-8"))}
    spellings = defaultdict(set)
    for name, found in implemented().items():
        spellings[id(found)].add(name.rpartition(".")[2])
    return [name for name, found in implemented().items() if not spellings[id(found)] & words]


def page():
    rows, working, total = [], 0, 0
    for namespace, names in namespaces().items():
        lacking = [name for name in names if name not in implemented() or name in untested()]
        shown = ", ".join(f"`{name.removeprefix(namespace + '.')}`" for name in lacking)
        rows.append(f"| `{namespace}` | {len(names) - len(lacking)} | {len(names)} | {shown} |\n")
        working, total = working + len(names) - len(lacking), total + len(names)
    return f"{INTRODUCTION}{''.join(rows)}| **All** | **{working}** | **{total}** | |\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
