"""Callbacks, and choosing those of a run."""

from paddle_adapter.hapi.callbacks.base import Callback, CallbackList
from paddle_adapter.hapi.callbacks.dashboards import VisualDL, WandbCallback
from paddle_adapter.hapi.callbacks.defaults import config_callbacks
from paddle_adapter.hapi.callbacks.progress import ProgBarLogger
from paddle_adapter.hapi.callbacks.training import EarlyStopping, LRScheduler, ModelCheckpoint, ReduceLROnPlateau
