"""Optimizers, and in `lr` their learning-rate schedules."""

from paddle_adapter.optimizer import lr
from paddle_adapter.optimizer.adadelta import Adadelta
from paddle_adapter.optimizer.adagrad import Adagrad
from paddle_adapter.optimizer.adam import Adam
from paddle_adapter.optimizer.adamax import Adamax
from paddle_adapter.optimizer.adamw import AdamW
from paddle_adapter.optimizer.asgd import ASGD
from paddle_adapter.optimizer.lamb import Lamb
from paddle_adapter.optimizer.lbfgs import LBFGS
from paddle_adapter.optimizer.momentum import Momentum
from paddle_adapter.optimizer.nadam import NAdam
from paddle_adapter.optimizer.optimizer import Optimizer
from paddle_adapter.optimizer.radam import RAdam
from paddle_adapter.optimizer.rmsprop import RMSProp
from paddle_adapter.optimizer.rprop import Rprop
from paddle_adapter.optimizer.sgd import SGD
