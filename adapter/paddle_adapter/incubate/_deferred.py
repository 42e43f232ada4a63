"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.incubate.optimizer import LookAhead, ModelAverage
