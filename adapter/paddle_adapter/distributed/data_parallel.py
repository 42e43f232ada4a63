"""Training copies of one model on different data."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from paddle_adapter.core import Tensor, invalid, unsupported, wrong_type
from paddle_adapter.core.backward import after_backward, call_after_backward
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.distributed.gradients import MEBIBYTE, average_gradients, broadcast_state
from paddle_adapter.distributed.groups import Group, resolve
from paddle_adapter.nn import Layer


class DataParallel(Layer):
    """Start `layers` from the first rank's state, and average its gradients over the ranks after each backward pass.

    Parameters that some ranks leave unused are always found. Buckets hold about `comm_buffer_size` MiB. Call
    `distributed.init_parallel_env` first. It does not split the batch: `io.DistributedBatchSampler` does. The keys of
    `state_dict` get no prefix.

    >>> model = paddle.DataParallel(paddle.nn.Linear(2, 2))
    >>> list(model.state_dict())
    ['weight', 'bias']
    """

    _awaits_backward, _missed_passes = False, 0

    def __init__(
        self,
        layers: Layer,
        strategy: object = None,
        comm_buffer_size: float = 25,
        last_comm_buffer_size: float = 1,
        find_unused_parameters: bool = False,
        group: Group | None = None,
    ) -> None:
        if not isinstance(layers, Layer):
            raise wrong_type(f"DataParallel wraps a Layer, not a {type(layers).__name__}")
        super().__init__(f"{layers.full_name()}_data_parallel")
        self._layers, self.group = layers, resolve(group)
        self.comm_buffer_size = int(comm_buffer_size * MEBIBYTE)
        self.find_unused_parameters, self.grad_need_sync = find_unused_parameters, True
        if not self.group.is_member():
            raise invalid(f"DataParallel needs a group that this rank is in, not {self.group.ranks}")
        if self.group.nranks > 1:
            broadcast_state(layers, self.group)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self.group.nranks > 1 and grad_enabled():
            if is_recording():
                raise unsupported("DataParallel over several ranks cannot be part of a static program")
            if self.grad_need_sync:
                self._awaits_backward = True
                call_after_backward(self, DataParallel._average)
            else:
                after_backward.pop(id(self), None)
        return self._layers(*inputs, **kwargs)

    def _average(self, reached: Collection[int]) -> None:
        parameters = self._layers.parameters()
        if any([id(parameter) in reached for parameter in parameters]):
            # A rank that sat a step out would otherwise average its next step with the others' earlier one.
            step = f"a DataParallel step after {self._missed_passes} backward passes that reached no parameter"
            self._missed_passes = 0
            average_gradients(parameters, self.group, self.comm_buffer_size, step)
        elif self._awaits_backward:
            self._missed_passes += 1
        self._awaits_backward = False

    @contextmanager
    def no_sync(self) -> Iterator[None]:
        """The gradients of forward passes in this block stay local, until the next pass outside averages the total."""
        before, self.grad_need_sync = self.grad_need_sync, False
        try:
            yield
        finally:
            self.grad_need_sync = before

    def scale_loss(self, loss: Tensor) -> Tensor:
        """For old scripts. Averaging needs no scaled loss."""
        return loss

    def apply_collective_grads(self) -> None:
        """For old scripts. The backward pass has done it."""

    def state_dict(self, *args: Any, **kwargs: Any) -> dict[str, Tensor]:
        """That of the wrapped layer, so a checkpoint serves any number of ranks."""
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, state_dict: Any, use_structured_name: bool = True) -> tuple[list[str], list[str]]:
        return self._layers.set_state_dict(state_dict, use_structured_name)

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return self._layers.load_state_dict(*args, **kwargs)

    set_dict = load_dict = set_state_dict
