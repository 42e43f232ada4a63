"""Trying torch's private functions on a release that is newer than any we have tested.

Each is called once, on a few numbers, in the way that the kernels call it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch.nn import functional

from paddle_backends.protocol import Array

NEWEST_TESTED = (2, 14)
IS_TESTED = tuple(map(int, torch.__version__.split(".")[:2])) <= NEWEST_TESTED

_GEOMETRY = ((1, 1), (2, 2), (1, 1), 1)  # padding, stride, dilation and groups
_RATE, _DECAY = 0.5, 0.25


def _values(*shape: int) -> Array:
    """Positive and irregular, without a draw from the host program's generator."""
    return torch.arange(torch.Size(shape).numel(), dtype=torch.float32, device="cpu").sin().add(1.5).reshape(shape)


def _indices(*values: int) -> Array:
    return torch.tensor(values, device="cpu")


def _autocast_states(is_on: Any) -> Any:
    with torch.autocast("cpu"):
        inside = is_on()
    return inside, is_on()


def _within(scope: Any, state: Callable[[], bool]) -> Any:
    with torch.autocast("cpu"), scope:
        return state()


def _backward(run: Any) -> Any:
    x = _values(3).requires_grad_()
    return run((x * x,), (_values(3),), True, False, (x,), True, accumulate_grad=False)


def _into_gradient(backward: Any) -> Any:
    g = _values(2, 3)
    return backward(g, -_values(2, 3), 1, g.dtype, out=g)


def _on_lists(function: Any, others: int, *numbers: float, **options: float) -> Any:
    """What it gives, or else leaves in its first list."""
    first, *rest = [[_values(2) + at, _values(3) * (at + 1)] for at in range(others + 1)]
    results = function(first, *rest, *numbers, **options)
    return first, first if results is None else results


def _on_lists_in_place(function: Any, others: int, *numbers: float, **options: float) -> Any:
    return _on_lists(function, others, *numbers, **options)[0]


_BESIDE_PUBLIC: dict[str, Callable[[Any], Any]] = {
    "_is_any_autocast_enabled": _autocast_states,
    "_DisableAutocast": lambda f: _within(f(), lambda: (_values(2, 2) @ _values(2, 2)).dtype is torch.float32),
    "_InferenceMode": lambda f: [_within(f(on), torch.is_inference_mode_enabled) for on in (False, True)],
    "_engine_run_backward": _backward,
    "_softmax_backward_data": lambda f: f(_values(2, 3), _values(2, 3).softmax(1), 1, torch.float32),
    "_log_softmax_backward_data": _into_gradient,
    "huber_loss": lambda f: f(_values(4), _values(4).flip(0), 0, 0.5),
    "max_pool2d_with_indices": lambda f: f(_values(1, 1, 4, 4), (2, 2), (2, 1), (1, 0), (1, 1), True),
    "max_pool3d_with_indices": lambda f: f(_values(1, 1, 3, 3, 3), (2,) * 3, (2, 1, 1), (1, 0, 0), (1,) * 3, True),
    "mse_loss": lambda f: (f(x := _values(4), x.flip(0), 1), f(x, x.flip(0), 0, out=x.new_empty(0))),
    "nll_loss": lambda f: f(_values(2, 3), _indices(1, 2), None, 2, 1),
    "pad": lambda f: f(_values(1, 1, 4), [1, 2], "reflect"),
    "flatten_dense_tensors": lambda f: f([_values(2, 2), _values(3)]),
    "unflatten_dense_tensors": lambda f: f(_values(7), [_values(2, 2), _values(3)]),
    "_foreach_add": lambda f: _on_lists(f, 1, alpha=2),
    "_foreach_addcmul_": lambda f: _on_lists_in_place(f, 2, value=2),
    "_foreach_copy_": lambda f: _on_lists_in_place(f, 1),
    "_foreach_lerp_": lambda f: _on_lists_in_place(f, 1, 0.25),
    "_foreach_mul": lambda f: _on_lists(f, 0, 2.0),
    "_foreach_mul_": lambda f: _on_lists_in_place(f, 0, 2.0),
    "_foreach_norm": lambda f: _on_lists(f, 0),
    "_foreach_rsqrt_": lambda f: _on_lists_in_place(f, 0),
    "_foreach_sub_": lambda f: _on_lists_in_place(f, 1),
}
"""A use of each, which must give the same as with its public route."""

# The rest have no public route. Each trial gives what it got and what it expected, and fails with its partners.


def _dispatch_key(_: Any) -> Any:
    exclude, key = torch._C._dispatch_tls_set_dispatch_key_excluded, torch._C.DispatchKey.ADInplaceOrView
    exclude(key, True)
    try:
        return _values(2)[1:]._base is None, True
    finally:
        exclude(key, False)


def _bag_dots(dots: Any) -> Any:
    values, table, index, owners = _values(2, 3), _values(4, 3), _indices(3, 0, 1), _indices(0, 0, 1)
    return dots(values, table, index, _indices(0, 2), owners, 0), (values[owners] * table[index]).sum(1)


def _flash_attention(_: Any) -> Any:
    q, k, v, g = _values(4, 1, 2, 3, 4)
    bias = _values(1, 1, 3, 3)
    out, log_totals = torch._scaled_dot_product_flash_attention_for_cpu(q, k, v, 0.0, False, attn_mask=bias, scale=0.5)
    backward = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu_backward.default
    grads = backward(g, q, k, v, out, log_totals, 0.0, False, attn_mask=bias, scale=0.5)
    scores = q @ k.mT * 0.5 + bias
    weights, for_weights = scores.softmax(3), g @ v.mT
    slopes = weights * (for_weights - (weights * for_weights).sum(3, True)) * 0.5
    return (out, log_totals, *grads), (weights @ v, scores.logsumexp(3), slopes @ k, slopes.mT @ q, weights.mT @ g)


def _onednn_convolution(_: Any) -> Any:
    x = (_values(1, 2, 4, 4) - 1.5).contiguous(memory_format=torch.channels_last)
    weight, bias, onednn = _values(3, 2, 3, 3), _values(3), torch.ops.mkldnn
    packed, convolve = onednn._reorder_convolution_weight(weight, *_GEOMETRY, x.shape), onednn._convolution_pointwise
    plain = functional.conv2d(x, weight, bias, 2, 1)
    activated = convolve.default(x, packed, bias, *_GEOMETRY, "relu", [], "")
    doubled = convolve.binary(x, plain, packed, bias, *_GEOMETRY, "add", 1.0, None, [], None)
    return (activated, doubled), (plain.relu(), plain * 2)


def _onednn_linear(_: Any) -> Any:
    x, weight, bias, onednn = _values(2, 3) - 2, _values(4, 3), _values(4), torch.ops.mkldnn
    forms = weight, onednn._reorder_linear_weight(weight, len(x))
    got = [onednn._linear_pointwise.default(x, form, bias, "relu", [], "") for form in forms]
    return got, [functional.linear(x, weight, bias).relu()] * 2


def _step_inputs() -> tuple[Array, Array, Array, list[Array]]:
    """A weight, its gradient, the sum of that and the decay, and a step count that needs no bias correction."""
    weight, grad = _values(2, 3)
    return weight, grad, grad + _DECAY * weight, [weight.new_full((), 1e30)]


def _sgd(step: Any) -> Any:
    weight, grad, decayed, _ = _step_inputs()
    expected = weight - _RATE * (0.5 + decayed)
    settings = {"momentum": 0.5, "dampening": 0.0, "nesterov": False, "is_first_step": False}
    step([weight], [grad], [weight.new_ones(3)], weight_decay=_DECAY, lr=_RATE, maximize=False, **settings)
    return weight, expected


def _adagrad(step: Any) -> Any:
    weight, grad, decayed, late = _step_inputs()
    expected = weight - _RATE * decayed / (decayed + 1)
    settings = {"lr_decay": 0.0, "eps": 1.0}
    step([weight], [grad], [weight.new_zeros(3)], late, weight_decay=_DECAY, lr=_RATE, maximize=False, **settings)
    return weight, expected


def _adam(shrinks: bool, step: Any) -> Any:
    weight, grad, decayed, late = _step_inputs()
    start, pull = (weight * (1 - _RATE * _DECAY), grad) if shrinks else (weight, decayed)
    expected = start - _RATE * 0.25 * pull / (0.5**0.5 * pull + 1)
    moments = [weight.new_zeros(3)], [weight.new_zeros(3)]
    settings = {"beta1": 0.75, "beta2": 0.5, "eps": 1.0, "amsgrad": False}
    step([weight], [grad], *moments, (), late, weight_decay=_DECAY, lr=_RATE, maximize=False, **settings)
    return weight, expected


_ALONE: dict[str, Callable[[Any], Any]] = {
    "_dispatch_tls_set_dispatch_key_excluded": _dispatch_key,
    "ADInplaceOrView": _dispatch_key,
    "_embedding_bag_per_sample_weights_backward": _bag_dots,
    "_scaled_dot_product_flash_attention_for_cpu": _flash_attention,
    "_scaled_dot_product_flash_attention_for_cpu_backward": _flash_attention,
    "_convolution_pointwise": _onednn_convolution,
    "_reorder_convolution_weight": _onednn_convolution,
    "_linear_pointwise": _onednn_linear,
    "_reorder_linear_weight": _onednn_linear,
    "_fused_adagrad_": _adagrad,
    "_fused_adam_": partial(_adam, False),
    "_fused_adamw_": partial(_adam, True),
    "_fused_sgd_": _sgd,
}


def _agree(got: Any, expected: Any) -> bool:
    if isinstance(expected, list | tuple):
        return all([_agree(*pair) for pair in zip(got, expected, strict=True)])
    if isinstance(expected, torch.Tensor):
        return got.shape == expected.shape and torch.allclose(got, expected, 1e-3, 1e-4)
    return got == expected


def behaves(name: str, private: Any, public: Any) -> bool:
    """Whether what was found under `name`, as "module:attribute", does what we expect of it."""
    key = name.removesuffix(".default").replace(":", ".").rpartition(".")[2]
    trial = _ALONE[key] if public is None else _BESIDE_PUBLIC[key]
    try:
        with torch.inference_mode(False), torch.autocast("cpu", enabled=False):
            return _agree(*trial(private)) if public is None else _agree(trial(private), trial(public))
    except Exception:
        return False
