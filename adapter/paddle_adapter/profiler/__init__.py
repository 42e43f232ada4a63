"""Timing ops, steps and marked stretches of code."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.profiler.events import RecordEvent, TracerEventType
from paddle_adapter.profiler.profiler import Profiler, ProfilerTarget, export_chrome_tracing
from paddle_adapter.profiler.reports import SortedKeys, SummaryView
from paddle_adapter.profiler.schedule import ProfilerState, make_scheduler

__getattr__, __dir__ = _lazy_names(__name__)
