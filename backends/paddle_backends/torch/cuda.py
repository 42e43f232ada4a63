"""A CUDA device's runtime, through torch."""

from typing import Any

import torch

from paddle_backends.accelerator import DeviceProperties, Pool
from paddle_backends.protocol import Array


class CudaAccelerator:
    def __init__(self, device: torch.device) -> None:
        self.device = device
        self._earlier_peaks: dict[Pool, int] = {"allocated": 0, "reserved": 0}

    def properties(self) -> DeviceProperties:
        found = torch.cuda.get_device_properties(self.device)
        return DeviceProperties(*[getattr(found, field) for field in DeviceProperties._fields])

    def memory(self, pool: Pool, peak: bool) -> int:
        if peak:
            return max(getattr(torch.cuda, f"max_memory_{pool}")(self.device), self._earlier_peaks[pool])
        return getattr(torch.cuda, f"memory_{pool}")(self.device)

    def free_and_total_memory(self) -> tuple[int, int]:
        return torch.cuda.mem_get_info(self.device)

    def reset_peak(self, pool: Pool) -> None:
        # torch resets both peaks at once.
        self._earlier_peaks = {other: 0 if other == pool else self.memory(other, True) for other in self._earlier_peaks}
        torch.cuda.reset_peak_memory_stats(self.device)

    def release_cache(self) -> None:
        torch.cuda.empty_cache()

    def _generator(self, seed: int) -> torch.Generator:
        return torch.Generator(self.device).manual_seed(seed)  # not torch's own, which is the host program's

    def uniform(self, shape: tuple[int, ...], dtype: Any, low: float, high: float, seed: int) -> Array:
        return torch.empty(shape, dtype=dtype, device=self.device).uniform_(low, high, generator=self._generator(seed))

    def normal(self, shape: tuple[int, ...], dtype: Any, mean: float, std: float, seed: int) -> Array:
        return torch.empty(shape, dtype=dtype, device=self.device).normal_(mean, std, generator=self._generator(seed))
