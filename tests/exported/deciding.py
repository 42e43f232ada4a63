"""Small models whose values decide what they run, as entries like those of the zoo."""

from paddle.static import InputSpec

import paddle
from paddle import nn


class Decoder(nn.Layer):
    """Greedy decoding with attention, until each row has given the last token or the input's length is used up."""

    def __init__(self):
        super().__init__()
        self.encoder, self.embedding = nn.GRU(8, 16), nn.Embedding(12, 16)
        self.cell, self.scores = nn.GRUCell(32, 16), nn.Linear(16, 12)

    def forward(self, x):
        memory, state = self.encoder(x)
        state, token = state[0], paddle.zeros([x.shape[0]], "int64")
        finished, tokens, scores = token > 0, [], []
        for step in range(x.shape[1]):
            weights = paddle.nn.functional.softmax((memory * state.unsqueeze(1)).sum(-1), -1)
            context = (weights.unsqueeze(-1) * memory).sum(1) + memory[:, step]
            state = self.cell(paddle.concat([self.embedding(token), context], -1), state)[0]
            logits = self.scores(state)
            token = logits.argmax(-1)
            tokens.append(token)
            scores.append(logits)
            finished = finished | (token == 11)
            if finished.all():
                break
        return paddle.stack(tokens, 1), paddle.stack(scores, 1)


class Detector(nn.Layer):
    """One box for each cell of the first image, kept if it scores well and no better one overlaps it."""

    def __init__(self):
        super().__init__()
        self.cells = nn.Sequential(nn.Conv2D(3, 8, 3, 2, 1), nn.BatchNorm2D(8), nn.ReLU(), nn.Conv2D(8, 5, 3, 4, 1))

    def forward(self, x):
        cells = self.cells(x)[0]
        rows, columns = paddle.meshgrid(paddle.arange(cells.shape[1]), paddle.arange(cells.shape[2]))
        centres = paddle.stack([columns, rows], -1).reshape([-1, 2]).astype("float32") * 8
        cells = cells.flatten(1).t()
        reach, scores = paddle.nn.functional.sigmoid(cells[:, :4]) * 20, paddle.nn.functional.sigmoid(cells[:, 4])
        boxes = paddle.concat([centres - reach[:, :2], centres + reach[:, 2:]], 1)
        boxes, scores = boxes[scores > 0.5], scores[scores > 0.5]
        kept = paddle.vision.ops.nms(boxes, 0.3, scores)
        return boxes[kept], scores[kept]


def _entry(kind, spec, shape):
    return lambda: (kind(), [InputSpec(spec, name="x")], lambda rng, n: [rng.standard_normal((n, *shape), "float32")])


DECIDING = {
    "loop.decoder": _entry(Decoder, [None, None, 8], (7, 8)),
    "loop.detector": _entry(Detector, [None, 3, None, None], (3, 64, 64)),
}
