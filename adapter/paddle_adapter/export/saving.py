"""Writing the files of one model."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from paddle_adapter.framework.io.atomic import replacing


def write_together(files: Mapping[str, Iterable[Any] | None]) -> None:
    """Write the chunks of bytes for each path, or remove it for None. Nothing changes until all are on disk."""
    for path in filter(os.path.isdir, files):
        raise IsADirectoryError(f"Cannot write {path}, which is a folder")
    with ExitStack() as stack:
        for path, chunks in files.items():
            if chunks is None:
                continue
            file = stack.enter_context(replacing(path))
            file.writelines(chunks)
            file.flush()
            if file.seekable():  # no pipe
                os.fsync(file.fileno())
    for path in [path for path, chunks in files.items() if chunks is None]:
        Path(path).unlink(missing_ok=True)
