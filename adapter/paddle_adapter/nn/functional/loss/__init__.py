"""Loss functions."""

from paddle_adapter.nn.functional.loss.classification import *
from paddle_adapter.nn.functional.loss.hierarchical import *
from paddle_adapter.nn.functional.loss.margin import *
from paddle_adapter.nn.functional.loss.pointwise import *
from paddle_adapter.nn.functional.loss.sequence import *
