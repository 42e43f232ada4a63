"""Optimizers that wrap or accompany another, LARS, and minimizers of plain functions."""

from paddle_adapter.incubate.optimizer import functional
from paddle_adapter.incubate.optimizer.gradient_merge import GradientMergeOptimizer
from paddle_adapter.incubate.optimizer.lars_momentum import LarsMomentumOptimizer
from paddle_adapter.incubate.optimizer.lookahead import LookAhead
from paddle_adapter.incubate.optimizer.modelaverage import ModelAverage
from paddle_adapter.optimizer import LBFGS
