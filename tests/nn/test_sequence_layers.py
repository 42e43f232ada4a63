import copy

import numpy as np
import paddle.nn.functional as F
import pytest
from paddle.nn.attention import SDPBackend, _cur_sdpa_kernel_backends, sdpa_kernel

import paddle
from harness.programs import building, fetch
from paddle import nn


def test_sdpa_kernel_sets_and_restores_the_choice():
    order = [SDPBackend.MATH, SDPBackend.EFFICIENT_ATTENTION]
    with sdpa_kernel(order, set_priority=True):
        with F.sdp_kernel(enable_mem_efficient=False):
            assert _cur_sdpa_kernel_backends() == [SDPBackend.FLASH_ATTENTION]
        assert _cur_sdpa_kernel_backends(with_priority=True) == order
    assert _cur_sdpa_kernel_backends() == [SDPBackend.MATH]
    with pytest.raises(ValueError, match="one backend"), sdpa_kernel([]):
        pass
    with pytest.raises(TypeError, match="SDPBackend"), sdpa_kernel("math"):
        pass


def test_decoding_with_caches_equals_one_causal_pass():
    model = nn.Transformer(8, 2, 1, 2, 16).eval()
    memory, target = paddle.randn([2, 3, 8]), paddle.randn([2, 4, 8])
    whole = model.decoder(target, memory, model.generate_square_subsequent_mask(4))
    cache = model.decoder.gen_cache(memory)
    for time in range(4):
        step, cache = model.decoder(target[:, time : time + 1], memory, cache=cache)
        np.testing.assert_allclose(step[:, 0].numpy(), whole[:, time].numpy(), atol=1e-5)


def test_a_patched_cell_sees_every_step(monkeypatch):
    monkeypatch.setattr(nn.GRUCell, "forward", lambda self, x, h: (h + x, h + x))
    out, _ = nn.RNN(nn.GRUCell(1, 1))(paddle.ones([1, 3, 1]))
    assert out.flatten().tolist() == [1, 2, 3]


def test_both_names_of_a_weight_stay_one_parameter_in_a_copy():
    layer = copy.deepcopy(nn.LSTM(2, 3))
    assert layer.weight_ih_l0 is layer[0].cell.weight_ih
    assert len(layer.parameters()) == 4


@pytest.mark.parametrize(
    "build",
    [
        lambda: nn.LSTM(4, 3, 2, "bidirect"),
        lambda: nn.BiRNN(nn.GRUCell(4, 3), nn.SimpleRNNCell(4, 3)),
        lambda: nn.MultiHeadAttention(4, 2, need_weights=True),
    ],
)
def test_static_mode_needs_no_batch_size_or_length(build):
    layer = build()
    with building() as program:
        out = layer(paddle.static.data("x", [-1, -1, 4]))[0]
    assert out.shape[:2] == [-1, -1]
    for shape in ([2, 5, 4], [3, 1, 4]):
        x = paddle.randn(shape)
        np.testing.assert_allclose(fetch(program, {"x": x}, [out])[0], layer(x)[0].numpy(), atol=1e-6)


@pytest.mark.usefixtures("posing_gpu")
def test_attention_follows_auto_cast():
    layer, x = nn.MultiHeadAttention(8, 2, need_weights=True), paddle.randn([2, 3, 8])
    with paddle.amp.auto_cast(dtype="bfloat16"):
        out, weights = layer(x, attn_mask=paddle.tril(paddle.ones([3, 3], "bool")))
    assert out.dtype == weights.dtype == paddle.bfloat16
    assert weights[0, 0, 0].astype("float32").tolist() == [1, 0, 0]
