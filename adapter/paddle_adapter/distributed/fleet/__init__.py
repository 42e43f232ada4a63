"""Paddle's front end for parallel training. Data parallelism may have any degree; every other kind, degree 1."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.distributed.fleet.facade import Fleet, PaddleCloudRoleMaker, fleet
from paddle_adapter.distributed.fleet.logs import get_log_level_code, get_log_level_name, set_log_level
from paddle_adapter.distributed.fleet.strategy import DistributedStrategy
from paddle_adapter.distributed.fleet.topology import CommunicateTopology, HybridCommunicateGroup

__getattr__, __dir__ = _lazy_names(__name__)

init = fleet.init
worker_index = rank = fleet.worker_index
worker_num = nranks = world_size = fleet.worker_num
local_rank = rank_in_node = fleet.local_rank
node_num = fleet.node_num
worker_endpoints = fleet.worker_endpoints
is_first_worker, is_worker, is_server = fleet.is_first_worker, fleet.is_worker, fleet.is_server
barrier_worker = fleet.barrier_worker
get_hybrid_communicate_group = fleet.get_hybrid_communicate_group
distributed_model = fleet.distributed_model
distributed_optimizer = fleet.distributed_optimizer
distributed_scaler = fleet.distributed_scaler
