"""A file whose length is known, so that what it claims can be checked before memory is spent on it."""

from __future__ import annotations

import io
from typing import IO

_HEAD_LENGTH = 256


class Source:
    """Its reads give all that is asked for, or raise EOFError."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file if file.seekable() and not isinstance(file, io.RawIOBase) else io.BytesIO(file.read())
        self._start = self.file.tell()
        self.head = self.file.read(_HEAD_LENGTH)
        self.size = self.file.seek(0, io.SEEK_END) - self._start
        self.file.seek(self._start)

    @property
    def position(self) -> int:
        return self.file.tell() - self._start

    def read(self, count: int) -> bytes:
        if count > self.size or len(data := self.file.read(count)) != count:
            raise EOFError
        return data

    def readline(self) -> bytes:
        line = self.file.readline()
        if not line.endswith(b"\n"):
            raise EOFError
        return line
