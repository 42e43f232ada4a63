"""What each rank of a test job runs: `python ranks.py FOLDER [FAULT]`. It saves what it saw, for the tests to judge."""

import os
import pickle
import signal
import sys
from pathlib import Path

import numpy as np
import paddle.distributed as dist
from paddle.distributed import fleet
from paddle.distributed.fleet.utils import hybrid_parallel_util, recompute

import paddle
from paddle import nn
from paddle_adapter.core import current_backend


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.head = nn.Conv2D(2, 3, 2), nn.SyncBatchNorm(3), nn.Linear(12, 1)
        self.rare, self.never = nn.Linear(12, 1), nn.Linear(1, 1)

    def forward(self, images, is_rare):
        features = self.norm(recompute(self.conv, images)).tanh().flatten(1)
        out = self.head(features)
        return out + self.rare(features) * is_rare if is_rare.any() else out


def train(style):
    """The weights after some steps on this rank's share of each batch."""
    rank, size = dist.get_rank(), dist.get_world_size()
    paddle.seed(rank)  # only the initial broadcast makes the ranks alike
    net = Net()
    optimizer = paddle.optimizer.Momentum(0.05, parameters=net.parameters(), weight_decay=0.1)
    if style == "fleet":
        model, optimizer = fleet.distributed_model(net), fleet.distributed_optimizer(optimizer)
    else:
        model = paddle.DataParallel(net, comm_buffer_size=1e-4, find_unused_parameters=True)
    if style == "by_hand":
        net.head.bias.set_value(net.head.bias + rank)
        hybrid_parallel_util.broadcast_dp_parameters(net, fleet.get_hybrid_communicate_group())
    data = np.random.default_rng(0)

    def accumulate():
        batch = data.normal(size=(6, 2, 3, 3)), np.eye(6, 1), data.normal(size=(6, 1))
        images, is_rare, target = (paddle.to_tensor(part[rank::size], "float32") for part in batch)
        ((model(images, is_rare) - target) ** 2).mean().backward()

    for _ in range(3):
        if style in ("no_sync", "by_hand"):
            with model.no_sync():
                accumulate()
        if style == "by_hand":
            hybrid_parallel_util.fused_allreduce_gradients(net.parameters(), fleet.get_hybrid_communicate_group())
        else:
            accumulate()
        optimizer.step()
        optimizer.clear_grad()
    return {key: value.numpy() for key, value in model.state_dict().items()}


def local_gradient():
    model = paddle.DataParallel(nn.Linear(1, 1))
    with model.no_sync():
        model(paddle.full([1, 1], dist.get_rank())).backward()
    return model._layers.weight.grad.item()


def tensor_collectives(api, rank):
    """Rank r starts from [r + 1, 10 * (r + 1)]. `api` is `dist` or `dist.stream`."""

    def own():
        return paddle.to_tensor([1.0, 10.0]) * (rank + 1)

    def after(call, x=None):
        x = own() if x is None else x
        call(x).wait()
        return [item.tolist() for item in x] if isinstance(x, list) else x.tolist()

    sizes = {"in_split_sizes": [[0, 2], [1, 1]][rank], "out_split_sizes": [[0, 1], [2, 1]][rank]}
    return {
        **{
            name: after(lambda x, name=name: api.all_reduce(x, getattr(dist.ReduceOp, name), sync_op=False))
            for name in ("SUM", "MAX", "MIN", "PROD", "AVG")
        },
        "reduce": after(lambda x: api.reduce(x, 1)),
        "broadcast": after(lambda x: api.broadcast(x, 1)),
        "all_gather": after(lambda x: api.all_gather(x, own()), []),
        "all_gather joined": after(lambda x: api.all_gather(x, own()), paddle.zeros([4])),
        "all_gather filled": after(lambda x: api.all_gather(x, own()), [own(), own()]),
        "gather": after(lambda x: api.gather(own(), x, 1), []),
        "scatter": after(lambda x: api.scatter(x, [own(), -own()] if rank else None, 1)),
        "reduce_scatter": after(lambda x: api.reduce_scatter(x, [own(), -own()])),
        "alltoall": after(lambda x: api.alltoall(x, [own(), -own()]), []),
        "alltoall_single": after(lambda x: api.alltoall_single(x, own())),
        "alltoall_single uneven": after(lambda x: api.alltoall_single(x, own(), **sizes), paddle.zeros([1 + 2 * rank])),
        "send": after(lambda x: api.recv(x, 0) if rank else api.send(x, 1)),
    }


def other_collectives(rank):
    seen, peer = {name: [] for name in ("all_gather_object", "scatter_object_list", "send_object_list")}, 1 - rank
    dist.all_gather_object(seen["all_gather_object"], {"rank": "x" * rank})
    dist.scatter_object_list(seen["scatter_object_list"], ["a", "b"] if rank else None, 1)
    seen["broadcast_object_list"] = [rank, str(rank)]
    dist.broadcast_object_list(seen["broadcast_object_list"], 1)
    dist.recv_object_list(seen["send_object_list"], 0) if rank else dist.send_object_list([1, "a"], 1)
    first, second = paddle.zeros([]), paddle.zeros([2])
    moves = [(dist.irecv, first), (dist.irecv, second), (dist.isend, first + rank), (dist.isend, second - rank)]
    tasks = dist.batch_isend_irecv([dist.P2POp(move, tensor, peer) for move, tensor in moves])
    dist.wait(second)
    seen["isend"] = first.item(), second.tolist(), all(task.is_completed() for task in tasks)
    table = paddle.arange(6).reshape([2, 3])
    dist.all_reduce(table[:, 1])
    seen["view"] = table.tolist()
    seen["dtypes"] = []
    for dtype in ("bool", "int16", "int64", "float64", "complex64", "float16", "bfloat16"):
        if current_backend().half_types or "float16" not in dtype:
            x, empty, gathered = paddle.to_tensor(rank, dtype), paddle.zeros([0, 2], dtype), []
            dist.all_reduce(x)
            dist.all_reduce(empty)
            dist.broadcast(empty, 0)
            dist.all_gather(gathered, x)
            seen["dtypes"].append(gathered[peer].dtype is x.dtype and gathered[peer].item() == 1)
    for name, call in {
        "unequal": lambda: dist.all_reduce(paddle.ones([1 + rank])),
        "out of step": lambda: dist.barrier() if rank else dist.broadcast(first, 0),
    }.items():
        try:
            call()
        except (ValueError, RuntimeError) as error:
            seen[name] = str(error)
    return seen


def subgroup(rank):
    """Ranks 1 and 2 of three."""
    group, x = dist.new_group([1, 2]), paddle.to_tensor(rank)
    dist.broadcast(x, 2, group)
    seen = dist.get_rank(group), dist.get_world_size(group), x.item(), dist.get_group(group.id) is group
    dist.destroy_process_group(group)
    return *seen, dist.get_group(group.id)


def listening_addresses():
    """Of this process and its launcher, as Linux's tables spell them."""
    handles = [path for pid in (os.getpid(), os.getppid()) for path in Path(f"/proc/{pid}/fd").glob("*")]
    sockets = {os.path.realpath(path).rpartition("/")[2] for path in handles}
    rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    return {row[1].partition(":")[0] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets}


def join_if_first():
    if dist.get_rank() == 0:
        dist.init_parallel_env()


def error_after_a_missed_pass(rank):
    model, x = paddle.DataParallel(paddle.nn.Linear(1, 1)), paddle.to_tensor([1.0], stop_gradient=False)
    if rank == 0:
        model(x)
        (x * 2).backward()
    try:
        model(x).backward()
    except RuntimeError as error:
        return str(error)


def main(folder, fault=None):
    fleet.init(fleet.PaddleCloudRoleMaker(is_collective=True))
    rank, size = dist.get_rank(), dist.get_world_size()
    if fault and rank == size - 1:
        if fault == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        raise KeyError("the last rank's own error")
    fleet.barrier_worker()
    seen = {
        "place": (rank, size, fleet.local_rank(), fleet.node_num(), dist.is_initialized(), dist.get_backend()),
        "listening": listening_addresses(),
        "samples": [i for batch in paddle.io.DistributedBatchSampler(range(6), 1) for i in batch],
    }
    for backend in sorted({"numpy", "torch", paddle.get_backend()}):
        with paddle.use_backend(backend):
            seen[backend] = {style: train(style) for style in ("plain", "no_sync", "by_hand", "fleet")}
            seen[backend]["local"] = local_gradient()
            if size == 2:
                seen[backend]["dist"] = tensor_collectives(dist, rank)
                seen[backend]["stream"] = tensor_collectives(dist.stream, rank)
                seen[backend]["other"] = other_collectives(rank)
    seen["missed"] = error_after_a_missed_pass(rank)
    if size == 3:
        seen["subgroup"] = subgroup(rank)
    dist.destroy_process_group()
    seen["ended"] = not dist.is_initialized()
    Path(folder, f"{rank}.pickle").write_bytes(pickle.dumps(seen))


if __name__ == "__main__":
    main(*sys.argv[1:])
