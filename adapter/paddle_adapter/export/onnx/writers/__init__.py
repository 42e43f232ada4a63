"""The ONNX nodes for each primitive, by topic."""

from paddle_adapter.export.onnx.writers import (
    activations,
    control,
    creation,
    detection,
    elementwise,
    indexing,
    layout,
    levels,
    networks,
    recurrence,
    reductions,
    regions,
    resizing,
    slices,
    windows,
)
