"""Layers that turn waveforms into features."""

from paddle_adapter.audio.features.layers import MFCC, LogMelSpectrogram, MelSpectrogram, Spectrogram
