"""Elementwise mathematics and reductions."""

from paddle_adapter.tensor.math.arithmetic import *
from paddle_adapter.tensor.math.bounds import *
from paddle_adapter.tensor.math.complex_numbers import *
from paddle_adapter.tensor.math.differences import *
from paddle_adapter.tensor.math.division import *
from paddle_adapter.tensor.math.exponential import *
from paddle_adapter.tensor.math.in_place import *
from paddle_adapter.tensor.math.powers import *
from paddle_adapter.tensor.math.reductions import *
from paddle_adapter.tensor.math.rounding import *
from paddle_adapter.tensor.math.scans import *
from paddle_adapter.tensor.math.signs import *
from paddle_adapter.tensor.math.special_functions import *
from paddle_adapter.tensor.math.trigonometry import *
