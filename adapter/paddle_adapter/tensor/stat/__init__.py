"""Statistics."""

from paddle_adapter.tensor.stat.histograms import *
from paddle_adapter.tensor.stat.moments import *
from paddle_adapter.tensor.stat.quantiles import *
