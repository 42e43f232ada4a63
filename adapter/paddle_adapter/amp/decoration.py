"""Putting a model's weights in low precision."""

from __future__ import annotations

from collections.abc import MutableMapping, Sequence
from functools import partial
from typing import Any
from weakref import ref

from paddle_adapter.amp.auto_cast import half_dtype, takes_effect
from paddle_adapter.core import DataType, DTypeLike, Tensor, alias, as_dtype, as_type, full_on, widen
from paddle_adapter.core.backward import gradient_of
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dtypes import float16, float32
from paddle_adapter.nn import Layer


def _listed(things: Any) -> list[Any]:
    return list(things) if isinstance(things, list | tuple) else [] if things is None else [things]


def _needs_float32(layer: Layer, dtype: DataType) -> bool:
    kinds = ("BatchNorm", "LayerNorm", "InstanceNorm") if dtype is float16 else ("BatchNorm",)
    ours = [base.__name__ for base in type(layer).__mro__ if base.__module__.startswith("paddle_adapter.")]
    return not layer._cast_to_low_precision or any([kind in name for kind in kinds for name in ours])


def _cast_state(dtype: DataType, state: MutableMapping[str, Tensor]) -> None:
    for key, value in state.items():
        if value.dtype.kind == "f" and value.dtype is not dtype:
            state[key] = as_type(alias(value), dtype)
            state[key].name = value.name


def _accumulate_in_float32(reference: ref[Tensor], grad: Tensor) -> None:
    """A gradient hook. The new gradient is then added to a float32 one, which keeps that dtype."""
    param: Any = reference()
    total = gradient_of(param)
    if total is None or total.dtype.is_half:
        wide = full_on(param._backend, param._shape, 0, float32) if total is None else widen(total)
        param._grad, param._grad_is_public = wide, False


@checked
def decorate(
    models: Layer | Sequence[Layer],
    optimizers: Any = None,
    level: str = "O1",
    dtype: DTypeLike = "float16",
    master_weight: bool | None = None,
    save_dtype: DTypeLike | None = None,
    master_grad: bool = False,
    excluded_layers: Any = None,
) -> Any:
    """At level O2, cast the models, but for their norms, to `dtype`, and give the optimizers float32 master weights.

    On a CPU, float16 changes nothing. At O1, the default, nothing is cast. It changes the models in place and gives
    them back, with the optimizers if there are any.

    >>> net = paddle.amp.decorate(paddle.nn.Linear(2, 2), level="O2", dtype="bfloat16")
    >>> print(net.weight.dtype)
    paddle.bfloat16
    """
    if level not in ("O1", "O2"):
        raise ValueError(f"level must be 'O1' or 'O2', not {level!r}")
    half, saved = half_dtype(dtype), None if save_dtype is None else as_dtype(save_dtype)
    if saved is not None and saved.kind != "f":
        raise ValueError(f"save_dtype must be a float type, not {save_dtype!r}")
    for what, given in (("models", models), ("excluded_layers", excluded_layers)):
        for item in _listed(given):
            if not isinstance(item, Layer) and not (what != "models" and isinstance(item, type)):
                raise TypeError(f"{what} must hold Layers, not a {type(item).__name__}")
    if level == "O2" and takes_effect("decorate", half):
        kinds = tuple([item for item in _listed(excluded_layers) if isinstance(item, type)])
        spared = [item for item in _listed(excluded_layers) if isinstance(item, Layer)]
        for layer in [inner for outer in spared for inner in outer.sublayers(include_self=True)]:
            layer._cast_to_low_precision = False
        for model in _listed(models):
            _lower(model, half, kinds, master_grad)
            if saved is not None:
                for layer in model.sublayers(include_self=True):
                    layer.register_state_dict_hook(partial(_cast_state, saved))
        for optimizer in _listed(optimizers):
            optimizer._multi_precision, optimizer._slots = master_weight is not False, {}
    return models if optimizers is None else (models, optimizers)


def _lower(model: Layer, dtype: DataType, spared: tuple[type, ...], master_grad: bool) -> None:
    for layer in model.sublayers(include_self=True):
        if not isinstance(layer, spared) and not _needs_float32(layer, dtype):
            layer._to_impl(dtype=dtype, include_sublayers=False, floating_only=True)
    for param in model.parameters() if master_grad else ():
        if param.dtype.is_half and not param.stop_gradient:
            param.register_hook(partial(_accumulate_in_float32, ref(param)))
