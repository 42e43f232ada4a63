"""How PaddleDetection finds the inputs that an export needs."""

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
