"""Decoding for sequence labelling."""

from paddle_adapter.text.viterbi import ViterbiDecoder, viterbi_decode
