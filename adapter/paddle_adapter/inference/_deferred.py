"""The names of `paddle.inference`, which load on first use."""

from paddle_adapter.inference.kinds import (
    DataType,
    PlaceType,
    PrecisionType,
    get_num_bytes_of_data_type,
    get_trt_compile_version,
    get_trt_runtime_version,
    get_version,
)
from paddle_adapter.serving.config import Config
from paddle_adapter.serving.predictor import Predictor, PredictorPool, Tensor, create_predictor
