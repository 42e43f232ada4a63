"""Tools that act on a layer's parameters and gradients."""

from paddle_adapter.nn.utils.clip_grad import clip_grad_norm_, clip_grad_value_
from paddle_adapter.nn.utils.spectral_norm_hook import spectral_norm
from paddle_adapter.nn.utils.transform_parameters import parameters_to_vector, vector_to_parameters
from paddle_adapter.nn.utils.weight_norm_hook import remove_weight_norm, weight_norm
