"""Turning Python's control flow on tensors into branches and loops of a program."""
