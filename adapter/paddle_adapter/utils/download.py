"""A cache of downloaded files."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO
from urllib.parse import urlsplit

from paddle_adapter.utils.archives import is_tar, is_zip
from paddle_adapter.utils.archives import unpack as _decompress

__all__ = ["get_weights_path_from_url"]

WEIGHTS_HOME = os.path.expanduser("~/.cache/paddle/hapi/weights")
DOWNLOAD_RETRY_LIMIT = 3
_SOURCE = "user.paddle.source"
"""The extended attribute in which a file remembers its address, as a digest."""
_CREDENTIALS = re.compile(r"(?<=//)([^/?#]*|[^/:\[]*:(?!\d*[/?#]).*)@")  # the second form has a bare /, ? or # in it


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
        raise AssertionError(f"{printable(url)!r} is not an http or https address")
    if method != "get":
        raise AssertionError(f"The only download method is 'get', not {method!r}")
    path = cache_path(url, root_dir, md5sum)
    if not (check_exist and is_cached(path, md5sum)):
        download_to(url, path, md5sum)
    return _decompress(path) if decompress and (is_zip(path) or is_tar(path)) else path


def _parts(url: str) -> tuple[str, str]:
    """The address without its credentials, and its query."""
    address, _, query = _CREDENTIALS.sub("", url, count=1).partition("#")[0].partition("?")
    return address, query


def printable(url: str) -> str:
    """Without a password, or a query, which may hold a token."""
    return _parts(url)[0]


def _source(url: str) -> str:
    address, query = _parts(url)
    return hashlib.sha256(f"{address.partition('//')[2]}?{query}".encode()).hexdigest()[:16]


def _map_path(url: str, root_dir: str) -> str:
    address = printable(url)
    name = PureWindowsPath(urlsplit(address).path).name  # splits at both kinds of slash
    if name in ("", "..") or os.path.splitdrive(name)[0]:  # on Windows, "d:x" would leave the folder
        raise ValueError(f"{address} names no file")
    return os.path.join(root_dir, name)


def _source_note(path: str) -> Path:
    """What stands in for the attribute on macOS and Windows, where Python has none."""
    return Path(path).with_name(f".{os.path.basename(path)}.source")


def _is_from_elsewhere(path: str, url: str) -> bool:
    with suppress(OSError):  # no such file, one put there by other means, or a file system without attributes
        if hasattr(os, "getxattr"):
            return os.getxattr(path, _SOURCE).decode() != _source(url)
        return os.path.exists(path) and _source_note(path).read_text() != _source(url)
    return False


def cache_path(url: str, root_dir: str, md5sum: str | None) -> str:
    """The file's own name in `root_dir`. Where that could be another address's file, it lies one folder down."""
    path = _map_path(url, root_dir)
    if md5sum is None:
        is_own = not _parts(url)[1] and not _is_from_elsewhere(path, url)
    else:
        is_own = not _is_from_elsewhere(path, url) or _md5check(path, md5sum)
    return path if is_own else os.path.join(root_dir, _source(url), os.path.basename(path))


def _md5check(fullname: str, md5sum: str | None = None) -> bool:
    if md5sum is None:
        return True
    with open(fullname, "rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest() == md5sum.lower()


def is_cached(path: str, md5sum: str | None) -> bool:
    return os.path.isfile(path) and _md5check(path, md5sum)


def download_to(url: str, path: str, md5sum: str | None) -> None:
    from paddle_adapter.utils.fetching import fetch

    def note_source(file: IO[bytes]) -> None:
        with suppress(OSError):
            if hasattr(os, "setxattr"):
                os.setxattr(file.fileno(), _SOURCE, _source(url).encode())
            else:
                _source_note(path).write_text(_source(url))

    fetch(url, printable(url), path, md5sum, DOWNLOAD_RETRY_LIMIT, note_source)


def _get_unique_endpoints(trainer_endpoints: Iterable[str]) -> set[str]:
    """The first "host:port" of each host."""
    return set({endpoint.split(":")[0]: endpoint for endpoint in sorted(trainer_endpoints, reverse=True)}.values())
