import pytest

from harness.scripts import run_source

pytest.importorskip("torch")


def test_a_pullback_does_not_load_sympy(tmp_path):
    source = """
import sys, torch
from paddle_backends.torch.bridge import bridged

result, pullback = bridged(torch.mul)((True, False), torch.tensor([2.0]), torch.tensor([3.0]))
print(pullback(torch.tensor([5.0]))[0].item(), "sympy" in sys.modules)
"""
    assert run_source(source, cwd=tmp_path).split() == ["15.0", "False"]
