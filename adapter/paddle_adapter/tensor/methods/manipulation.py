"""Tensor's subscripts, and its methods from manipulation and search."""

from paddle_adapter.tensor import manipulation, search
from paddle_adapter.tensor.manipulation import (
    axes,
    diagonals,
    memory,
    repeating,
    scattering,
    splitting,
    strides,
    subscripts,
)
from paddle_adapter.tensor.search import sampling


class ManipulationMethods:
    __getitem__ = subscripts.getitem
    __setitem__ = subscripts.setitem
    __iter__ = splitting.rows
    __len__ = splitting.length
    T = property(axes.reversed_axes)
    mT = property(axes.matrix_transpose)

    contiguous, is_contiguous = strides.contiguous, strides.is_contiguous
    stride, get_strides = strides.stride, strides.get_strides
    offset = property(strides.offset)
    strides = property(strides.get_strides)

    flip = manipulation.flip
    matrix_transpose = manipulation.matrix_transpose
    moveaxis = manipulation.moveaxis
    permute = manipulation.permute
    reverse = manipulation.reverse
    roll = manipulation.roll
    rot90 = manipulation.rot90
    swapaxes = manipulation.swapaxes
    swapdims = manipulation.swapdims
    t = manipulation.t
    t_ = manipulation.t_
    transpose = manipulation.transpose
    transpose_ = manipulation.transpose_

    narrow = manipulation.narrow
    select_scatter = manipulation.select_scatter
    slice = manipulation.slice
    slice_scatter = manipulation.slice_scatter
    strided_slice = manipulation.strided_slice

    diag = manipulation.diag
    diag_embed = manipulation.diag_embed
    diagflat = manipulation.diagflat
    diagonal = manipulation.diagonal
    diagonal_scatter = manipulation.diagonal_scatter
    tril = manipulation.tril
    tril_ = manipulation.tril_
    triu = manipulation.triu
    triu_ = manipulation.triu_
    fill_diagonal_ = diagonals.fill_diagonal_
    fill_diagonal_tensor = diagonals.fill_diagonal_tensor
    fill_diagonal_tensor_ = diagonals.fill_diagonal_tensor_

    gather = manipulation.gather
    gather_nd = manipulation.gather_nd
    index_sample = manipulation.index_sample
    index_select = manipulation.index_select
    multiplex = manipulation.multiplex
    shard_index = manipulation.shard_index
    take = manipulation.take
    take_along_axis = manipulation.take_along_axis
    take_along_dim = manipulation.take_along_dim

    block_diag = manipulation.block_diag
    concat = manipulation.concat
    stack = manipulation.stack

    as_complex = manipulation.as_complex
    as_real = manipulation.as_real
    as_strided = manipulation.as_strided
    unfold = manipulation.unfold
    view = manipulation.view
    view_as = manipulation.view_as
    view_as_complex = manipulation.view_as_complex
    view_as_real = manipulation.view_as_real
    set_ = memory.set_
    resize_ = memory.resize_

    broadcast_shape = manipulation.broadcast_shape
    broadcast_shapes = manipulation.broadcast_shapes
    broadcast_tensors = manipulation.broadcast_tensors
    broadcast_to = manipulation.broadcast_to
    combinations = manipulation.combinations
    expand = manipulation.expand
    expand_as = manipulation.expand_as
    repeat_interleave = manipulation.repeat_interleave
    tile = manipulation.tile
    repeat = repeating.repeat

    index_add = manipulation.index_add
    index_add_ = manipulation.index_add_
    index_fill = manipulation.index_fill
    index_fill_ = manipulation.index_fill_
    index_put = manipulation.index_put
    index_put_ = manipulation.index_put_
    put_along_axis = manipulation.put_along_axis
    scatter = manipulation.scatter
    scatter_ = manipulation.scatter_
    scatter_add = manipulation.scatter_add
    scatter_add_ = manipulation.scatter_add_
    scatter_nd = manipulation.scatter_nd
    scatter_nd_add = manipulation.scatter_nd_add
    scatter_reduce = manipulation.scatter_reduce
    put_along_axis_ = scattering.put_along_axis_

    atleast_1d = manipulation.atleast_1d
    atleast_2d = manipulation.atleast_2d
    atleast_3d = manipulation.atleast_3d
    cast = manipulation.cast
    cast_ = manipulation.cast_
    flatten = manipulation.flatten
    flatten_ = manipulation.flatten_
    ravel = manipulation.ravel
    reshape = manipulation.reshape
    reshape_ = manipulation.reshape_
    squeeze = manipulation.squeeze
    squeeze_ = manipulation.squeeze_
    unflatten = manipulation.unflatten
    unsqueeze = manipulation.unsqueeze
    unsqueeze_ = manipulation.unsqueeze_

    chunk = manipulation.chunk
    dsplit = manipulation.dsplit
    hsplit = manipulation.hsplit
    split = manipulation.split
    tensor_split = manipulation.tensor_split
    unbind = manipulation.unbind
    unstack = manipulation.unstack
    vsplit = manipulation.vsplit
    split_with_sizes = splitting.split_with_sizes

    fill_ = subscripts.fill_
    zero_ = subscripts.zero_

    bucketize = search.bucketize
    isin = search.isin
    unique = search.unique
    unique_consecutive = search.unique_consecutive

    argmax = search.argmax
    argmin = search.argmin
    argsort = search.argsort
    kthvalue = search.kthvalue
    mode = search.mode
    msort = search.msort
    sort = search.sort
    topk = search.topk

    top_p_sampling = sampling.top_p_sampling

    argwhere = search.argwhere
    masked_fill = search.masked_fill
    masked_fill_ = search.masked_fill_
    masked_scatter = search.masked_scatter
    masked_scatter_ = search.masked_scatter_
    masked_select = search.masked_select
    nonzero = search.nonzero
    where = search.where
    where_ = search.where_
