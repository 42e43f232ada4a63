"""Paddle's inner paths, private methods and wording that libraries built on it rely on."""

import importlib
import warnings

import pytest

import paddle
from harness.scripts import run_source


@pytest.mark.parametrize(
    ("home", "name", "public"),
    [
        ("nn.layer.common", "Upsample", "nn"),
        ("nn.functional.common", "dropout", "nn.functional"),
        ("nn.functional.norm", "normalize", "nn.functional"),
        ("nn.initializer.orthogonal", "Orthogonal", "nn.initializer"),
        ("tensor.math", "addmm", "tensor"),
        ("tensor.creation", "create_parameter", "nn.parameter"),
        ("base.dygraph.base", "no_grad", "autograd"),
        ("base.param_attr", "ParamAttr", "nn.parameter"),
    ],
)
def test_a_name_is_found_where_paddle_files_it(home, name, public):
    found = getattr(importlib.import_module(f"paddle.{home}"), name)
    assert found is getattr(importlib.import_module(f"paddle.{public}"), name)
    assert not hasattr(importlib.import_module(f"paddle.{home}"), "levitate")


def test_an_inner_path_needs_no_import(tmp_path):
    source = """
import paddle
print(paddle.nn.functional.common.pad is paddle.nn.functional.pad, paddle.tensor.ops.tan is paddle.tan)
print(paddle.nn.initializer.constant.Constant is paddle.nn.initializer.Constant)
print("__getattr__" not in vars(paddle.nn.functional))
"""
    assert run_source(source, cwd=tmp_path).split() == ["True"] * 4


def test_an_inner_name_does_not_hide_a_builtin_from_its_module():
    from paddle.sparse.creation import max as theirs

    assert theirs is paddle.max
    assert paddle.sparse.sparse_csr_tensor([0, 1], [2], [1.0]).shape == [1, 3]


def test_an_initializer_takes_the_block_of_a_parameter():
    weight = paddle.nn.Linear(1, 2).weight
    paddle.nn.initializer.Constant(3.0)(weight, weight.block)
    assert weight.tolist() == [[3, 3]]
    assert weight.block is paddle.static.default_main_program().global_block()


def test_a_layer_helper_keeps_the_locals_of_its_caller():
    assert paddle.framework.LayerHelper("nms", name=None, top=3).kwargs == {"name": None, "top": 3}


def test_a_lazy_parameter_takes_over_the_memory_of_a_tensor():
    with paddle.LazyGuard():
        layer = paddle.nn.Linear(1, 2, bias_attr=False)
    loaded = paddle.to_tensor([[1.0, 2.0]])
    layer.weight.get_tensor()._share_data_with(loaded.value().get_tensor())
    loaded._clear()
    layer(paddle.ones([1, 1])).square().sum().backward()
    assert layer.weight.grad.tolist() == [[2, 4]]
    assert loaded._numel() == 0


def test_private_copies_and_casts():
    x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    copy = x._copy_to(x.place, True)
    copy[0] = 5
    assert (x.tolist(), copy.stop_gradient, x._numel()) == ([1, 2], True, 2)
    assert x._to() is x
    assert x._to(None, "float64").dtype == paddle.float64


def test_loading_a_shard_warns_in_the_words_that_libraries_filter():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.filterwarnings("ignore", message=".*is not found in the provided dict")
        paddle.nn.Linear(1, 2).set_state_dict({"bias": paddle.ones([3])})
    assert [" but the expected shape is" in str(warning.message) for warning in caught] == [True]


def test_an_epoch_knows_its_dataset_and_sampler():
    from paddle.io.dataloader.dataloader_iter import _DataLoaderIterBase

    loader = paddle.io.DataLoader(paddle.io.TensorDataset([paddle.ones([4, 1])]), batch_size=2)
    epoch = iter(loader)
    assert isinstance(epoch, _DataLoaderIterBase)
    assert (epoch._dataset, epoch._batch_sampler.batch_size) == (loader.dataset, 2)


def test_asking_for_a_fused_kernel_finds_none():
    assert not hasattr(paddle.framework.core.eager.ops.legacy, "fused_gemm_epilogue")
