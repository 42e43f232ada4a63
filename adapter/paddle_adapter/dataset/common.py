"""Checksums of files."""

import hashlib
import os


def md5file(fname: str | os.PathLike[str]) -> str:
    """The MD5 digest of a file, in hexadecimal."""
    with open(fname, "rb") as file:
        return hashlib.file_digest(file, "md5").hexdigest()
