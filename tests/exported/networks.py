"""The models of the zoo, built on real Paddle. Each entry gives a Layer, its input specs and a maker of inputs."""

import importlib
from functools import partial

import numpy as np
from paddle.nn import functional as F
from paddle.static import InputSpec

import paddle
from paddle import nn


def images(height, width, *, any_size=True):
    spec = InputSpec([None, 3, *((None, None) if any_size else (height, width))], "float32", "x")
    return [spec], lambda rng, batch: [rng.standard_normal((batch, 3, height, width), dtype="float32")]


def vision(name, size=96):
    return getattr(paddle.vision.models, name)(), *images(size, size, any_size=size < 200)


def lenet():
    spec = InputSpec([None, 1, 28, 28], "float32", "x")
    return paddle.vision.models.LeNet(), [spec], lambda rng, n: [rng.standard_normal((n, 1, 28, 28), dtype="float32")]


def classifier(name, height=96, width=None):
    backbones = importlib.import_module("paddleclas.ppcls.arch.backbone")
    return getattr(backbones, name)(class_num=50), *images(height, width or height, any_size=height == 96)


def segmenter(name, backbone=None, **settings):
    from paddleseg import models

    if backbone:
        settings["backbone"] = getattr(models.backbones, backbone)()
    return getattr(models, name)(num_classes=5, **settings), *images(128, 192)


def ernie():
    from paddlenlp.transformers import ErnieConfig, ErnieModel

    config = ErnieConfig(
        vocab_size=4000, hidden_size=384, num_hidden_layers=6, num_attention_heads=12, intermediate_size=1536
    )

    def tokens(rng, batch):
        ids = rng.integers(1, 4000, (batch, 64))
        ids[0, 50:] = 0
        return [ids, rng.integers(0, 2, (batch, 64))]

    specs = [InputSpec([None, None], "int64", name) for name in ("input_ids", "token_type_ids")]
    return ErnieModel(config), specs, tokens


class Detector(nn.Layer):
    """PaddleDetection's parts, joined as its configuration files join them."""

    def __init__(self, backbone, neck, head):
        super().__init__()
        self.backbone, self.neck, self.head = backbone, neck, head

    def features(self, image):
        return self.neck(self.backbone({"image": image}))


class YoloE(Detector):
    def forward(self, image, scale_factor):
        self.head.training = False
        boxes, scores = self.head.post_process(self.head(self.features(image)), scale_factor)[:2]
        return suppressed(boxes, scores, 0.001)


class YoloV3(Detector):
    def forward(self, image, scale_factor):
        from ppdet.modeling.layers import YOLOBox

        self.head.training = False
        size = paddle.ones_like(scale_factor) * 128
        boxes, scores = YOLOBox(num_classes=4)(
            self.head(self.features(image)), self.head.mask_anchors, size, scale_factor
        )
        return suppressed(boxes, scores, 0.05)


def suppressed(boxes, scores, threshold):
    if paddle.__version__ < "3":
        from ppdet.modeling.ops import multiclass_nms

        return multiclass_nms(boxes, scores, threshold, 1000, 10, 0.5, False)[:2]
    # PaddleDetection 2.6 adds this op in a way that Paddle 3 cannot export; later versions make this call.
    found, _, counts = paddle._C_ops.multiclass_nms3(boxes, scores, None, threshold, 1000, 10, 0.5, False, 1.0, -1)
    return found, counts


def detector(kind):
    from ppdet.modeling import backbones, heads, necks

    if kind is YoloE:
        backbone = backbones.CSPResNet(return_idx=[1, 2, 3], use_large_stem=True, width_mult=0.5, depth_mult=0.33)
        neck = necks.CustomCSPPAN([128, 256, 512], [768, 384, 192], act="swish", spp=True, width_mult=0.5)
        head = heads.PPYOLOEHead([384, 192, 96], num_classes=4, exclude_nms=True)
        for scores in head.pred_cls:  # or many scores round to 1, and a runtime's last bit decides which boxes win
            scores.weight.set_value(paddle.randn(scores.weight.shape) * 3e-5)
    else:
        backbone = backbones.MobileNet(scale=0.5, feature_maps=[4, 6, 13])
        neck = necks.YOLOv3FPN([128, 256, 512])
        head = heads.YOLOv3Head([1024, 512, 256], num_classes=4)
    specs, make = images(128, 160)
    specs.append(InputSpec([None, 2], "float32", "scale_factor"))
    return kind(backbone, neck, head), specs, lambda rng, n: [*make(rng, n), np.full((n, 2), 0.5, "float32")]


def unit(inputs, outputs, kernel, stride=1, groups=1, activation=nn.Hardswish):
    convolution = nn.Conv2D(inputs, outputs, kernel, stride, kernel // 2, groups=groups, bias_attr=False)
    return nn.Sequential(convolution, nn.BatchNorm2D(outputs), activation())


class TextDetector(nn.Layer):
    """Differentiable binarization: MobileNetV3, a feature pyramid, and a map of where the text is."""

    def __init__(self):
        super().__init__()
        blocks = list(paddle.vision.models.mobilenet_v3_large(scale=0.5).children())
        blocks = [blocks[0], *blocks[1]]
        self.stages = nn.LayerList([nn.Sequential(*blocks[a:b]) for a, b in [(0, 4), (4, 7), (7, 13), (13, 16)]])
        self.lateral = nn.LayerList([nn.Conv2D(width, 96, 1, bias_attr=False) for width in (16, 24, 56, 80)])
        self.smooth = nn.LayerList([nn.Conv2D(96, 24, 3, padding=1, bias_attr=False) for _ in range(4)])
        self.head = nn.Sequential(
            unit(96, 24, 3, activation=nn.ReLU),
            nn.Conv2DTranspose(24, 24, 2, 2),
            nn.BatchNorm2D(24),
            nn.ReLU(),
            nn.Conv2DTranspose(24, 1, 2, 2),
            nn.Sigmoid(),
        )

    def forward(self, x):
        levels = []
        for stage, lateral in zip(self.stages, self.lateral):
            x = stage(x)
            levels.append(lateral(x))
        for at in (2, 1, 0):
            levels[at] = levels[at] + F.upsample(levels[at + 1], scale_factor=2, align_mode=1)
        maps = [F.upsample(self.smooth[at](levels[at]), scale_factor=2**at) for at in range(4)]
        return self.head(paddle.concat(maps, 1))


class TextReader(nn.Layer):
    """A light CNN, then a bidirectional LSTM or attention along the line, then scores for CTC."""

    def __init__(self, attention):
        super().__init__()
        layers, width = [unit(3, 16, 3, 2)], 16
        plan = [(32, 3, 1), (64, 3, 1), (64, 3, 1), (128, 3, (2, 1)), (128, 3, 1), (256, 5, (2, 1)), (256, 5, (2, 2))]
        for outputs, kernel, stride in plan:
            layers += [unit(width, width, kernel, stride, width), unit(width, outputs, 1)]
            width = outputs
        self.cnn = nn.Sequential(*layers, nn.AvgPool2D((3, 2)))
        self.attention = attention
        if attention:
            block = nn.TransformerEncoderLayer(120, 8, 240, activation="swish", normalize_before=True)
            self.sequence = nn.Sequential(nn.Linear(256, 120), nn.TransformerEncoder(block, 2), nn.LayerNorm(120))
        else:
            self.sequence = nn.LSTM(256, 60, num_layers=2, direction="bidirectional")
        self.scores = nn.Linear(120, 500)

    def forward(self, x):
        columns = self.sequence(self.cnn(x).squeeze(2).transpose([0, 2, 1]))
        return F.softmax(self.scores(columns if self.attention else columns[0]) * 8, axis=2)


def text_reader(attention):
    return TextReader(attention), [InputSpec([None, 3, 48, None], "float32", "x")], images(48, 320)[1]


VISION = "resnet18 resnext50_32x4d wide_resnet50_2 mobilenet_v1 mobilenet_v2 mobilenet_v3_small densenet121"
VISION += " squeezenet1_1 inception_v3"
CLASSIFIERS = "PPLCNet_x1_0 PPLCNetV2_base PPHGNetV2_B0 ESNet_x0_5 MobileNetV4_conv_small FasterNet_T0 StarNet_S1"
CLASSIFIERS += " ResNet18_vd SE_ResNet18_vd DPN68 GhostNet_x0_5 RegNetX_200MF ReXNet_1_0"
CLASSIFIERS += " RepVGG_A0 DLA46_c HarDNet39_ds VAN_B0 MicroNet_M0"
FIXED_SIZE = "MixNet_S EfficientNetB0 DeiT_tiny_patch16_224 SwinTransformer_tiny_patch4_window7_224 LeViT_128S"
FIXED_SIZE += " PVT_V2_B0"

ZOO = {
    "ocr.detection": lambda: (TextDetector(), *images(160, 224)),
    "ocr.lstm": partial(text_reader, False),
    "ocr.attention": partial(text_reader, True),
    "nlp.ernie": ernie,
    "det.ppyoloe": partial(detector, YoloE),
    "det.yolov3": partial(detector, YoloV3),
    "vision.lenet": lenet,
    **{f"vision.{name}": partial(vision, name) for name in VISION.split()},
    **{f"vision.{name}": partial(vision, name, 224) for name in ("alexnet", "googlenet", "shufflenet_v2_swish")},
    "vision.vgg11": partial(vision, "vgg11", 64),
    "seg.PPLiteSeg": partial(segmenter, "PPLiteSeg", "STDC1"),
    "seg.BiSeNetV2": partial(segmenter, "BiSeNetV2"),
    "seg.FastSCNN": partial(segmenter, "FastSCNN"),
    "seg.DeepLabV3P": partial(segmenter, "DeepLabV3P", "ResNet18_vd", backbone_indices=(0, 3)),
    "seg.PSPNet": partial(segmenter, "PSPNet", "ResNet18_vd"),
    "seg.OCRNet": partial(segmenter, "OCRNet", "HRNet_W18_Small_V1", backbone_indices=[0]),
    "seg.SegFormer": partial(segmenter, "SegFormer", "MixVisionTransformer_B0", embedding_dim=64),
    "seg.DDRNet_23": partial(segmenter, "DDRNet_23"),
    "seg.PPHumanSegLite": partial(segmenter, "PPHumanSegLite"),
    "seg.ENet": partial(segmenter, "ENet"),
    "seg.DANet": partial(segmenter, "DANet", "ResNet18_vd", backbone_indices=[2, 3]),
    "seg.UNetPlusPlus": partial(segmenter, "UNetPlusPlus", in_channels=3),
    **{f"clas.{name}": partial(classifier, name) for name in CLASSIFIERS.split()},
    **{f"clas.{name}": partial(classifier, name, 224) for name in FIXED_SIZE.split()},
    "clas.MobileViT_XXS": partial(classifier, "MobileViT_XXS", 256),
    "clas.SVTR_tiny": partial(classifier, "SVTR_tiny", 48, 320),
}
