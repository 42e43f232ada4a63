"""Reading a published dataset, packed or unpacked."""

from __future__ import annotations

import io
import os
import tarfile
import zipfile
from pathlib import Path
from typing import Any

from paddle_adapter.utils.archives import is_zip, naming_damage, whole_tar


class Archive:
    """The files of a tar or zip archive, or of a folder. It keeps nothing open, so that loader workers can share it."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.files: dict[str, Any]
        if os.path.isdir(path):
            found = sorted(Path(path).rglob("*"))
            self.files = {file.relative_to(path).as_posix(): file for file in found if file.is_file()}
        elif is_zip(path):
            with naming_damage(path), zipfile.ZipFile(path) as package:
                self.files = {entry.filename: entry for entry in package.infolist() if not entry.is_dir()}
        else:
            with whole_tar(path) as tar:
                self.files = {member.name.removeprefix("./"): member for member in tar if member.isfile()}

    def read(self, *names: str) -> list[io.BytesIO]:
        if missing := [name for name in names if name not in self.files]:
            raise FileNotFoundError(f"{self.path} lacks {missing[0]}")
        if os.path.isdir(self.path):
            return [io.BytesIO(self.files[name].read_bytes()) for name in names]
        if is_zip(self.path):
            with naming_damage(self.path), zipfile.ZipFile(self.path) as package:
                return [io.BytesIO(package.read(name)) for name in names]
        with tarfile.open(self.path) as tar:
            return [io.BytesIO(tar.extractfile(self.files[name]).read()) for name in names]  # type: ignore[union-attr]

    def contents(self, *endings: str) -> list[bytes]:
        """Of the first file whose path ends in each of these, whichever folder it lies in."""
        names = [next((name for name in self.files if f"/{name}".endswith(f"/{end}")), end) for end in endings]
        return [file.getvalue() for file in self.read(*names)]
