"""Record real Paddle's public names: `python -m api.record_exports --reference PYTHON`, from `tests/`."""

import argparse
import importlib
import json
import pkgutil
import subprocess
import tempfile
import textwrap
from pathlib import Path
from types import ModuleType

import paddle

HERE = Path(__file__).parent
TABLE = HERE.parents[1] / "adapter" / "paddle_adapter" / "_imports" / "exports.py"
TENSOR_MEMBERS = HERE / "tensor_members.txt"
SOURCE = '''\
"""What a star import gives in each module of PaddlePaddle {version}. `nox -s record_exports` writes this file."""

# Each module's `__all__`. An empty one marks a module as internal; those are listed only where we have the path too.
EXPORTS: dict[str, str] = {{
{exports}    **dict.fromkeys(
{internal}.split(),  # noqa: SIM905
        "",
    ),
}}

# The modules that have no `__all__`. One that is a row of the inner paths comes with the names that Paddle's holds.
UNDECLARED: dict[str, str] = {{
{rows}    **dict.fromkeys(
{files}.split(),  # noqa: SIM905
        "",
    ),
}}
'''


def observe(shared):
    """Runs on real Paddle. Modules with an underscore in front, such as `_C_ops`, are private."""
    declared, undeclared, root = {}, {}, Path(paddle.__file__).parent
    for file in sorted(root.rglob("*.py")):
        parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
        path = ".".join(["paddle", *parts])
        if "._" in path or not (path in shared or "__all__" in file.read_text(encoding="utf-8")):
            continue
        names = vars(importlib.import_module(path))
        if "__all__" in names:
            declared[path] = sorted(set(names["__all__"]))
        elif path in shared:
            undeclared[path] = sorted(n for n, v in names.items() if n[0] != "_" and not isinstance(v, ModuleType))
    members = [name for name in dir(paddle.Tensor) if name[0] != "_"]
    return {"version": paddle.__version__, "declared": declared, "undeclared": undeclared, "members": members}


def quoted(words, lead):
    text = f'{lead}"{" ".join(words)}"'
    if len(text) < 120:
        return text
    options = {"initial_indent": f'{lead}"""', "subsequent_indent": 8 * " ", "break_long_words": False}
    return textwrap.fill(" ".join(words), 92 if lead.isspace() else 116, **options) + '"""'


def rows(table):
    return "".join(quoted(names, f'    "{path}": ') + ",\n" for path, names in table.items())


def record(reference):
    from paddle_adapter._imports import members, paddle_name
    from paddle_adapter._imports.paths import INNER_PATHS

    inner = {f"paddle.{path}" for path in INNER_PATHS}
    files = [found.name for found in pkgutil.walk_packages(paddle.__path__, "paddle.")]
    shared = {*files, *inner, *map(paddle_name, members())}
    command = [reference, "-E", "-P", __file__, "--observe", *shared]  # -E keeps our `paddle` off its path
    with tempfile.TemporaryDirectory() as folder:  # some of Paddle's modules write logs when imported
        output = subprocess.check_output(command, cwd=folder, text=True)
    seen = json.loads(output.splitlines()[-1])
    declared, undeclared = seen["declared"], seen["undeclared"]
    source = SOURCE.format(
        version=seen["version"],
        exports=rows({path: names for path, names in declared.items() if names}),
        internal=quoted([path for path, names in declared.items() if not names and path in shared], 8 * " "),
        rows=rows({path: names for path, names in undeclared.items() if path in inner}),
        files=quoted([path for path in undeclared if path not in inner], 8 * " "),
    )
    TABLE.write_text(source, encoding="utf-8")
    TENSOR_MEMBERS.write_text(textwrap.fill(" ".join(seen["members"]), 120) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", help="an interpreter with PaddlePaddle and PyYAML")
    parser.add_argument("--observe", nargs="*", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.observe:
        print(json.dumps(observe(set(options.observe))))
    else:
        record(options.reference)
