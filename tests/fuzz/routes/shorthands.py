"""What the cases need beyond one line of Paddle."""

import contextlib
import sys

import paddle
from paddle_adapter.graph.frozen import frozen_conv, frozen_linear  # noqa: F401
from paddle_backends.windows import Window  # noqa: F401


def definite(x):
    """A well-conditioned positive definite matrix."""
    return x @ x.mT / x.shape[-1] + paddle.eye(x.shape[-1])


def rebuilt(left, values, right):
    """A product of factors, which unlike them does not depend on a choice of signs."""
    return left * values.unsqueeze(-2) @ right


def refuses(function, x):
    try:
        function(x)
    except ValueError:
        return paddle.to_tensor(True)
    return paddle.to_tensor(False)


def written(x, write):
    x = x.clone()
    write(x)
    return x


def stepped(optimizer, pairs, hosted=False, **settings):
    """The weights after two steps, from pairs of a weight and its gradient. If `hosted`, a host program made them."""
    torch = sys.modules.get("torch")
    with torch.inference_mode(hosted) if torch else contextlib.nullcontext():
        parameters = [paddle.create_parameter(weight.shape, weight.dtype) for weight, _ in pairs]
    for parameter, (weight, _) in zip(parameters, pairs):
        parameter.set_value(weight.detach())
    optimizer = optimizer(learning_rate=0.1, parameters=parameters, **settings)
    for _ in range(2):
        for parameter, (_, gradient) in zip(parameters, pairs):
            parameter.grad = gradient.detach()
        optimizer.step()
    return [parameter.detach() for parameter in parameters]
