import re

import numpy as np
import pytest
from paddle.vision import transforms as T
from PIL import Image

import paddle
from harness.programs import building, fetch
from harness.vision_transforms import CASES, PIXELS, RECORDING, picture, run

RECORDED = dict(np.load(RECORDING))


def pixels(img):
    return (img.numpy().transpose(1, 2, 0) * 255).round() if paddle.is_tensor(img) else np.asarray(img)


def levels_allowed(call):
    # OpenCV computes bytes in fixed point, and LAPACK's rounding reaches a perspective's coefficients.
    if call.startswith("a:") or "erspective" in call:
        return 1
    if call.startswith("p:"):  # Pillow rounds each blend from 13.1 on, and truncates it before, under Paddle too
        return 3 if "ColorJitter" in call else 1 if re.search("brightness|contrast|saturation", call.lower()) else 0
    return 0


@pytest.mark.parametrize("call", CASES)
def test_results_are_paddles(call):
    if call.startswith("p:") and "lanczos" in call:
        pytest.importorskip("PIL", "13", reason="older Pillows resize this picture differently")
    got, wanted = run(call), RECORDED[call]
    assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype)
    tolerance = 1e-5 if got.dtype.kind == "f" else levels_allowed(call)
    np.testing.assert_allclose(got.astype(float), wanted, atol=tolerance)


@pytest.mark.parametrize("kind", "at")
@pytest.mark.parametrize(
    "change",
    [
        lambda x: T.affine(x, 21, [1, 0], 0.8, 7, center=(2, 3)),
        lambda x: T.adjust_saturation(T.to_grayscale(x, 3), 0.5),
        lambda x: T.center_crop(x, (9, 14)),
        lambda x: T.crop(x, -1, 8, 4, 5),
    ],
)
def test_kinds_agree_where_paddles_do_not(kind, change):
    np.testing.assert_allclose(pixels(change(picture(kind))), pixels(change(picture("p"))), atol=2)


def test_saturation_of_an_array_follows_its_factor():
    wanted = np.asarray(T.adjust_saturation(picture("p"), 0.4))
    np.testing.assert_allclose(T.adjust_saturation(PIXELS[..., ::-1], 0.4)[..., ::-1].astype(int), wanted, atol=1)


@pytest.mark.parametrize("kind", "pa")
def test_a_number_fills_every_channel(kind):
    for img in (T.pad(picture(kind), 1, 7), T.affine(picture(kind), 0, (2, 2), 1, 0, fill=7)):
        assert pixels(img)[0, 0].tolist() == [7, 7, 7]


@pytest.mark.parametrize("grey", [PIXELS[..., 0], PIXELS[..., :1], Image.fromarray(PIXELS[..., 0])])
def test_grey_images_keep_their_form(grey):
    steps = [T.ColorJitter(0.1, 0.1, 0.1, 0.1), T.RandomRotation(9, "bilinear"), T.RandomHorizontalFlip(1)]
    steps += [T.RandomErasing(1), T.Pad(1, padding_mode="edge"), T.RandomResizedCrop((8, 11))]
    assert np.shape(T.Compose(steps)(grey)) == np.shape(grey)


@pytest.mark.parametrize("mode", ["P", "1", "CMYK", "RGBA", "F"])
def test_padding_keeps_the_mode(mode):
    img = picture("p").convert(mode)
    inner = T.crop(T.pad(img, 2, padding_mode="reflect"), 2, 2, 8, 11)
    assert inner.mode == mode
    np.testing.assert_array_equal(inner.convert("RGB"), img.convert("RGB"))


def test_tensors_of_bytes_and_batches():
    def change(x):
        return T.hflip(T.rotate(T.adjust_hue(T.resize(T.pad(x, 1, (0, 0, 0)), 6), 0.2), 30, "bilinear"))

    batch = paddle.to_tensor(np.stack([PIXELS.transpose(2, 0, 1)] * 2))
    assert change(batch).dtype == paddle.uint8
    np.testing.assert_allclose(change(batch)[1].numpy(), change(picture("t")).numpy() * 255, atol=2)


def test_keys_choose_what_is_transformed():
    class Shift(T.BaseTransform):
        def _get_params(self, inputs):
            return len(inputs)

        def _apply_boxes(self, boxes):
            return boxes + self.params

    assert Shift(["boxes", "boxes"])((1, 2, "label")) == (4, 5, "label")
    with pytest.raises(NotImplementedError, match="_apply_image"):
        Shift()(PIXELS)


def test_the_size_of_an_expanded_rotation_is_unknown_until_the_run():
    with building() as program:
        out = T.RandomRotation(90, expand=True)(paddle.static.data("x", [3, 8, 11]))
    assert out.shape == [3, -1, -1]
    runs = [fetch(program, {"x": np.ones((3, 8, 11), "float32")}, [out])[0] for _ in range(12)]
    assert len({run.shape for run in runs}) > 1 and all(run.any() for run in runs)


def test_a_program_draws_anew_on_each_run():
    with building() as program:
        x = paddle.static.data("x", [3, 8, 11])
        out = T.Compose([T.RandomCrop(4), T.ColorJitter(0.5), T.RandomRotation(9), T.Normalize(0.5, 0.5)])(x)
    assert out.shape == [3, 4, 4]
    assert len({fetch(program, {"x": picture("t")}, [out])[0].tobytes() for _ in range(4)}) > 1


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: T.hflip([[1]]), TypeError, "not list"),
        (lambda: T.resize(PIXELS, 4, "hamming"), ValueError, "hamming"),
        (lambda: T.pad(PIXELS, [1, 2, 3]), ValueError, "2 or 4"),
        (lambda: T.RandomCrop(20)(PIXELS), ValueError, "pad_if_needed"),
        (lambda: T.normalize(PIXELS, [0, 0, 0], [1, 1, 1]), ValueError, "CHW image"),
        (lambda: T.BrightnessTransform(-1), ValueError, "rising range"),
    ],
)
def test_errors_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
