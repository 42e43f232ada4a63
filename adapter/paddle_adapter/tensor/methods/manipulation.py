"""Tensor's subscripts, and its methods from manipulation and search."""

from paddle_adapter.tensor import manipulation
from paddle_adapter.tensor.manipulation import subscripts


class ManipulationMethods:
    __getitem__ = subscripts.getitem
    __setitem__ = subscripts.setitem

    cast = manipulation.cast
    reshape, reshape_ = manipulation.reshape, manipulation.reshape_
    transpose = manipulation.transpose
