"""A model and an input, large enough for thread pools, go to a child process; its gradients come back."""

import multiprocessing
import sys

import numpy as np

import paddle


def gradients(model, x):
    model.clear_gradients()
    model(paddle.exp(x)).square().mean().backward()
    return [parameter.grad.clone() for parameter in model.parameters()]


if __name__ == "__main__":
    model = paddle.nn.Sequential(paddle.nn.Conv2D(4, 8, 3), paddle.nn.Tanh(), paddle.nn.Linear(126, 64))
    x = paddle.rand([16, 4, 128, 128])
    expected = gradients(model, x)
    with multiprocessing.get_context(sys.argv[1]).Pool(1) as pool:
        actual = pool.apply_async(gradients, (model, x)).get(timeout=40)
    for got, want in zip(actual, expected, strict=True):
        np.testing.assert_allclose(got.numpy(), want.numpy(), rtol=1e-2, atol=1e-4)
    print("same")
