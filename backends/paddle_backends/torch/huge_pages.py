"""Huge pages for torch's large tensors. This module loads before torch does.

glibc maps each block over 32 MiB afresh, and faulting it in by 4 KiB takes ten times as long as a simple op on it.
NumPy asks Linux for huge pages by default; torch does so only if a variable is set at its first allocation.
"""

import os
import sys
from pathlib import Path

_SWITCH = "THP_MEM_ALLOC_ENABLE"
_POLICY = Path("/sys/kernel/mm/transparent_hugepage/enabled")


def _advice_matters() -> bool:
    try:
        return "[madvise]" in _POLICY.read_text()
    except OSError:  # torch would warn that its advice failed
        return False


def _import_torch_with_huge_pages() -> None:
    import torch

    os.putenv(_SWITCH, "1")
    try:
        torch.empty(1)
    finally:
        os.unsetenv(_SWITCH)


# A program that has imported torch, or set the variable, keeps its own choice.
if "torch" not in sys.modules and _SWITCH not in os.environ and _advice_matters():
    _import_torch_with_huge_pages()
