"""Which dtype each op computes in. This needs a GPU, so the recorded Paddle is no reference here."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle import amp, nn

pytestmark = pytest.mark.usefixtures("posing_gpu")


def name(x):
    return str(x.dtype).removeprefix("paddle.")


@pytest.mark.parametrize(("dtype", "product"), [("float16", 1 + 2**-9), ("bfloat16", 1.0)])
def test_products_really_round_and_gradients_stay_float32(dtype, product):
    x = paddle.to_tensor([[1 + 2**-9 + 2**-14]], stop_gradient=False)
    with amp.auto_cast(dtype=dtype):
        results = [x @ paddle.ones([1, 1]), paddle.matmul(x, y=paddle.ones([1, 1])), F.linear(x, paddle.ones([1, 1]))]
    assert [(name(y), y.item()) for y in results] == [(dtype, product)] * 3
    results[0].backward()
    assert (name(x.grad), x.grad.item()) == ("float32", 1)


OPS = {
    "matmul": lambda half, single: single @ single,
    "softmax": lambda half, single: F.softmax(half),
    "sum": lambda half, single: half.sum(),
    "relu": lambda half, single: F.relu(half),
    "add": lambda half, single: half + single,
    "concat": lambda half, single: paddle.concat([half, single]),
    "times 0-D": lambda half, single: half * single[0, 0],
}


@pytest.mark.parametrize(
    ("options", "low"),
    [
        ({}, {"matmul", "relu", "times 0-D"}),
        ({"level": "OD"}, {"matmul"}),
        ({"level": "O2"}, {"matmul", "softmax", "sum", "relu", "times 0-D"}),
        ({"level": "O2", "use_promote": False}, set(OPS)),
        (
            {"custom_white_list": {"elementwise_add", "reduce_sum"}, "custom_black_list": ["matmul_v2", "relu"]},
            {"add", "sum", "times 0-D"},
        ),
    ],
)
def test_levels_and_lists(options, low):
    half, single = paddle.ones([2, 2], "float16"), paddle.ones([2, 2])
    with amp.auto_cast(**options):
        found = {key: name(run(half, single)) for key, run in OPS.items()}
        untouched = [half.astype("float16"), single.detach(), single.astype("float64") @ single.astype("float64")]
    assert found == {key: "float16" if key in low else "float32" for key in OPS}
    assert list(map(name, untouched)) == ["float16", "float32", "float64"]


def test_nesting_threads_and_queries():
    def probe():
        return (
            name(paddle.ones([1, 1]) @ paddle.ones([1, 1])),
            paddle.is_autocast_enabled(),
            paddle.get_autocast_dtype(),
        )

    off = ("float32", False, "float16")
    with paddle.autocast("cpu", paddle.bfloat16), ThreadPoolExecutor(1) as pool:
        with amp.auto_cast(False):
            assert probe() == off
        assert amp.auto_cast(level="O0")(probe)() == pool.submit(probe).result() == off
        assert probe() == ("bfloat16", True, "bfloat16")
        assert paddle.get_autocast_cpu_dtype() == paddle.get_autocast_gpu_dtype() == "bfloat16"
    assert probe() == off and amp.is_float16_supported() and amp.is_bfloat16_supported()


def test_in_place_ops_write_to_their_own_tensor():
    x = paddle.ones([2], "float16")
    with amp.auto_cast(level="OD"):
        x.exp_()
    assert (name(x), x[0].item()) == ("float16", pytest.approx(np.e, abs=1e-2))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": "O3"}, "level"),
        ({"dtype": "float32"}, "bfloat16"),
        ({"custom_white_list": ["exp"], "custom_black_list": ["exp"]}, "exp"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ValueError, match=message), amp.auto_cast(**options):
        pass


def network():
    paddle.seed(0)
    return nn.Sequential(
        nn.Conv2D(1, 4, 3), nn.BatchNorm2D(4), nn.ReLU(), nn.Flatten(), nn.LayerNorm(16), nn.Linear(16, 3)
    )


def test_decorate_spares_norms_and_excluded_layers():
    model = amp.decorate(network(), level="O2", excluded_layers=nn.Linear, save_dtype="float32")
    assert [name(model[at].weight) for at in (0, 1, 4, 5)] == ["float16", "float32", "float32", "float32"]
    assert set(map(name, model.state_dict().values())) == {"float32"}
    assert name(amp.decorate([network()])[0][0].weight) == "float32"


def test_set_state_dict_reaches_a_model_with_save_dtype():
    layer = amp.decorate(nn.Linear(1, 1), level="O2", save_dtype="float32")
    layer.set_state_dict({"weight": paddle.full([1, 1], 3, "float16"), "bias": paddle.ones([1], "float16")})
    assert (name(layer.weight), layer.weight.item()) == ("float16", 3)


def test_master_gradients_add_up_in_float32():
    layer = amp.decorate(nn.Linear(1, 1), level="O2", dtype="bfloat16", master_grad=True)
    for factor in (256.0, 0.5):
        (layer.bias * factor).sum().backward()
    assert (name(layer.bias.grad), layer.bias.grad.item()) == ("float32", 256.5)


def losses(level, dtype):
    model = network()
    optimizer = paddle.optimizer.AdamW(0.01, parameters=model.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1.0))
    if level == "O2":
        model, optimizer = amp.decorate(model, optimizer, level, dtype)
    scaler, images, labels, seen = (
        amp.GradScaler(init_loss_scaling=256),
        paddle.randn([6, 1, 4, 4]),
        paddle.arange(6) % 3,
        [],
    )
    for _ in range(5):
        with amp.auto_cast(level=level, dtype=dtype):
            loss = F.cross_entropy(logits := model(images), labels)
        scaler.scale(loss).backward()
        scaler.minimize(optimizer, loss)
        optimizer.clear_grad()
        seen.append(loss.item())
    return name(logits), seen + model[1]._variance.tolist()


@pytest.mark.parametrize("level", ["O1", "O2"])
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_training_follows_float32(level, dtype):
    assert losses(level, dtype) == (dtype, pytest.approx(losses("O0", dtype)[1], abs=0.05))
