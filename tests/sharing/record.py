"""Record what real Paddle's calls share and save: `python -m sharing.record [TABLE...]`, from `tests/`."""

import json
import resource
import signal
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import paddle
from sharing.overwrites import overwrites
from sharing.relations import relations
from sharing.variants import calls_in, group_names, variants

REFUSED, SPARE = "refused", "may overwrite"


def _path(group):
    return Path(__file__).with_name("recorded") / f"{group}.json"


@cache
def recorded(group):
    """For each call: the variants that have each relation, and the tensors that its gradient can `SPARE`."""
    return json.loads(_path(group).read_text(encoding="utf-8")) if _path(group).exists() else {}


def has_gradient(call):
    return not call.flags.keys() & {"eager", "random"}


def _observe(call, label, arguments):
    signal.setitimer(signal.ITIMER_PROF, 2)  # ends a child that hangs
    if label == SPARE:
        return [name for name, outcome in overwrites(call).items() if outcome == "right"]
    return relations(call, arguments, label == "tracked")


def _prepare():
    paddle.disable_signal_handler()
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def record(group):
    """Calls run in a child, since Paddle can crash."""
    child = None

    def observe(*arguments, tries=2):  # an earlier call may have damaged the heap
        nonlocal child
        child = child or ProcessPoolExecutor(1, get_context("fork"), _prepare)
        error = (future := child.submit(_observe, *arguments)).exception()
        if isinstance(error, BrokenProcessPool):
            child = None
            return observe(*arguments, tries=1) if tries > 1 else REFUSED
        return REFUSED if error else future.result()

    lines = []
    for call in calls_in(group):
        entry = {}
        for label, arguments in variants(call).items():
            if relation := observe(call, label, arguments):
                entry.setdefault(relation, []).append(label)
        if has_gradient(call) and (names := observe(call, SPARE, None)) and names != REFUSED:
            entry[SPARE] = names
        lines.append(f"{json.dumps(call.text)}: {json.dumps({key: ' '.join(names) for key, names in entry.items()})}")
    _path(group).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    if hasattr(paddle, "set_backend"):
        sys.exit("Recording needs PaddlePaddle itself, but this `paddle` is paddle-adapter.")
    for name in sys.argv[1:] or group_names():
        record(name)
