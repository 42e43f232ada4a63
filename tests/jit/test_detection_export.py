"""What PaddleDetection's export asks of programs."""

import pytest

import paddle


class Scaled(paddle.nn.Layer):
    def forward(self, inputs):
        _ = inputs["unused"] + 1
        return inputs["image"] * inputs["scale"]


def test_an_empty_spec_exports_the_inputs_that_are_used(tmp_path):
    spec = [{name: paddle.static.InputSpec([None, 2], name=name) for name in ("image", "unused", "scale")}]
    model = paddle.jit.to_static(Scaled(), spec, full_graph=True)
    program = model.forward.main_program
    assert program.clone()._prune(targets=model.forward.outputs).num_ops() == program.num_ops() - 1
    paddle.jit.save(model, tmp_path / "model", input_spec=[{}])
    loaded = paddle.jit.load(tmp_path / "model")
    assert [one.name for one in loaded._input_spec()] == ["image", "scale"]
    assert loaded(paddle.full([1, 2], 2.0), paddle.full([1, 2], 3.0)).tolist() == [[6, 6]]


def test_an_op_built_the_older_way_is_refused():
    from paddle.common_ops_import import LayerHelper

    with pytest.raises(NotImplementedError, match="cannot add matrix_nms"):
        LayerHelper("matrix_nms").create_variable_for_type_inference(dtype="float32")
