"""Fetching one file over HTTP. It arrives whole, or nothing changes."""

from __future__ import annotations

import hashlib
import os
import re
import ssl
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import IO

import httpx
from tqdm import tqdm

from paddle_adapter.framework.io.atomic import replacing

_RETRY_PAUSE = 1.0
_TIMEOUT = 60.0
_PASSING_STATUSES = (202, 408, 429)
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)


class _Refusal(Exception):
    """An answer that asking again will not change."""


def _move_credentials(request: httpx.Request) -> None:
    """From the address, which httpx logs, to a header. A redirect's address may have some too."""
    if (url := request.url).userinfo:
        next(httpx.BasicAuth(url.username, url.password).auth_flow(request))
        request.url = url.copy_with(userinfo=b"")


def _inflated(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """httpx's own decoders do not notice a stream that stops early."""
    stream = None
    for chunk in chunks:
        while chunk:
            if stream is None or stream.eof:
                stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or zlib, by the header
            yield stream.decompress(chunk)
            chunk = stream.unused_data
    if stream is None or not stream.eof:
        raise ConnectionError("its compressed body is cut short")


def _body(response: httpx.Response) -> Iterator[bytes]:
    if (status := response.status_code) != 200:
        kind = ConnectionError if status >= 500 or status in _PASSING_STATUSES else _Refusal
        raise kind(f"the server answered {status} {response.reason_phrase}")
    encoding = response.headers.get("Content-Encoding", "").lower()
    if encoding in ("", "identity"):
        return response.iter_raw()
    if encoding in ("gzip", "x-gzip", "deflate"):
        return _inflated(response.iter_raw())
    raise _Refusal(f"the server sent it with the Content-Encoding {encoding!r}, which was not asked for")


def _receive(response: httpx.Response, path: str, md5sum: str | None, finish: Callable[[IO[bytes]], object]) -> None:
    chunks, digest, head = _body(response), hashlib.md5(usedforsecurity=False), b""
    size = int(response.headers.get("Content-Length", 0)) or None
    with replacing(path) as file, tqdm(total=size, desc=os.path.basename(path), unit="B", unit_scale=True) as bar:
        try:
            for chunk in chunks:
                file.write(chunk)
                digest.update(chunk)
                head += chunk[: 256 - len(head)]
                bar.update(response.num_bytes_downloaded - bar.n)
        except httpx.RemoteProtocolError as error:
            raise ConnectionError(f"it broke off after {bar.n} of {size or 'its'} bytes: {error}") from error
        if md5sum is None and _WEB_PAGE.match(head) and not path.lower().endswith((".htm", ".html")):
            raise _Refusal("the server sent a web page, such as a login or an error page, in its place")
        if md5sum is not None and digest.hexdigest() != md5sum.lower():
            raise ConnectionError(f"its md5 checksum is {digest.hexdigest()}, not {md5sum}")
        finish(file)


def fetch(
    url: str, label: str, path: str, md5sum: str | None, attempts: int, finish: Callable[[IO[bytes]], object]
) -> None:
    """Errors call the address `label`. `finish` gets the whole file just before it takes its place."""
    client = httpx.Client(
        headers={"Accept-Encoding": "identity"},
        verify=ssl.create_default_context(),  # the system's authorities, a company's own among them
        timeout=_TIMEOUT,
        follow_redirects=True,
        event_hooks={"request": [_move_credentials]},
    )
    with client:
        for remaining in reversed(range(attempts)):
            try:
                with client.stream("GET", url) as response:
                    return _receive(response, path, md5sum, finish)
            except httpx.InvalidURL:  # its message may quote a part of a password
                raise ValueError(f"{label} is not a valid address; percent-encode any password in it") from None
            except (OSError, zlib.error, httpx.HTTPError, _Refusal) as error:
                if not remaining or isinstance(error, _Refusal | httpx.TooManyRedirects):
                    raise RuntimeError(f"Could not download {label} to {path}: {error}") from error
            time.sleep(_RETRY_PAUSE)
