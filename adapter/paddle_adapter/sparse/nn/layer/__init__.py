"""Layers for sparse tensors, by topic."""
