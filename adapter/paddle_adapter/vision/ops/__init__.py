"""Operators for detection, and the layers around them."""

from paddle_adapter.vision.ops.boxes import *
from paddle_adapter.vision.ops.conv_block import *
from paddle_adapter.vision.ops.deformable import *
from paddle_adapter.vision.ops.files import *
from paddle_adapter.vision.ops.proposals import *
from paddle_adapter.vision.ops.regions import *
from paddle_adapter.vision.ops.selection import *
from paddle_adapter.vision.ops.yolo import *
