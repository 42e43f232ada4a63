"""The transforms as objects, for pipelines."""

from paddle_adapter.vision.transforms.transforms.base import *
from paddle_adapter.vision.transforms.transforms.colour import *
from paddle_adapter.vision.transforms.transforms.fixed import *
from paddle_adapter.vision.transforms.transforms.regions import *
from paddle_adapter.vision.transforms.transforms.warps import *
