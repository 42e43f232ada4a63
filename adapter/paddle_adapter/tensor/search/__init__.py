"""Sorting and searching."""

from paddle_adapter.tensor.search.lookup import *
from paddle_adapter.tensor.search.ordering import *
from paddle_adapter.tensor.search.sampling import top_p_sampling
from paddle_adapter.tensor.search.where import *
