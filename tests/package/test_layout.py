"""The paths and names that the recorded layout of Paddle's package adds."""

import importlib
from abc import ABC

import pytest

import paddle
from harness.scripts import run_source
from paddle_adapter._imports import recorded
from paddle_adapter._imports.layout import LAYOUT


def test_every_module_imports_and_has_its_names():
    for path in LAYOUT:
        module = importlib.import_module(path)
        assert [name for name in recorded.names_in(path) if not hasattr(module, name)] == [], path


def test_a_name_is_one_object_at_all_of_its_places():
    from paddle.nn.functional.common import _C_ops, concat
    from paddle.tensor.einsum import einsum

    assert (concat, einsum, _C_ops) == (paddle.concat, paddle.einsum, paddle._C_ops)
    assert paddle.core.eager.Tensor is paddle.Tensor
    assert paddle.incubate.fleet is paddle.distributed.fleet


def test_a_module_does_not_displace_the_function_of_its_name():
    source = """
        import sys, paddle
        paddle.nn.Linear(1, 1)(paddle.ones([1])).backward()
        print("paddle_adapter._imports.layout" in sys.modules)
        import paddle.batch, paddle.tensor.einsum, paddle.distributed.fleet.recompute.recompute
        from paddle.distributed.fleet.recompute import recompute
        print(*map(callable, [paddle.batch, paddle.tensor.einsum, recompute, paddle.tensor]))
    """
    assert run_source(source).split() == ["False", "True", "True", "True", "True"]


def test_what_we_lack_imports_and_refuses_when_used():
    from paddle.distributed.fleet.meta_parallel.segment_parallel import SegmentParallel

    class Mine(SegmentParallel, ABC):
        pass

    assert not isinstance(paddle.nn.ReLU(), SegmentParallel) and not hasattr(Mine, "forward")
    for use in (SegmentParallel, SegmentParallel.forward, Mine):
        with pytest.raises(NotImplementedError, match=r"SegmentParallel.* split among ranks"):
            use()


def test_kernels_that_we_lack_stay_absent_so_that_libraries_do_without_them():
    assert not hasattr(paddle._C_ops, "ap_facade") and not hasattr(paddle.base.core, "CUDAGraph")
