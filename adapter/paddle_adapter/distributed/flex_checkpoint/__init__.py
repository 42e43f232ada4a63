"""Sharded checkpoints: a folder with a data file for each rank, and a file that says which pieces each one holds."""

from paddle_adapter.distributed.flex_checkpoint.loading import load_merged_state_dict, load_state_dict
from paddle_adapter.distributed.flex_checkpoint.saving import save_state_dict
from paddle_adapter.framework.io import clear_async_save_task_queue
from paddle_adapter.sharded.weights import ShardedStateDict, ShardedWeight, build_sharded_state_dict, shard_weight
