"""What tests/tables/datasets.cases cannot compare with Paddle."""

import tarfile

import numpy as np
import pytest

import paddle
from harness.published import FILES, packed, samples, sounds, texts


def test_wmt16_numbers_the_target_by_its_own_language():
    data = texts("WMT16", mode="test", src_dict_size=5, trg_dict_size=5)
    assert data.get_dict("de", reverse=True) == dict(enumerate(["<s>", "<e>", "<unk>", "saß", "eine"]))
    assert [ids.tolist() for ids in data[0][1:]] == [[0, 4, 2, 3], [4, 2, 3, 1]]


def test_movielens_leaves_the_random_state_alone():
    before = np.random.get_state()[1].copy()
    assert texts("Movielens", rand_seed=5).categories_dict == {"Comedy": 0, "Drama": 1}
    assert (np.random.get_state()[1] == before).all()


def test_an_unpacked_folder_with_windows_line_ends_reads_like_the_archive(tmp_path):
    files = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in FILES["WMT14"].items()}
    with tarfile.open(packed(tmp_path / "data.tgz", files)) as archive:
        archive.extractall(tmp_path, filter="data")
    read = paddle.text.WMT14(tmp_path / "wmt14", dict_size=9)
    np.testing.assert_equal(samples(read), samples(texts("WMT14", dict_size=9)))


def test_the_wrong_file_is_refused_by_name(tmp_path):
    path = packed(tmp_path / "other.zip", FILES["Movielens"] | {"ml-1m/users.dat": "1,F,1"})
    with pytest.raises(FileNotFoundError, match=r"other\.zip has no reviews"):
        paddle.text.Imdb(path)
    with pytest.raises(FileNotFoundError, match=r"other\.zip lacks src\.dict"):
        paddle.text.WMT14(path, dict_size=9)
    for kind in (paddle.text.Movielens, paddle.text.UCIHousing):
        with pytest.raises(ValueError, match=r"other\.zip"):
            kind(path)


def test_the_folds_of_tess_follow_the_names_of_its_files():
    assert [[label for _, label in sounds("TESS", mode, 2)] for mode in ("dev", "train")] == [[0, 6], [5]]
