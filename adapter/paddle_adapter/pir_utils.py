"""The guard that Paddle's own tests build programs under."""

from paddle_adapter.graph.programs.mode import disable_static, enable_static, in_dynamic_mode


class IrGuard:
    """Static mode inside the block."""

    def __enter__(self) -> None:
        self._was_dynamic = in_dynamic_mode()
        enable_static()

    def __exit__(self, *exception: object) -> None:
        if self._was_dynamic:
            disable_static()
