"""What the vision models are compared by. Run this file on real Paddle to record it."""

import hashlib
import json
import zlib
from pathlib import Path

import numpy as np
from paddle.vision import models

import paddle

RECORDING = Path(__file__).parents[1] / "vision" / "recorded_models.json"
# A model of each family, with the size of its input.
RUNS = {
    "LeNet()": (1, 28),
    "alexnet(num_classes=0)": (3, 67),
    "vgg11(batch_norm=True, num_classes=0)": (3, 32),
    "resnet18(num_classes=7)": (3, 40),
    "ResNet(resnet.BottleneckBlock, 18, 4, 0, False, 4)": (3, 40),
    "squeezenet1_0(num_classes=7)": (3, 50),
    "SqueezeNet('1.1', 7, False)": (3, 50),
    "mobilenet_v1(scale=0.25, num_classes=7)": (3, 40),
    "mobilenet_v2(scale=0.35, num_classes=7)": (3, 40),
    "mobilenet_v3_small(scale=0.75, num_classes=7)": (3, 40),
    "MobileNetV3Large(0.5, 0)": (3, 40),
    "DenseNet(121, 1, 0.1, 7)": (3, 40),
    "shufflenet_v2_x0_25(num_classes=7)": (3, 40),
    "ShuffleNetV2(0.33, 'swish', 0, False)": (3, 40),
    "googlenet(num_classes=7)": (3, 200),
    "inception_v3(num_classes=7)": (3, 107),
}


def build(call):
    return eval(call, vars(models).copy())


def layout(call):
    """A digest of the state's keys, shapes and automatic names, in order. LazyGuard leaves out the draws."""
    with paddle.utils.unique_name.guard(), paddle.LazyGuard():
        entries = [[key, list(value.shape), value.name] for key, value in build(call).state_dict().items()]
    return [len(entries), hashlib.sha256(json.dumps(entries).encode()).hexdigest()[:16]]


def _values(key, shape):
    noise = np.random.default_rng(zlib.crc32(key.encode())).random(shape, "float32") - 0.5
    if len(shape) > 1:  # keeps the size of the signal from layer to layer
        return noise * float(18 / (np.prod(shape[1:]) if len(shape) == 4 else shape[0])) ** 0.5
    return noise + 1 if key.endswith(("weight", "_variance")) else noise * 0.1


def outputs(call, channels, size):
    """Each result's shape and a sample of its values, from weights that depend only on their keys."""
    model = build(call)
    model.set_state_dict({key: _values(key, tuple(value.shape)) for key, value in model.state_dict().items()})
    model.eval()
    with paddle.no_grad():
        results = model(paddle.to_tensor(np.random.default_rng(0).normal(size=(2, channels, size, size)), "float32"))
    arrays = [result.numpy() for result in (results if isinstance(results, tuple) else [results])]
    return [[list(a.shape), [float(f"{v:.6g}") for v in a.ravel()[:: a.size // 14 | 1]]] for a in arrays]


if __name__ == "__main__":
    builders = [f"{name}()" for name in models.__all__ if name.islower()]
    classes = ["AlexNet(5)", "GoogLeNet(0)", "InceptionV3(0)", "MobileNetV1(0.5, 0)", "MobileNetV2(1.4, 0)"]
    classes += ["MobileNetV3Small(1.25)", "VGG(vgg.make_layers([8, 'M', 4], True), 3)"]
    recorded = {
        "layouts": {call: layout(call) for call in [*builders, *classes, *RUNS]},
        "outputs": {call: outputs(call, *sizes) for call, sizes in RUNS.items()},
    }
    RECORDING.write_text(json.dumps(recorded) + "\n")
