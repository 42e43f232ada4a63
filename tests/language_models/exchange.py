"""`python exchange.py write FOLDER` saves sharded checkpoints, and `read FOLDER` checks those that another side saved.

`tests/distributed/from_paddle` is what real Paddle writes.
"""

import pickle
import shutil
import sys
from pathlib import Path

import numpy as np
import paddle.distributed as dist

import paddle

HEADS = "num_heads=4, num_key_value_groups=2"
SHAPES = {
    "l.0.q": (2, 8),
    "l.0.k": (2, 4),
    "l.0.v": (2, 4),
    "l.1.q": (2, 8),
    "qkv": (16, 2),
    "cube": (2, 3, 4),
    "n.1": (1,),
}
STATEMENTS = [
    ["l.$LAYER_ID.q^T -> b.$LAYER_ID.w", "qkv -> _"],
    ["n.$LAYER_ID_OFFSET -> m.$LAYER_ID_OFFSET", "l.*.q -> q, axis=0"],
    [f"l.0.q, l.0.k, l.0.v -> grouped, fused_qkv, {HEADS}", f"qkv -> q, k, v, fused_qkv, {HEADS}, axis=0"],
    [f"l.0.q, l.0.k, l.0.v -> whole, fused_qkv_old, {HEADS}", f"qkv -> q, k, v, fused_qkv_old, {HEADS}, axis = 0"],
    ["l.0.k^T, l.0.v^T -> both, fused_ffn", "l.1.q -> same, fused_ffn"],
    ["cube -> turned, permute='[1, 2, 0]'", "turned -> part[0:2], axis=1", "part_1 -> half, dtype='float16'"],
]
REVERSED = ["a^T -> l.0.q", "b -> cube, permute='[1, 2, 0]'", f"q^T, k^T, v^T -> qkv, fused_qkv, {HEADS}, axis=0"]
CONFIGS = [{"aoa_statements": each} for each in STATEMENTS] + [{"aoa_statements": REVERSED, "aoa_config_reverse": True}]


def weights():
    layer = paddle.nn.Layer()
    layer.sharded_state_dict = lambda: dist.build_sharded_state_dict(
        {
            key: paddle.to_tensor(np.arange(np.prod(shape), dtype="float32").reshape(shape) + 100 * number)
            for number, (key, shape) in enumerate(SHAPES.items())
        }
    )
    return layer


def rearranged():
    return [{key: (str(x.dtype), x.tolist()) for key, x in weights().full(config)} for config in CONFIGS]


def trained(steps):
    """A model and its optimizer's state, and some nested tensors of other types."""
    model = paddle.nn.Sequential(paddle.nn.Linear(2, 3, paddle.nn.initializer.Constant(0.5)))
    optimizer = paddle.optimizer.AdamW(0.1, parameters=model.parameters())
    for _ in range(steps):
        model(paddle.to_tensor([[1.0, 2.0]])).square().sum().backward()
        optimizer.step()
        optimizer.clear_grad()
    state = model.sharded_state_dict()
    others = {"half": paddle.full([2], steps + 0.5).astype("bfloat16"), "count": paddle.full([], steps, "int64")}
    return {"run": state | optimizer.sharded_state_dict(state), "nested": {"others": others}}


def write(folder):
    shutil.rmtree(folder, ignore_errors=True)
    for name, state in trained(2).items():
        dist.save_state_dict(state, str(folder / name))
    (folder / "rearranged.pickle").write_bytes(pickle.dumps(rearranged(), 4))


def read(folder):
    found, expected = trained(1), trained(2)
    dist.load_state_dict(found["run"], str(folder / "run"))
    for key, weight in expected["run"].items():
        np.testing.assert_allclose(
            found["run"][key].local_tensor.numpy(), weight.local_tensor.numpy(), 1e-5, err_msg=key
        )
    merged = dist.load_merged_state_dict(str(folder / "run"))
    assert merged.keys() == expected["run"].keys()
    others = dist.load_merged_state_dict(str(folder / "nested"), prefix="others")
    assert (others["half"].dtype, others["half"].astype("float32").tolist()) == (paddle.bfloat16, [2.5, 2.5])
    assert others["count"].tolist() == 2
    for config, theirs, ours in zip(CONFIGS, pickle.loads((folder / "rearranged.pickle").read_bytes()), rearranged()):
        assert theirs == ours, config


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
