"""Asking what a tensor is."""

from paddle_adapter.tensor.attribute.limits import *
from paddle_adapter.tensor.attribute.printing import *
from paddle_adapter.tensor.attribute.queries import *
from paddle_adapter.tensor.attribute.size import *
