"""Learning on graphs."""

from paddle_adapter.geometric.math import *
from paddle_adapter.geometric.message_passing import *
from paddle_adapter.geometric.reindex import *
from paddle_adapter.geometric.sampling import *
