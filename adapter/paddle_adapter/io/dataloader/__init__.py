"""The parts that a DataLoader is made of."""

from paddle_adapter.io.dataloader.batch_sampler import BatchSampler, DistributedBatchSampler
from paddle_adapter.io.dataloader.collate import default_collate_fn
from paddle_adapter.io.dataloader.dataset import (
    ChainDataset,
    ComposeDataset,
    ConcatDataset,
    Dataset,
    IterableDataset,
    Subset,
    TensorDataset,
    random_split,
)
from paddle_adapter.io.dataloader.sampler import (
    RandomSampler,
    Sampler,
    SequenceSampler,
    SubsetRandomSampler,
    WeightedRandomSampler,
)
from paddle_adapter.io.dataloader.serving import get_worker_info
