"""The enumerations of `paddle.inference`, and what it says about this build."""

from enum import Enum

from paddle_adapter.core import dtypes
from paddle_adapter.version import full_version


class DataType(Enum):
    FLOAT32, INT64, INT32, UINT8, INT8, FLOAT16, BOOL, FLOAT64, BFLOAT16 = range(9)


class PlaceType(Enum):
    UNK, CPU, GPU, XPU, CUSTOM = -1, 0, 1, 2, 4


class PrecisionType(Enum):
    Float32, Int8, Half, Bfloat16 = range(4)


def get_num_bytes_of_data_type(dtype: DataType) -> int:
    return dtypes.DataType[dtype.name].itemsize


def get_version() -> str:
    """The level of Paddle's API, in the layout of Paddle's text."""
    return f"version: {full_version}\ncommit: none\nbranch: paddle-adapter\n"


def get_trt_compile_version() -> tuple[int, int, int]:
    """Zeros, as in any build without TensorRT."""
    return 0, 0, 0


get_trt_runtime_version = get_trt_compile_version
