"""A JSON file gives the results of the release that wrote it. The values were seen on Paddle 3.0.0, 3.1.1 and 3.3.1."""

import numpy as np
import pytest

import paddle
from exported.comparing import predicted
from exported.op_cases import INPUTS, key_of, lines


def run(exports, start, version, **inputs):
    prefix = exports / key_of(next(line for line in lines() if line.startswith(start)))
    program = prefix.with_suffix(".json").read_bytes().replace(b'"version":4', b'"version":%d' % version)
    config = paddle.inference.Config()
    config.set_model_buffer(program, len(program), b"", 0)
    predictor = paddle.inference.create_predictor(config)
    return predicted(predictor, [(INPUTS | inputs)[name] for name in predictor.get_input_names()])


@pytest.mark.parametrize(("version", "expected"), [(1, [1, 2, 3, -1, -3]), (2, [0, 2, 2, 0, -2])])
def test_how_halves_round(exports, version, expected):
    halves = np.array([[0.5, 1.5, 2.5, -0.5, -2.5]], "float32")
    assert run(exports, "paddle.ceil(m)", version, m=halves)[2].tolist() == [expected]


def test_a_resize_to_one_starts_at_the_first_pixel(exports):
    x = INPUTS["x"][..., :1]
    bicubic = run(exports, "F.interpolate(x, scale_factor=2)", 4, x=x)[4]  # to a height of x's width
    np.testing.assert_allclose(bicubic[:, :, 0, 0], 1.09375 * x[:, :, 0, 0] - 0.09375 * x[:, :, 1, 0], atol=1e-5)
