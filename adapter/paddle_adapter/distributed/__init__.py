"""Data parallelism over several processes. One process alone is a world of one."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.distributed import stream
from paddle_adapter.distributed.collectives import *
from paddle_adapter.distributed.data_parallel import DataParallel
from paddle_adapter.distributed.environment import ParallelEnv
from paddle_adapter.distributed.groups import *
from paddle_adapter.distributed.objects import *
from paddle_adapter.distributed.point_to_point import *
from paddle_adapter.distributed.spawn import spawn
from paddle_adapter.distributed.wire import ReduceOp

if _TYPE_CHECKING:
    from paddle_adapter.distributed._deferred import *
else:
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")


class ParallelMode:
    DATA_PARALLEL, TENSOR_PARALLEL, PIPELINE_PARALLEL, SHARDING_PARALLEL, SEGMENT_PARALLEL = range(5)
