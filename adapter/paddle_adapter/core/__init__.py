"""Dtypes, places, storage, the tape and the decorators that ops are written with."""

from paddle_adapter.core.arguments import (
    IntLike,
    IntsLike,
    Number,
    all_below,
    all_true,
    any_true,
    as_axes,
    as_axis,
    as_count,
    as_factor,
    as_int,
    as_ints,
    as_number,
    as_operand,
    as_shape,
    check_kind,
    differ,
    may_be_true,
)
from paddle_adapter.core.basic import (
    as_type,
    broadcast,
    copy,
    filled_like,
    permuted,
    relaid,
    reshaped,
    sum_to,
    summed,
    unreduce,
    widen,
)
from paddle_adapter.core.dispatch import op
from paddle_adapter.core.dtypes import DataType, DTypeLike, as_dtype, native
from paddle_adapter.core.elementwise import broadcast_shapes, elementwise
from paddle_adapter.core.errors import asserted, invalid, no_kernel, out_of_range, unsupported, wrong_type
from paddle_adapter.core.fused import fused
from paddle_adapter.core.host import arange_on, constant, empty_on, full_on, scalar_on, to_host
from paddle_adapter.core.inplace import replace, write, write_out
from paddle_adapter.core.places import PlaceLike, backend_at
from paddle_adapter.core.primitive import creation, primitive, same_as_first
from paddle_adapter.core.promotion import promote, promote_types
from paddle_adapter.core.selection import current_backend
from paddle_adapter.core.tensor import Tensor, alias, untracked, wrap
from paddle_adapter.core.twins import inplace
from paddle_backends import Array, Backend
from paddle_backends.unknown import (
    Unknown,
    certainly,
    computed,
    either,
    fresh_size,
    is_known,
    largest,
    may_match,
    presumed,
    same_shape,
    smallest,
)
