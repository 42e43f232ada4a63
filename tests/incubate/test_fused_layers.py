import numpy as np
import pytest

import paddle
from harness.cases import seeded


@pytest.mark.parametrize("normalize_before", [False, True])
def test_the_fused_encoder_layer_equals_the_plain_one(normalize_before):
    plain = seeded(paddle.nn.TransformerEncoderLayer(8, 2, 5, activation="gelu", normalize_before=normalize_before))
    fused = paddle.incubate.nn.FusedTransformerEncoderLayer(
        8, 2, 5, activation="gelu", normalize_before=normalize_before
    )
    attention = plain.self_attn
    maps = (attention.q_proj, attention.k_proj, attention.v_proj)
    values = [
        paddle.stack([linear.weight.T for linear in maps]).reshape([3, 2, 4, 8]),
        paddle.stack([linear.bias for linear in maps]).reshape([3, 2, 4]),
    ]
    for part in (attention.out_proj, plain.norm1, plain.linear1, plain.linear2, plain.norm2):
        values += [part.weight, part.bias]
    for parameter, value in zip(fused.parameters(), values, strict=True):
        parameter.set_value(value)
    plain.eval(), fused.eval()
    x, mask = paddle.randn([2, 3, 8]), paddle.tril(paddle.ones([1, 1, 3, 3], "bool"))
    np.testing.assert_allclose(fused(x, mask).numpy(), plain(x, mask).numpy(), atol=1e-5)

    _, cache = fused(x[:, :2], cache=paddle.zeros([2, 2, 2, 0, 4]))
    np.testing.assert_allclose(fused(x[:, 2:], cache=cache)[0].numpy(), plain(x, mask).numpy()[:, 2:], atol=1e-5)


def test_other_keys_are_refused_rather_than_ignored():
    with pytest.raises(NotImplementedError, match="within `query`"):
        paddle.incubate.nn.FusedMultiHeadAttention(4, 2)(paddle.ones([1, 2, 4]), paddle.ones([1, 3, 4]))
