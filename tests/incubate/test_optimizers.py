import numpy as np
import pytest
from paddle.incubate import LookAhead, ModelAverage, optimizer

import paddle
from harness.training import advance, loss_at, parameters
from paddle import static


def test_lookahead_resumes_from_a_file_in_the_middle_of_a_period(tmp_path):
    def made():
        params = parameters()
        return LookAhead(paddle.optimizer.Adam(0.1, parameters=params), k=4), params

    (whole, expected), (resumed, params) = made(), made()
    advance(whole, expected, range(6))
    paddle.save(whole.state_dict(), str(tmp_path / "state.pdopt"))
    resumed.set_state_dict(paddle.load(str(tmp_path / "state.pdopt")))
    for param, source in zip(params, expected):
        param.set_value(source)
    advance(whole, expected, range(6, 11))
    advance(resumed, params, range(6, 11))
    assert [param.tolist() for param in params] == [param.tolist() for param in expected]


def test_an_average_leaves_alone_what_it_has_never_seen():
    params = parameters()
    params[0].stop_gradient = True
    before, average = [param.tolist() for param in params], ModelAverage(0.5, params)
    average.restore()
    loss_at(0, params).backward()
    average.minimize(loss_at(0, params))
    with average.apply(need_restore=False):
        assert [param.tolist() for param in params] == before


def runner(train):
    """Runs a program whose gradient of `w` is its feed, and gives `w`."""
    paddle.enable_static()
    try:
        with static.program_guard(main := static.Program(), startup := static.Program()):
            w = static.create_parameter([1], "float32", default_initializer=paddle.nn.initializer.Constant(0))
            made = train((w * static.data("x", [1])).sum())
    finally:
        paddle.disable_static()
    executor = static.Executor()
    executor.run(startup)

    def run(*feeds):
        for feed in feeds:
            executor.run(main, {"x": np.float32([feed])})
        return np.array(static.global_scope().find_var(w.name).get_tensor()).item()

    return run, made, executor


def test_lookahead_in_a_program():
    run, *_ = runner(lambda loss: LookAhead(paddle.optimizer.SGD(1.0), 0.5, 3).minimize(loss))
    assert [run(1), run(2), run(4), run(1)] == [-1, -3, -4, -5]


@pytest.mark.parametrize("avg, expected", [(True, [0, -2, -2, -9]), (False, [0, -4, -4, -18])])
def test_merged_gradients_in_a_program(avg, expected):
    run, *_ = runner(
        lambda loss: optimizer.GradientMergeOptimizer(paddle.optimizer.Momentum(1.0, 0.5), 2, avg).minimize(loss)
    )
    assert [run(1), run(3), run(5), run(7)] == expected


def test_an_average_in_a_program():
    run, (_, average), executor = runner(lambda loss: (paddle.optimizer.SGD(1.0).minimize(loss), ModelAverage(0.5)))
    assert run(1, 1, 4) == -6
    with average.apply(executor):
        assert run() == -3
    assert run() == -6


@pytest.mark.parametrize("minimize", [optimizer.functional.minimize_bfgs, optimizer.functional.minimize_lbfgs])
def test_the_minimum_of_rosenbrocks_function(minimize):
    seen = []

    def height(x):
        seen.append(x)
        return (1 - x[0]) ** 2 + 100 * (x[1] - x[0] ** 2) ** 2

    start = paddle.to_tensor([-1.2, 1.0], "float64")
    converged, calls, position, value, gradient, *inverse = minimize(height, start, dtype="float64")
    assert (converged.tolist(), calls.tolist(), start.tolist()) == ([True], [len(seen)], [-1.2, 1.0])
    np.testing.assert_allclose([*position.tolist(), value.item(), *gradient.tolist()], [1, 1, 0, 0, 0], atol=1e-5)
    for matrix in inverse:
        np.testing.assert_allclose(matrix, np.linalg.inv([[802, -400], [-400, 200]]), rtol=0.05)
    assert not minimize(height, start, max_iters=2, dtype="float64")[0]


def test_lbfgs_is_the_one_of_paddle_optimizer():
    assert optimizer.LBFGS is paddle.optimizer.LBFGS
