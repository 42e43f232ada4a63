"""The base class of all layers."""

from __future__ import annotations

import re
import warnings
from collections import OrderedDict
from collections.abc import Callable
from functools import cache
from typing import Any, Self

from paddle_adapter.core import (
    DTypeLike,
    IntsLike,
    PlaceLike,
    Tensor,
    as_dtype,
    current_backend,
    full_on,
    invalid,
    naming,
    unsupported,
)
from paddle_adapter.core.backward import clear_gradient
from paddle_adapter.core.blame import SYMPTOMS, blame_argument
from paddle_adapter.core.dispatch import converter, interest
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.core.early_checks import check_callable
from paddle_adapter.nn.initializer import Initializer
from paddle_adapter.nn.layer.registry import HookRemoveHelper
from paddle_adapter.nn.layer.state import State
from paddle_adapter.nn.parameter import make_parameter

__all__ = ["Layer", "Module"]

Hook = Callable[..., Any]

_HOOK_TABLES = (
    "_forward_pre_hooks",
    "_forward_post_hooks",
    "_hooks_with_kwargs",
    "_hooks_always_called",
    "_state_dict_hooks",
)


@cache
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])", "_", name).lower()


def in_declarative_mode() -> bool:
    """False even while `to_static` converts the caller, so that libraries keep to the code that they run eagerly."""
    return False


class LayerHelper:
    """What subclasses ask of `self._helper`."""

    def __init__(self, layer_type: str, /, **kwargs: Any) -> None:
        self.name, self.kwargs = layer_type, kwargs

    @staticmethod
    def get_default_dtype() -> str:
        return default_dtype().label

    def create_parameter(self, attr: Any, shape: IntsLike, *args: Any, **kwargs: Any) -> Any:
        return make_parameter(self.name, shape, attr, *args, **kwargs)

    def append_op(self, *args: Any, **kwargs: Any) -> Any:
        raise unsupported(f"LayerHelper cannot add {self.name} to a program of Paddle 3; call its function or _C_ops")

    create_variable_for_type_inference = append_op


class Layer(State):
    """A function with parameters, buffers and sublayers, which assignment to an attribute registers.

    A subclass calls `super().__init__()` first and defines `forward`. Call the layer itself, so that its hooks run.
    `eval()` switches dropout and batch norms, but does not stop gradients. A plain list hides its layers: use
    `LayerList`.

    >>> class Residual(paddle.nn.Layer):
    ...     def __init__(self):
    ...         super().__init__()
    ...         self.inner = paddle.nn.Linear(2, 2)
    ...     def forward(self, x):
    ...         return x + self.inner(x)
    >>> list(Residual().state_dict())
    ['inner.weight', 'inner.bias']
    """

    training: bool
    _full_name: str
    _forward_pre_hooks: OrderedDict[int, Hook]
    _forward_post_hooks: OrderedDict[int, Hook]
    _hooks_with_kwargs: OrderedDict[int, bool]
    _hooks_always_called: OrderedDict[int, bool]
    _cast_to_low_precision = True

    def __init__(self, name_scope: str | None = None, dtype: DTypeLike = "float32") -> None:
        super().__init__()
        name = naming.generate(name_scope or _snake_case(self.__class__.__name__))
        vars(self).update({table: OrderedDict() for table in _HOOK_TABLES})
        vars(self).update(training=True, _full_name=name, _helper=LayerHelper(name), _dtype=dtype)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        """What a call computes; every subclass defines it."""
        raise NotImplementedError(f"{self.__class__.__name__} must define forward()")

    def backward(self, *inputs: Any) -> Any:
        """Gradients come from the tape, so this raises."""
        raise invalid("A Layer has no backward(); call it on the loss")

    def __call__(self, /, *inputs: Any, **kwargs: Any) -> Any:
        if self._forward_pre_hooks or self._forward_post_hooks or (interest and converter.get()):
            return self._call_with_hooks(inputs, kwargs)
        try:
            return self.forward(*inputs, **kwargs) if kwargs else self.forward(*inputs)
        except SYMPTOMS as error:
            blame_argument(self.forward, inputs, kwargs, error, type(self).__name__)
            raise

    def _call_with_hooks(self, inputs: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        outputs, remaining, convert = None, list(self._forward_post_hooks.items()), converter.get()

        def run_post_hook(key: int, hook: Hook) -> Any:
            return hook(self, inputs, *([kwargs] if key in self._hooks_with_kwargs else []), outputs)

        try:
            for key, hook in list(self._forward_pre_hooks.items()):
                if key not in self._hooks_with_kwargs:
                    if (result := hook(self, inputs)) is not None:
                        inputs = result if isinstance(result, tuple) else (result,)
                elif (result := hook(self, inputs, kwargs)) is not None:
                    if not isinstance(result, tuple) or len(result) != 2:
                        raise RuntimeError("A pre-hook with kwargs must return None or (inputs, kwargs)")
                    inputs, kwargs = result
            outputs = (convert(self.forward, self) if convert else self.forward)(*inputs, **kwargs)
            remaining = list(self._forward_post_hooks.items())
            while remaining:
                if (result := run_post_hook(*remaining.pop(0))) is not None:
                    outputs = result
            return outputs
        except Exception:
            for key, hook in remaining:
                if key in self._hooks_always_called:
                    try:
                        run_post_hook(key, hook)
                    except Exception as error:  # the first error is the one to report
                        warnings.warn(f"A hook with always_call=True failed too: {error!r}", stacklevel=3)
            raise

    def _add_hook(
        self, hooks: OrderedDict[int, Hook], hook: Hook, prepend: bool, with_kwargs: bool, always_call: bool
    ) -> HookRemoveHelper:
        check_callable(hook, "A hook")
        handle = HookRemoveHelper(hooks, extra_hook_dict=[self._hooks_with_kwargs, self._hooks_always_called])
        key = handle._hook_id
        hooks[key] = hook
        hooks.move_to_end(key, last=not prepend)
        if with_kwargs:
            self._hooks_with_kwargs[key] = True
        if always_call:
            self._hooks_always_called[key] = True
        return handle

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> HookRemoveHelper:
        """Run `hook(layer, inputs)` before each call; it may return other inputs."""
        return self._add_hook(self._forward_pre_hooks, hook, prepend, with_kwargs, False)

    def register_forward_post_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False, always_call: bool = False
    ) -> HookRemoveHelper:
        """Run `hook(layer, inputs, outputs)` after each call; it may return other outputs."""
        return self._add_hook(self._forward_post_hooks, hook, prepend, with_kwargs, always_call)

    register_forward_hook = register_forward_post_hook

    def train(self, mode: bool = True) -> Self:
        """Put this layer and all below it in training mode, or with False in evaluation mode."""
        if not isinstance(mode, bool):
            raise invalid(f"The mode of train must be a bool, not {type(mode).__name__}")
        for layer in self.sublayers(include_self=True):
            layer.training = mode
        return self

    def eval(self) -> Self:
        """Put this layer and all below it in evaluation mode."""
        return Layer.train(self, False)  # not a subclass's `train`, which may call `eval`

    def full_name(self) -> str:
        """The name that is unique in this process, such as `linear_0`."""
        return self._full_name

    def create_parameter(
        self,
        shape: IntsLike,
        attr: Any = None,
        dtype: DTypeLike | None = None,
        is_bias: bool = False,
        default_initializer: Initializer | None = None,
        device: PlaceLike | None = None,
    ) -> Any:
        """An initialised parameter named after this layer, or None if `attr` is False."""
        return make_parameter(self._full_name, shape, attr, dtype, is_bias, default_initializer, device)

    def create_tensor(
        self, name: str | None = None, persistable: bool | None = None, dtype: DTypeLike | None = None
    ) -> Tensor:
        """An empty tensor named after this layer, for `paddle.assign` to fill."""
        tensor = full_on(current_backend(), (0,), 0, as_dtype(dtype))
        tensor.name = f"{self._full_name}.{name}" if name else naming.generate(f"{self._full_name}._generated_var")
        tensor.persistable = bool(persistable)
        return tensor

    create_variable = create_tensor

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        """Zero the gradients of the trainable parameters, or else drop them."""
        for parameter in self.parameters():
            if not parameter.stop_gradient:
                clear_gradient(parameter, set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Drop the gradients of all parameters, or else zero them."""
        for parameter in self.parameters():
            clear_gradient(parameter, not set_to_none)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Make every parameter trainable, or frozen."""
        for parameter in self.parameters():
            parameter.stop_gradient = not requires_grad
        return self

    def extra_repr(self) -> str:
        """The settings that `repr` shows."""
        return ""

    def _describe(self, **settings: Any) -> str:
        """Settings for `extra_repr`, without a name that is None."""
        return ", ".join(f"{key}={value}" for key, value in settings.items() if key != "name" or value)

    def _get_name(self) -> str:
        return self.__class__.__name__

    def __repr__(self) -> str:
        def block(lines: list[str]) -> str:
            return "".join("\n  " + line.replace("\n", "\n  ") for line in lines) + "\n"

        settings = self.extra_repr()
        children = [f"({name}): {layer!r}" for name, layer in self._sub_layers.items()]
        inside = (block([settings]) if "\n" in settings else settings) + (block(children) if children else "")
        return f"{self._get_name()}({inside})"


Module = Layer
