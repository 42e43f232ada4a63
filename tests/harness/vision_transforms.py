"""The cases of the image transforms. Run this file on real Paddle, with OpenCV, to record them."""

import random
from pathlib import Path

import numpy as np
from paddle.vision import transforms
from PIL import Image

import paddle

RECORDING = Path(__file__).parents[1] / "vision" / "recorded_transforms.npz"
POINTS = "[[0, 0], [10, 0], [10, 7], [0, 7]], [[1.1, 1.3], [8.2, 0.4], [9.6, 6.1], [0.3, 6.7]]"
# Each call, and the kinds of image for which Paddle is the reference: PIL, ndarray and tensor.
CALLS = {
    "resize(x, 5)": "pat",
    "resize(x, (13, 7), 'nearest')": "pat",
    "resize(x, [12, 17], 'bicubic')": "pat",
    "resize(x, (5, 15), 'lanczos')": "pa",
    "resize(x, (3, 4), 'area')": "at",
    "resize(x, (13, 6), 'area')": "a",
    "Resize((4, 5), 'hamming')(x)": "p",
    "pad(x, 2)": "pat",
    "pad(x, [1, 2], (9, 8, 7))": "pa",
    "pad(x, (1, 2, 3, 0), padding_mode='reflect')": "pat",
    "Pad(2, padding_mode='edge')(x)": "pat",
    "Pad((3, 1), padding_mode='symmetric')(x)": "pa",
    "crop(x, 1, 2, 3, 4)": "pat",
    "center_crop(x, 3)": "pat",
    "CenterCrop((5, 4))(x)": "pat",
    "hflip(x)": "pat",
    "vflip(x)": "pat",
    "erase(x, 1, 2, 3, 4, 1)": "pat",
    "to_tensor(x)": "pat",
    "ToTensor('HWC')(x)": "pat",
    "Transpose()(x)": "pat",
    "normalize(x, [1, 2, 3], [4, 5, 6], 'HWC', True)": "pa",
    "Normalize([0.1, 0.2, 0.3], 0.5)(to_tensor(x))": "pat",
    "Compose([Transpose(), Normalize(127.5, [1, 2, 3])])(x)": "pa",
    "to_grayscale(x)": "pat",
    "Grayscale(3)(x)": "pat",
    "adjust_brightness(x, 1.3)": "pat",
    "adjust_contrast(x, 1.4)": "pat",
    "adjust_saturation(x, 0.4)": "pt",
    "adjust_hue(x, 0.3)": "pat",
    "adjust_hue(x, -0.15)": "pat",
    "rotate(x, 33)": "pat",
    "rotate(x, 90, 'bilinear', True)": "pat",
    "rotate(x, -50, 'bilinear', True, (3, 2), (1, 0, 1))": "pat",
    "rotate(x, 20, 'bicubic')": "pa",
    "affine(x, 21, [1, -2], 1.2, [10, -5], 'bilinear')": "pt",
    "affine(x, 21, [1, 0], 0.8, 7, center=(2, 3))": "p",
    f"perspective(x, {POINTS})": "pat",
    f"perspective(x, {POINTS}, 'bilinear')": "pat",
    "RandomCrop((9, 6), 1)(x)": "pat",
    "RandomCrop(12, pad_if_needed=True)(x)": "pat",
    "RandomResizedCrop(6)(x)": "pat",
    "RandomResizedCrop((4, 5), (2, 3), (0.5, 0.6))(x)": "pat",
    "RandomHorizontalFlip(0.9)(x)": "pat",
    "RandomVerticalFlip(0.9)(x)": "pat",
    "RandomRotation(70, 'bilinear')(x)": "pat",
    "RandomAffine(40, (0.3, 0.3), (0.7, 1.3), (-9, 9, -5, 5), 'bilinear')(x)": "pt",
    "RandomPerspective(1, 0.7, 'bilinear')(x)": "pat",
    "RandomErasing(1, value=(1, 0, 1))(x)": "pat",
    "RandomErasing(1, value='random')(x)": "pa",
    "BrightnessTransform(0.5)(x)": "pat",
    "ContrastTransform(0.5)(x)": "pat",
    "SaturationTransform((0.2, 0.6))(x)": "pt",
    "HueTransform(0.4)(x)": "pat",
    "ColorJitter(0.4, 0.4, 0.4, 0.2)(x)": "pt",
}
CASES = [f"{kind}:{call}" for call, kinds in CALLS.items() for kind in kinds]
PIXELS = np.random.default_rng(0).integers(0, 256, (8, 11, 3), np.uint8)


def picture(kind):
    if kind == "t":
        return paddle.to_tensor(PIXELS.transpose(2, 0, 1) / np.float32(255))
    return Image.fromarray(PIXELS) if kind == "p" else PIXELS.copy()


def run(case):
    random.seed(1)
    np.random.seed(1)
    return np.asarray(eval(case[2:], vars(transforms) | vars(transforms.functional) | {"x": picture(case[0])}))


if __name__ == "__main__":
    np.savez_compressed(RECORDING, **{case: run(case) for case in CASES})
