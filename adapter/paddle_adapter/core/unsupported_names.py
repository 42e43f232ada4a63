"""The names that clients import but that cannot work here. They import, and raise when used."""

from abc import ABCMeta
from functools import cache, partial
from typing import Any, NoReturn

from paddle_adapter.core.errors import unsupported

_COMPILED = "C++ operators need Paddle's own runtime; write a paddle.autograd.PyLayer"
_GPU_KERNEL = "it is a special-purpose GPU kernel that has no composed form here"
_EXPORT = "it serves Paddle's own runtime; export with paddle.jit.save"
EARLIER_QUANTISATION = "it is an earlier interface; use paddle.quantization.QAT or PTQ with a QuantConfig"
_UNWRITTEN = "it has not been written here"


def _under(package: str, names: str, reason: str) -> dict[str, str]:
    return {f"{package}.{name}": reason for name in names.split()}


_distributed = partial(_under, "paddle.distributed")


UNSUPPORTED: dict[str, str] = {
    **_distributed(
        """DistAttr Strategy DistModel
        shard_tensor shard_layer shard_optimizer shard_scaler shard_dataloader reshard dtensor_from_fn unshard_dtensor
        to_static parallelize ShardingStage1 ShardingStage2 ShardingStage3 fleet.auto.Strategy fleet.auto.Engine
        fleet.auto.create_mesh fleet.auto.recompute fleet.auto.shard_op fleet.auto.shard_tensor
        LocalLayer local_map to_distributed SequenceParallelBegin SequenceParallelEnd SequenceParallelEnable
        SequenceParallelDisable ColWiseParallel RowWiseParallel ConvParallel ContextParallel PrepareContextParallel
        PrepareLayerInput PrepareLayerOutput SplitPoint""",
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
    **_distributed(
        """communication.reduce._get_reduce_op create_nccl_config shutdown_process_group restart_process_group
        gloo_init_parallel_env gloo_barrier gloo_release""",
        "it serves Paddle's C++ process groups",
    ),
    **_distributed(
        """InMemoryDataset QueueDataset CountFilterEntry ShowClickEntry ProbabilityEntry io fleet.UserDefinedRoleMaker
        fleet.Role fleet.UtilBase fleet.MultiSlotDataGenerator fleet.MultiSlotStringDataGenerator
        fleet.utils.DistributedInfer""",
        "there are no parameter servers",
    ),
    **_distributed("fleet.utils.LocalFS fleet.utils.HDFSClient", _UNWRITTEN),
    **dict.fromkeys(
        [f"paddle.{home}.{name}" for home in ("device", "cuda") for name in ("get_stream_from_external", "ipc_collect")]
        + ["paddle.cuda.cudart", "paddle.device.cuda.memory_summary", "paddle.device.cuda.vmm_compact"],
        "it reaches into CUDA itself, beneath the backend",
    ),
    **_under(
        "paddle.utils.cpp_extension",
        """BuildExtension CppExtension CUDAExtension get_build_directory load load_op_meta_info_and_register_op setup
        _import_module_from_library _jit_compile""",
        _COMPILED,
    ),
    "paddle.base.core.eager._run_custom_op": _COMPILED,
    **_under(
        "paddle.incubate.nn.functional",
        """fp8_gemm_blockwise fp8_quant_blockwise fused_act_dequant fused_stack_transpose_quant
        fused_transpose_split_quant fused_transpose_wlch_split_quant fused_weighted_swiglu_act_quant
        fused_swiglu_weighted_bwd cross_entropy_with_softmax_bwd_w_downcast embedding_grad_add_to_ batched_gemm
        fused_partial_rope fused_multi_transformer masked_multihead_attention block_multihead_attention
        build_src_rank_and_local_expert_id expand_modality_expert_id moe_combine moe_combine_no_weight
        moe_gate_dispatch moe_gate_dispatch_and_quant moe_gate_dispatch_partial_nosoftmaxtopk
        moe_gate_dispatch_permute""",
        _GPU_KERNEL,
    ),
    "paddle.incubate.nn.FusedMultiTransformer": _GPU_KERNEL,
    **_under("paddle.nn.functional", "moe_permute moe_unpermute", _GPU_KERNEL),
    **_under("paddle", "incubate.cc inference._get_phi_kernel_name", "it serves Paddle's compiler and its C++ kernels"),
    **_under("paddle.incubate.autograd", "Jacobian Hessian", "use paddle.autograd.jacobian and hessian"),
    **_under("paddle.incubate.autograd", "enable_prim disable_prim forward_grad", _UNWRITTEN),
    **_under("paddle.autograd.ir_backward", "calc_gradient calc_gradient_helper", "use paddle.static.gradients"),
    **_under("paddle", "static.ctr_metric_bundle static.nn.nce static.nn.row_conv", _UNWRITTEN),
    **_under(
        "paddle",
        """pstring raw static.nn.sparse_embedding static.nn.sequence_conv static.nn.sequence_softmax
        static.nn.sequence_pool static.nn.sequence_first_step static.nn.sequence_last_step static.nn.sequence_expand""",
        "there are no LoD, string or selected-rows tensors",
    ),
    **_under(
        "paddle.static",
        """serialize_program serialize_persistables deserialize_program deserialize_persistables normalize_program
        save_to_file load_from_file""",
        "it works on Paddle's graph format; use paddle.static.save, load and load_inference_model",
    ),
    **_under(
        "paddle.static", "ipu_shard_guard set_ipu_shard IpuCompiledProgram IpuStrategy", "no backend runs on an IPU"
    ),
    "paddle.incubate.graph_khop_sampler": _UNWRITTEN,
    **_under(
        "paddle.incubate.optimizer",
        "DistributedFusedLamb PipelineOptimizer",
        "it splits a model or an optimizer among ranks; use DataParallel",
    ),
    "paddle.incubate.optimizer.RecomputeOptimizer": "use paddle.distributed.fleet.utils.recompute",
    **_under(
        "paddle.base.core",
        "device_memory_stat_current_value device_memory_stat_peak_value",
        "use paddle.device.memory_allocated and max_memory_allocated",
    ),
    **_under(
        "paddle.base.core",
        "default_cuda_generator default_custom_device_generator",
        "devices have no generators of their own; use paddle.seed and paddle.get_rng_state",
    ),
    **_under("paddle.profiler", "export_protobuf load_profiler_result", "use export_chrome_tracing"),
    **_under("paddle.quantization", "SUPPORT_ACT_QUANTIZERS SUPPORT_WT_QUANTIZERS", EARLIER_QUANTISATION),
    **_under(
        "paddle.nn.quant.quant_layers",
        "QuantizedColumnParallelLinear QuantizedRowParallelLinear",
        "a tensor lives whole on one rank; use QuantizedLinear",
    ),
    "paddle._legacy_C_ops.coalesce_tensor": "parameters cannot be moved into one shared buffer",
    "paddle.amp.debugging.compare_accuracy": "it reads the logs of Paddle's C++ checker",
    "paddle.incubate.tensor.manipulation.create_async_load": "there are no copies in the background; use Tensor.to",
    "paddle.inference.convert_to_mixed_precision": _EXPORT,
    "paddle.inference.XpuConfig": "no backend runs on an XPU",
}


class _StandIn(ABCMeta):
    """The members of an unsupported class are unsupported too, so that clients may read or wrap them at import."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__") or "unsupported_reason" not in vars(cls):  # a client's subclass has only its own
            raise AttributeError(f"type object {cls.__name__!r} has no attribute {name!r}")
        return stand_in(f"{cls.__module__}.{cls.__name__}.{name}", cls.unsupported_reason)


@cache
def stand_in(name: str, reason: str) -> Any:
    """What takes an unsupported name's place. It is a class, so that clients may subclass it or test against it."""

    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise unsupported(f"{name} is not supported by paddle-adapter: {reason}")

    holder, _, last = name.rpartition(".")
    members = {"__new__": refuse, "__module__": holder, "__doc__": f"Not supported: {reason}"}
    return _StandIn(last, (), {**members, "unsupported_reason": reason})


def unsupported_name(name: str) -> Any:
    return stand_in(name, UNSUPPORTED[name])
