"""With one rank, each collective moves its input to its output. `test_jobs.py` runs them on several."""

import importlib.util

import paddle.distributed as dist
import pytest
from paddle.distributed import fleet
from paddle.distributed.communication import stream

import paddle

VALUES = [1.0, 2.0]


@pytest.fixture
def x():
    return paddle.to_tensor(VALUES)


@pytest.mark.parametrize("home", [dist, stream], ids=["distributed", "stream"])
def test_results_that_are_lists(home, x):
    everyones, gathered, exchanged = [], [], []
    home.all_gather(everyones, x)
    home.gather(x, gathered, 0)
    home.alltoall(exchanged, [x])
    x.zero_()
    assert [[part.tolist() for part in parts] for parts in (everyones, gathered, exchanged)] == [[VALUES]] * 3


@pytest.mark.parametrize("home", [dist, stream], ids=["distributed", "stream"])
def test_results_that_fill_a_tensor(home, x):
    scattered, reduced, exchanged = [paddle.zeros([2]) for _ in range(3)]
    home.scatter(scattered, [x], 0)
    home.reduce_scatter(reduced, [x], dist.ReduceOp.MAX)
    home.alltoall_single(exchanged, x)
    assert scattered.tolist() == reduced.tolist() == exchanged.tolist() == VALUES


@pytest.mark.parametrize("home", [dist, stream], ids=["distributed", "stream"])
def test_results_in_place(home, x):
    tasks = [home.all_reduce(x, sync_op=False), home.reduce(x, 0, sync_op=False), home.broadcast(x, 0, sync_op=False)]
    dist.wait(x)
    assert all(task.wait() for task in tasks)
    assert x.tolist() == VALUES


def test_objects():
    shared, mine = [{"a": 1}, None], []
    dist.broadcast_object_list(shared, 0)
    dist.scatter_object_list(mine, [("b", 2)], 0)
    assert (shared, mine) == ([{"a": 1}, None], [("b", 2)])


def test_a_destroyed_group_is_forgotten():
    group = dist.new_group([0])
    assert dist.get_backend(group).lower() == "gloo"
    dist.destroy_process_group(group)
    with pytest.raises(ValueError, match="destroyed already"):
        dist.destroy_process_group(group)


def test_several_ranks_are_available_with_torch():
    assert dist.is_available() == bool(importlib.util.find_spec("torch"))


def test_a_role_maker_is_for_workers_only(monkeypatch):
    monkeypatch.setenv("PADDLE_PSERVERS_IP_PORT_LIST", "127.0.0.1:1")
    assert fleet.init(fleet.PaddleCloudRoleMaker(is_collective=True)).is_worker()
    with pytest.raises(NotImplementedError, match="no parameter servers"):
        fleet.PaddleCloudRoleMaker()
