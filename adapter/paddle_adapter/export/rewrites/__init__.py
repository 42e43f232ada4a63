"""Primitives in terms of others, for a format that lacks them. Each takes the primitive's inputs and attributes.

The operands of an elementwise one are all tensors of one dtype. NotImplemented declines.
"""

from paddle_adapter.export.rewrites import elementwise, layout, levels, reductions, tables

REWRITES = elementwise.REWRITES | layout.REWRITES | levels.REWRITES | reductions.REWRITES | tables.REWRITES
