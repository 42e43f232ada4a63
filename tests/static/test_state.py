"""What a program keeps between runs, and whose it is."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import paddle
from harness.programs import building, fetch
from paddle import nn, static

X = np.arange(6, dtype="float32").reshape(3, 2)


def ones(*shape):
    return static.create_parameter(shape, "float32", default_initializer=nn.initializer.Constant(1))


def started_scope():
    fetch(static.default_startup_program(), scope=(scope := static.Scope()))
    return scope


def held(scope, name):
    return np.array(scope.find_var(name).get_tensor()).tolist()


READS = {
    "row": lambda w: w[0],
    "reshape": lambda w: w.reshape([4]),
    "transpose": lambda w: w.T[1],
    "detach": lambda w: w.detach(),
    "unbind": lambda w: paddle.unbind(w)[1],
    "branch": lambda w: static.nn.cond(w.sum() > 0, lambda: w, lambda: -w),
    "array": lambda w: paddle.tensor.create_array("float32", [w]),
}


@pytest.mark.parametrize("read", READS)
@pytest.mark.parametrize("by_optimizer", [True, False])
def test_what_was_read_from_a_parameter_outlasts_a_write(program, read, by_optimizer):
    weight = ones(2, 2)
    before = READS[read](weight)
    if by_optimizer:
        paddle.optimizer.SGD(1.0).minimize(weight.sum())
    else:
        paddle.assign(weight * 0, weight)
    assert [set(np.ravel(x)) for x in fetch(program, {}, [before, weight + 0])] == [{1}, {0}]


@pytest.mark.parametrize("kind", [paddle.optimizer.Momentum, paddle.optimizer.Adam, paddle.optimizer.RMSProp])
def test_scopes_train_apart(program, kind):
    weight = ones(2)
    loss = (weight * weight).sum()
    kind(0.1).minimize(loss)
    alone = [fetch(program, {}, loss)[0] for _ in range(4)]
    scopes = [started_scope()]
    first = fetch(program, {}, loss, scope=scopes[0])[0]
    scopes.append(started_scope())
    turns = [fetch(program, {}, loss, scope=scope)[0] for scope in scopes * 3]
    assert ([first, *turns[::2]], turns[1::2]) == (alone, alone[:3])


def test_a_scope_lists_and_saves_its_own_state(program):
    weight = ones(1)
    paddle.optimizer.Momentum(1.0, 0.5).minimize(weight.sum())
    first, second = started_scope(), started_scope()
    handle, name = second.find_var(weight.name).get_tensor(), f"{weight.name}_velocity_0"
    for scope in (first, second, first):
        fetch(program, scope=scope)
    assert (np.array(handle).tolist(), held(first, name), held(second, name)) == ([0], [1.5], [1])
    assert program.state_dict("opt", first)[name].tolist() == [1.5]


def test_threads_train_in_their_own_scopes(program):
    weight = ones(1)
    paddle.optimizer.Momentum(1.0, 1.0).minimize(-weight.sum())
    scopes = [started_scope() for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda scope: [fetch(program, scope=scope) for _ in range(200)], scopes))
    assert [held(scope, weight.name) for scope in scopes] == [[1 + 200 * 201 / 2]] * 3


def test_threads_share_the_default_program_and_scope(program):
    seen = []
    thread = threading.Thread(target=lambda: seen.extend([static.default_main_program(), static.global_scope()]))
    thread.start()
    thread.join()
    assert seen == [program, static.global_scope()]


def test_scopes_have_their_own_moving_averages(program):
    weight = ones()
    paddle.optimizer.SGD(1.0).minimize(-weight)
    average = static.ExponentialMovingAverage(0.5)
    average.update()
    first, second = started_scope(), started_scope()
    for scope in (first, second, first):
        fetch(program, scope=scope)
    for scope, expected in [(second, 2), (first, (0.25 * 2 + 0.5 * 3) / 0.75)]:
        with static.scope_guard(scope), average.apply(static.Executor()):
            assert held(scope, weight.name) == pytest.approx(expected)
    assert (held(first, weight.name), held(second, weight.name)) == (3, 2)


def test_statistics_move_on_every_run(program):
    norm = nn.BatchNorm1D(2)
    before = norm._mean[None]
    norm(static.data("x", [-1, 2]))
    first, second = started_scope(), started_scope()
    assert not fetch(program, {"x": X}, before, scope=first)[0].any()
    for scope in (second, first):
        fetch(program, {"x": X}, scope=scope)
    fetch(program.clone(for_test=True), {"x": X}, scope=first)
    assert held(first, norm._mean.name) == pytest.approx([0.38, 0.57])
    assert held(second, norm._mean.name) == pytest.approx([0.2, 0.3])


def test_a_scope_lets_go_of_a_dropped_programs_optimizer():
    with building() as program:
        optimizer = paddle.optimizer.Adam()
        optimizer.minimize(ones(2).sum())
    fetch(program)
    reference = weakref.ref(optimizer)
    del program, optimizer
    gc.collect()
    assert reference() is None
