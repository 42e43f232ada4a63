"""Record which of real Paddle's names are one object: `python -m api.record_layout --reference PYTHON`, from `tests/`.

Each object gets a home: the place where we have it, or else its most public place. Its other places point there.
"""

import argparse
import contextlib
import importlib
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from types import ModuleType

import paddle

TABLE = Path(__file__).parents[2] / "adapter" / "paddle_adapter" / "_imports" / "layout.py"
SOURCE = '''\
"""The modules of PaddlePaddle {version}, with the names that nothing else gives them here.

`nox -s record_exports` writes this file. A row starts with the functions and classes that we lack. Then each `module:`
leads the names that are at home there; `a=b` is called `b` at home, and `a=` is that module itself.
"""

LAYOUT: dict[str, str] = {{
{rows}}}
'''
# Libraries ask these which kernels and devices there are, and do without those that are absent.
COMPILED = ("paddle.base.libpaddle", "paddle.base.core", "paddle._C", "paddle._legacy_C_ops", "paddle._pir_ops")


def import_everything():
    root = Path(paddle.__file__).parent
    for file in sorted(root.rglob("*.py")):
        parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
        if not {"__main__", "apy"} & set(parts):  # a program, and the compiler's scripts
            with contextlib.suppress(ImportError):  # a few need other packages
                importlib.import_module(".".join(["paddle", *parts]))
    return {path: module for path, module in sorted(sys.modules.items()) if path.partition(".")[0] == "paddle"}


def observe():
    """Runs on real Paddle. A place is a module's path and a name, which is empty for the module itself."""
    modules = import_everything()
    places = defaultdict(list, {id(module): [(path, "")] for path, module in modules.items()})
    written_in, public = {}, []
    for path, module in modules.items():
        for name, value in list(vars(module).items()):
            if name.startswith("__") or name == "annotations":
                continue
            if name in vars(module).get("__all__", ()) and not path.startswith(COMPILED):
                public.append((path, name))
            if isinstance(value, ModuleType):
                is_submodule = modules.get(f"{path}.{name}") is value
                if id(value) in places and not is_submodule and (value is not paddle or module is paddle):
                    places[id(value)].append((path, name))
            elif not callable(value):
                if name != "TYPE_CHECKING":
                    places[id(value), name].append((path, name))  # small values are shared by chance
            elif str(getattr(value, "__module__", "")).startswith("paddle"):
                places[id(value)].append((path, name))
                written_in[id(value)] = value.__module__
            elif (path, name) in public[-1:]:
                places[id(value)].append((path, name))
    return {
        "version": paddle.__version__,
        "modules": list(modules),
        "public": public,
        "objects": [(written_in.get(key, ""), found) for key, found in places.items()],
    }


def ours(path, name):
    """2 if a name works here without the layout, 1 if it is listed as unsupported, and 0 if we lack it."""
    try:
        found = getattr(importlib.import_module(path), name) if name else importlib.import_module(path)
    except (ModuleNotFoundError, AttributeError):
        return 0
    return 1 if hasattr(found, "unsupported_reason") else 2


def entries(written_in, places, public):
    """The place and the home of each name of one object that needs an entry. A home that we lack has no home."""
    if not places[0][1]:
        return [(place, places[0]) for place in places[1:] if not ours(*place)]
    here = {place: ours(*place) for place in places}
    home = min(places, key=lambda at: (-here[at], at not in public, at[0] != written_in, len(at[0]), at))
    if here[home]:
        return [(place, home) for place in places if not here[place]]
    if home not in public and (not written_in or written_in.startswith(COMPILED) or home[0].startswith(COMPILED)):
        return []
    return [(place, ("", home[1]) if place == home else home) for place in places]


def words(homes):
    for home, names in sorted(homes.items()):
        if home:
            yield f"{home}:"
        yield from sorted(name if name == original else f"{name}={original}" for name, original in names)


def record(reference):
    from api.record_exports import rows
    from paddle_adapter._imports.layout import LAYOUT

    LAYOUT.clear()
    with tempfile.TemporaryDirectory() as folder:  # some of Paddle's modules write logs when imported
        output = subprocess.check_output([reference, "-E", "-P", __file__], cwd=folder, text=True)
    seen = json.loads(output.splitlines()[-1])
    table, public = {path: defaultdict(list) for path in seen["modules"]}, set(map(tuple, seen["public"]))
    for written_in, places in seen["objects"]:
        for (path, name), (home, original) in entries(written_in, list(map(tuple, places)), public):
            table[path][home].append((name, original))
    listing = rows({path: list(words(homes)) for path, homes in table.items()})
    TABLE.write_text(SOURCE.format(version=seen["version"], rows=listing), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", help="an interpreter with PaddlePaddle; without it, print what this one has")
    options = parser.parse_args()
    if options.reference:
        record(options.reference)
    else:
        print(json.dumps(observe()))
