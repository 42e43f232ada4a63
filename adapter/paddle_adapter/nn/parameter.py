"""Parameters, and the attributes that say how to create them."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar, Token
from types import SimpleNamespace
from typing import Any

from paddle_adapter.core import (
    Backend,
    DTypeLike,
    IntsLike,
    PlaceLike,
    Tensor,
    as_dtype,
    as_ints,
    as_shape,
    asserted,
    backend_at,
    current_backend,
    full_on,
    invalid,
    naming,
    wrong_type,
)
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.tensor import TensorData, alias
from paddle_adapter.core.views import become
from paddle_adapter.nn.initializer import Constant, Initializer, XavierUniform
from paddle_adapter.nn.initializer.initializer import global_initializer
from paddle_backends import load_backend

__all__ = ["Parameter"]

_is_lazy: ContextVar[bool] = ContextVar("lazy_parameters", default=False)


class Parameter(Tensor):
    """A tensor that a Layer registers and an optimizer updates.

    `Parameter(data, requires_grad)` shares the memory of a tensor; `Parameter(shape, dtype)` holds zeros. Unlike other
    tensors, it starts with `stop_gradient=False`. Change its values with `set_value`, or under `no_grad`.
    `EagerParamBase` is the same class.

    >>> layer = paddle.nn.Layer()
    >>> layer.gain = paddle.nn.Parameter(paddle.ones([2]))
    >>> list(layer.state_dict()), layer.gain.stop_gradient
    (['gain'], False)
    """

    _init_func: Callable[..., object] | None = None
    """What `initialize` will run, for a parameter made under `LazyGuard`."""
    _lazy_backend: Backend | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        by_shape = "shape" in kwargs or (args and isinstance(args[0], list | tuple))
        (self._init_by_shape if by_shape else self._init_by_data)(*args, **kwargs)

    def _init_by_shape(self, shape: IntsLike, dtype: DTypeLike, trainable: bool = True, **settings: Any) -> None:
        zeros = full_on(current_backend(), as_shape(shape, "Parameter"), 0, as_dtype(dtype))
        self._hold(zeros, trainable, **settings)

    def _init_by_data(self, data: Tensor | None = None, requires_grad: bool = True, **settings: Any) -> None:
        if data is None:
            data = full_on(current_backend(), (0,), 0, as_dtype(None))
        elif not isinstance(data, Tensor):
            raise wrong_type(f"A Parameter is made from a Tensor or a shape, not from a {type(data).__name__}")
        self._hold(alias(data), settings.pop("trainable", requires_grad), **settings)

    def _hold(
        self,
        values: Tensor,
        trainable: bool,
        name: str | None = None,
        optimize_attr: dict[str, Any] | None = None,
        regularizer: Any = None,
        do_model_average: bool | None = None,
        need_clip: bool = True,
        is_distributed: bool = False,
        **others: Any,
    ) -> None:
        become(self, values)
        self._node, self.stop_gradient, self.persistable = None, not trainable, True
        self.name = name or naming.generate("_eager_param_base")
        self.optimize_attr = optimize_attr or {"learning_rate": 1.0}
        self.regularizer, self.do_model_average = regularizer, do_model_average
        self.need_clip, self.is_distributed = need_clip, is_distributed
        # Clients copy a parameter by passing its `__dict__`, which also holds its memory's and gradient's state.
        vars(self).update({key: value for key, value in others.items() if not hasattr(TensorData, key)})

    @classmethod
    def from_tensor(cls, tensor: Tensor, **kwargs: Any) -> Parameter:
        """A parameter that shares the memory of `tensor`."""
        return cls(tensor, **kwargs)

    @property
    def trainable(self) -> bool:
        return not self.stop_gradient

    @trainable.setter
    def trainable(self, trainable: bool) -> None:
        if not isinstance(trainable, bool):
            raise invalid(f"trainable must be a bool, not {type(trainable).__name__}")
        self.stop_gradient = not trainable

    def set_init_func(self, obj: Callable[..., object]) -> None:
        """Choose what `initialize` runs."""
        self._init_func = obj

    def allocate(self) -> None:
        """Give a lazy parameter its memory, filled with zeros."""
        if not self._backend.holds_data:
            become(self, full_on(self._lazy_backend or current_backend(), self._shape, 0, self.dtype))
            self._lazy_backend = self._init_func = None

    def set_value(self, value: Any) -> None:
        """A lazy parameter gets its memory first."""
        self.allocate()
        super().set_value(value)

    def initialize(self) -> None:
        """Allocate and fill a parameter that was made under `LazyGuard`."""
        fill = self._init_func
        if fill is None:
            raise AssertionError(f"{self.name} has no pending initializer: it was not made under LazyGuard")
        self.allocate()
        fill(self, None)
        self._init_func = None

    def __repr__(self) -> str:
        return f"Parameter containing:\n{super().__repr__()}"

    __str__ = __repr__

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        memo[id(self._lazy_backend)] = self._lazy_backend  # backends are compared by identity
        return super().__deepcopy__(memo)


class ParamAttr:
    """The name, initializer and training settings of a parameter that is yet to be made.

    `learning_rate` is a factor on the optimizer's rate. `regularizer` replaces the optimizer's `weight_decay`, and
    `need_clip=False` exempts the gradient from its `grad_clip`. `trainable=False` freezes the parameter.

    >>> frozen = paddle.ParamAttr(initializer=paddle.nn.initializer.Constant(2.0), trainable=False)
    >>> weight = paddle.nn.Linear(1, 1, weight_attr=frozen).weight
    >>> weight.item(), weight.stop_gradient
    (2.0, True)
    """

    _describes_one_parameter = True

    def __init__(
        self,
        name: str | None = None,
        initializer: Initializer | None = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool = True,
        need_clip: bool = True,
    ) -> None:
        if not isinstance(name, str | None) or name == "":
            raise wrong_type(f"The name of a ParamAttr must be None or a string that is not empty, not {name!r}")
        if initializer is not None and not callable(initializer):
            raise wrong_type(f"ParamAttr needs an Initializer, not a {type(initializer).__name__}")
        self.name, self.initializer, self.learning_rate = name, initializer, learning_rate
        self.regularizer, self.trainable = regularizer, trainable
        self.do_model_average, self.need_clip = do_model_average, need_clip

    @staticmethod
    def _to_attr(arg: Any) -> Any:
        """The ParamAttr for any of its shorthands, a list of them for a list, or False for no parameter."""
        if arg is None or arg is True:
            return ParamAttr()
        if arg is False or isinstance(arg, ParamAttr):
            return arg
        if isinstance(arg, list | tuple):
            return [ParamAttr._to_attr(item) for item in arg]
        if isinstance(arg, str):
            return ParamAttr(name=arg or None)
        if isinstance(arg, Initializer):
            return ParamAttr(initializer=arg)
        if any(kind.__name__ == "WeightDecayRegularizer" for kind in type(arg).__mro__):  # nn may not import it
            return ParamAttr(regularizer=arg)
        raise wrong_type(f"A {type(arg).__name__} cannot stand for a ParamAttr")


class LazyGuard:
    """Inside this block, parameters get no memory and no values until their `initialize()`."""

    _token: Token[bool]

    def __enter__(self) -> None:
        self._token = _is_lazy.set(True)

    def __exit__(self, *exception: object) -> None:
        _is_lazy.reset(self._token)


def lazy_init_helper() -> SimpleNamespace:
    """Tells whether a `LazyGuard` is in force."""
    return SimpleNamespace(state=_is_lazy.get(), _state=_is_lazy.get())


def make_parameter(
    owner: str,
    shape: IntsLike,
    attr: Any = None,
    dtype: DTypeLike | None = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
    device: PlaceLike | None = None,
) -> Any:
    """An initialised parameter named after `owner`, or None if `attr` is False."""
    attr = ParamAttr._to_attr(attr)
    if attr is False:
        return None
    if not isinstance(attr, ParamAttr):
        raise wrong_type(f"One parameter takes one ParamAttr, but {owner} got {len(attr)}")
    if not attr._describes_one_parameter:
        raise wrong_type(f"{owner} cannot take a WeightNormParamAttr outside static.nn; use nn.utils.weight_norm")
    kind, b = as_dtype(dtype), backend_at(device)
    initializer = attr.initializer or global_initializer(is_bias) or default_initializer
    if initializer is None:
        if kind.kind != "f" and kind.label != "int8":
            raise wrong_type(f"A parameter of {kind.label} has no default initializer; pass default_initializer")
        initializer = Constant(0.0) if is_bias else XavierUniform()
    sizes, lazy = as_ints(shape, f"The shape of a parameter of {owner}"), _is_lazy.get()
    if min(sizes, default=0) < 0:
        raise asserted(f"A parameter of {owner} needs sizes of 0 or more, but got the shape {list(sizes)}")
    parameter = object.__new__(Parameter)
    parameter._hold(
        full_on(load_backend("meta") if lazy else b, sizes, 0, kind),
        attr.trainable,
        attr.name or naming.generate(f"{owner}.{'b' if is_bias else 'w'}"),
        {"learning_rate": attr.learning_rate},
        attr.regularizer,
        attr.do_model_average,
        attr.need_clip,
    )
    if lazy:
        parameter._lazy_backend, parameter._init_func = b, initializer
    else:
        initializer(parameter, None)
    if is_recording():  # for a startup program that runs again
        vars(parameter)["_initializer"] = initializer
    return parameter


@checked
def create_parameter(
    shape: IntsLike,
    dtype: DTypeLike,
    name: str | None = None,
    attr: ParamAttr | None = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
) -> Parameter:
    """A parameter that belongs to no Layer.

    The initializer of `attr` wins over `default_initializer`. With neither, a float parameter starts Xavier uniform, or
    at 0 if `is_bias`. Assigning it to an attribute of a Layer registers it there.

    >>> bias = paddle.create_parameter([2], "float32", is_bias=True)
    >>> bias.tolist(), bias.stop_gradient
    ([0.0, 0.0], False)
    """
    attr = ParamAttr(name=name) if attr is None else attr
    return make_parameter(naming.generate("create_parameter"), shape, attr, dtype, is_bias, default_initializer)
