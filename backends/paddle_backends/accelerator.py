"""What a backend may offer for a GPU, beyond arrays."""

from typing import Any, Literal, NamedTuple, Protocol


class DeviceProperties(NamedTuple):
    name: str
    major: int
    minor: int
    total_memory: int
    multi_processor_count: int


Pool = Literal["allocated", "reserved"]


class Accelerator(Protocol):
    """One device's runtime. Memory is in bytes."""

    def properties(self) -> DeviceProperties: ...

    def memory(self, pool: Pool, peak: bool) -> int: ...

    def free_and_total_memory(self) -> tuple[int, int]: ...

    def reset_peak(self, pool: Pool) -> None: ...

    def release_cache(self) -> None: ...

    def uniform(self, shape: tuple[int, ...], dtype: Any, low: float, high: float, seed: int) -> Any: ...

    def normal(self, shape: tuple[int, ...], dtype: Any, mean: float, std: float, seed: int) -> Any: ...
