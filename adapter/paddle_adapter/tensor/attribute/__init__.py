"""Asking what a tensor is."""
