"""PaddleSeg: its models, on small backbones."""

from paddleseg import models

from clients.steps import forward_and_backward


def case(name, backbone=None, size=64, **options):
    def build():
        below = {"backbone": getattr(models.backbones, backbone)()} if backbone else {}
        return getattr(models, name)(num_classes=5, **below, **options)

    return name, (build, forward_and_backward(size))


RESNET = "ResNet18_vd"
STAGES = [0, 1, 2, 3]

CASES = dict(
    [
        *map(case, ["BiSeNetV2", "ESPNetV2", "ENet", "FastSCNN", "HarDNet", "PPHumanSegLite"]),
        *[case(name, size=32) for name in ["UNet", "UNetPlusPlus", "SegNet"]],
        case("DDRNet_23"),
        case("ANN", RESNET, key_value_channels=32, inter_channels=64),
        case("BiseNetV1", RESNET),
        case("CCNet", RESNET),
        case("DANet", RESNET, backbone_indices=[2, 3]),
        case("DeepLabV3", "MobileNetV2_x0_5", aspp_out_channels=32),
        case("DeepLabV3P", RESNET),
        case("DMNet", RESNET, mid_channels=32),
        case("AttentionUNet", size=32),
        case("PortraitNet", "MobileNetV2_x1_0"),
        case("ENCNet", RESNET, mid_channels=64),
        case("FCN", "HRNet_W18_Small_V1"),
        case("GCNet", RESNET, gc_channels=64),
        case("GloRe", RESNET),
        case("LRASPP", "MobileNetV3_small_x0_5"),
        case("MobileSeg", "GhostNet_x0_5"),
        case("OCRNet", "UHRNet_W18_Small", backbone_indices=[0], ocr_mid_channels=64, ocr_key_channels=32),
        case("PPLiteSeg", "STDC1"),
        case("PSPNet", RESNET, pp_out_channels=64),
        case("SegFormer", "MixVisionTransformer_B0", embedding_dim=64),
        case("TopFormer", "TopTransformer_Tiny", size=128),
        case("UPerNet", RESNET, backbone_indices=STAGES, channels=32),
    ]
)
