"""PaddleClas: PP-LCNet."""

import json
import shutil

import numpy as np

from toolkits.job import Job, numbers
from toolkits.material import CLASSES, SIDE


def _options(settings):
    return [word for key, value in settings.items() for word in ("-o", f"{key}={value}")]


class PPLCNet(Job):
    toolkit = "PaddleClas"
    requirements = ("paddleclas==2.6.0",)  # its deploy scripts import the package
    tolerances = {"deploy": 2e-2}

    def tool(self, name, weights, more=()):
        settings = {
            "Global.device": "cpu",
            "Global.seed": 1,
            "Global.pretrained_model": weights,
            "Global.print_batch_step": 1,
            "Global.save_interval": 0,
            "Global.eval_during_train": False,
            "Global.image_shape": [3, SIDE, SIDE],
            "Arch.class_num": CLASSES,
            "Arch.dropout_prob": 0.0,
            "Optimizer.lr.warmup_epoch": 1,
            "DataLoader.Train.dataset.transform_ops.1.RandCropImage.size": SIDE,
            "Infer.infer_imgs": self.data / "images",
            "Infer.save_dir": "predictions.json",
            "Infer.PostProcess.topk": CLASSES,
            "Metric.Train.0.TopkAcc.topk": [1, 2],
            "Metric.Eval.0.TopkAcc.topk": [1, 2],
        }
        for part, workers in (("Train", 0), ("Eval", 2)):
            settings[f"DataLoader.{part}.dataset.image_root"] = self.data
            settings[f"DataLoader.{part}.dataset.cls_label_path"] = self.data / "labels.txt"
            settings[f"DataLoader.{part}.sampler.batch_size"] = 8
            settings[f"DataLoader.{part}.loader.num_workers"] = workers
        for steps in ("DataLoader.Eval.dataset.transform_ops", "Infer.transforms"):
            settings |= {f"{steps}.1.ResizeImage.resize_short": SIDE, f"{steps}.2.CropImage.size": SIDE}
        config = self.clone / "ppcls/configs/ImageNet/PPLCNet/PPLCNet_x0_25.yaml"
        return self.run(f"tools/{name}.py", "-c", config, *_options(settings | dict(more)))

    @property
    def trained(self):
        return self.folder / "output/latest.pdparams"

    def warm_up(self):
        self.tool("train", None, {"Global.epochs": 50, "Optimizer.lr.learning_rate": 0.02})
        shutil.copy(self.trained, self.start)

    def train(self):
        more = {"Global.epochs": 4, "Optimizer.lr.learning_rate": 0.0005, "Global.eval_during_train": True}
        log = self.tool("train", self.start, more)
        return {"losses": numbers(r"\[Iter: .*, loss: #", log), "update": self.update(self.trained)}

    def evaluate(self):
        return {"metrics": numbers(r"\[Avg\].* loss: #, top1: #, top2: #", self.tool("eval", self.trained))}

    def predict(self):
        self.tool("infer", self.trained)
        found = json.loads((self.folder / "predictions.json").read_text())
        return {"scores": np.array([np.array(one["scores"])[np.argsort(one["class_ids"])] for one in found])}

    def export(self):
        self.tool("export_model", self.trained)
        return {}

    def deploy(self):
        settings = {
            "Global.use_gpu": False,
            "Global.cpu_num_threads": 1,
            "Global.infer_imgs": self.data / "images",
            "Global.inference_model_dir": "inference",
            "PreProcess.transform_ops.0.ResizeImage.resize_short": SIDE,
            "PreProcess.transform_ops.1.CropImage.size": SIDE,
            "PostProcess.Topk.topk": CLASSES,
        }
        config = self.clone / "deploy/configs/inference_cls.yaml"
        log = self.run("deploy/python/predict_cls.py", "-c", config, *_options(settings))
        classes, scores = [numbers(rf"{label}\(s\): \[#, #, #\]", log) for label in ("id", "score")]
        return {"scores": np.take_along_axis(scores, classes.argsort(), 1)}
