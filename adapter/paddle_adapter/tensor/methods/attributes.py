"""What a tensor says about itself."""

from __future__ import annotations

import itertools
import math
from functools import cached_property
from typing import Any

from paddle_adapter.core import Tensor, to_host
from paddle_adapter.core.blame import checked
from paddle_adapter.core.devices import Device
from paddle_adapter.core.dtypes import VarType
from paddle_adapter.core.places import Place, place_of
from paddle_adapter.core.tensor import shared_storage
from paddle_adapter.tensor import attribute
from paddle_adapter.tensor.attribute.printing import tensor_text
from paddle_adapter.tensor.attribute.size import ElementCount, Size
from paddle_backends.unknown import shown

_serial_numbers = itertools.count()
_new_list = list.__new__


class AttributeMethods:
    persistable = False
    layout = "NCHW"
    type = VarType.DENSE_TENSOR
    placements = process_mesh = num_shard = None

    is_complex, is_floating_point, is_integer = attribute.is_complex, attribute.is_floating_point, attribute.is_integer
    is_empty, is_tensor, numel, rank = attribute.is_empty, attribute.is_tensor, attribute.numel, attribute.rank
    __repr__ = __str__ = tensor_text

    @cached_property
    def name(self) -> str:
        return f"generated_tensor_{next(_serial_numbers)}"

    @property
    def shape(self: Any) -> Size:
        """The sizes of the axes; in a static program, -1 where one is not known."""
        sizes, shape = self._array.shape, _new_list(Size)  # its constructor would double the cost
        shape.extend(sizes if self._backend.holds_data else map(shown, sizes))
        return shape

    @property
    def size(self: Any) -> ElementCount:
        """The number of elements. Called, it gives the shape, or the size of one axis."""
        total = math.prod(self._array.shape)
        count = ElementCount(total if type(total) is int else -1)
        count.sizes = self.shape
        return count

    def dim(var: Any) -> int:
        return var._array.ndim

    ndimension = dim

    @checked
    def is_same_shape(self: Any, y: Tensor) -> bool:
        return self.shape == y.shape

    @property
    def place(self: Any) -> Place:
        return place_of(self._backend)

    @property
    def device(self: Any) -> Device:
        return Device(self.place)

    def _numel(self: Any) -> int:
        return math.prod(self._array.shape)

    @property
    def is_cuda(self: Any) -> bool:
        return self.place.is_gpu_place()

    @property
    def is_cpu(self: Any) -> bool:
        return self.place.is_cpu_place()

    def get_device(self: Any) -> int:
        """The number of the tensor's accelerator, or -1 on the CPU."""
        return -1 if self.is_cpu else self.place.get_device_id()

    @property
    def backend(self: Any) -> str:
        """The name of the tensor's backend."""
        return self._backend.name

    @property
    def itemsize(self: Any) -> int:
        return self.dtype.itemsize

    def element_size(self: Any) -> int:
        return self.dtype.itemsize

    def data_ptr(self: Any) -> int:
        """The address of the first element."""
        if not self.is_cpu:
            raise NotImplementedError("(Unimplemented) data_ptr serves CPU tensors; ask the array of to_native()")
        shared_storage(self)
        return to_host(self).__array_interface__["data"][0]

    @property
    def inplace_version(self: Any) -> int:
        """0 until the memory is written in place; then a number that grows with every write."""
        return 0 if self._storage is None else self._storage.written

    def is_dense(self) -> bool:
        return True

    def is_sparse(self) -> bool:
        return False

    is_sparse_coo = is_sparse_csr = is_dist = is_selected_rows = is_coalesced = is_sparse
    _is_initialized = is_dense

    def sparse_dim(self) -> int:
        return 0

    dense_dim = dim
