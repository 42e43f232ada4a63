"""Tokens of `benchmarks.llama` in this process: `python -m benchmarks.tokens_worker PATTERN SECONDS CACHED`."""

import json
import os
import re
import sys
from functools import partial

import numpy as np

import paddle
from benchmarks import llama
from benchmarks.worker import best_time

IS_OURS = hasattr(paddle, "set_backend")
BATCHES = (1, 4)


def bare_products(model, batch):
    """What the backend's library takes for a token's products with the weights, by its own `@`."""
    matrices = [layer.weight.to_native() for layer in model.sublayers() if isinstance(layer, paddle.nn.Linear)]
    matrices.append(model.embedding.weight.to_native().T)
    rows = [paddle.ones([batch, len(matrix)]).to_native() for matrix in matrices]
    return lambda: [row @ matrix for row, matrix in zip(rows, matrices)]


def workloads(model, cached):
    """Real Paddle has no product of bfloat16 on a CPU."""
    for dtype in ("float32", "bfloat16") if IS_OURS else ("float32",):
        model.to(dtype=dtype)
        for batch in BATCHES:
            ids, cache = paddle.to_tensor(np.arange(batch)[:, None]), model.random_cache(batch, cached)
            for name, attention in llama.ATTENTIONS.items():
                yield f"{dtype}, batch {batch}, {name}", partial(model, ids, cache, attention)
            if IS_OURS and dtype == "float32":
                yield f"bare, batch {batch}", bare_products(model, batch)


def main(pattern, seconds, cached):
    if not IS_OURS:
        paddle.base.core.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    with paddle.no_grad():
        chosen = (pair for pair in workloads(llama.Llama(), int(cached)) if re.search(f"bare|{pattern}", pair[0]))
        print(json.dumps({name: best_time(call, float(seconds)) for name, call in chosen}))


if __name__ == "__main__":
    main(*sys.argv[1:])
