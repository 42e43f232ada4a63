"""Write docs/coverage.md: `python -m api.coverage`, from `tests/`. With `--check`, fail if the page would change."""

import argparse
import inspect
import pkgutil
import sys

import pytest

import paddle
from api.tracing import TESTS, Tracer, is_value
from paddle_adapter._imports.exports import EXPORTS

PAGE = TESTS.parent / "docs" / "coverage.md"
# These are slow, and either repeat the tables' cases or work in other processes, where nothing is traced.
LEFT_OUT = {"backends", "benchmarks", "clients", "fuzz", "large", "package", "robustness", "test_jobs.py"}
LEFT_OUT |= {"test_onnx_tables.py", "test_round_trips.py"}
LEFT_OUT |= {"test_later_changes.py"}  # it counts every live object, which is slow under a tracer
INTRODUCTION = """\
# API coverage

**{working:,} of PaddlePaddle 3.3.1's {total:,} public names work.** The list is the members of `Tensor`, and the
`__all__` of every module that is not private. Of the rest, {unsupported} are [unsupported](differences/unsupported.md)
and raise when used, {missing} are missing, and {untraced} exist but run in no traced test, most because they need a GPU
or a second process.

`nox -s coverage` writes this page, and CI fails if it would change. It traces the tests on NumPy. A name works if a
passing test calls it, or an alias of the same object, and the call returns. Calls from within the library, or in
another process, do not count, and a layer must be used as well as made. {values} working names, such as dtypes and
constants, have no code to run; they count when code that reads them runs in a passing test.

| Namespace | Working | Of | The rest |
|---|---|---|---|
"""


def public_names():
    members = (TESTS / "api" / "tensor_members.txt").read_text(encoding="utf-8")
    listed = {**EXPORTS, "paddle.Tensor": members}
    return {path: names.split() for path, names in sorted(listed.items()) if names}


def found_objects():
    found = {}
    for path, names in public_names().items():
        try:
            holder = paddle.Tensor if path == "paddle.Tensor" else pkgutil.resolve_name(f"{path}:")
        except ModuleNotFoundError:
            continue
        found |= {f"{path}.{name}": getattr(holder, name) for name in names if hasattr(holder, name)}
    return found


def is_unsupported(found):
    if inspect.ismodule(found):  # such as `audio.datasets`, which holds only unsupported names
        names = vars(found).get("__all__")
        return bool(names) and all(is_unsupported(getattr(found, name)) for name in names)
    return hasattr(found, "unsupported_reason")


def unexecuted(objects):
    tracer = Tracer(objects)
    files = [file for file in sorted(TESTS.glob("*/test_*.py")) if not LEFT_OUT & {file.parent.name, file.name}]
    tests = [f"{TESTS / 'test_tables.py'}::test_result", *map(str, files)]
    failed = pytest.main(["-q", "--no-header", "-p", "no:cacheprovider", *tests], plugins=[tracer])
    print(f"{len(tracer.pending)} names run in no traced test:", *sorted(tracer.pending))
    if failed:
        sys.exit("Tests failed, so the page would be wrong")
    return tracer.pending


def page(objects, untraced):
    def state(name):
        if name not in objects:
            return "missing"
        return "unsupported" if is_unsupported(objects[name]) else "untraced" if name in untraced else "working"

    rows, counts = [], dict.fromkeys(["working", "unsupported", "missing", "untraced"], 0)
    for path, names in public_names().items():
        groups = {key: [name for name in names if state(f"{path}.{name}") == key] for key in counts}
        counts = {key: counts[key] + len(group) for key, group in groups.items()}
        working = groups.pop("working")
        rest = [
            f"{key.capitalize()}: {'all' if group == names else ', '.join(f'`{name}`' for name in group)}"
            for key, group in groups.items()
            if group
        ]
        rows.append(f"| `{path}` | {len(working)} | {len(names)} | {'. '.join(rest)} |\n")
    values = sum(state(name) == "working" and is_value(found) for name, found in objects.items())
    return INTRODUCTION.format(**counts, total=sum(counts.values()), values=values) + "".join(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    checks, objects = parser.parse_args().check, found_objects()
    untraced = unexecuted({name: found for name, found in objects.items() if not is_unsupported(found)})
    text = page(objects, untraced)
    print(text.split("**")[1])
    if not checks:
        PAGE.write_text(text, encoding="utf-8")
    elif text != PAGE.read_text(encoding="utf-8"):
        sys.exit("docs/coverage.md is out of date: run `nox -s coverage`")


if __name__ == "__main__":
    main()
