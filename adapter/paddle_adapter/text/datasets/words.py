"""Lines, words and their numbers."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Mapping
from typing import Any


def numbered(words: Iterable[Any]) -> dict[Any, int]:
    return {word: number for number, word in enumerate(words)}


def raw_lines(content: bytes) -> list[bytes]:
    """Split as bytes, since text would also break at the separators of Unicode."""
    return [line.strip() for line in content.removeprefix(codecs.BOM_UTF8).splitlines()]


def lines(content: bytes, encoding: str = "utf-8") -> list[str]:
    return [line.decode(encoding) for line in raw_lines(content)]


def vocabulary(counts: Mapping[Any, int], cutoff: int) -> dict[Any, int]:
    """The words seen more than `cutoff` times, the commonest first, and then "<unk>". As in Paddle, words are bytes."""
    kept = [word for word, count in counts.items() if count > cutoff]
    kept.sort(key=lambda word: (-counts[word], word.encode() if isinstance(word, str) else word))
    return numbered([*kept, "<unk>"])
