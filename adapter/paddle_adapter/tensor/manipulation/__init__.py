"""Changing shapes, joining, splitting and indexing."""

from paddle_adapter.tensor.manipulation.axes import *
from paddle_adapter.tensor.manipulation.cropping import *
from paddle_adapter.tensor.manipulation.diagonals import *
from paddle_adapter.tensor.manipulation.gathering import *
from paddle_adapter.tensor.manipulation.joining import *
from paddle_adapter.tensor.manipulation.memory import *
from paddle_adapter.tensor.manipulation.repeating import *
from paddle_adapter.tensor.manipulation.scattering import *
from paddle_adapter.tensor.manipulation.shapes import *
from paddle_adapter.tensor.manipulation.splitting import *
