"""The high-level API: training loops, and descriptions of networks."""

from paddle_adapter.hapi import callbacks, hub, progressbar
from paddle_adapter.hapi.dynamic_flops import flops
from paddle_adapter.hapi.model import Model
from paddle_adapter.hapi.model_summary import summary
