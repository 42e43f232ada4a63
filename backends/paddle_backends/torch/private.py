"""The private names of torch that we use, each beside the public route that serves where it is absent or has changed.

Where that is None, the kernel declines.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch.nn import functional

from paddle_backends.private_names import private_or
from paddle_backends.protocol import Array
from paddle_backends.torch import trials

_aten = torch.ops.aten
_DEVICE_TYPES = ("cpu", "cuda")


def _trusted_or(name: str, public: Any) -> Any:
    found = private_or(name, public)
    return found if found is public or trials.IS_TESTED or trials.behaves(name, found, public) else public


def _is_autocast_on() -> bool:
    return any(map(torch.is_autocast_enabled, _DEVICE_TYPES))


@contextmanager
def _without_autocast() -> Iterator[None]:
    with torch.autocast("cpu", enabled=False), torch.autocast("cuda", enabled=False):
        yield


def _run_backward(roots: Sequence[Array], seeds: Sequence[Array], *options: Any, accumulate_grad: bool) -> Any:
    retain_graph, create_graph, sources, allow_unused = options
    return torch.autograd.grad(roots, sources, seeds, retain_graph, create_graph, allow_unused=allow_unused)


def _softmax_backward(g: Array, y: Array, axis: int, dtype: torch.dtype) -> Array:
    g, y = [x.to(torch.promote_types(dtype, torch.float32)) for x in (g, y)]
    return ((g - (g * y).sum(axis, True)) * y).to(dtype)


def _log_softmax_backward(g: Array, y: Array, axis: int, dtype: torch.dtype, out: Array | None = None) -> Array:
    return torch.sub(g, y.exp() * g.sum(axis, True), out=out)


def _foreach(name: str) -> Any:
    """The method `name` on each tensor of a list. Other lists among the arguments go along."""
    method: Callable[..., Array] = getattr(torch.Tensor, name)

    def one_by_one(tensors: Sequence[Array], *arguments: Any, **options: Any) -> list[Array]:
        columns = [item if isinstance(item, list | tuple) else [item] * len(tensors) for item in arguments]
        return [method(*row, **options) for row in zip(tensors, *columns)]

    return _trusted_or(f"torch:_foreach_{name}", one_by_one)


is_autocast_on = _trusted_or("torch._C:_is_any_autocast_enabled", _is_autocast_on)
without_autocast = _trusted_or("torch._C:_DisableAutocast", _without_autocast)
inference_mode = _trusted_or("torch._C:_InferenceMode", torch.inference_mode)
# Without the checks of `torch.autograd.grad`, which import all of SymPy.
run_backward = _trusted_or("torch.autograd.graph:_engine_run_backward", _run_backward)
softmax_backward = _trusted_or("torch:_softmax_backward_data", _softmax_backward)
log_softmax_backward = _trusted_or("torch:_log_softmax_backward_data", _log_softmax_backward)
exclude_dispatch_key = _trusted_or("torch._C:_dispatch_tls_set_dispatch_key_excluded", None)
view_tracking_key = _trusted_or("torch._C:DispatchKey.ADInplaceOrView", None)

# The same functions, through a quicker binding.
huber_loss = _trusted_or("torch._C._nn:huber_loss", _aten.huber_loss)
max_pool2d = _trusted_or("torch._C._nn:max_pool2d_with_indices", _aten.max_pool2d_with_indices)
max_pool3d = _trusted_or("torch._C._nn:max_pool3d_with_indices", _aten.max_pool3d_with_indices)
mse_loss = _trusted_or("torch._C._nn:mse_loss", _aten.mse_loss)
nll_loss = _trusted_or("torch._C._nn:nll_loss", _aten.nll_loss)
pad = _trusted_or("torch._C._nn:pad", functional.pad)

bag_dots = _trusted_or("torch:ops.aten._embedding_bag_per_sample_weights_backward.default", None)
# Unlike the public function, this gives the logarithm of each row's total, which tells whether to trust its gradient.
flash_attention = _trusted_or("torch:_scaled_dot_product_flash_attention_for_cpu", None)
flash_attention_backward = _trusted_or(
    "torch:ops.aten._scaled_dot_product_flash_attention_for_cpu_backward.default", None
)

onednn_convolution = _trusted_or("torch:ops.mkldnn._convolution_pointwise", None)
onednn_linear = _trusted_or("torch:ops.mkldnn._linear_pointwise.default", None)
pack_filters = _trusted_or("torch:ops.mkldnn._reorder_convolution_weight", None)
pack_matrix = _trusted_or("torch:ops.mkldnn._reorder_linear_weight", None)

fused_adagrad_ = _trusted_or("torch:_fused_adagrad_", None)
fused_adam_ = _trusted_or("torch:_fused_adam_", None)
fused_adamw_ = _trusted_or("torch:_fused_adamw_", None)
fused_sgd_ = _trusted_or("torch:_fused_sgd_", None)
flatten_tensors = _trusted_or("torch._C._nn:flatten_dense_tensors", _aten.flatten_dense_tensors)
unflatten_tensors = _trusted_or("torch._C._nn:unflatten_dense_tensors", _aten.unflatten_dense_tensors)
foreach_add, foreach_addcmul_, foreach_copy_ = map(_foreach, ["add", "addcmul_", "copy_"])
foreach_lerp_, foreach_mul, foreach_mul_ = map(_foreach, ["lerp_", "mul", "mul_"])
foreach_norm, foreach_rsqrt_, foreach_sub_ = map(_foreach, ["norm", "rsqrt_", "sub_"])
