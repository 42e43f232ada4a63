"""Fetching files into a cache, and unpacking archives."""

from __future__ import annotations

import hashlib
import os
import tarfile
import time
import zipfile
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import PurePosixPath, PureWindowsPath
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from paddle_adapter.framework.io.atomic import replacing

__all__ = ["get_weights_path_from_url"]

WEIGHTS_HOME = os.path.expanduser("~/.cache/paddle/hapi/weights")
DOWNLOAD_RETRY_LIMIT = 3
_RETRY_PAUSE = 1.0
_TIMEOUT = 60.0


def is_url(path: str) -> bool:
    """Whether `path` is an HTTP or HTTPS address."""
    return path.startswith(("http://", "https://"))


def get_weights_path_from_url(url: str, md5sum: str | None = None) -> str:
    """The local path of these weights, which are fetched into `WEIGHTS_HOME` unless they are there."""
    return get_path_from_url(url, WEIGHTS_HOME, md5sum)


def get_path_from_url(
    url: str,
    root_dir: str,
    md5sum: str | None = None,
    check_exist: bool = True,
    decompress: bool = True,
    method: str = "get",
) -> str:
    """The path of the file at `url` in `root_dir`, or of what it unpacks to. `check_exist=False` fetches it anew."""
    if not is_url(url):
        raise AssertionError(f"{url!r} is not an http or https address")
    if method != "get":
        raise AssertionError(f"The only download method is 'get', not {method!r}")
    path = _map_path(url, root_dir)
    if not (check_exist and os.path.isfile(path) and _md5check(path, md5sum)):
        _fetch_with_retries(url, path, md5sum)
    return _decompress(path) if decompress and (_is_tar(path) or _is_zip(path)) else path


def _map_path(url: str, root_dir: str) -> str:
    name = PureWindowsPath(urlsplit(url).path).name  # splits at both kinds of slash
    if name in ("", ".."):
        raise ValueError(f"{url} names no file")
    return os.path.join(root_dir, name)


def _md5check(fullname: str, md5sum: str | None = None) -> bool:
    if md5sum is None:
        return True
    with open(fullname, "rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() == md5sum.lower()


def _fetch(url: str, path: str, md5sum: str | None) -> None:
    from tqdm import tqdm

    digest, received = hashlib.md5(usedforsecurity=False), 0
    with urlopen(url, timeout=_TIMEOUT) as response, replacing(path) as file:
        size = response.length
        with tqdm(total=size, desc=os.path.basename(path), unit="B", unit_scale=True) as bar:
            while chunk := response.read(1 << 18):
                received += file.write(chunk)
                digest.update(chunk)
                bar.update(len(chunk))
        if size is not None and received != size:
            raise ConnectionError(f"the connection closed after {received} of {size} bytes")
        if md5sum is not None and digest.hexdigest() != md5sum.lower():
            raise ConnectionError(f"its md5 checksum is {digest.hexdigest()}, not {md5sum}")


def _fetch_with_retries(url: str, path: str, md5sum: str | None) -> None:
    for attempt in range(1, DOWNLOAD_RETRY_LIMIT + 1):
        try:
            return _fetch(url, path, md5sum)
        except (OSError, HTTPException) as error:
            is_final = isinstance(error, HTTPError) and error.code < 500 and error.code not in (408, 429)
            if is_final or attempt == DOWNLOAD_RETRY_LIMIT:
                raise RuntimeError(f"Could not download {url} to {path}: {error}") from error
        time.sleep(_RETRY_PAUSE)


def _is_tar(path: str) -> bool:
    if not tarfile.is_tarfile(path):
        return False
    with tarfile.open(path) as archive:  # any file that opens with zeros reads as an empty archive
        return archive.next() is not None


def _is_zip(path: str) -> bool:
    with open(path, "rb") as file:  # `is_zipfile` alone is fooled by four bytes near the end of any file
        return file.read(2) == b"PK" and zipfile.is_zipfile(file)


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


def _decompress(fname: str) -> str:
    """Unpack a tar or zip file beside itself, and give the path of its content."""
    fname = os.fspath(fname)
    if _is_tar(fname):
        with tarfile.open(fname) as tar:
            folder, content = _destination(fname, tar.getnames())
            try:
                members = [tarfile.data_filter(member, folder) for member in tar]
                tar.extractall(folder, members, filter="data")
            except tarfile.FilterError as error:
                raise ValueError(f"{fname} cannot be unpacked safely: {error}") from error
    elif _is_zip(fname):
        with zipfile.ZipFile(fname) as archive:
            folder, content = _destination(fname, archive.namelist())
            archive.extractall(folder)
    else:
        raise TypeError(f"{fname} is neither a tar nor a zip file")
    return content


def _get_unique_endpoints(trainer_endpoints: Iterable[str]) -> set[str]:
    """The first "host:port" of each host."""
    return set({endpoint.split(":")[0]: endpoint for endpoint in sorted(trainer_endpoints, reverse=True)}.values())
