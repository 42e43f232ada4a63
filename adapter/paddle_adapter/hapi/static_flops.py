"""The table in which toolkits print their own counts of operations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import invalid
from paddle_adapter.hapi.tracing import table


class Table:
    def __init__(self, table_heads: Sequence[str]) -> None:
        self.table_heads = list(table_heads)
        self.data: list[Sequence[Any]] = []

    def add_row(self, row_str: Sequence[Any]) -> None:
        if len(row_str) != len(self.table_heads):
            raise invalid(f"A row needs {len(self.table_heads)} cells, not {len(row_str)}")
        self.data.append(row_str)

    def print_table(self) -> None:
        print(*table([list(map(str, row)) for row in [self.table_heads, *self.data]]), sep="\n")
