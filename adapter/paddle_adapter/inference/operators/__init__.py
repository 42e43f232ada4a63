"""The table from the names of PIR's ops to ours. A topic is imported only when an earlier one lacks a name."""

from __future__ import annotations

import importlib
from functools import lru_cache

from paddle_adapter.inference.files.program import Block
from paddle_adapter.inference.operators.row import Row

TOPICS = ["arithmetic", "shapes", "networks", "subscripts", "creation", "sequences", "quantisation", "detection"]
TOPICS += ["draws", "matrices", "losses", "cells", "graphs", "attention", "fused"]
STRUCTURE = {"parameter", "data", "feed", "fetch", "full", "full_", "full_int_array", "if", "while", "cf.yield"}
STRUCTURE |= {"builtin.combine", "builtin.split", "builtin.slice", "builtin.shadow_output", "pylayer"}
"""The ops that the translator follows itself."""


@lru_cache(1024)
def row_of(name: str) -> Row | None:
    """An op and its in-place twin share a row: a write gives the value a new slot."""
    topics, name = ["earlier"] if name.startswith("earlier.") else TOPICS, name.removeprefix("earlier.")
    for topic in topics:
        if row := importlib.import_module(f"{__name__}.{topic}").ROWS.get(name.removesuffix("_")):
            return row
    return None


def lacking(block: Block) -> list[str]:
    """The ops of a program that we cannot run."""
    names = {op.name for op in block.walk()} - STRUCTURE
    return [name[:60] if name.isprintable() else ascii(name[:60]) for name in sorted(names) if row_of(name) is None]
