"""State dicts of optimizers and schedules."""

import pytest

import paddle
from harness.training import advance, parameters


def trained(kind="Adam", shapes=((2,), (3,))):
    params = parameters(shapes)
    optimizer = getattr(paddle.optimizer, kind)(0.1, parameters=params)
    advance(optimizer, params, range(2))
    return optimizer


def as_lists(optimizer):
    return {key: value.tolist() for key, value in optimizer.state_dict().items()}


@pytest.mark.parametrize(
    ("state", "error", "message"),
    [
        (lambda: trained("Momentum").state_dict(), AssertionError, "another kind of optimizer"),
        (lambda: trained(shapes=[(2,), (4,)]).state_dict(), ValueError, r"shape \[4\], but \[3\]"),
        (lambda: {f"x{key}": value for key, value in trained().state_dict().items()}, AssertionError, "unique_name"),
    ],
)
def test_a_state_that_does_not_fit_changes_nothing(state, error, message):
    optimizer = trained()
    before = as_lists(optimizer)
    with pytest.raises(error, match=message):
        optimizer.set_state_dict(state())
    assert as_lists(optimizer) == before


def test_loads_arrays_under_any_number_and_keeps_its_own_copy():
    source, optimizer = trained(), paddle.optimizer.Adam(0.1, parameters=(params := parameters([(2,), (3,)])))
    state = {key[:-1] + "3": value.numpy() for key, value in source.state_dict().items()}
    optimizer.set_state_dict(state)
    assert as_lists(optimizer) == as_lists(source)
    advance(optimizer, params, range(1))
    assert state["w0_moment1_3"].tolist() == as_lists(source)["w0_moment1_0"] != as_lists(optimizer)["w0_moment1_0"]


def test_a_parameter_without_saved_state_starts_afresh():
    params = parameters([(2,), (3,)])
    optimizer = paddle.optimizer.Adam(0.1, parameters=params)
    optimizer.set_state_dict(trained(shapes=[(2,)]).state_dict())
    advance(optimizer, params, range(1))
    powers = [as_lists(optimizer)[f"{name}_beta1_pow_acc_0"][0] for name in ("w0", "w1")]
    assert powers == pytest.approx([0.9**4, 0.9**2])


@pytest.mark.parametrize(
    "make",
    [
        lambda lr: lr.CosineAnnealingWarmRestarts(0.5, 2, 2),
        lambda lr: lr.LinearWarmup(lr.LinearLR(0.5, 9), 3, 0.0, 0.5),
        lambda lr: lr.MultiplicativeDecay(0.5, lambda epoch: 0.9),
        lambda lr: lr.OneCycleLR(0.5, 20),
    ],
)
def test_a_schedule_resumes(make):
    first, second = make(paddle.optimizer.lr), make(paddle.optimizer.lr)
    for _ in range(7):
        first.step()
    second.set_dict(first.state_dict())
    for schedule in (first, second):
        schedule.step()
    assert second() == pytest.approx(first())


def test_a_schedule_of_ones_own(capsys):
    class Halving(paddle.optimizer.lr.LRScheduler):
        def get_lr(self):
            return self.base_lr / 2**self.last_epoch

    schedule = Halving(1.0, verbose=True)
    schedule.step()
    assert schedule.state_dict() == {"last_epoch": 1, "last_lr": 0.5}
    assert capsys.readouterr().out.endswith("Epoch 1: Halving set learning rate to 0.5.\n")


def test_lbfgs_resumes_and_reaches_the_penalised_minimum(tmp_path):
    (x,) = parameters([(3,)], "float64")
    curvatures = paddle.to_tensor([1, 10, 100], "float64")

    def closure():
        x.clear_gradient()
        (loss := (curvatures * (x - 1) ** 2).sum()).backward()
        return loss

    for turn in range(20):
        optimizer = paddle.optimizer.LBFGS(max_iter=1, line_search_fn="strong_wolfe", parameters=[x], weight_decay=2)
        if turn:
            optimizer.set_state_dict(paddle.load(tmp_path / "x"))
        optimizer.step(closure)
        paddle.save(optimizer.state_dict(), tmp_path / "x")
    assert x.tolist() == pytest.approx([1 / 2, 10 / 11, 100 / 101], abs=1e-4)
