"""A Llama of SmolLM2-135M's sizes with random weights, in the plain ops that PaddleNLP and PaddleFormers use."""

import numpy as np

import paddle
from paddle import nn

F = nn.functional
LAYERS, WIDTH, HEADS, KV_HEADS, HIDDEN, VOCABULARY = 30, 576, 9, 3, 1536, 49152
FEATURES = WIDTH // HEADS


def projection(inputs, outputs):
    return nn.Linear(inputs, outputs, bias_attr=False)


def rotated(x, cos, sin):
    half = FEATURES // 2
    return x * cos + paddle.concat([-x[..., half:], x[..., :half]], axis=-1) * sin


def for_every_head(x):
    batch, length, _, _ = x.shape
    return x.unsqueeze(-2).tile([1, 1, 1, HEADS // KV_HEADS, 1]).reshape([batch, length, HEADS, FEATURES])


def by_matmul(q, k, v, mask):
    q, k, v = [x.transpose([0, 2, 1, 3]) for x in (q, k, v)]
    scores = paddle.matmul(q / FEATURES**0.5, k.transpose([0, 1, 3, 2])) + mask
    weights = F.softmax(scores, axis=-1, dtype="float32").astype(q.dtype)
    return paddle.matmul(weights, v).transpose([0, 2, 1, 3])


ATTENTIONS = {"matmul": by_matmul, "sdpa": F.scaled_dot_product_attention}


class Norm(nn.Layer):
    def __init__(self):
        super().__init__()
        self.weight = self.create_parameter([WIDTH], default_initializer=nn.initializer.Constant(1.0))

    def forward(self, x):
        x = x.astype("float32")
        x = paddle.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-5) * x
        return x.astype(self.weight.dtype) * self.weight


class Block(nn.Layer):
    def __init__(self):
        super().__init__()
        self.first_norm, self.second_norm = Norm(), Norm()
        self.query, self.out = projection(WIDTH, WIDTH), projection(WIDTH, WIDTH)
        self.key, self.value = projection(WIDTH, KV_HEADS * FEATURES), projection(WIDTH, KV_HEADS * FEATURES)
        self.gate, self.up, self.down = projection(WIDTH, HIDDEN), projection(WIDTH, HIDDEN), projection(HIDDEN, WIDTH)

    def forward(self, x, cos, sin, mask, past, attention):
        normed = self.first_norm(x)
        q = rotated(self.query(normed).reshape([0, 0, HEADS, FEATURES]), cos, sin)
        k = rotated(self.key(normed).reshape([0, 0, KV_HEADS, FEATURES]), cos, sin)
        v = self.value(normed).reshape([0, 0, KV_HEADS, FEATURES])
        k, v = paddle.concat([past[0], k], axis=1), paddle.concat([past[1], v], axis=1)
        x = x + self.out(attention(q, for_every_head(k), for_every_head(v), mask).reshape([0, 0, WIDTH]))
        normed = self.second_norm(x)
        return x + self.down(F.silu(self.gate(normed)) * self.up(normed)), (k, v)


class Llama(nn.Layer):
    def __init__(self):
        super().__init__()
        self.embedding, self.norm = nn.Embedding(VOCABULARY, WIDTH), Norm()
        self.blocks = nn.LayerList([Block() for _ in range(LAYERS)])
        angles = np.tile(np.outer(np.arange(2048), 1e5 ** -np.linspace(0, 1, FEATURES // 2, endpoint=False)), 2)
        self.cos, self.sin = [paddle.to_tensor(wave(angles), "float32") for wave in (np.cos, np.sin)]

    def forward(self, ids, cache, attention):
        """The tokens after `ids` [batch, 1], and the longer cache."""
        x, seen = self.embedding(ids), cache[0][0].shape[1]
        positions = paddle.full(ids.shape, seen, "int64")
        cos, sin = [table[positions].unsqueeze(2).astype(x.dtype) for table in (self.cos, self.sin)]
        mask, longer = paddle.zeros([len(ids), 1, 1, seen + 1], x.dtype), []
        for block, past in zip(self.blocks, cache):
            x, both = block(x, cos, sin, mask, past, attention)
            longer.append(both)
        logits = paddle.matmul(self.norm(x), self.embedding.weight, transpose_y=True)
        return logits.astype("float32").argmax(-1), longer

    def random_cache(self, batch, length):
        shape, dtype = [batch, length, KV_HEADS, FEATURES], self.norm.weight.dtype
        return [[paddle.randn(shape).astype(dtype) for _ in "kv"] for _ in self.blocks]
