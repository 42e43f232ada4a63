"""PaddleDetection: a one-stage detector, a two-stage one and a transformer."""

import json
import re
import shutil

import numpy as np

from toolkits.job import Job, numbers
from toolkits.material import CLASSES, SIDE, write_json

SIZE = [SIDE, SIDE]


def _best_of_each_image(path):
    """The weaker detections have nearly equal scores, so their order is chance."""
    found = sorted(json.loads(path.read_text()), key=lambda box: box["score"])
    best = [box for _, box in sorted({box["image_id"]: box for box in found}.items())]
    return {key: np.array([box[key] for box in best]) for key in ("category_id", "score", "bbox")}


class Detector(Job):
    toolkit = "PaddleDetection"
    requirements = ("scikit-learn", "setuptools<81")  # it imports sklearn and pkg_resources, which its list lacks
    base: str
    model: dict
    """What makes the model small, and its training free of Paddle's random draws."""
    warming = {}
    warm_rate, rate = 0.01, 0.0001
    box_steps = padding = ()

    def readers(self):
        resize = {"Resize": {"target_size": SIZE, "keep_ratio": False}}
        steps = [{"Decode": {}}, resize, {"NormalizeImage": {"mean": [0.3] * 3, "std": [0.25] * 3}}, {"Permute": {}}]
        training = [steps[0], {"RandomFlip": {}}, *steps[1:3], *self.box_steps, steps[3]]
        return {
            "TrainReader": {"sample_transforms": training, "batch_transforms": self.padding, "batch_size": 4},
            "EvalReader": {"sample_transforms": steps},
            "TestReader": {"sample_transforms": steps, "inputs_def": {"image_shape": [3, *SIZE]}},
        }

    def tool(self, name, *arguments, **more):
        labelled = {"dataset_dir": str(self.data), "anno_path": "boxes.json", "image_dir": "images"}
        settings = {
            "_BASE_": [str(self.clone / "configs" / self.base)],
            "use_gpu": False,
            "num_classes": CLASSES,
            "worker_num": 0,
            "log_iter": 1,
            "snapshot_epoch": 1000,
            "pretrain_weights": None,
            "weights": str(self.trained),
            "eval_size": SIZE,
            "ema_decay_type": "normal",  # the others are far from the weights after a few steps
            "ema_decay": 0.5,
            **dict.fromkeys(("TrainDataset", "EvalDataset", "TestDataset"), labelled),
        }
        config = write_json(self.folder / "model.yml", settings | self.readers() | self.model | more)
        return self.run(f"tools/{name}.py", "-c", config, *arguments)

    def fit(self, epochs, rate, *arguments, **more):
        schedule = {"base_lr": rate, "schedulers": [{"name": "CosineDecay", "max_epochs": epochs, "use_warmup": False}]}
        return self.tool("train", "--enable_ce", True, *arguments, epoch=epochs, LearningRate=schedule, **more)

    @property
    def trained(self):
        return self.folder / "output/model_final.pdparams"

    def warm_up(self):
        self.fit(25, self.warm_rate, use_ema=False, **self.warming)
        shutil.copy(self.trained, self.start)

    def train(self):
        log = self.fit(2, self.rate, "--eval", pretrain_weights=str(self.start))
        return {"losses": numbers(r"Epoch: .* loss: #", log), "update": self.update(self.trained)}

    def evaluate(self):
        log = self.tool("eval")
        return {"metrics": numbers(r"area= +all .*\] = #", log), **_best_of_each_image(self.folder / "bbox.json")}

    def predict(self):
        saving = "--visualize", False, "--save_results", True, "--save_threshold", 0  # drawing would download a font
        self.tool("infer", "--do_eval", True, *saving)
        return _best_of_each_image(self.folder / "output/bbox.json")

    def export(self):
        self.tool("export_model")
        return {}

    def deploy(self):
        arguments = "--model_dir", "output_inference/model", "--image_dir", self.data / "images", "--threshold=-1"
        parts = re.split(r"save result to: (.*)", self.run("deploy/python/infer.py", *arguments))
        line = r"class_id:#, confidence:#, left_top:\[#,#\],right_bottom:\[#,#\]"
        found = [numbers(line, text) for _, text in sorted(zip(parts[1::2], parts[::2]))]
        best = np.array([boxes[boxes[:, 1].argmax()] for boxes in found])
        box = np.hstack([best[:, 2:4], best[:, 4:] - best[:, 2:4]])
        return {"category_id": best[:, 0] + 1, "score": best[:, 1], "bbox": box}


class PPYOLOE(Detector):
    base = "ppyoloe/ppyoloe_plus_crn_s_80e_coco.yml"
    model = {"width_mult": 0.125, "PPYOLOEHead": {"static_assigner_epoch": 0, "static_assigner": {"topk": 4}}}
    warming = {"PPYOLOEHead": model["PPYOLOEHead"] | {"static_assigner_epoch": 1000}}
    padding = ({"PadGT": {}},)


class FasterRCNN(Detector):
    base = "faster_rcnn/faster_rcnn_r50_fpn_1x_coco.yml"
    _proposals = {"pre_nms_top_n": 60, "post_nms_top_n": 20}
    model = {
        "width_mult": 0.125,
        "FasterRCNN": {"backbone": "CSPResNet"},
        "CSPResNet": {"layers": [1] * 4, "return_idx": [0, 1, 2, 3]},
        "FPN": {"out_channel": 16},
        "RPNHead": {
            "rpn_target_assign": {"use_random": False},
            "train_proposal": _proposals,
            "test_proposal": _proposals,
        },
        "BBoxAssigner": {"use_random": False},
        "TwoFCHead": {"out_channel": 32},
    }
    padding = ({"PadBatch": {"pad_to_stride": 32}},)


class RTDETR(Detector):
    base = "rtdetr/rtdetr_r18vd_6x_coco.yml"
    model = {
        "hidden_dim": 32,
        "width_mult": 0.125,
        "DETR": {"backbone": "CSPResNet"},
        "CSPResNet": {"layers": [1] * 4},
        "HybridEncoder": {"hidden_dim": 32, "encoder_layer": {"d_model": 32, "nhead": 2, "dim_feedforward": 32}},
        "RTDETRTransformer": {
            "num_queries": 10,
            "nhead": 2,
            "num_decoder_layers": 2,
            "dim_feedforward": 32,
            "num_denoising": 2,
            "label_noise_ratio": 0,
            "box_noise_scale": 0,
        },
        "DETRPostProcess": {"num_top_queries": 10},
    }
    warm_rate = 0.003
    box_steps = ({"NormalizeBox": {}}, {"BboxXYXY2XYWH": {}})
