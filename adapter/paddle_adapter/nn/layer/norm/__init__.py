"""Normalisation layers."""

from paddle_adapter.nn.layer.norm.batch import *
from paddle_adapter.nn.layer.norm.batch import _BatchNormBase
from paddle_adapter.nn.layer.norm.sample import *
from paddle_adapter.nn.layer.norm.sample import _InstanceNormBase
from paddle_adapter.nn.layer.norm.spectral import *
