"""Saving a sharded checkpoint."""

from __future__ import annotations

import io
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from paddle_adapter.core import invalid
from paddle_adapter.distributed.collectives import barrier
from paddle_adapter.distributed.flex_checkpoint.folder import latest_id
from paddle_adapter.distributed.groups import get_rank, get_world_size, init_parallel_env
from paddle_adapter.distributed.objects import all_gather_object
from paddle_adapter.framework.io import background, save
from paddle_adapter.framework.io.atomic import replacing
from paddle_adapter.sharded.metadata import LocalTensorIndex, LocalTensorMetadata, Metadata, write_metadata
from paddle_adapter.sharded.weights import ShardedWeight, as_sharded, flatten_state_dict

Holding = tuple[str, dict[str, LocalTensorMetadata], dict[str, tuple[str, ...]]]
"""A rank's file, its pieces, and the paths of its keys."""


def _record(weight: ShardedWeight) -> LocalTensorMetadata:
    offset, shape, whole = [tuple(map(int, x)) for x in (weight.global_offset, weight.local_shape, weight.global_shape)]
    run = weight.flattened_range
    flat = None if run is None else (int(run.start), int(run.stop))
    if weight.local_tensor.shape != (needed := list(shape) if flat is None else [flat[1] - flat[0]]):
        raise invalid(f"{weight.key!r} is described with the shape {needed}, but has {weight.local_tensor.shape}")
    return LocalTensorMetadata(offset, shape, weight.local_tensor.dtype.label, whole, weight.is_flattened, flat)


def _metadata(holdings: Sequence[Holding], save_replicas: bool) -> Metadata:
    """A piece that several ranks hold is listed in the first one's file, and with `save_replicas` in the others too."""
    holders: dict[str, dict[LocalTensorMetadata, list[str]]] = defaultdict(lambda: defaultdict(list))
    metadata = Metadata({}, {}, {})
    for file, records, paths in holdings:
        metadata.flat_mapping |= paths
        for key, record in records.items():
            holders[key][record].append(file)
    for key, pieces in holders.items():
        metadata.state_dict_metadata[key] = list(pieces)
        for piece, files in pieces.items():
            place = piece.global_offset, piece.is_flattened, piece.flattened_range
            for replica, file in enumerate(files) if save_replicas else [(None, files[0])]:
                metadata.storage_metadata[LocalTensorIndex(key, *place, replica, piece.local_shape)] = file
    return metadata


def save_state_dict(
    state_dict: Mapping[str, Any],
    path: str | os.PathLike[str],
    process_group: Any = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    async_save: bool = False,
    safetensors: bool = False,
    save_replicas: bool = False,
) -> None:
    """Write nested dicts of tensors or sharded weights to a folder, as save `unique_id` or else over the latest.

    As in Paddle, every rank may write the metadata, whichever is the coordinator: they need not share a disk.
    """
    flat, paths = flatten_state_dict(state_dict)
    weights = {key: x for key, x in as_sharded(flat).items() if x.local_tensor._is_initialized()}
    records, folder = {key: _record(weight) for key, weight in weights.items()}, Path(path).absolute()
    if unique_id is not None and unique_id < 0:
        raise invalid(f"unique_id cannot be negative, but is {unique_id}")
    background.wait()
    folder.mkdir(parents=True, exist_ok=True)
    number = (latest_id(folder) or 0) if unique_id is None else unique_id
    name = f"{get_rank()}_{number}.{'safetensors' if safetensors else 'distcp'}"
    holdings: list[Holding] = [(name, records, paths)]
    if is_shared := get_world_size() > 1:
        init_parallel_env()
        all_gather_object(holdings, holdings.pop(), process_group)
    metadata = _metadata(holdings, save_replicas)
    own = {index.tensor_key for index, file in metadata.storage_metadata.items() if file == name}
    tensors = {key: weight.local_tensor for key, weight in weights.items() if key in own}
    snapshot = io.BytesIO()
    save(tensors, snapshot if async_save else folder / name, safetensors=safetensors)

    def finish() -> None:
        if async_save:
            with replacing(str(folder / name)) as file:
                file.write(snapshot.getvalue())
        with replacing(str(folder / f"{number}.metadata")) as file:  # last, so that it lists only what is there
            write_metadata(metadata, file)

    if async_save:
        background.submit(finish)
    else:
        finish()
        if is_shared:
            barrier(process_group)
