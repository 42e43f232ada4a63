"""Record the members that real Paddle's main classes have and ours lack, for `paddle-adapter scan`.

Run `python -m api.record_members --reference PYTHON`, from `tests/`.
"""

import argparse
import contextlib
import inspect
import json
import pkgutil
import re
import subprocess
from pathlib import Path

import numpy as np

TABLE = Path(__file__).parents[2] / "adapter" / "paddle_adapter" / "cli" / "members.py"
SOURCE = '''\
"""The members that Paddle's main classes have and ours lack. `nox -s record_exports` writes this file."""

LACKING_MEMBERS: dict[str, str] = {{
{rows}}}
'''
CLASSES = """Tensor nn.Parameter nn.Layer optimizer.Optimizer optimizer.AdamW optimizer.Momentum amp.GradScaler
    nn.ClipGradByGlobalNorm autograd.PyLayerContext io.DataLoader DataParallel distributed.collective.Group
    distributed.fleet.HybridCommunicateGroup inference.Config inference.Predictor inference.Tensor static.Program
    static.Executor"""


def members(path):
    """With those that only instances have, as far as the source shows them."""
    kind = pkgutil.resolve_name(path)
    names = set(dir(kind))
    for base in kind.__mro__:
        names |= inspect.get_annotations(base).keys()
        with contextlib.suppress(OSError, TypeError):  # written in C
            names.update(re.findall(r"\bself\.(\w+)", inspect.getsource(base)))
    return sorted(names)


def observe():
    return {f"paddle.{name}": members(f"paddle.{name}") for name in CLASSES.split()}


def record(reference):
    from api.record_exports import rows

    theirs = json.loads(subprocess.check_output([reference, "-E", "-P", __file__], text=True).splitlines()[-1])
    # `scan` goes by the name alone, so it must be one that other objects are unlikely to have.
    seen = {name for names in observe().values() for name in names} | {*dir(np.ndarray), *dir(Path)}
    table = {}
    for path, names in theirs.items():
        table[path] = [name for name in names if "_" in name.strip("_") and name[:2] != "__" and name not in seen]
        seen.update(names)
    TABLE.write_text(SOURCE.format(rows=rows(table)), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", help="an interpreter with PaddlePaddle; without it, print what this one has")
    options = parser.parse_args()
    if options.reference:
        record(options.reference)
    else:
        print(json.dumps(observe()))
