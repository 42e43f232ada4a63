"""Tensors that store only some of their elements, in COO or CSR form."""

from paddle_adapter.sparse import nn
from paddle_adapter.sparse.binary import *
from paddle_adapter.sparse.conversion import coalesce
from paddle_adapter.sparse.creation import *
from paddle_adapter.sparse.products import *
from paddle_adapter.sparse.reductions import *
from paddle_adapter.sparse.shapes import *
from paddle_adapter.sparse.unary import *
