"""Showing how far a pass over the data has come."""

from __future__ import annotations

import numbers
import shutil
import sys
import time
from collections.abc import Iterable
from typing import Any, TextIO

import numpy as np


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return " ".join(map(_shown, np.ravel(value).tolist()))
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return format(value, ".4f" if abs(float(value)) > 1e-3 else ".4e")
    return str(value)


class ProgressBar:
    """At `verbose` 1 a bar that redraws itself; at 2 or 3 a line for each update, which suits log files."""

    def __init__(
        self,
        num: int | None = None,
        width: int = 30,
        verbose: int = 1,
        start: bool = True,
        file: TextIO | None = None,
        name: str = "step",
    ) -> None:
        if num is not None and num <= 0:
            raise TypeError(f"num must be None or a positive number of steps, not {num}")
        self._num, self._width, self._verbose, self.file, self.name = num, width, verbose, file or sys.stdout, name
        self._bar: Any = None
        self._began = time.perf_counter() if start else None

    def start(self) -> None:
        self._began = time.perf_counter()

    def update(self, current_num: int, values: Iterable[tuple[str, Any]] = ()) -> None:
        """Show that `current_num` steps are done, with these named values."""
        self._began = self._began or time.perf_counter()
        figures = [f"{name}: {_shown(value)}" for name, value in values]
        if self._verbose == 1:
            self._draw(current_num, " - ".join(figures))
        elif self._verbose:
            each = (time.perf_counter() - self._began) / max(current_num, 1)
            pace = f"{each:.0f}s" if each >= 1 else f"{each * 1e3:.0f}ms" if each >= 1e-3 else f"{each * 1e6:.0f}us"
            count = f"{current_num:{len(str(self._num))}d}/{self._num}" if self._num else f"{current_num:3d}"
            print(f"{self.name} {count}", *figures, f"{pace}/{self.name}", sep=" - ", file=self.file, flush=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _draw(self, done: int, figures: str) -> None:
        from tqdm import tqdm

        if self._bar is None:
            width = min(self._width, max(shutil.get_terminal_size().columns - 75, 5))  # leave room for the figures
            layout = f"{{l_bar}}{{bar:{width}}}{{r_bar}}" if self._num else None
            self._bar = tqdm(total=self._num, initial=done, unit=self.name, file=self.file, bar_format=layout)
        self._bar.set_postfix_str(figures, refresh=False)
        self._bar.update(done - self._bar.n)
        if done == self._num:
            self.close()
