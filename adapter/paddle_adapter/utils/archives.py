"""Reading and unpacking tar and zip files, whole or not at all."""

from __future__ import annotations

import lzma
import os
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath, PureWindowsPath

_TAR_ENDINGS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")


@contextmanager
def naming_damage(path: str) -> Iterator[None]:
    """Turn what the archive libraries raise into a ValueError that names the file."""
    try:
        yield
    except tarfile.FilterError as error:
        raise ValueError(f"{path} cannot be unpacked safely: {error}") from error
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, OSError) as error:
        if getattr(error, "errno", None):  # the system's, not that of gzip or bz2
            raise
        raise ValueError(f"{path} is not a whole archive, but cut short or damaged: {error}") from error


def is_tar(path: str) -> bool:
    """Whether the file begins as a tar archive. One that is named so and does not is refused."""
    with naming_damage(path):
        try:
            with tarfile.open(path) as tar:  # any file that opens with zeros reads as an empty archive
                return tar.next() is not None
        except tarfile.ReadError:
            if path.endswith(_TAR_ENDINGS):
                raise
            return False


def is_zip(path: str) -> bool:
    """By its start: `zipfile.is_zipfile` denies a file that is cut short, and is fooled by four bytes near any end."""
    with open(path, "rb") as file:
        return file.read(4) in _ZIP_STARTS


@contextmanager
def whole_tar(path: str) -> Iterator[tarfile.TarFile]:
    """The archive, checked to its end. By itself, `tarfile` takes a missing or bad header for the end."""
    with naming_damage(path), tarfile.open(path) as tar:
        tar.getmembers()
        stream = tar.fileobj
        stream.seek(tar.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError(f"there is neither an entry nor an end mark at byte {tar.offset}")
        while stream.read(1 << 20):  # a compressed stream's checksum comes last
            pass
        yield tar


def _destination(archive: str, names: Iterable[str]) -> tuple[str, str]:
    """Where to unpack, and the path to report: the archive's one top entry, or else a folder named after it."""
    tops: set[str] = set()
    for name in names:
        if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
            raise ValueError(f"{archive} has the entry {name!r}, which lies outside its folder")
        tops.update(PurePosixPath(name).parts[:1])
    folder, own_name = os.path.split(archive)
    if len(tops) == 1 and own_name not in tops:
        return folder or ".", os.path.join(folder, tops.pop())
    stem, extension = os.path.splitext(archive)
    folder = stem if extension else f"{stem}_files"
    return folder, folder


def _merge(source: str, target: str) -> None:
    if os.path.islink(source) or not os.path.isdir(source):
        return os.replace(source, target)
    os.makedirs(target, exist_ok=True)
    for name in os.listdir(source):
        _merge(os.path.join(source, name), os.path.join(target, name))


@contextmanager
def _draft_of(folder: str, archive: str) -> Iterator[str]:
    """A folder whose files then move into `folder`, so that another process never sees one half written."""
    with tempfile.TemporaryDirectory(".tmp", ".", os.path.dirname(archive) or ".") as draft:
        yield draft
        _merge(draft, folder)


def unpack(fname: str | os.PathLike[str]) -> str:
    """Unpack a tar or zip file beside itself, and give the path of its content."""
    path = os.fspath(fname)
    if is_zip(path):
        with naming_damage(path), zipfile.ZipFile(path) as archive:
            folder, content = _destination(path, archive.namelist())
            with _draft_of(folder, path) as draft:
                archive.extractall(draft)
    elif is_tar(path):
        with whole_tar(path) as tar:
            folder, content = _destination(path, tar.getnames())
            with _draft_of(folder, path) as draft:
                tar.extractall(draft, filter="data")
    else:
        raise TypeError(f"{path} is neither a tar nor a zip file")
    return content
