"""The magnitudes past which a quick route loses digits or overflows, and so declines."""

LARGEST_VARIANCE = 1e20
"""Gradients take its power of -1.5, which must stay a normal float32."""
LARGEST_SCORE = 1e3
"""Beside larger scores or log probabilities, float32 keeps too few digits of their differences."""
FARTHEST_MEAN = 1e4
"""In deviations from 0. Terms of this size leave float32 three digits of their difference."""
