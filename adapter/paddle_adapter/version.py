"""The Paddle release whose API this is, described as its CPU build describes itself.

`paddle.__version__` is that release, so that libraries' checks pass. `commit` tells the adapter from real Paddle.

>>> paddle.__version__, paddle.version.commit
('3.3.1', 'paddle-adapter')
"""

full_version = "3.3.1"
major, minor, patch = full_version.split(".")
rc = "0"
is_tagged = True
commit = "paddle-adapter"
with_mkl = "OFF"
hip = hip_version = None
cuda_version = cudnn_version = cinn_version = xpu_xre_version = xpu_xccl_version = xpu_xhpc_version = "False"
nccl_version = "0"
tensorrt_version = "None"


def cuda() -> str:
    """The string "False", which is Paddle's word for a library that it was built without."""
    return cuda_version


cudnn = cinn = xpu = xpu_xre = xpu_xccl = xpu_xhpc = cuda


def nccl() -> str:
    return nccl_version


def mkl() -> str:
    return with_mkl


def tensorrt() -> str:
    return tensorrt_version


def cuda_archs() -> list[int]:
    return []


def show() -> None:
    """Print the version of the API."""
    facts = {"full_version": full_version, "major": major, "minor": minor, "patch": patch, "rc": rc}
    facts |= {"cuda": cuda(), "cudnn": cudnn(), "commit": commit}
    print("\n".join([f"{name}: {value}" for name, value in facts.items()]))
