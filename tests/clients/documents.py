"""PaddleX: its layout, table, formula and unwarping networks, eagerly and from the files that real Paddle exports."""

import copy
from functools import partial

import numpy as np
from paddlex.inference.models.formula_recognition.modeling import PPFormulaNet
from paddlex.inference.models.image_unwarping.modeling import UVDocNet
from paddlex.inference.models.object_detection import modeling as layouts
from paddlex.inference.models.table_structure_recognition.modeling import SLANet, SLANeXt

import paddle
from exported.comparing import predicted
from exported.export import enliven

IS_REAL = not hasattr(paddle, "set_backend")


def image(height, width):
    return [np.random.default_rng(0).standard_normal((2, 3, height, width), dtype="float32")]


def waves(height, width):
    """A smooth image that fades out at its edges: sampling a steep one magnifies each rounding error in positions."""
    fade = np.outer(np.hanning(height), np.hanning(width))
    return [(np.sin(np.indices((2, 3, height, width)).sum(0) / 12) * fade).astype("float32")]


def page(size=160):
    return [np.full((2, 2), size, "float32"), *image(size, size), np.full((2, 2), 0.5, "float32")]


class Listed(paddle.nn.Layer):
    """PaddleX's networks take one list of inputs."""

    def __init__(self, network):
        super().__init__()
        self.network = network

    def forward(self, *inputs):
        return self.network(list(inputs))


def build(kind, inputs, settings):
    model = kind(kind.config_class(**settings))
    enliven(Listed(model), inputs, np.random.default_rng(0))
    return model


def numbered(outputs):
    return {f"output {at}": np.asarray(values) for at, values in enumerate(outputs)}


def eagerly(inputs, model):
    with paddle.no_grad():
        return numbered(model(inputs))


def build_and_export(name, kind, inputs, settings):
    """Real Paddle runs first, and leaves the file for the other sides."""
    model = build(kind, inputs, settings)
    if IS_REAL:
        specs = [paddle.static.InputSpec(values.shape, values.dtype) for values in inputs]
        paddle.jit.save(paddle.jit.to_static(copy.deepcopy(model), [specs], full_graph=True), name)
    return model


def from_file(name, inputs, model):
    if IS_REAL:  # it fails on its own files of the layout networks
        return eagerly(inputs, model)
    config = paddle.inference.Config(f"{name}.json", f"{name}.pdiparams")
    return numbered(predicted(paddle.inference.create_predictor(config), inputs))


# PP-DocLayoutV2 sorts equal values, and beyond 16 of them real Paddle's CPU sort leaves them in no stated order.
LAYOUT = {"num_queries": 16, "decoder_layers": 2, "backbone_config": {"stage_numb_of_layers": [2] * 4}}
ORDERED = LAYOUT | {"class_thresholds": [0.3] * 25, "class_order": [at % 20 for at in range(25)]}
VISION = {"image_size": 128, "num_hidden_layers": 3, "window_size": 3, "global_attn_indexes": [2]}
TEXT = {"vocab_size": 500, "max_position_embeddings": 12, "decoder_layers": 2}

NETWORKS = {
    "RT-DETR": (layouts.RTDETR, page(), LAYOUT),
    "PP-DocLayoutV2": (layouts.PPDocLayoutV2, page(), ORDERED),
    "PP-DocLayoutV3": (layouts.PPDocLayoutV3, page(), LAYOUT),
    "PP-DocLayoutV4": (layouts.PPDocLayoutV4, page(), LAYOUT),
    "SLANet": (SLANet, image(96, 128), {"max_text_length": 10}),
    "SLANeXt": (SLANeXt, image(128, 128), {"max_text_length": 10, "vision_config": VISION}),
    "PP-FormulaNet": (PPFormulaNet, image(128, 128), {"vision_config": VISION, "text_config": TEXT}),
    "UVDoc": (UVDocNet, waves(90, 70), {"upsample_size": [356, 320]}),
}
EXPORTED = [name for name in NETWORKS if not name.startswith(("SLANet", "SLANeXt", "PP-FormulaNet"))]
"""Real Paddle cannot convert the decoding loops of the others."""

CASES = {name: (partial(build, *parts), partial(eagerly, parts[1])) for name, parts in NETWORKS.items()}
for name in EXPORTED:
    parts = NETWORKS[name]
    CASES[f"{name} exported"] = partial(build_and_export, name, *parts), partial(from_file, name, parts[1])
