"""The ops that the passes quantise here: none. PaddleSlim reads these tables as it loads."""

from typing import Any

SUPPORT_WEIGHT_QUANTIZATION_OP_DICT: dict[str, Any] = {}
SUPPORT_ACT_QUANTIZATION_OP_DICT: dict[str, Any] = {}
