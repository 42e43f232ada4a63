"""Decoding for sequence labelling, and published datasets."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.text.viterbi import ViterbiDecoder, viterbi_decode

__getattr__, __dir__ = _lazy_names(__name__, "_deferred")
