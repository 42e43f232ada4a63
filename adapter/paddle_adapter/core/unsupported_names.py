"""The names that clients import but that cannot work here. They import, and raise when used."""

from functools import cache
from typing import Any, NoReturn

from paddle_adapter.core.errors import unsupported

_EXPORT = "it writes Paddle's graph format; save the weights with paddle.save"


def _distributed(names: str, reason: str) -> dict[str, str]:
    return {f"paddle.distributed.{name}": reason for name in names.split()}


UNSUPPORTED: dict[str, str] = {
    **_distributed(
        """ProcessMesh Placement Shard Replicate Partial ReduceType DistAttr Strategy DistModel get_mesh set_mesh
        shard_tensor shard_layer shard_optimizer shard_scaler shard_dataloader reshard dtensor_from_fn unshard_dtensor
        to_static parallelize ShardingStage1 ShardingStage2 ShardingStage3 fleet.auto.Strategy fleet.auto.Engine
        fleet.auto.create_mesh fleet.auto.get_mesh fleet.auto.recompute fleet.auto.shard_op fleet.auto.shard_tensor""",
        "a tensor lives whole on one rank; use DataParallel",
    ),
    **_distributed(
        """split sharding.group_sharded_parallel sharding.save_group_sharded_model fleet.model.PipelineParallel
        fleet.meta_parallel.PipelineParallel fleet.meta_parallel.TensorParallel fleet.meta_parallel.LocalSharedLayerDesc
        fleet.meta_parallel.sharding.group_sharded_optimizer_stage2.GroupShardedOptimizerStage2
        fleet.meta_parallel.sharding.group_sharded_utils.GroupShardedScaler
        fleet.meta_optimizers.dygraph_optimizer.DygraphShardingOptimizer
        fleet.meta_optimizers.dygraph_optimizer.HybridParallelOptimizer
        fleet.meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer.DygraphShardingOptimizer
        fleet.meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer.DygraphShardingOptimizerV2
        fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer.HybridParallelOptimizer""",
        "it splits a model or an optimizer among ranks; use DataParallel",
    ),
    **_distributed("save_state_dict load_state_dict", "it is for sharded checkpoints; use paddle.save and paddle.load"),
    **_distributed("InMemoryDataset QueueDataset fleet.UserDefinedRoleMaker", "there are no parameter servers"),
    **dict.fromkeys(
        [f"paddle.{home}.{name}" for home in ("device", "cuda") for name in ("get_stream_from_external", "ipc_collect")]
        + ["paddle.cuda.cudart"],
        "it reaches into CUDA itself, beneath the backend",
    ),
    "paddle.jit.save": _EXPORT,
    "paddle.static.save_inference_model": _EXPORT,
}


@cache
def unsupported_name(name: str) -> Any:
    """A stand-in for a name of the table. It is a class, so that clients may subclass it or test against it."""
    reason = UNSUPPORTED[name]

    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise unsupported(f"{name} is not supported by paddle-adapter: {reason}")

    return type(name.rpartition(".")[2], (), {"__new__": refuse, "unsupported_reason": reason})
