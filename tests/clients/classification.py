"""PaddleClas: one small member of each of its backbone families."""

from functools import partial

from paddleclas.ppcls.arch import backbone

from clients.steps import forward_and_backward

NAMES_BY_IMAGE_SIZE = {
    64: """MobileNetV1_x0_25 MobileNetV2_x0_5 MobileNetV3_small_x0_5 MobileNetV4_conv_small MobileNeXt_x0_35
        FasterNet_T0 StarNet_S1 ResNet18_vd SE_ResNet18_vd Res2Net50_26w_4s ResNeXt50_32x4d ResNeSt50_fast_1s1x64d
        HRNet_W18_C PPLCNet_x0_5 PPLCNetV2_small ESNet_x0_25 PPHGNetV2_B0 DPN68 DenseNet121 ShuffleNetV2_x0_5
        GhostNet_x0_5 SqueezeNet1_1 RegNetX_200MF ReXNet_1_0 DLA46_c HarDNet39_ds RepVGG_A0 VAN_B0
        MicroNet_M0 MobileViT_XXS MobileViTV2_x0_5 PVT_V2_B0 ConvNeXt_tiny Xception41""",
    224: """EfficientNetB0 GoogLeNet DeiT_tiny_distilled_patch16_224 SwinTransformer_tiny_patch4_window7_224
        LeViT_128S MixNet_S""",
}

CASES = {
    name: (partial(getattr(backbone, name), class_num=10), forward_and_backward(size))
    for size, names in NAMES_BY_IMAGE_SIZE.items()
    for name in names.split()
}
# Involution squares its input, so inference with untrained statistics overflows on every side.
CASES["RedNet26"] = partial(backbone.RedNet26, class_num=10), forward_and_backward(64, infers=False)
CASES["PeleeNet"] = partial(backbone.PeleeNet, class_num=10, drop_rate=0.0), forward_and_backward(64)
