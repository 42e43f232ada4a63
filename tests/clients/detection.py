"""PaddleDetection: one-stage and two-stage detectors take a training step."""

from unittest import mock

import numpy as np
import ppdet.modeling  # noqa: F401 (registers the parts)
from ppdet.core import workspace

import paddle
from clients.steps import floats, gradients, labelled, noise

SIZE = 96
BOXES = [[[8, 12, 60, 70], [40, 30, 90, 85]], [[20, 5, 75, 50], [4, 44, 42, 92]]]
CLASSES = [[[0], [2]], [[1], [0]]]

if not hasattr(paddle, "set_backend"):
    # Real Paddle converts through NumPy, which since 2.4 refuses the shape [1] that PaddleDetection passes to `range`.
    paddle.Tensor.__index__ = paddle.Tensor.__int__ = lambda tensor: int(tensor.item())

PP_YOLOE = {
    "YOLOv3": {"backbone": "CSPResNet", "neck": "CustomCSPPAN", "yolo_head": "PPYOLOEHead", "post_process": None},
    "CSPResNet": {"return_idx": [1, 2, 3], "use_large_stem": True},
    "CustomCSPPAN": {"out_channels": [768, 384, 192], "stage_num": 1, "block_num": 3, "act": "swish", "spp": True},
    "PPYOLOEHead": {
        "static_assigner": {"name": "ATSSAssigner", "topk": 9},
        "assigner": {"name": "TaskAlignedAssigner"},
        "nms": {"name": "MultiClassNMS", "score_threshold": 0.001, "keep_top_k": 20},
    },
    "depth_mult": 0.33,
    "width_mult": 0.25,
}
FASTER_RCNN = {
    "FasterRCNN": {
        "backbone": "ResNet",
        "neck": "FPN",
        "rpn_head": "RPNHead",
        "bbox_head": "BBoxHead",
        "bbox_post_process": "BBoxPostProcess",
    },
    "ResNet": {"depth": 18, "return_idx": [0, 1, 2, 3], "freeze_at": 0},
    "FPN": {"out_channel": 32},
    "RPNHead": {
        "anchor_generator": {"anchor_sizes": [[16], [32], [64], [128], [256]], "strides": [4, 8, 16, 32, 64]},
        "rpn_target_assign": {"use_random": False},
        "train_proposal": {"pre_nms_top_n": 200, "post_nms_top_n": 50, "topk_after_collect": True},
        "test_proposal": {"pre_nms_top_n": 100, "post_nms_top_n": 20},
    },
    "BBoxHead": {
        "head": "TwoFCHead",
        "roi_extractor": {"resolution": 7, "sampling_ratio": 0, "aligned": True},
        "bbox_assigner": {"name": "BBoxAssigner", "batch_size_per_im": 32, "use_random": False},
    },
    "TwoFCHead": {"out_channel": 64},
    "BBoxPostProcess": {"decode": "RCNNBox", "nms": {"name": "MultiClassNMS", "keep_top_k": 20}},
}


def builder(architecture, configuration):
    def build():
        workspace.merge_config(configuration | {"num_classes": 3})
        return workspace.create(architecture)

    return build


def training_step(model, class_dtype="int64"):
    batch = {
        "image": noise(2, 3, SIZE, SIZE),
        "im_shape": floats([[SIZE, SIZE]] * 2),
        "scale_factor": floats(np.ones([2, 2])),
        "gt_bbox": floats(BOXES),
        "gt_class": paddle.to_tensor(CLASSES, class_dtype),
        "pad_gt_mask": floats(np.ones([2, 2, 1])),
        "epoch_id": 0,
    }
    optimizer = paddle.optimizer.Momentum(1e-5, parameters=model.parameters(), weight_decay=1e-4)
    losses = model(batch)
    losses["loss"].backward()
    results = labelled("loss", losses) | gradients(model)
    optimizer.step()
    optimizer.clear_grad()
    results |= labelled("next loss", model(batch))
    model.eval()
    return results | labelled("detections", model(batch))


def step_with_scalars_joined(model):
    """PaddleDetection 2.6 predates 0-D tensors and joins them with `concat`, which no side allows."""
    concat = paddle.concat
    with mock.patch("paddle.concat", lambda x, axis=0: concat([paddle.atleast_1d(item) for item in x], axis)):
        return training_step(model, "int32")


CASES = {
    "PP-YOLOE": (builder("YOLOv3", PP_YOLOE), training_step),
    "Faster R-CNN": (builder("FasterRCNN", FASTER_RCNN), step_with_scalars_joined),
}
