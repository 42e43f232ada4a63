import gzip
import io
import os
import pickle
import struct
import tarfile

import numpy as np
import pytest
from paddle.vision import datasets, ops
from PIL import Image
from scipy.io import savemat

import paddle

PIXELS = np.random.default_rng(0).integers(0, 256, (3, 32, 32, 3), np.uint8)


def encoded(pixels, kind="PNG", **options):
    Image.fromarray(pixels).save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.fixture(params=["archive", "folder"])
def publish(request, tmp_path):
    def publish(files):
        folder = written(tmp_path / "source", files)
        with tarfile.open(tmp_path / "data.tgz", "w:gz") as archive:
            archive.add(folder, ".")
        return str(folder if request.param == "folder" else tmp_path / "data.tgz")

    return publish


@pytest.mark.parametrize("kind, pack", [(datasets.MNIST, gzip.compress), (datasets.FashionMNIST, bytes)])
def test_mnist(tmp_path, kind, pack):
    grey = PIXELS[:, :28, :28, 0]
    images, labels = struct.pack(">4I", 2051, 3, 28, 28) + grey.tobytes(), struct.pack(">2I3B", 2049, 3, 7, 8, 9)
    written(tmp_path, {"images": pack(images), "labels": pack(labels), "short": pack(images[:-1])})
    image, label = (data := kind(tmp_path / "images", tmp_path / "labels"))[1]
    assert (len(data), image.mode, label.tolist(), label.dtype) == (3, "L", [8], np.int64)
    np.testing.assert_array_equal(image, grey[1])
    image, _ = kind(tmp_path / "images", tmp_path / "labels", transform=np.negative, backend="cv2")[2]
    np.testing.assert_array_equal(image, -grey[2].astype("float32"), strict=True)
    for name, cause in [("labels", "not an IDX file of images"), ("short", "cut short")]:
        with pytest.raises(ValueError, match=cause):
            kind(tmp_path / name, tmp_path / "labels")
    with pytest.raises(AssertionError, match="download=True"):
        kind(download=False)


@pytest.mark.parametrize(
    "kind, name, key", [(datasets.Cifar10, "test_batch", b"labels"), (datasets.Cifar100, "test", "fine_labels")]
)
def test_cifar(publish, kind, name, key):
    batch = pickle.dumps({b"data": PIXELS.transpose(0, 3, 1, 2).reshape(3, -1), key: [4, 5, 6]}, 2)
    path = publish({f"latest/{name}": batch, f"latest/._{name}": b"notes"})
    image, label = (data := kind(path, "test"))[2]
    assert (len(data), label.shape, label) == (3, (), 6)
    np.testing.assert_array_equal(image, PIXELS[2])
    with pytest.raises(ValueError, match="no file named"):
        kind(path, "train")


def test_cifar_runs_no_code(publish, tmp_path):
    class Call:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(ValueError, match="could run code"):
        datasets.Cifar10(publish({"data_batch_1": pickle.dumps(Call())}))
    assert not (tmp_path / "made").exists()


def test_flowers(publish, tmp_path):
    images = publish({f"jpg/image_0000{at + 1}.jpg": encoded(PIXELS[at]) for at in range(3)})
    savemat(tmp_path / "labels.mat", {"labels": [[11, 12, 13]]})
    savemat(tmp_path / "sets.mat", {"tstid": [[3, 1]], "trnid": [[2]]})
    for mode, count, first in [("train", 2, 2), ("test", 1, 1)]:
        data = datasets.Flowers(images, tmp_path / "labels.mat", tmp_path / "sets.mat", mode, backend="cv2")
        assert (len(data), data[0][1].tolist()) == (count, [11 + first])
        np.testing.assert_array_equal(data[0][0], PIXELS[first])


def test_voc(publish):
    files = {"ImageSets/Segmentation/val.txt": b"\xef\xbb\xbfa\r\n\r\n", "JPEGImages/a.jpg": encoded(PIXELS[0])}
    files["SegmentationClass/a.png"] = encoded(PIXELS[1, ..., 0])
    data = datasets.VOC2012(publish({f"VOCdevkit/VOC2012/{name}": data for name, data in files.items()}), "valid")
    image, mask = pickle.loads(pickle.dumps(data))[0]
    assert len(data) == 1
    np.testing.assert_array_equal(image, PIXELS[0])
    np.testing.assert_array_equal(mask, PIXELS[1, ..., 0])


def test_folders(tmp_path):
    names = ["cat/z.PNG", "dog/a.png", "dog/deep/b.png"]
    written(tmp_path, dict(zip(names, map(encoded, PIXELS))) | {"cat/notes.txt": b"", "cat/._z.PNG": b""})
    data = datasets.DatasetFolder(tmp_path, transform=np.asarray)
    assert (data.classes, data.targets) == (["cat", "dog"], [0, 1, 1])
    images, labels = next(iter(paddle.io.DataLoader(data, batch_size=3)))
    assert (images.tolist(), labels.tolist()) == (PIXELS.tolist(), [0, 1, 1])
    assert list(datasets.ImageFolder(tmp_path, os.path.basename, [".txt"])) == [["notes.txt"]]
    assert (
        len(datasets.ImageFolder(tmp_path, is_valid_file=lambda path: "deep" in os.path.relpath(path, tmp_path))) == 1
    )
    with pytest.raises(RuntimeError, match="found 0 files"):
        datasets.DatasetFolder(tmp_path / "cat")


def test_image_backends(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 3  # upside down
    path = written(tmp_path, {"a.png": encoded(PIXELS[0], exif=exif)}) / "a.png"
    np.testing.assert_array_equal(paddle.vision.image_load(path), PIXELS[0])
    assert paddle.vision.image_load(path, "tensor").shape == [3, 32, 32]
    paddle.vision.set_image_backend("cv2")
    try:
        assert paddle.vision.get_image_backend() == "cv2"
        np.testing.assert_array_equal(paddle.vision.image_load(path), PIXELS[0, ::-1, ::-1, ::-1])
        np.testing.assert_array_equal(datasets.ImageFolder(tmp_path)[0][0], PIXELS[0, ::-1, ::-1])
    finally:
        paddle.vision.set_image_backend("pil")
    with pytest.raises(ValueError, match="other"):
        paddle.vision.set_image_backend("other")


def test_jpeg_files_as_tensors(tmp_path):
    path = written(tmp_path, {"a.jpg": encoded(PIXELS[0], "JPEG")}) / "a.jpg"
    data = ops.read_file(str(path))
    assert data.numpy().tobytes() == path.read_bytes()
    np.testing.assert_array_equal(ops.decode_jpeg(data).numpy().transpose(1, 2, 0), Image.open(path))
    assert ops.decode_jpeg(data, "gray").shape == [1, 32, 32]
    with pytest.raises(ValueError, match="whole JPEG"):
        ops.decode_jpeg(data[:700])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP"])
@pytest.mark.parametrize("backend", ["pil", "cv2", "tensor"])
def test_an_image_that_is_cut_short_is_named(tmp_path, kind, backend):
    data = encoded(np.random.default_rng(0).integers(0, 255, (40, 40, 3), np.uint8), kind)
    written(tmp_path, {"cat/half.png": data[: len(data) // 2]})
    with pytest.raises(ValueError, match=r"half\.png is not a whole image"):
        paddle.vision.image_load(tmp_path / "cat/half.png", backend)
    with pytest.raises(OSError, match=r"half\.png is not a whole image"):
        paddle.vision.datasets.DatasetFolder(tmp_path)[0]


def test_an_archive_that_ends_between_two_files_is_refused(tmp_path):
    with tarfile.open(tmp_path / "cifar.tar", "w") as tar:
        for number in (1, 2):
            tar.addfile(tarfile.TarInfo(f"data_batch_{number}"))
    (tmp_path / "cifar.tar").write_bytes((tmp_path / "cifar.tar").read_bytes()[:512])
    with pytest.raises(ValueError, match=r"cifar\.tar is not a whole archive"):
        paddle.vision.datasets.Cifar10(tmp_path / "cifar.tar")
