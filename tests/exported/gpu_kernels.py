"""On real Paddle: let its CPU build write the ops that only a GPU runs.

It refuses to add an op to a program unless some kernel of that name takes the dtypes, so we declare empty ones.
"""

import ctypes
from pathlib import Path

import paddle

NAMES = """apply_per_channel_scale blha_get_max_len cal_aux_loss calc_reduced_attn_scores depthwise_conv2d_bias
depthwise_conv3d_bias fast_ln fast_rms_norm flash_attn flash_attn_qkvpacked flash_attn_unpadded flash_attn_v3
flash_attn_varlen_qkvpacked flashmask_attention flashmask_attention_v2 fused_attention fused_bias_act
fused_bias_dropout_residual_layer_norm fused_bias_residual_layernorm fused_dropout_add fused_feedforward
fused_rms_norm_ext fused_rms_norm_quant fused_rotary_position_embedding int_bincount llm_int8_linear max_with_index
memory_efficient_attention min_with_index restrict_nonzero rms_norm sparse_attention top_p_sampling
variable_length_memory_efficient_attention weight_dequantize weight_only_linear weight_quantize
decode_jpeg"""
DTYPES = range(1, 14)
"""From bool to bfloat16, as Paddle's C interface numbers them."""


def declare():
    phi = ctypes.CDLL(str(Path(paddle.__file__).with_name("libs") / "libphi_core.so"))
    nothing = ctypes.CFUNCTYPE(None)(lambda: None)
    no_arguments = [ctypes.c_size_t(0), None] * 3
    for name in NAMES.split():
        for dtype in DTYPES:
            phi.PD_RegisterPhiKernel(name.encode(), b"GPU", dtype, 0, *no_arguments, nothing, nothing, None)
    kernels = phi._ZN3phi15CustomKernelMap8InstanceEv
    kernels.restype = ctypes.c_void_p
    phi._ZN3phi15CustomKernelMap21RegisterCustomKernelsEv(ctypes.c_void_p(kernels()))
