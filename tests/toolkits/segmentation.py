"""PaddleSeg: PP-LiteSeg."""

import shutil

import numpy as np
from PIL import Image

from toolkits.job import Job, numbers
from toolkits.material import CLASSES, SIDE, write_json


def _maps(folder):
    return np.stack([np.array(Image.open(path)) for path in sorted(folder.glob("*.png"))])


class PPLiteSeg(Job):
    toolkit = "PaddleSeg"
    requirements = ("numpy<2",)  # the OpenCV that it pins cannot load beside NumPy 2
    tolerances = {"train": 2e-2}

    def tool(self, name, *arguments):
        dataset = {"dataset_root": str(self.data), "num_classes": CLASSES + 1}
        listing = str(self.data / "masks.txt")
        crop = [{"type": "RandomPaddingCrop", "crop_size": [SIDE, SIDE]}, {"type": "RandomHorizontalFlip"}]
        settings = {
            "_base_": str(self.clone / "configs/quick_start/pp_liteseg_optic_disc_512x512_1k.yml"),
            "batch_size": 8,
            "train_dataset": dataset | {"train_path": listing, "transforms": [*crop, {"type": "Normalize"}]},
            "val_dataset": dataset | {"val_path": listing},
            "model": {
                "backbone": {"type": "MobileNetV2_x0_25", "pretrained": None},
                "backbone_indices": [1, 2, 3],
                "cm_out_ch": 16,
                "arm_out_chs": [16] * 3,
                "seg_head_inter_chs": [16] * 3,
            },
        }
        config = write_json(self.folder / "settings.yml", settings)
        return self.run(f"tools/{name}.py", "--config", config, *arguments, PYTHONPATH=str(self.clone))

    def fit(self, steps, *arguments):
        fixed = "--device", "cpu", "--seed", 1, "--log_iters", 1
        return self.tool("train", *fixed, "--iters", steps, *arguments)

    @property
    def trained(self):
        return self.folder / "output/iter_4/model.pdparams"

    def warm_up(self):
        self.fit(40, "--learning_rate", 0.03)
        shutil.copy(self.folder / "output/iter_40/model.pdparams", self.start)

    def train(self):
        log = self.fit(4, "--learning_rate", 0.001, "--do_eval", "--opts", f"model.pretrained={self.start}")
        return {"losses": numbers(r"\[TRAIN\].* loss: #", log), "update": self.update(self.trained)}

    def evaluate(self):
        log = self.tool("val", "--device", "cpu", "--model_path", self.trained, "--aug_eval", "--flip_horizontal")
        return {"metrics": numbers(r"mIoU: # Acc: # Kappa: # Dice: #", log)}

    def predict(self):
        self.tool("predict", "--device", "cpu", "--model_path", self.trained, "--image_path", self.data / "images")
        return {"pixels": _maps(self.folder / "output/result/pseudo_color_prediction")}

    def export(self):
        self.tool("export", "--model_path", self.trained, "--save_dir", "exported")
        return {}

    def deploy(self):
        arguments = (
            "--device",
            "cpu",
            "--cpu_threads",
            1,
            "--image_path",
            self.data / "images",
            "--save_dir",
            "deployed",
        )
        self.run("deploy/python/infer.py", "--config", "exported/deploy.yaml", *arguments, PYTHONPATH=str(self.clone))
        return {"pixels": _maps(self.folder / "deployed")}
