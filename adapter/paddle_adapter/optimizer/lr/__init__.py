"""Learning-rate schedules."""

from paddle_adapter.optimizer.lr.cycles import CosineAnnealingDecay, CosineAnnealingWarmRestarts, CyclicLR, OneCycleLR
from paddle_adapter.optimizer.lr.decays import (
    ExponentialDecay,
    InverseTimeDecay,
    LambdaDecay,
    MultiplicativeDecay,
    MultiStepDecay,
    NaturalExpDecay,
    PiecewiseDecay,
    PolynomialDecay,
    StepDecay,
)
from paddle_adapter.optimizer.lr.plateau import ReduceOnPlateau
from paddle_adapter.optimizer.lr.scheduler import LRScheduler
from paddle_adapter.optimizer.lr.warmups import LinearLR, LinearWarmup, NoamDecay
