"""Record what real Paddle gives for the cases: `python -m harness.record [TABLE...]`, from `tests/`."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context

import paddle
from harness.cases import Program, describe, recording_path, table, table_names


def observe(source, random):
    results = [describe(leaf) for leaf in Program(source).run()]
    return [[*result[:2], None] if random and isinstance(result, list) else result for result in results]


def record(name):
    """Write one table's recording, and count its failures. Cases run in a child, since Paddle can crash."""
    results, failures = {}, 0
    child = ProcessPoolExecutor(1, get_context("fork"))
    for case in table(name):
        if case.error:
            continue
        try:
            results[case.reference] = child.submit(observe, case.reference, "random" in case.flags).result()
        except Exception as error:
            failures += 1
            print(f"{name}: {case.reference}\n    {type(error).__name__}: {' '.join(str(error).split())[:240]}")
            if isinstance(error, BrokenProcessPool):
                child = ProcessPoolExecutor(1, get_context("fork"))
    child.shutdown()
    lines = [f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in results.items()]
    recording_path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    return failures


if __name__ == "__main__":
    if hasattr(paddle, "set_backend"):
        sys.exit("Recording needs PaddlePaddle itself, but this `paddle` is paddle-adapter.")
    sys.exit(bool(sum(map(record, sys.argv[1:] or table_names()))))
