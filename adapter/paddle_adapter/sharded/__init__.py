"""Weights as parts of larger ones, and the statements that rename and rearrange them. `distributed` has the files."""
