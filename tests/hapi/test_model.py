import numpy as np
import pytest
from paddle.static import InputSpec

import paddle
from harness.programs import building
from paddle import nn

# What PaddlePaddle 3.3.1 reaches in three shuffled epochs.
WEIGHT, LOSS, ACCURACY = [[0.54879004, -0.14879002], [-0.06942362, -0.13057642]], 0.47047329, 0.7


def check_training(model, points):
    model.fit(points, batch_size=4, epochs=3, verbose=0)
    assert model.evaluate(points, 4, verbose=0) == {"loss": [pytest.approx(LOSS, 1e-4)], "acc": ACCURACY}
    np.testing.assert_allclose(model.parameters()[0].numpy(), WEIGHT, atol=1e-4)


def test_fit_follows_paddle(make_model, points):
    check_training(make_model(), points)


def test_static_mode_trains_alike_and_records_nothing(make_model, points):
    with building() as program:
        model = make_model()
        recorded = program.num_ops()
        check_training(model, points)
        assert model.summary() == {"total_params": 6, "trainable_params": 6}
        assert program.num_ops() == recorded
        with pytest.raises(TypeError, match="needs `inputs`"):
            paddle.Model(model.network)


def test_batches_give_losses_metrics_or_both(make_model, points):
    model = make_model()
    (logits,) = model.predict_batch(points.x)
    loss = nn.functional.cross_entropy(paddle.to_tensor(logits), paddle.to_tensor(points.y)).item()
    accuracy = (logits.argmax(1) == points.y[:, 0]).mean()
    assert model.eval_batch(points.x, points.y) == ([pytest.approx(loss)], [accuracy])
    assert model.train_batch([points.x], [points.y]) == ([pytest.approx(loss)], [accuracy])
    assert make_model(metrics=None).train_batch(points.x, points.y) == [pytest.approx(loss)]
    scorer = make_model()
    scorer.prepare(metrics=paddle.metric.Accuracy())
    assert scorer.eval_batch(points.x, points.y) == [accuracy]
    with pytest.raises(AssertionError, match="prepare"):
        scorer.train_batch(points.x, points.y)


@pytest.mark.parametrize("sized", [True, False])
def test_accumulated_gradients_are_applied_at_the_end_of_an_epoch(make_model, points, sized):
    halves = [(points.x[:5], points.y[:5]), (points.x[5:], points.y[5:])]
    gathered, whole = make_model(0.1, paddle.optimizer.SGD), make_model(0.2, paddle.optimizer.SGD)
    gathered.fit(halves if sized else iter(halves), accumulate_grad_batches=3, verbose=0)
    whole.train_batch(points.x, points.y)
    np.testing.assert_allclose(gathered.network.weight.numpy(), whole.network.weight.numpy(), atol=1e-6)


class Sizes(paddle.callbacks.Callback):
    def __init__(self):
        self.train, self.eval = [], []

    def on_train_batch_end(self, step, logs=None):
        self.train.append(logs["batch_size"])

    def on_eval_batch_end(self, step, logs=None):
        self.eval.append(logs["batch_size"])


@pytest.mark.parametrize(
    "options, trained, evaluated",
    [
        ({"epochs": 3, "eval_freq": 2}, [4, 4, 2] * 3, [6, 4] * 2),
        ({"drop_last": True, "num_workers": 1}, [4, 4], [6, 4]),
        ({"num_iters": 4}, [4, 4, 2, 4], [6, 4] * 2),
    ],
)
def test_which_batches_fit_takes(make_model, points, options, trained, evaluated):
    sizes = Sizes()
    make_model().fit(points, points, (4, 6), callbacks=sizes, verbose=0, **options)
    assert (sizes.train, sizes.eval) == (trained, evaluated)


def test_a_limited_evaluation_does_not_stop_later_training(make_model, points):
    model, sizes = make_model(), Sizes()
    model.evaluate(points, 3, callbacks=[sizes], num_iters=2, verbose=0)
    model.fit(points, batch_size=10, epochs=2, callbacks=[sizes], verbose=0)
    assert (sizes.train, sizes.eval) == ([10, 10], [3, 3])


def test_predict_splits_or_stacks_outputs_and_leaves_out_labels(points):
    class Two(nn.Layer):
        def forward(self, x, factor=2):
            return x * factor, x.sum(1)

    model = paddle.Model(Two(), InputSpec([None, 2], name="x"))
    assert [len(batch) for batch in model.predict(points, 4, verbose=0)[0]] == [4, 4, 2]
    doubled, sums = model.predict(points, 4, stack_outputs=True, verbose=0)
    np.testing.assert_allclose(doubled, points.x * 2)
    np.testing.assert_allclose(sums, points.x.sum(1))
    unspecified = paddle.Model(Two())
    unspecified.prepare(loss=lambda doubled, sums, label: [doubled.sum(), label.sum()])
    assert unspecified.evaluate(points, 10, verbose=0)["loss"] == pytest.approx(
        [points.x.sum() * 2, points.y.sum()], 1e-5
    )


def test_a_checkpoint_resumes_training(make_model, points, tmp_path):
    first, second, fresh = make_model(), make_model(), make_model()
    first.train_batch(points.x, points.y)
    first.save(tmp_path / "new" / "step.1")
    second.load(tmp_path / "new" / "step.1")
    fresh.load(tmp_path / "new" / "step.1.pdparams", reset_optimizer=True)
    assert fresh.network.weight.tolist() == first.network.weight.tolist() and not fresh._optimizer.state_dict()
    for model in (first, second):
        model.train_batch(points.x[:3], points.y[:3])
    np.testing.assert_allclose(second.network.weight.numpy(), first.network.weight.numpy(), atol=1e-6)


def test_a_mismatch_changes_nothing_unless_it_is_skipped(make_model, tmp_path):
    paddle.save({"weight": paddle.ones([2, 2]), "bias": paddle.ones([3])}, tmp_path / "other.pdparams")
    model = make_model()
    with pytest.raises(ValueError, match=r"bias has the shape \[2\], but \[3\]"):
        model.load(tmp_path / "other")
    assert model.network.weight.sum().item() == pytest.approx(0.2)
    with pytest.warns(UserWarning, match="bias"):
        model.load(tmp_path / "other", skip_mismatch=True)
    assert (model.network.weight.sum().item(), model.network.bias.tolist()) == (4, [0, 0])


@pytest.mark.usefixtures("posing_gpu")
@pytest.mark.parametrize("level", ["O1", "O2"])
def test_mixed_precision_casts_scales_and_is_saved(make_model, points, tmp_path, level):
    model, seen = make_model(amp_configs={"level": level, "init_loss_scaling": 8.0, "incr_every_n_steps": 9}), set()
    model.network.register_forward_post_hook(lambda layer, inputs, output: seen.add(output.dtype))
    model.fit(points, batch_size=4, epochs=3, save_dir=tmp_path, verbose=0)
    assert seen == {paddle.float16}
    np.testing.assert_allclose(model.network.weight.numpy(), WEIGHT, atol=1e-2)
    resumed = make_model(amp_configs=level)
    resumed.load(tmp_path / "final")
    assert resumed._scaler.get_init_loss_scaling() == 16


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda m: m.save("model", training=False), RuntimeError, "needs `inputs`"),
        (lambda m: m.load("nowhere"), AssertionError, "nowhere.pdparams"),
        (lambda m: m.fit([], verbose=0), ValueError, "no batch"),
        (lambda m: m.fit(3), TypeError, "needs a Dataset"),
        (lambda m: m.prepare(amp_configs="O3"), ValueError, "O3"),
        (lambda m: m.prepare(amp_configs={"speed": 1}), ValueError, "speed"),
        (lambda m: m.prepare(metrics=[len]), AssertionError, "Metric"),
        (lambda m: m.summary(), AssertionError, "input_size"),
        (lambda m: paddle.Model(m.network, InputSpec([2])), ValueError, "name"),
    ],
)
def test_bad_use_is_named(make_model, call, error, message):
    with pytest.raises(error, match=message):
        call(make_model())
