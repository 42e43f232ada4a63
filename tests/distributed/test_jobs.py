"""Jobs of several ranks on loopback. A few launches serve all the tests; `ranks.py` is what they run."""

import os
import pickle
import socket
import subprocess
import sys
import textwrap
from contextlib import ExitStack

import paddle.distributed as dist
import pytest
from numpy.testing import assert_allclose

import paddle
from distributed import ranks

pytestmark = pytest.mark.skipif(not dist.is_available(), reason="needs torch")
BACKENDS = sorted({"numpy", "torch", paddle.get_backend()})


def launch(*nodes, variables=None):
    """The exit status and error output of one launcher for each list of arguments."""
    command = [sys.executable, "-m", "paddle.distributed.launch"]
    with ExitStack() as stack:
        launchers = []
        for arguments, own in zip(nodes, variables or [{}] * len(nodes)):
            launcher = subprocess.Popen(
                [*command, *map(str, arguments)], stderr=subprocess.PIPE, text=True, env=os.environ | own
            )
            stack.enter_context(launcher)
            stack.callback(launcher.terminate)
            launchers.append(launcher)
        errors = [launcher.communicate(timeout=180)[1] for launcher in launchers]
        return [(launcher.returncode, error) for launcher, error in zip(launchers, errors)]


def two_nodes():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return ["--nnodes", 2, "--master", f"127.0.0.1:{probe.getsockname()[1]}"]


def results(folder, launched=()):
    for status, error in launched:
        assert status == 0, error
    return [pickle.loads(path.read_bytes()) for path in sorted(folder.glob("*.pickle"))]


@pytest.fixture(scope="module")
def spawned(tmp_path_factory):
    folder, before = tmp_path_factory.mktemp("spawned"), dict(os.environ)
    dist.spawn(ranks.main, (folder,), nprocs=2)
    assert os.environ.get("OMP_NUM_THREADS") == before.get("OMP_NUM_THREADS")
    return results(folder)


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("launched") / "a $$ ${local_rank}"
    folder.mkdir()
    seen = results(folder, launch(["--nproc_per_node", 2, "--log_dir", folder, ranks.__file__, folder]))
    assert len(list(folder.rglob("stdout.log"))) == 2
    return seen


@pytest.fixture(scope="module")
def across_nodes(tmp_path_factory):
    folder, job = tmp_path_factory.mktemp("nodes"), two_nodes()
    nodes = [[*job, "--rank", node, "--nproc_per_node", 1 + node, ranks.__file__, folder] for node in (0, 1)]
    return results(folder, launch(*nodes))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("style", ["plain", "no_sync", "by_hand", "fleet"])
@pytest.mark.parametrize(("job", "size"), [("spawned", 2), ("launched", 2), ("across_nodes", 3)])
def test_ranks_end_with_the_weights_of_one_process(request, job, size, style, backend):
    dist.fleet.init(is_collective=True)
    with paddle.use_backend(backend):
        expected = ranks.train(style)
    seen = request.getfixturevalue(job)
    assert len(seen) == size
    for own in seen:
        assert own[backend][style].keys() == expected.keys()
        for key, value in expected.items():
            assert_allclose(own[backend][style][key], value, atol=1e-5, err_msg=key)


def test_no_sync_keeps_gradients_local(spawned):
    assert [own["numpy"]["local"] for own in spawned] == [0, 1]


TENSORS = {
    "SUM": [[3, 30]] * 2,
    "MAX": [[2, 20]] * 2,
    "MIN": [[1, 10]] * 2,
    "PROD": [[2, 200]] * 2,
    "AVG": [[1.5, 15]] * 2,
    "reduce": [[1, 10], [3, 30]],
    "broadcast": [[2, 20]] * 2,
    "all_gather": [[[1, 10], [2, 20]]] * 2,
    "all_gather joined": [[1, 10, 2, 20]] * 2,
    "all_gather filled": [[[1, 10], [2, 20]]] * 2,
    "gather": [[], [[1, 10], [2, 20]]],
    "scatter": [[2, 20], [-2, -20]],
    "reduce_scatter": [[3, 30], [-3, -30]],
    "alltoall": [[[1, 10], [2, 20]], [[-1, -10], [-2, -20]]],
    "alltoall_single": [[1, 2], [10, 20]],
    "alltoall_single uneven": [[2], [1, 10, 20]],
    "send": [[1, 10]] * 2,
}
OTHERS = {
    "all_gather_object": [[{"rank": ""}, {"rank": "x"}]] * 2,
    "scatter_object_list": [["a"], ["b"]],
    "broadcast_object_list": [[1, "1"]] * 2,
    "send_object_list": [[], [1, "a"]],
    "isend": [(1, [-1, -1], True), (0, [0, 0], True)],
}


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("api", "expected"), [("dist", TENSORS), ("stream", TENSORS), ("other", OTHERS)])
def test_collectives(spawned, backend, api, expected):
    assert {name: [own[backend][api][name] for own in spawned] for name in expected} == expected


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_kind_of_dtype_travels(spawned, backend):
    assert {arrived for own in spawned for arrived in own[backend]["other"]["dtypes"]} == {True}


@pytest.mark.parametrize("backend", ["numpy", "torch"])
def test_a_collective_writes_through_a_view(spawned, backend):
    assert [own[backend]["other"]["view"] for own in spawned] == [[[0, 2, 2], [3, 8, 5]]] * 2


def test_ranks_that_disagree_are_told_so(spawned):
    first = spawned[0]["numpy"]["other"]
    assert "shape [1] here, but float32 values of shape [2] on rank 1" in first["unequal"]
    assert "rank 0 is in broadcast from rank 0, and rank 1 is in barrier" in first["out of step"]


def test_places_and_groups(across_nodes):
    places = [(rank, 3, local, 2, True, "GLOO") for rank, local in enumerate([0, 0, 1])]
    assert [own["place"] for own in across_nodes] == places
    assert [own["samples"] for own in across_nodes] == [[0, 3], [1, 4], [2, 5]]
    groups = [(-1, -1, 0, True, None), (0, 2, 2, True, None), (1, 2, 2, True, None)]
    assert [own["subgroup"] for own in across_nodes] == groups
    assert all(own["ended"] for own in across_nodes)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_single_node_listens_on_loopback_only(spawned, launched):
    assert [own["listening"] for own in spawned + launched] == [{"0100007F"}] * 4


def test_spawn_raises_the_error_of_the_rank_that_failed(tmp_path):
    with pytest.raises(Exception, match="the last rank's own error"):
        dist.spawn(ranks.main, (tmp_path, "raise"), nprocs=2)


def test_a_killed_rank_ends_the_job_on_every_node(tmp_path):
    ended = launch(*[[*two_nodes(), ranks.__file__, tmp_path, "kill"]] * 2)
    assert sorted(status for status, _ in ended) == [1, 137]
    assert all("The job failed: rank 1 was killed by SIGKILL" in error for _, error in ended)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--nnodes=2", __file__], "need --master"),
        (["--nnodes=2:4", __file__], "whole number"),
        (["--nnodes=2", "--master=x", __file__], "HOST:PORT"),
        (["absent.py"], "no such Python script"),
    ],
)
def test_bad_command_lines(arguments, message, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["launch", *arguments])
    with pytest.raises(SystemExit):
        dist.launch.launch()
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"PADDLE_NPROC_PER_NODE": "two"}, "PADDLE_NPROC_PER_NODE: needs a positive"),
        ({"PADDLE_NNODES": "2:4"}, "PADDLE_NNODES: needs a positive"),
        ({"PADDLE_NNODES": "2"}, "need --master"),
        ({"PADDLE_NNODES": "2", "PADDLE_MASTER": "etcd://127.0.0.1:2379"}, "HOST:PORT"),
        ({"PADDLE_NNODES": "2", "PADDLE_TRAINER_ID": "2"}, "below --nnodes"),
        ({"PADDLE_NNODES": "2", "PADDLE_SORT_IP": "True"}, "PADDLE_SORT_IP=True asks for"),
        ({"PADDLE_RUN_MODE": "ps"}, "PADDLE_RUN_MODE: invalid choice"),
        ({"PADDLE_SERVER_NUM": "2"}, "parameter servers"),
        ({"PADDLE_ELASTIC_LEVEL": "0"}, "elastic restarts"),
        ({"PADDLE_IPS": "127.0.0.1,127.0.0.2", "POD_IP": "127.0.0.3"}, "not among --ips"),
        ({"PADDLE_DEVICES": "0", "CUDA_VISIBLE_DEVICES": "4,5"}, "not all in CUDA_VISIBLE_DEVICES"),
    ],
)
def test_variables_that_cannot_be_obeyed(variables, message, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["launch", __file__])
    monkeypatch.setattr(os, "environ", os.environ | variables)
    with pytest.raises(SystemExit):
        dist.launch.launch()
    assert message in capsys.readouterr().err


def script(folder, source):
    (folder / "rank.py").write_text(textwrap.dedent(source))
    return folder / "rank.py"


def places(folder, arguments, variables):
    """What each rank is told, in order."""
    names = "PADDLE_TRAINERS_NUM", "PADDLE_JOB_ID", "FLAGS_selected_gpus", "PADDLE_CURRENT_ENDPOINT"
    source = f"""
        import os, pickle
        with open({str(folder)!r} + "/" + os.environ["PADDLE_TRAINER_ID"] + ".pickle", "wb") as file:
            pickle.dump([os.environ.get(name, "").partition(":")[0] for name in {names}], file)
    """
    nodes = [[*arguments, script(folder, source)]] * len(variables)
    return results(folder, launch(*nodes, variables=variables))


@pytest.mark.parametrize(
    ("arguments", "variables", "devices"),
    [
        (["--nproc_per_node=1"], {"PADDLE_NPROC_PER_NODE": "2", "PADDLE_TRAINER_ID": "5"}, ["", ""]),
        ([], {"PADDLE_DEVICES": "7,4", "CUDA_VISIBLE_DEVICES": "4,5,7"}, ["2", "0"]),
        ([], {"CUDA_VISIBLE_DEVICES": "4,5"}, ["0", "1"]),
    ],
)
def test_variables_override_the_command_line(tmp_path, arguments, variables, devices):
    variables = variables | {"PADDLE_JOB_ID": "night", "PADDLE_LOG_DIR": str(tmp_path / "logs")}
    assert places(tmp_path, arguments, [variables]) == [["2", "night", device, "127.0.0.1"] for device in devices]
    assert len(list(tmp_path.rglob("stdout.log"))) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize("style", ["master", "endpoints", "ips"])
def test_nodes_meet_by_variables(tmp_path, style):
    master, hosts = two_nodes()[-1], ["127.0.0.1", "127.0.0.2"]
    common, number = {
        "master": ({"PADDLE_MASTER": master, "PADDLE_NNODES": "2"}, "PADDLE_RANK"),
        "endpoints": ({"PADDLE_TRAINER_ENDPOINTS": f"{master},127.0.0.2:1"}, "PADDLE_TRAINER_ID"),
        "ips": ({"PADDLE_IPS": ",".join(hosts), "PADDLE_START_PORT": master.partition(":")[2]}, "UNUSED"),
    }[style]
    variables = [common | {number: str(node), "POD_IP": hosts[node]} for node in (1, 0)]
    assert places(tmp_path, [], variables) == [["2", "default", "", host] for host in hosts]


def test_spawn_refuses_to_run_inside_a_job(monkeypatch):
    monkeypatch.setenv("PADDLE_TRAINERS_NUM", "2")
    with pytest.raises(NotImplementedError, match="PADDLE_TRAINERS_NUM"):
        dist.spawn(print, nprocs=2)


def test_nobody_waits_for_a_rank_that_has_exited(tmp_path):
    with pytest.raises(Exception, match="Rank 1 has exited without joining"):
        dist.spawn(ranks.join_if_first, nprocs=2)
    source = "import paddle.distributed as dist; dist.get_rank() or dist.init_parallel_env()"
    [(status, error)] = launch(["--nproc_per_node=2", script(tmp_path, source)])
    assert (status, "Rank 1 has exited without joining" in error) == (1, True)


def test_an_isend_arrives_although_its_rank_is_exiting(tmp_path):
    source = """
        import time, paddle, paddle.distributed as dist
        dist.init_parallel_env()
        x = paddle.full([1 << 20], 1 - dist.get_rank())
        if dist.get_rank() == 0:
            dist.isend(x, 1)
        else:
            time.sleep(3)
            dist.recv(x, 0)
            assert x.min() == 1
    """
    assert launch(["--nproc_per_node=2", script(tmp_path, source)])[0][0] == 0


def test_a_rank_whose_pass_missed_the_model_is_out_of_step(spawned):
    assert all("after 1 backward passes that reached no parameter" in own["missed"] for own in spawned)
