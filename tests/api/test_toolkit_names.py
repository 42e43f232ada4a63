"""The descriptors, decorators and private helpers that Paddle's toolkits use."""

import sys
from types import SimpleNamespace

import paddle.distributed as dist
import pytest

import paddle
from harness.scripts import run_source


def test_placements_and_meshes_describe_but_no_tensor_takes_them():
    placements = [dist.Replicate(), dist.Shard(1), dist.Partial(dist.ReduceType.kRedAvg)]
    assert [(x.is_replicated(), x.is_shard(1), x.is_partial()).index(True) for x in placements] == [0, 1, 2]
    assert placements[1] == dist.Shard(1) != dist.Shard(0) and placements[1].get_dim() == 1
    assert isinstance(placements[2], dist.Placement) and placements[2].reduce_type().name == "kRedAvg"
    mesh = dist.ProcessMesh([[0, 1, 2]], dim_names=["dp", "mp"])
    assert (mesh.shape, mesh.process_ids, mesh.get_dim_size("mp")) == ([1, 3], [0, 1, 2], 3)
    dist.set_mesh(mesh)
    assert dist.fleet.auto.get_mesh() == dist.get_mesh() == dist.ProcessMesh(shape=[1, 3], process_ids=range(3))
    dist.set_mesh(None)
    with pytest.raises(ValueError, match="distinct ranks"):
        dist.ProcessMesh([0, 0])
    with pytest.raises(NotImplementedError, match="whole on one rank"):
        dist.shard_tensor(paddle.ones([2]), mesh, placements[:2])
    assert dist.in_auto_parallel_align_mode() is False


def test_decorators_apply_at_import():
    from paddle.base.wrapped_decorator import wrap_decorator

    @paddle.jit.marker.unified
    class Twice(paddle.nn.Layer):
        @paddle.base.framework.non_static_only
        @wrap_decorator(lambda function: lambda *args: 2 * function(*args))
        def forward(self, x):
            return x

    assert (Twice()(3), Twice.forward.__name__, Twice.forward._not_to_static) == (6, "forward", True)
    with pytest.raises(AssertionError, match="only in static mode"):
        paddle.framework.dygraph_not_support(print)()
    for decorate in (paddle.incubate.jit.inference, paddle.incubate.inference(cache_static_model=True)):
        served = decorate(abs)
        with pytest.raises(NotImplementedError, match="own runtime"):
            served(1)


def test_private_helpers():
    from paddle.distributed.fleet.utils.hybrid_parallel_util import unwrap_optimizer
    from paddle.framework.recall_error import check_naninf
    from paddle.nn.clip import _squared_l2_norm

    x = paddle.to_tensor([3.0, 0.0, 4.0])
    assert _squared_l2_norm(x).tolist() == [25]
    assert paddle.tensor.search._restrict_nonzero(x > 0, 2).tolist() == [[0], [2]]
    assert paddle.device._convert_to_place("cpu").is_cpu_place()
    assert [check_naninf(x), check_naninf(x / 0)] == [None, "PaddleRecall error(102): LossNan"]
    assert unwrap_optimizer(SimpleNamespace(_inner_opt=7), SimpleNamespace) == 7
    assert paddle.vision.transforms.transforms._check_input(1.5, "contrast") == [0, 2.5]
    assert paddle.paddle is paddle


def test_the_modes_that_libraries_ask_about():
    from paddle.amp.auto_cast import amp_global_state
    from paddle.base.dygraph.base import param_guard
    from paddle.nn.initializer.lazy_init import lazy_init_helper

    assert amp_global_state().amp_dtype == "float32" and not lazy_init_helper().state
    with paddle.enable_grad(), paddle.LazyGuard(), param_guard({}):
        paddle.base.core._set_has_grad(False)
        assert lazy_init_helper().state and not paddle.core._has_grad()


def test_setuptools_imports_after_pip_as_it_does_beside_paddle():
    source = """
        import importlib.util, sys, paddle
        assert "setuptools" not in sys.modules
        importlib.util.find_spec("pip")
        print(bool(importlib.util.find_spec("setuptools")) == ("setuptools" in sys.modules))
    """
    assert run_source(source) == "True"


def test_a_trainers_state_loads_only_where_its_toolkit_is_imported(tmp_path, monkeypatch):
    module = "paddleformers.trainer.trainer_callback"
    kind = type("TrainerState", (), {"__module__": module})
    state = kind()
    state.global_step = 2
    with monkeypatch.context() as patch:
        for name in ("paddleformers", module):
            patch.setitem(sys.modules, name, SimpleNamespace(TrainerState=kind))
        paddle.save(state, tmp_path / "trainer_state.bin")
        assert paddle.load(tmp_path / "trainer_state.bin").global_step == 2
    with pytest.raises(ValueError, match="could run code"):
        paddle.load(tmp_path / "trainer_state.bin")
