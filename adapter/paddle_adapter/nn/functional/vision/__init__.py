"""Rearranging images, and sampling them at given points."""

from paddle_adapter.nn.functional.vision.grids import *
from paddle_adapter.nn.functional.vision.rearranging import *
