"""Datasets, samplers and the loader."""

from paddle_adapter.io.dataloader import *
from paddle_adapter.io.reader import DataLoader
