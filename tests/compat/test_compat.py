import builtins
import sys

import pytest

import paddle
from paddle import compat


def imported_by(module, statement="import torch"):
    """The names that `statement` binds in a module of this name; none if the real library is wanted and absent."""
    names = {"__name__": module}
    try:
        exec(statement, names)
    except ModuleNotFoundError as error:
        assert "stands for" not in str(error)
    return names


def is_redirected(module):
    return getattr(imported_by(module).get("torch"), "sin", None) is paddle.sin


def test_imports_give_paddle_with_the_compat_forms_first():
    earlier, loaded = builtins.__import__, sys.modules.get("torch")
    paddle.enable_compat()
    try:
        names = imported_by("mine", "import torch, torch.nn.functional as F; from torch.nn import Linear, Conv2D")
        torch = names["torch"]
        assert (torch.sin, torch.sort, torch.relu) == (paddle.sin, compat.sort, paddle.nn.functional.relu)
        assert (names["Linear"], names["Conv2D"]) == (compat.nn.Linear, paddle.nn.Conv2D)
        assert names["F"] is torch.nn.functional and names["F"].pad is compat.nn.functional.pad
        assert torch.nn.Linear(3, 2)(torch.tensor([[1.0, 2.0, 3.0]])).shape == [1, 2]
        assert sys.modules.get("torch") is loaded
        with pytest.raises(ModuleNotFoundError, match=r"stands for paddle\.absent"):
            exec("import torch.absent")
    finally:
        paddle.disable_compat()
    assert builtins.__import__ is earlier
    with pytest.warns(UserWarning, match="no enable_compat"):
        paddle.disable_compat()


def test_scopes_blocks_and_the_backend_keep_the_real_library():
    compat.enable_torch_proxy(scope="mine", blocked_modules=["mine.native"])
    try:
        modules = ["mine", "mine.part", "mine.native", "miner"]
        assert [is_redirected(module) for module in modules] == [True, True, False, False]
        with compat.use_torch_proxy_guard():
            assert is_redirected("miner") and not is_redirected("paddle_backends.torch")
        with compat.use_torch_proxy_guard(enable=False):
            assert not is_redirected("mine")
    finally:
        compat.disable_torch_proxy()


def test_seed_gives_the_seed_that_it_set():
    seed = compat.seed()
    drawn = paddle.rand([4]).tolist()
    paddle.seed(seed)
    assert paddle.rand([4]).tolist() == drawn


def test_linear_starts_within_the_bound_of_its_fan_in():
    layer = compat.nn.Linear(100, 200, dtype="float64")
    assert (layer.weight.shape, layer.bias.dtype) == ([200, 100], paddle.float64)
    assert all(0.09 < parameter.abs().max().item() <= 0.1 for parameter in layer.parameters())
