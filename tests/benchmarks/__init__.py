"""Timing us beside PaddlePaddle and plain PyTorch: `nox -s bench`."""
