"""The object through which libraries read the gradient mode and the AMP settings."""

from __future__ import annotations

from enum import Enum

from paddle_adapter.amp.auto_cast import _policy, amp_state
from paddle_adapter.autograd import is_grad_enabled, set_grad_enabled
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.places import Place
from paddle_adapter.framework.internals import _current_expected_place

AmpLevel = Enum("AmpLevel", "O0 OD O1 O2 O3", start=0)


class Tracer:
    """A window on this thread's modes. Only `_has_grad` can be set; `auto_cast` sets the others."""

    __slots__ = ()

    @property
    def _has_grad(self) -> bool:
        return is_grad_enabled()

    @_has_grad.setter
    def _has_grad(self, enabled: bool) -> None:
        set_grad_enabled(enabled)

    @property
    def _amp_level(self) -> AmpLevel:
        arguments = amp_state()
        return AmpLevel["O0" if arguments is None else arguments["level"].upper()]

    @property
    def _amp_dtype(self) -> str:
        policy = _policy.get()
        return "float32" if policy is None else policy.dtype.label

    @property
    def _expected_place(self) -> Place:
        return _current_expected_place()

    def _get_amp_op_list(self) -> tuple[set[str], set[str]]:
        """The ops that run in low precision, and those that run in float32."""
        policy = _policy.get()
        return (set(), set()) if policy is None else (set(policy.low), set(policy.wide))


def _dygraph_tracer() -> Tracer | None:
    return None if is_recording() else Tracer()
