"""Star imports give what they give in real Paddle, as recorded in the table of exports."""

import importlib
import warnings

import pytest

import paddle
from paddle_adapter._imports.exports import EXPORTS, UNDECLARED
from paddle_adapter.cli.scan import lack


def star(path):
    names = {}
    with warnings.catch_warnings(action="error"):
        exec(f"from {path} import *", names)
    return names.keys() - {"__builtins__"}


def is_here(path):
    try:
        return bool(importlib.import_module(path))
    except ModuleNotFoundError:
        return False


def test_each_module_exports_paddles_names_and_no_others():
    here = [path for path in EXPORTS if is_here(path)]
    assert {"paddle", "paddle.nn.functional", "paddle.sparse.nn", "paddle.base", "paddle.tensor.math"} <= set(here)
    assert {path: star(path) for path in here} == {path: set(EXPORTS[path].split()) for path in here}
    assert {path: importlib.import_module(path).__all__ for path in here} == {p: EXPORTS[p].split() for p in here}


def test_the_recording_holds_what_programs_rely_on():
    assert {"InputSpec", "Executor"} <= star("paddle.static")
    assert not {"input", "np", "op"} & star("paddle.nn.functional")
    assert star("paddle.vision") == {"get_image_backend", "image_load", "set_image_backend"}
    assert star("paddle.nn.layer.conv") == set()


def test_a_module_without_a_list_gives_each_of_paddles_names_that_it_has():
    for path in filter(is_here, UNDECLARED):
        module = importlib.import_module(path)
        assert "__all__" not in vars(module), path
        held = vars(module) if "__file__" in vars(module) else dir(module)
        wanted = UNDECLARED[path].split() or [name for name in held if name[0] != "_"]
        assert star(path) == {name for name in wanted if hasattr(module, name)}, path
    assert {"flash_attention", "sdp_kernel"} <= star("paddle.nn.functional.flash_attention")
    assert {"add", "stft", "create_parameter"} <= star("paddle.tensor")
    assert not {"copy", "np", "operator"} & star("paddle.tensor")


def test_an_exported_name_that_we_lack_refuses_when_used():
    assert lack("paddle.static.IpuStrategy") == "is unsupported: no backend runs on an IPU"
    with pytest.raises(NotImplementedError, match="moe_permute"):
        paddle.nn.functional.moe_permute()


def test_the_modules_of_pytorchs_layout():
    assert paddle.special.logsumexp is paddle.logsumexp
    assert [part.shape for part in paddle.functional.split(paddle.ones([6]), 4)] == [[4], [2]]
