"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.distributed.flex_checkpoint import (
    ShardedStateDict,
    ShardedWeight,
    build_sharded_state_dict,
    load_merged_state_dict,
    load_state_dict,
    save_state_dict,
    shard_weight,
)
from paddle_adapter.distributed.placements import (
    Partial,
    Placement,
    ProcessMesh,
    ReduceType,
    Replicate,
    Shard,
    get_mesh,
    in_auto_parallel_align_mode,
    set_mesh,
)
