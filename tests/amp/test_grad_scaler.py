"""Loss scaling."""

import math

import pytest
from paddle.amp import GradScaler

import paddle


def weight_and_optimizer():
    weight = paddle.zeros([1])
    weight.stop_gradient = False
    return weight, paddle.optimizer.SGD(1.0, [weight])


@pytest.mark.usefixtures("posing_gpu")
@pytest.mark.parametrize(("enable", "expected"), [(True, -(2.0**-30)), (False, 0)])
def test_a_tiny_gradient_survives_float16(enable, expected):
    (weight, optimizer), scaler = weight_and_optimizer(), GradScaler(enable)
    scaler.scale(weight.astype("float16").astype("float32").sum() * 2.0**-30).backward()
    scaler.step(optimizer)
    assert weight.item() == expected and scaler.is_enable() == enable


def test_overflows_skip_steps_and_move_the_scale():
    weight, optimizer = weight_and_optimizer()
    scaler = GradScaler(init_loss_scaling=8, incr_every_n_steps=2, decr_every_n_nan_or_inf=2)
    seen = []
    for slope in (1, 1, math.inf, math.nan, 1, 2.0**100):
        scaler.scale(weight.sum() * slope).backward()
        scaler.step(optimizer)
        scaler.update()
        optimizer.clear_grad()
        seen.append((weight.item(), scaler.scale(paddle.ones([])).item()))
    assert seen == [(-1, 8), (-2, 16), (-2, 16), (-2, 8), (-3, 8), (-(2.0**100), 16)]


def test_two_optimizers_overflow_apart():
    (bad, first), (good, second), scaler = weight_and_optimizer(), weight_and_optimizer(), GradScaler()
    scaler.scale((bad * math.inf + good).sum()).backward()
    for call in (scaler.unscale_, scaler.step):
        call(first)
        call(second)
        assert good.grad.item() == 1
        with pytest.raises(RuntimeError, match=f"{call.__name__}.. has already"):
            call(first)
    scaler.update()
    assert (bad.item(), good.item(), scaler.state_dict()["scale"].tolist()) == (0, -1, [2**15])


def test_a_fixed_scale_needs_no_update():
    (weight, optimizer), scaler = weight_and_optimizer(), GradScaler(use_dynamic_loss_scaling=False)
    for _ in range(2):
        scaler.scale(weight.sum()).backward()
        scaler.step(optimizer)
        optimizer.clear_grad()
    assert weight.item() == -2 and not scaler.is_use_dynamic_loss_scaling()


def test_settings_go_through_a_checkpoint(tmp_path):
    settings = {
        "init_loss_scaling": 4,
        "incr_ratio": 3,
        "decr_ratio": 0.25,
        "incr_every_n_steps": 7,
        "decr_every_n_nan_or_inf": 5,
    }
    first, second = GradScaler(), GradScaler()
    for name, value in settings.items():
        getattr(first, f"set_{name}")(value)
    paddle.save(first.state_dict(), tmp_path / "scaler")
    second.load_state_dict(paddle.load(tmp_path / "scaler"))
    assert {name: getattr(second, f"get_{name}")() for name in settings} == settings
