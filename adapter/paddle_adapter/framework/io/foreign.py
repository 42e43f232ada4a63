"""Telling what a file is when it is not a checkpoint."""

import re

_PYTORCH = "a PyTorch checkpoint; read it with torch.load, convert the weights, and write them with paddle.save"
_KINDS = {
    rb"\Z": "empty; the save or download that made it may have been cut short",
    rb"version https://git-lfs": "a Git LFS pointer, not the data; run `git lfs pull` in its repository",
    rb"(\.\./)*\.git/annex/|/annex/objects/": "a git-annex pointer, not the data; run `git annex get` on it",
    rb"PK\x03\x04.*data\.pkl": _PYTORCH,
    rb"\x80.(\x95.{8})?\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19": _PYTORCH,
    rb"PK\x03\x04.*\.npy|\x93NUMPY": "a NumPy file; read it with numpy.load",
    rb"PK\x03\x04": "a ZIP archive; unpack it first",
    rb"\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd": "compressed; unpack it first",
    rb"\x89HDF": "an HDF5 file, as Keras writes",
    rb"GGUF": "a GGUF file",
    rb".{4}\0{4}\{\"": "a safetensors file; pass safetensors=True",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml)": "a web page; a download may have saved an error page",
    rb"\{\s*\"base_code\"": "a program in Paddle's graph format, which paddle-adapter cannot run",
    rb"(\xef\xbb\xbf)?\s*(\{\s*\"|\[\s*[{\"\d])": "JSON text",
    rb"\0{20}": "only zeros at its start; the save or download that made it may have been cut short",
}


def foreign_kind(head: bytes) -> str | None:
    """What a file that begins with `head` is, and what to do about it; None if it may be ours."""
    return next((kind for pattern, kind in _KINDS.items() if re.match(pattern, head, re.DOTALL)), None)
