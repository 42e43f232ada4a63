"""The settings of a fleet job."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import unsupported

# Each of these would change what is computed. Their `_configs` mean nothing while they are off.
_UNSUPPORTED_SWITCHES = (
    *("amp", "recompute", "gradient_merge", "sharding", "pipeline", "tensor_parallel", "sync_batch_norm"),
    *("lamb", "lars", "dgc", "localsgd", "adaptive_localsgd", "fp16_allreduce", "asp", "qat"),
    *("auto", "semi_auto", "auto_search", "heter_ccl_mode"),
)
_OTHER_DEGREES = ("mp_degree", "pp_degree", "sharding_degree", "sep_degree", "cp_degree", "ep_degree")


class DistributedStrategy:
    """Assigning a dict to one of the `_configs` changes only the keys given."""

    def __init__(self) -> None:
        settings: dict[str, Any] = {
            **dict.fromkeys(_UNSUPPORTED_SWITCHES, False),
            **{f"{switch}_configs": {} for switch in _UNSUPPORTED_SWITCHES},
            "hybrid_configs": {"dp_degree": -1, **dict.fromkeys(_OTHER_DEGREES, 1)},
            "pipeline_configs": {"micro_batch_size": 1, "accumulate_steps": 1},
            "tensor_parallel_configs": {"tensor_parallel_degree": 1, "tensor_init_seed": -1},
            "gradient_scale_configs": {"scale_strategy": "avg"},
            "fuse_grad_size_in_MB": 32,
            "find_unused_parameters": False,
            # These tune machinery that is not here, and leave results alone.
            **dict.fromkeys(
                ("a_sync", "fuse_all_reduce_ops", "sync_nccl_allreduce", "without_graph_optimization"), True
            ),
            **dict.fromkeys(
                ("cudnn_exhaustive_search", "cudnn_batchnorm_spatial_persistent", "fuse_grad_merge"), False
            ),
            "use_hierarchical_allreduce": False,
            "conv_workspace_size_limit": 512,
            "fuse_grad_size_in_num": 8,
            "last_comm_group_size_MB": 1.0,
            "nccl_comm_num": 1,
        }
        vars(self).update(settings)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"DistributedStrategy has no setting {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in vars(self):
            raise TypeError(f"DistributedStrategy has no setting {name!r}")
        vars(self)[name] = vars(self)[name] | value if name.endswith("_configs") else value

    def __repr__(self) -> str:
        return f"DistributedStrategy({vars(self)})"

    def check_supported(self) -> None:
        """Raise if the settings ask for more than plain data parallelism."""
        asked = [switch for switch in _UNSUPPORTED_SWITCHES if getattr(self, switch)]
        asked += [f"{key}={self.hybrid_configs[key]}" for key in _OTHER_DEGREES if self.hybrid_configs[key] > 1]
        if (scaling := self.gradient_scale_configs["scale_strategy"]) != "avg":
            asked.append(f"scale_strategy={scaling!r}")
        if asked:
            raise unsupported(f"fleet offers plain data parallelism, but the strategy asks for {', '.join(asked)}")
