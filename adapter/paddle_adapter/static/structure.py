from paddle_adapter.core.nests import leaves, listed, mapped, refilled  # noqa: F401
