"""Made-up pictures of one coloured rectangle each, labelled for classifying, detecting and segmenting."""

import json

import numpy as np
from PIL import Image

SIDE, COUNT, CLASSES = 64, 8, 3


def write_json(path, content):
    """Also for the toolkits' settings, since JSON is YAML."""
    path.write_text(json.dumps(content, indent=1), encoding="utf-8")
    return path


def write_pictures(folder):
    random, images, boxes, labels, masks = np.random.default_rng(0), [], [], [], []
    for part in ("images", "masks"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for at in range(COUNT):
        kind, name = at % CLASSES, f"{at}.png"
        (x, y), (width, height) = random.integers(2, 24, 2).tolist(), random.integers(22, 38, 2).tolist()
        pixels, mask = random.integers(0, 100, (SIDE, SIDE, 3), np.uint8), np.zeros((SIDE, SIDE), np.uint8)
        pixels[y : y + height, x : x + width, kind] += 150
        mask[y : y + height, x : x + width] = kind + 1
        Image.fromarray(pixels).save(folder / "images" / name)
        Image.fromarray(mask).save(folder / "masks" / name)
        labels.append(f"images/{name} {kind}\n")
        masks.append(f"images/{name} masks/{name}\n")
        images.append({"id": at, "file_name": name, "width": SIDE, "height": SIDE})
        box = {"bbox": [x, y, width, height], "area": width * height, "iscrowd": 0}
        boxes.append({"id": at + 1, "image_id": at, "category_id": kind + 1, **box})
    (folder / "labels.txt").write_text("".join(labels))
    (folder / "masks.txt").write_text("".join(masks))
    categories = [{"id": at + 1, "name": name} for at, name in enumerate(["red", "green", "blue"])]
    write_json(folder / "boxes.json", {"info": {}, "images": images, "annotations": boxes, "categories": categories})
