"""Fused layers, under the module names that programs import."""
