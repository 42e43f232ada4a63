"""Where published datasets are kept, and checksums of files."""

import hashlib
import os

DATA_HOME = os.path.expanduser("~/.cache/paddle/dataset")


def md5file(fname: str | os.PathLike[str]) -> str:
    """The MD5 digest of a file, in hexadecimal."""
    with open(fname, "rb") as file:
        return hashlib.file_digest(file, "md5").hexdigest()


def located(path: str | None, download: bool, url: str, md5: str, folder: str) -> str:
    """`path`, or else that of the published file in the cache, which is fetched if need be."""
    if path:
        return os.fspath(path)
    if not download:
        raise AssertionError(f"Give the path of {url.rpartition('/')[2]}, or pass download=True")
    from paddle_adapter.utils.download import get_path_from_url

    return get_path_from_url(url, os.path.join(DATA_HOME, folder), md5, decompress=False)


def checked_mode(dataset: object, mode: str, *modes: str) -> str:
    if mode.lower() not in modes:
        raise AssertionError(f"The mode of {type(dataset).__name__} is one of {list(modes)}, not {mode!r}")
    return mode.lower()
