"""Sharded checkpoints in one process. `language_models/exchange.py` compares them with real Paddle's."""

import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import paddle.distributed as dist
import pytest
from paddle.distributed.flex_checkpoint.dcp.metadata import LocalTensorIndex, LocalTensorMetadata, Metadata

import paddle
from language_models import exchange

FROM_PADDLE = Path(__file__).with_name("from_paddle")
GRID = np.arange(24, dtype="float32").reshape(2, 12)


def by_ranks(folder, *pieces, key="w", shape=GRID.shape):
    """A checkpoint of one weight, with each (values, offset, box, run) in a file of its own."""
    metadata = Metadata({key: []}, {}, {})
    for rank, (values, offset, box, run) in enumerate(pieces):
        paddle.save({key: paddle.to_tensor(values)}, folder / f"{rank}_0.distcp")
        metadata.state_dict_metadata[key].append(LocalTensorMetadata(offset, box, "float32", shape, bool(run), run))
        metadata.storage_metadata[LocalTensorIndex(key, offset, bool(run), run)] = f"{rank}_0.distcp"
    paddle.save(metadata, folder / "0.metadata")
    return metadata


HALVES = [(GRID[:, :6], (0, 0), (2, 6), None), (GRID[:, 6:], (0, 6), (2, 6), None)]


@pytest.mark.needs("half_types")
def test_paddles_files_load_and_its_statements_give_the_same():
    exchange.read(FROM_PADDLE)


@pytest.mark.needs("half_types")
def test_we_write_the_metadata_that_paddle_writes(tmp_path):
    exchange.write(tmp_path)
    for name in ("run", "nested"):
        assert paddle.load(tmp_path / name / "0.metadata") == paddle.load(FROM_PADDLE / name / "0.metadata")
        assert b"paddle_adapter" not in (tmp_path / name / "0.metadata").read_bytes()
    exchange.read(tmp_path)


def test_a_later_save_replaces_the_latest_or_takes_its_number(tmp_path):
    dist.save_state_dict({"a": paddle.ones([1])}, tmp_path)
    x = paddle.ones([2])
    dist.save_state_dict({"b": x}, tmp_path, async_save=True)
    x += 1
    dist.save_state_dict({"c": x}, tmp_path, unique_id=10)
    assert dist.load_merged_state_dict(tmp_path, unique_id=0)["b"].tolist() == [1, 1]
    assert {key: x.tolist() for key, x in dist.load_merged_state_dict(tmp_path).items()} == {"c": [2, 2]}


def test_boxes_and_flat_runs_are_joined_and_cut_again(tmp_path):
    left = GRID[:, :6].ravel()
    by_ranks(tmp_path, (left[:5], (0, 0), (2, 6), (0, 5)), (left[5:], (0, 0), (2, 6), (5, 12)), HALVES[1])
    assert dist.load_merged_state_dict(tmp_path)["w"].tolist() == GRID.tolist()
    group = dist.collective.Group(1, 7, [0, 1])
    row = dist.shard_weight("w", paddle.zeros([1, 12]), 0, group)
    run = dist.ShardedWeight("w", paddle.zeros([3]), (2, 6), (2, 12), (0, 6), True, slice(5, 8))
    for target in (row, run):
        dist.load_state_dict({"w": target}, tmp_path)
    assert (row.local_tensor.tolist(), run.local_tensor.tolist()) == (GRID[1:].tolist(), [11, 18, 19])


def test_a_fused_weight_of_two_ranks_is_regrouped_with_its_optimizers_state(tmp_path):
    by_ranks(tmp_path, *HALVES, key="w.moment1_0")
    target = {"v.moment1_0": paddle.zeros([2, 12])}
    dist.load_state_dict(target, tmp_path, aoa_config={"aoa_statements": ["w -> v, fused_ffn, dtype='int32'"]})
    assert target["v.moment1_0"][0].tolist() == [0, 1, 2, 6, 7, 8, 3, 4, 5, 9, 10, 11]


def test_published_safetensors_fill_a_lazy_model(tmp_path):
    pytest.importorskip("safetensors")
    paddle.save({"fc.w": paddle.to_tensor(GRID)}, tmp_path / "model.safetensors", safetensors=True)
    with paddle.LazyGuard():
        model = paddle.nn.Linear(12, 2)
    config = {"aoa_statements": ["fc.w^T -> weight", "_ -> bias"]}
    with pytest.raises(ValueError, match="pass safetensors=True"):
        dist.load_state_dict(model.sharded_state_dict(), tmp_path, aoa_config=config)
    dist.load_state_dict(model.sharded_state_dict(), tmp_path, aoa_config=config, safetensors=True)
    assert model.weight.tolist() == GRID.T.tolist()
    (tmp_path / "model.safetensors").write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(ValueError, match="Git LFS pointer"):
        dist.load_merged_state_dict(tmp_path, safetensors=True)


def test_missing_keys_warn_and_master_weights_have_two_names(tmp_path):
    dist.save_state_dict({"opt": {"w_fp32_master_0": paddle.ones([1])}}, tmp_path)
    state = {"opt": {"master_weights": {"w": paddle.zeros([1])}}, "new": paddle.zeros([1])}
    with pytest.warns(UserWarning, match="lacks new;"):
        dist.load_state_dict(state, tmp_path)
    assert (state["opt"]["master_weights"]["w"].item(), state["new"].item()) == (1, 0)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("w -> a", "No stored tensor or statement gives 'z'"),
        ("w^T -> z", r"shape \[2, 12\], but the checkpoint gives it \[12, 2\]"),
        ("nope -> z", "no tensor is called 'nope'"),
        ("w -> z, b", "along a given axis"),
        ("w -> z, b, c, axis=0", "does not divide"),
        ("w z", "not of the form"),
    ],
)
def test_a_bad_statement_fills_nothing(tmp_path, statement, cause):
    by_ranks(tmp_path, *HALVES)
    state = {"w": paddle.zeros([2, 12]), "z": paddle.zeros([2, 12])}
    with pytest.raises(ValueError, match=cause):
        dist.load_state_dict(state, tmp_path, aoa_config={"aoa_statements": [statement]})
    assert not state["w"].any()


@pytest.mark.parametrize(
    ("pieces", "shape", "cause"),
    [
        (HALVES[:1], (2, 12), "do not add up"),
        (HALVES[:1], (2**40, 2**20), "do not add up"),
        (HALVES, (2, 11), "lies outside"),
        ([HALVES[0], (GRID[:, 6:], (0, 5), (2, 6), None)], (2, 12), "overlap"),
        ([HALVES[0], (GRID[:, 7:], (0, 6), (2, 6), None)], (2, 12), "1_0.distcp does not hold"),
        ([(GRID.astype("int32"), (0, 0), (2, 12), None)], (2, 12), "listed as float32"),
    ],
)
def test_files_that_disagree_are_refused(tmp_path, pieces, shape, cause):
    by_ranks(tmp_path, *pieces, shape=shape)
    with pytest.raises(pickle.UnpicklingError, match=cause):
        dist.load_merged_state_dict(tmp_path)


def test_metadata_is_untrusted(tmp_path):
    metadata = by_ranks(tmp_path, *HALVES)
    index, wide = next(iter(metadata.storage_metadata)), ((0,) * 100,) * 100
    for spoilt, cause in [
        (replace(metadata, storage_metadata={index: "../0_0.distcp"}), "in the same folder"),
        (replace(metadata, storage_metadata={replace(index, global_offset=wide): ""}), "key of over 1000 parts"),
        (replace(metadata, flat_mapping=print), "asks for builtins.print"),
        ([1], "0.metadata is not valid"),
    ]:
        paddle.save(spoilt, tmp_path / "0.metadata")
        with pytest.raises(pickle.UnpicklingError, match=cause):
            dist.load_merged_state_dict(tmp_path)
    paddle.save(metadata, tmp_path / "0.metadata")
    (tmp_path / "1_0.distcp").unlink()
    with pytest.raises(FileNotFoundError, match=r"1_0\.distcp"):
        dist.load_merged_state_dict(tmp_path)


def test_what_cannot_be_saved_is_refused_before_any_write(tmp_path):
    x = paddle.ones([1])
    for state, cause in [({"step": 3}, "'step' is a int"), ({"a.b": x, "a": {"b": x}}, "both be saved as 'a.b'")]:
        with pytest.raises(ValueError, match=cause):
            dist.save_state_dict(state, tmp_path / "run")
    assert not (tmp_path / "run").exists()
