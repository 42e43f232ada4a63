"""Models that a folder publishes through its `hubconf.py`."""

from paddle_adapter.hapi.hub import help, list, load

__all__ = ["help", "list", "load"]
