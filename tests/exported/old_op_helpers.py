"""What the lines of old_ops.txt can use, in the static mode of Paddle 2.6."""

import numpy as np
from paddle.nn import functional as F  # noqa: F401

import paddle
from exported.op_helpers import boxes  # noqa: F401
from paddle import nn, static


def w(*shape):
    return static.create_parameter(shape, "float32", default_initializer=nn.initializer.Normal())


def ints(*numbers):
    return paddle.assign(np.array(numbers, "int32"))


def op(kind, results="Out", /, **settings):
    """Add an op as older versions of Paddle did. Inputs are the settings that hold variables.

    `results` names its outputs, and a name with a `-` before it is not returned. `Name*3` is a list of three.
    """
    block = static.default_main_program().current_block()
    inputs = {key: value for key, value in settings.items() if isinstance(value, static.Variable)}
    outputs = {}
    for result in results.split():
        name, _, count = result.partition("*")
        outputs[name] = [block.create_var(dtype="float32") for _ in range(int(count or 1))]
    attributes = {key: value for key, value in settings.items() if key not in inputs}
    written = {name.lstrip("-"): made for name, made in outputs.items()}
    block.append_op(type=kind, inputs=inputs, outputs=written, attrs=attributes)
    kept = [variable for name, made in outputs.items() if not name.startswith("-") for variable in made]
    return kept[0] if len(kept) == 1 else kept


def slimmed(x):
    """A convolution and a linear map as Paddle's quantisation-aware training wraps them."""
    from paddle.nn.quant import quant_layers

    settings = {"weight_quantize_type": "channel_wise_abs_max", "activation_quantize_type": "abs_max"}
    features = quant_layers.QuantizedConv2D(nn.Conv2D(4, 3, 3), **settings)(x).mean([2, 3])
    return quant_layers.QuantizedLinear(nn.Linear(3, 2), **settings)(features)
