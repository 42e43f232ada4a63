import numpy as np
import pytest

import paddle
from paddle import io


class Stream(io.IterableDataset):
    def __iter__(self):
        return iter("ab")


def test_combining():
    rows = io.TensorDataset([paddle.arange(3), paddle.arange(3) * 2])
    assert (len(rows), [int(field) for field in rows[2]]) == (3, [2, 4])
    assert io.ComposeDataset([[1, 2], [(3, 4), (5, 6)]])[1] == (2, 5, 6)
    assert list(io.ChainDataset([Stream(), Stream()])) == list("abab")
    joined = io.ConcatDataset(["ab", "", "cde"])
    assert ([*joined], joined[-1], len(joined)) == (list("abcde"), "e", 5)
    assert list(io.Subset("abcde", [3, 0])) == ["d", "a"]
    with pytest.raises(AssertionError, match="one length"):
        io.ComposeDataset([[1], [1, 2]])


def test_random_split():
    parts = io.random_split(range(10), [0.35, 0.35, 0.3])
    assert [len(part) for part in parts] == [4, 3, 3]
    assert sorted(item for part in parts for item in part) == list(range(10))
    first, second = (io.random_split(range(30), [10, 20], paddle.Generator().manual_seed(1)) for _ in range(2))
    assert first[0].indices == second[0].indices
    with pytest.raises(ValueError, match="add up"):
        io.random_split(range(10), [3, 3])


def test_samplers():
    assert list(io.SequenceSampler("abc")) == [0, 1, 2]
    assert sorted(io.RandomSampler("abcd")) == [0, 1, 2, 3]
    assert len(list(io.RandomSampler("ab", True, 7))) == 7
    assert list(io.RandomSampler("abcd", num_samples=2, generator=iter([3, 1, 0]))) == [3, 1]
    assert sorted(io.SubsetRandomSampler([7, 4, 9])) == [4, 7, 9]
    assert list(io.WeightedRandomSampler(np.array([[0, 1], [2, 0]]), 2)) == [1, 1, 0, 0]
    assert sorted(io.WeightedRandomSampler([1, 0, 9], 2, replacement=False)) == [0, 2]
    assert list(io.BatchSampler(sampler=[5, 6, 7], batch_size=2)) == [[5, 6], [7]]
    with pytest.raises(NotImplementedError, match="__iter__"):
        iter(io.Sampler())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"batch_size": 2}, [[[0, 1], [6, 7]], [[2, 3], [8, 9]], [[4, 5], [10, 0]]]),
        ({"batch_size": 3}, [[[0, 1, 2], [9]], [[3, 4, 5], [10]], [[6, 7, 8], [0]]]),
        ({"batch_size": 3, "drop_last": True}, [[[0, 1, 2]], [[3, 4, 5]], [[6, 7, 8]]]),
        ({"batch_size": 3, "shuffle": True}, [[[6, 0, 4], [3]], [[10, 2, 8], [0]], [[1, 7, 9], [5]]]),
    ],
)
def test_ranks_get_the_shares_that_paddle_gives(options, expected):
    samplers = [io.DistributedBatchSampler(range(11), num_replicas=3, rank=rank, **options) for rank in range(3)]
    assert [list(sampler) for sampler in samplers] == expected
    assert len(samplers[0]) == len(expected[0])
    samplers[0].set_epoch(0)
    assert list(samplers[0]) == expected[0]
