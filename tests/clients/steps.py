"""What the model checks share. A case is a function that builds a model, and a function that runs it."""

import numpy as np

import paddle


def floats(values):
    return paddle.to_tensor(np.asarray(values, "float32"), paddle.get_default_dtype())


def noise(*shape):
    return floats(np.random.default_rng(0).standard_normal(shape))


def tensors_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [tensor for item in value for tensor in tensors_in(item)]
    return [value] if isinstance(value, paddle.Tensor) else []


def labelled(label, value):
    return {f"{label} {index}": tensor.numpy() for index, tensor in enumerate(tensors_in(value))}


def gradients(model):
    return {f"gradient {name}": p.grad.numpy() for name, p in model.named_parameters() if p.grad is not None}


def forward_and_backward(size, infers=True):
    """Run an image model for inference, then forward and backward on batch statistics, with dropout off."""

    def run(model):
        images = noise(4 if size < 128 else 2, 3, size, size)
        model.eval()
        with paddle.no_grad():
            results = labelled("inference", model(images)) if infers else {}
        model.training = True
        for layer in model.sublayers():
            layer.training = "BatchNorm" in type(layer).__name__
        outputs = tensors_in(model(images))
        sum((output * noise(*output.shape)).mean() for output in outputs).backward()
        statistics = {f"statistic {name}": p.numpy() for name, p in model.named_parameters() if "._variance" in name}
        return results | labelled("output", outputs) | gradients(model) | statistics

    return run
