import copy

import numpy as np
import pytest

import paddle
from paddle import jit, nn


def test_a_function_keeps_its_behaviour():
    @jit.not_to_static
    def twice(x):
        return x * 2

    @jit.to_static(input_spec=[paddle.static.InputSpec([None])], full_graph=True)
    def function(x, notes):
        notes.append(type(x))
        return twice(x) if x.sum() > 0 else -x

    x, notes = paddle.to_tensor([1.0], stop_gradient=False), []
    function(x, notes).backward()
    assert (x.grad.tolist(), function(-x, notes).tolist()) == ([2], [1])
    assert function.__name__ == "function"
    assert "notes.append" in function.code
    function(np.ones(1), notes=notes)
    jit.enable_to_static(False)
    try:
        function(np.ones(1), notes)
    finally:
        jit.enable_to_static(True)
    assert notes == [paddle.pir.Value] * 3 + [np.ndarray]


def test_layers_and_methods():
    class Scaled(nn.Linear):
        @jit.to_static
        def forward(self, x):
            return super().forward(x) * 2

    x, layer = paddle.ones([1, 2]), Scaled(2, 1)
    assert layer(x).item() == pytest.approx(2 * layer.weight.sum().item())
    plain = nn.Linear(2, 1)
    assert jit.to_static(plain) is plain
    twin = copy.deepcopy(plain)
    twin.weight.set_value(np.zeros((2, 1), "float32"))
    assert (twin(x).item(), plain(x).item()) == pytest.approx((0, plain.weight.sum().item()))
    assert plain.forward.rollback() == plain.forward


@pytest.mark.parametrize("setting", [jit.set_code_level, jit.set_verbosity, jit.ignore_module])
def test_settings_of_the_converter_are_checked_and_print_nothing(setting, capsys):
    setting([np] if setting is jit.ignore_module else 3)
    assert jit.to_static(paddle.exp)(paddle.zeros([])).item() == 1
    assert capsys.readouterr().out == ""
    with pytest.raises(TypeError):
        setting("all")
