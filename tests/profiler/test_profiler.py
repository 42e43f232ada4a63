import json

import pytest

import paddle
from paddle import profiler


def events_in(path):
    return json.loads(path.read_text())["traceEvents"]


def test_the_trace_holds_the_ops_and_marks_of_the_scheduled_steps(tmp_path):
    x = paddle.ones([2, 3])
    export = profiler.export_chrome_tracing(str(tmp_path / "new"), "worker")
    targets = [profiler.ProfilerTarget.CPU]
    with profiler.Profiler(targets=targets, scheduler=(1, 3), on_trace_ready=export, record_shapes=True) as running:
        for step in range(5):
            with profiler.RecordEvent(f'"mark" {step}'):
                paddle.matmul(x, x, transpose_y=True)
            running.step()
    (file,) = (tmp_path / "new").glob("worker_time_*.paddle_trace.json")
    events = events_in(file)
    names = ["matmul", '"mark" 1', "ProfileStep#1", "matmul", '"mark" 2', "ProfileStep#2"]
    assert [event["name"] for event in events] == names
    assert events[0]["args"] == {"input_shapes": [[2, 3], [2, 3]]}
    assert events[2]["ts"] <= events[1]["ts"] <= events[0]["ts"]


def test_the_summary_counts_calls_and_nothing_after_stop(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    x, running = paddle.ones([2]), profiler.Profiler()
    running.start()
    profiler.RecordEvent("decorated")(lambda: x.sin().sin().cos())()
    running.stop()
    x.sin()
    running.summary(profiler.SortedKeys.CPUMax, time_unit="us")
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert all(row in rows for row in (["sin", "2"], ["cos", "1"], ["decorated", "1"], ["ProfileStep", "1"]))
    running.summary(views=profiler.SummaryView.UDFView)
    assert "sin" not in capsys.readouterr().out
    (file,) = (tmp_path / "profiler_log").iterdir()
    assert len(events_in(file)) == 5


def test_a_scheduler_skips_then_cycles():
    state_at = profiler.make_scheduler(closed=1, ready=1, record=2, repeat=2, skip_first=1)
    assert [state_at(step).value for step in range(11)] == [0, 0, 1, 2, 3, 0, 1, 2, 3, 0, 0]
    assert state_at(4) is profiler.ProfilerState.RECORD_AND_RETURN


def test_timer_only_reports_throughput_and_makes_no_trace():
    with profiler.Profiler(timer_only=True, on_trace_ready=pytest.fail) as running:
        running.step(8)
        assert running.step_info("images").endswith("images/s")
        running.step()
        assert running.step_info().endswith("steps/s")
        assert running.step_info() == ""


def test_what_it_cannot_measure_is_refused():
    with pytest.raises(NotImplementedError, match="profile_memory"):
        profiler.Profiler(profile_memory=True)
    with pytest.warns(UserWarning, match="other than CPU"):
        profiler.Profiler(targets=[profiler.ProfilerTarget.GPU])
