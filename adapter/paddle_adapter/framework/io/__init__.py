"""Checkpoints, in Paddle's own layout."""

from paddle_adapter.framework.io.hooks import *
from paddle_adapter.framework.io.loading import load
from paddle_adapter.framework.io.saving import async_save, clear_async_save_task_queue, save
from paddle_adapter.framework.io.unpickler import trust
from paddle_adapter.nn.parameter import Parameter as EagerParamBase
