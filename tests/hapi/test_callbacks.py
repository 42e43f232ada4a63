import re
import sys
from unittest import mock

import pytest

import paddle
from paddle import callbacks


def test_events_come_in_order(make_model, points):
    model, listener = make_model(), mock.Mock(wraps=callbacks.Callback())
    model.fit(points, points, 10, callbacks=[listener], verbose=0)
    model.predict(points, 10, callbacks=[listener], verbose=0)
    heard = " ".join(name[3:] for name, _, _ in listener.method_calls if name.startswith("on_"))
    assert heard == (
        "train_begin epoch_begin train_batch_begin train_batch_end epoch_end eval_begin eval_batch_begin "
        "eval_batch_end eval_end train_end predict_begin predict_batch_begin predict_batch_end predict_end"
    )


@pytest.mark.parametrize(
    "verbose, pattern",
    [
        (0, r"\A\Z"),
        (1, r"100%.*3/3.*loss: \d\.\d{4} - acc"),
        (2, r"Epoch 1/1\nstep 2/3 - loss: \d\.\d{4} - acc: \d\.\d{4} - \d+.?s/step\nstep 3/3.*Eval samples: 10\n"),
        (3, r"avg_reader_cost.*samples/sec"),
    ],
)
def test_progress(make_model, points, capsys, verbose, pattern):
    make_model().fit(points, points, 4, callbacks=[callbacks.ProgBarLogger(2, verbose)])
    assert re.search(pattern, capsys.readouterr().out, re.S)


def test_checkpoints(make_model, points, tmp_path):
    make_model().fit(points, batch_size=10, epochs=4, callbacks=callbacks.ModelCheckpoint(2, tmp_path), verbose=0)
    assert sorted(path.stem for path in tmp_path.glob("*.pdopt")) == ["0", "2", "final"]


@pytest.mark.parametrize("chosen, steps", [(None, 6), (callbacks.LRScheduler(by_step=False, by_epoch=True), 2)])
def test_the_schedule_steps(make_model, points, chosen, steps):
    schedule = paddle.optimizer.lr.ExponentialDecay(1.0, 0.5)
    make_model(schedule).fit(points, batch_size=4, epochs=2, callbacks=chosen, verbose=0)
    assert schedule() == 0.5**steps


@pytest.mark.parametrize(
    "options, figures, stops_at",
    [
        ({}, [3, 2, 2], 2),
        ({"patience": 2}, [3, 4, 2, 2, 5], 4),
        ({"patience": 1, "min_delta": 0.5}, [3, 2, 1.8], 2),
        ({"monitor": "acc"}, [1, 2, 1], 2),
        ({"mode": "max", "baseline": 5}, [4], 0),
    ],
)
def test_early_stopping(make_model, options, figures, stops_at):
    stopper, model = callbacks.EarlyStopping(**options), make_model()
    stopper.set_model(model)
    for at, figure in enumerate(figures):
        stopper.on_eval_end({"loss": [figure], "acc": figure})
        assert model.stop_training == (at == stops_at)


def test_early_stopping_ends_fit_and_keeps_the_best(make_model, points, tmp_path):
    make_model(0.0).fit(points, points, 10, 9, save_dir=tmp_path, callbacks=callbacks.EarlyStopping(), verbose=0)
    assert sorted(path.stem for path in tmp_path.glob("*.pdparams")) == ["0", "1", "best_model", "final"]


def test_a_plateau_lowers_the_rate(make_model):
    reducer, model, rates = callbacks.ReduceLROnPlateau("loss", 0.5, 1, cooldown=2, min_lr=0.2), make_model(1.0), []
    reducer.set_model(model)
    for _ in range(7):
        reducer.on_eval_end({"loss": [1.0]})
        rates.append(model._optimizer.get_lr())
    assert rates == [1, 0.5, 0.5, 0.25, 0.25, 0.2, 0.2]
    with pytest.warns(UserWarning, match="finds no number 'loss'"):
        reducer.on_eval_end({})


def test_visualdl(make_model, points, monkeypatch):
    monkeypatch.setitem(sys.modules, "visualdl", library := mock.Mock())
    model = make_model()
    model.fit(points, points, 10, callbacks=callbacks.VisualDL("logs"), verbose=0)
    library.LogWriter.assert_called_once_with("logs")
    writer = library.LogWriter.return_value
    written = {(call.kwargs["tag"], call.kwargs["step"]): call.kwargs["value"] for call in writer.add_scalar.mock_calls}
    assert list(written) == [("train/loss", 1), ("train/acc", 1), ("eval/loss", 0), ("eval/acc", 0)]
    assert [written["eval/loss", 0]] == model.evaluate(points, 10, verbose=0)["loss"]
    writer.close.assert_called_once()


def test_wandb(make_model, points, monkeypatch):
    monkeypatch.setitem(sys.modules, "wandb", library := mock.Mock(run=None))
    model, callback = make_model(), callbacks.WandbCallback("points", tags=["a"])
    model.fit(points, batch_size=10, callbacks=callback, verbose=0)
    scores = model.evaluate(points, 10, callbacks=callback, verbose=0)
    assert library.init.call_args.kwargs.items() >= {"project": "points", "tags": ["a"]}.items()
    run = library.init.return_value
    trained, evaluated = [call.args[0] for call in run.log.mock_calls]
    assert list(trained) == ["train/step", "train/loss", "train/acc"]
    assert evaluated == {"epoch": 0, "eval/loss": scores["loss"][0], "eval/acc": scores["acc"]}
    assert run.finish.call_count == 2
