"""Transforms of PIL images, of ndarrays [H, W, C] and of tensors [C, H, W]."""

from paddle_adapter.vision.transforms import functional, transforms
from paddle_adapter.vision.transforms.functional import *
from paddle_adapter.vision.transforms.transforms import *
