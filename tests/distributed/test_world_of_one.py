"""`distributed` and `fleet` in a process on its own."""

import copy

import numpy as np
import paddle.distributed as dist
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from paddle.distributed import fleet
from paddle.distributed.fleet import meta_parallel
from paddle.distributed.fleet.layers.mpu import mp_ops
from paddle.distributed.fleet.utils import hybrid_parallel_util, mix_precision_utils, timer_helper
from paddle.distributed.fleet.utils import sequence_parallel_utils as sequence
from paddle.distributed.fleet.utils.log_util import logger

import paddle
from harness.scripts import run_source
from paddle import nn


def test_a_process_on_its_own_needs_no_torch():
    source = """
        import sys, paddle
        from paddle.distributed import fleet
        print(hasattr(fleet.fleet, "_hcg"), end=" ")
        fleet.init(is_collective=True)
        paddle.distributed.all_reduce(paddle.ones([2]))
        print(hasattr(fleet.fleet, "_hcg"), "torch" in sys.modules)
    """
    assert run_source(source, PADDLE_BACKEND="numpy") == "False True False"


def test_the_environment(monkeypatch):
    assert dist.init_parallel_env() is None
    assert (dist.get_rank(), dist.get_world_size(), dist.is_initialized(), dist.get_group()) == (0, 1, False, None)
    assert not dist.parallel.parallel_helper._is_parallel_ctx_initialized()
    assert dist.communication.group._get_global_group().ranks == [0]
    monkeypatch.setenv("PADDLE_TRAINER_ID", "2")
    monkeypatch.setenv("PADDLE_TRAINERS_NUM", "4")
    env = dist.ParallelEnv()
    assert (env.rank, env.local_rank, env.world_size, env.nranks, env.dev_id) == (2, 2, 4, 4, 0)
    with pytest.raises(RuntimeError, match="init_parallel_env"):
        dist.barrier()


def test_collectives_give_back_their_input():
    x, gathered, objects, out = paddle.to_tensor([1.0, 2.0]), [], [], paddle.zeros([2])
    assert dist.all_reduce(x, dist.communication.reduce.ReduceOp.PROD).wait()
    dist.broadcast(x, 0, group=dist.new_group([0]))
    dist.barrier()
    dist.all_gather(gathered, x)
    dist.all_gather_object(objects, {"a": 1})
    dist.stream.reduce_scatter(out, x)
    assert x.tolist() == gathered[0].tolist() == out.tolist() == [1, 2]
    assert objects == [{"a": 1}]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: dist.broadcast(x, 1), "not among"),
        (lambda x: dist.send(x, 0), "another rank"),
        (lambda x: dist.all_reduce([1.0]), "needs a Tensor"),
        (lambda x: dist.all_reduce(x, "sum"), "ReduceOp"),
        (lambda x: dist.scatter(x, [x, x]), "one tensor for each"),
        (lambda x: dist.scatter(x, [paddle.ones([3])]), "cannot put"),
        (lambda x: dist.new_group([0, 1]), "distinct ranks"),
        (lambda x: dist.spawn(print, nprocs=0), "positive nprocs"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call(paddle.ones([2]))


def test_data_parallel_keeps_the_keys_of_its_layer():
    layer, x = nn.Linear(2, 1), paddle.ones([1, 2])
    model = paddle.DataParallel(layer)
    assert list(model.state_dict()) == ["weight", "bias"]
    assert [name for name, _ in model.named_parameters()] == ["_layers.weight", "_layers.bias"]
    model.set_state_dict({"weight": np.full((2, 1), 2, "float32"), "bias": np.ones(1, "float32")})
    with model.no_sync():
        model.scale_loss(model(x)).backward()
    assert (copy.deepcopy(model)(x).item(), layer.weight.grad.tolist()) == (5, [[1], [1]])


def test_fleet():
    assert fleet.init(is_collective=True, log_level="WARNING") is fleet.fleet
    assert (logger.level, fleet.get_log_level_code(), fleet.get_log_level_name()) == (30, 30, "WARNING")
    assert (fleet.worker_index(), fleet.worker_num(), fleet.local_rank(), fleet.node_num()) == (0, 1, 0, 1)
    assert (fleet.is_first_worker(), fleet.is_worker(), fleet.is_server()) == (True, True, False)
    assert fleet.worker_endpoints() == ["127.0.0.1:6170"]
    hcg = fleet.get_hybrid_communicate_group()
    assert isinstance(hcg, fleet.HybridCommunicateGroup)
    assert hcg is fleet.base.topology._HYBRID_PARALLEL_GROUP
    assert hcg.get_parallel_mode() == dist.ParallelMode.DATA_PARALLEL
    for kind in ("data", "model", "sharding", "sep"):
        facts = [getattr(hcg, f"get_{kind}_parallel_{fact}")() for fact in ("rank", "world_size", "group_src_rank")]
        assert (facts, getattr(hcg, f"get_{kind}_parallel_group")().ranks) == ([0, 1, 0], [0])
    layer, scaler = nn.Linear(1, 1), paddle.amp.GradScaler(False)
    optimizer = paddle.optimizer.SGD(parameters=[{"params": [layer.weight]}, {"params": [layer.bias]}])
    assert fleet.distributed_model(layer) is layer
    assert fleet.distributed_optimizer(optimizer) is optimizer
    assert fleet.distributed_scaler(scaler) is scaler
    assert list(map(id, hybrid_parallel_util.obtain_optimizer_parameters_list(optimizer))) == [
        id(layer.weight),
        id(layer.bias),
    ]


@pytest.mark.parametrize(
    ("name", "value"), [("hybrid_configs", {"mp_degree": 2}), ("hybrid_configs", {"pp_degree": 2}), ("lamb", True)]
)
def test_other_strategies_are_refused(name, value):
    strategy = fleet.DistributedStrategy()
    setattr(strategy, name, value)
    with pytest.raises(NotImplementedError, match="plain data parallelism"):
        fleet.init(is_collective=True, strategy=strategy)


def test_topology():
    grid = fleet.CommunicateTopology(["data", "model"], [2, 3])
    assert (grid.world_size(), grid.get_rank(data=1, model=0), tuple(grid.get_coord(5))) == (6, 3, (1, 2))
    assert grid.get_comm_list("data") == [[0, 3], [1, 4], [2, 5]]
    assert (grid.get_axis_list("model", 1), grid.get_rank_from_stage(1, data=1)) == ([1, 4], 4)
    with pytest.raises(NotImplementedError, match="data axis"):
        fleet.HybridCommunicateGroup(grid)


@pytest.mark.parametrize(
    ("kind", "has_bias"),
    [
        (meta_parallel.ColumnParallelLinear, False),
        (meta_parallel.RowParallelLinear, True),
        (sequence.ColumnSequenceParallelLinear, False),
        (sequence.RowSequenceParallelLinear, True),
    ],
)
def test_parallel_linears_are_whole(kind, has_bias):
    layer, x = kind(3, 2), paddle.rand([4, 3])
    assert (layer.bias is not None) == has_bias
    assert_allclose(layer(x).numpy(), x.numpy() @ layer.weight.numpy(), atol=1e-6)


def test_parallel_embedding_and_loss():
    table, ids = meta_parallel.VocabParallelEmbedding(3, 2), paddle.to_tensor([2, 0])
    assert_array_equal(table(ids).numpy(), table.weight.numpy()[[2, 0]])
    assert mp_ops._c_lookup_table(table.weight, ids, 1).tolist() == [table.weight[1].tolist(), [0, 0]]
    logits, labels = paddle.ones([2, 3]), paddle.to_tensor([1, -100])
    for loss in (meta_parallel.ParallelCrossEntropy(), mp_ops._c_softmax_with_cross_entropy):
        assert_allclose(loss(logits, labels).numpy(), [[np.log(3)], [0]], rtol=1e-6)


@pytest.mark.parametrize(
    "function",
    [
        *(dist.collective._c_identity, dist.collective._c_concat, mp_ops._c_split, mp_ops._mp_allreduce),
        *(sequence.ScatterOp.apply, sequence.GatherOp.apply, sequence.AllGatherOp.apply),
        *(sequence.ReduceScatterOp.apply, sequence.scatter, sequence.all_gather, sequence.reduce_scatter),
    ],
)
def test_one_share_is_the_whole(function):
    x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    out = function(x)
    (out * out).sum().backward()
    assert (out.tolist(), x.grad.tolist()) == ([1, 2], [2, 4])


def test_sequence_parallel_parameters_keep_their_gradients():
    layer = nn.Linear(1, 1)
    sequence.mark_as_sequence_parallel_parameter(layer.bias)
    sequence.register_sequence_parallel_allreduce_hooks(layer, 1, False)
    layer(paddle.ones([3, 1])).backward()
    assert list(map(sequence.is_sequence_parallel_parameter, layer.parameters())) == [False, True]
    assert layer.bias.grad.item() == 3


@pytest.mark.parametrize("interval", [0, 2])
def test_a_pipeline_of_one_stage(interval):
    steps = [
        meta_parallel.SharedLayerDesc("tied", nn.Linear, None, "weight", 2, 3),
        meta_parallel.LayerDesc(nn.Linear, 3, 3, bias_attr=False),
        paddle.tanh,
        meta_parallel.SharedLayerDesc("tied", nn.Linear, lambda layer, x: x @ layer.weight.T, "weight", 2, 3),
    ]
    assert repr(steps[1]) == "Linear(3, 3, bias_attr=False)"
    model, x = meta_parallel.PipelineLayer(steps, 1, recompute_interval=interval), paddle.rand([4, 2])
    assert list(model.state_dict()) == ["shared_layers.tied.weight", "shared_layers.tied.bias", "1.weight"]
    tied, bias, middle = model.parameters()
    expected = paddle.tanh((x @ tied + bias) @ middle) @ tied.T
    assert_allclose(paddle.grad(model(x), tied)[0].numpy(), paddle.grad(expected, tied)[0].numpy(), atol=1e-5)
    with pytest.raises(NotImplementedError, match="one stage"):
        meta_parallel.PipelineLayer(steps, num_stages=2)


def test_the_tracker_draws_from_its_own_sequence():
    meta_parallel.model_parallel_random_seed(5)
    with meta_parallel.get_rng_state_tracker().rng_state():
        inside = paddle.rand([2]).tolist()
    outside = paddle.rand([2]).tolist()
    for seed, drawn in ((6, inside), (5, outside)):
        paddle.seed(seed)
        assert paddle.rand([2]).tolist() == drawn


@pytest.mark.usefixtures("posing_gpu")
def test_main_grad_accumulates_in_float32():
    layer = nn.Linear(1, 1, nn.initializer.Constant(0), bias_attr=False).astype("float16")
    model = mix_precision_utils.MixPrecisionLayer(layer)
    optimizer = mix_precision_utils.MixPrecisionOptimizer(paddle.optimizer.SGD(1 / 2049, layer.parameters()))
    scaler = mix_precision_utils.MixPrecisionScaler(paddle.amp.GradScaler(init_loss_scaling=2))
    for value in (2048, 1):
        scaler.scale(model(paddle.full([1, 1], value, "float16"))).backward()
    assert (layer.weight.grad, layer.weight.main_grad.item()) == (None, 4098)
    scaler.step(optimizer)
    scaler.update()
    optimizer.clear_grad()
    assert (layer.weight.item(), layer.weight.main_grad.item()) == (-1, 0)
    scaler.scale(model(paddle.full([1, 1], 60000, "float16"))).backward()
    scaler.step(optimizer)
    assert layer.weight.item() == -1


def test_timers(capsys):
    with pytest.raises(AssertionError, match="set_timers"):
        timer_helper.get_timers()
    timer_helper.set_timers()
    timer = timer_helper.get_timers()("step")
    timer.start()
    timer.stop()
    timer_helper.get_timers().log(["step"])
    assert capsys.readouterr().out.startswith("time (ms) | step: ")
    assert timer.elapsed() == 0
