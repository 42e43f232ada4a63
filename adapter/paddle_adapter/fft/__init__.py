"""Discrete Fourier transforms."""

from paddle_adapter.fft.frequencies import fftfreq, fftshift, ifftshift, rfftfreq
from paddle_adapter.fft.transforms import (
    fft,
    fft2,
    fftn,
    hfft,
    hfft2,
    hfftn,
    ifft,
    ifft2,
    ifftn,
    ihfft,
    ihfft2,
    ihfftn,
    irfft,
    irfft2,
    irfftn,
    rfft,
    rfft2,
    rfftn,
)
