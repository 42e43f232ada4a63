"""Published datasets of labelled sounds. Each reads its folder in `paddle.dataset.common.DATA_HOME`."""

from paddle_adapter.audio.datasets.esc50 import ESC50
from paddle_adapter.audio.datasets.tess import TESS
