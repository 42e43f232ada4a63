"""Paddle's inner module paths that are no natural layout here, each with the modules whose names it offers.

Paths leave out `paddle.`. The packages above a path, and those that hold unsupported names, exist without a row.
"""

INNER_PATHS: dict[str, tuple[str, ...]] = {
    "io.dataloader.dataloader_iter": ("io.dataloader",),
}
