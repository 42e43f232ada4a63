"""Paddle's automatic names, such as `linear_0.w_0`: a counter for each key."""

import itertools


class UniqueNameGenerator:
    def __init__(self, prefix: str | None = None) -> None:
        self.prefix = prefix or ""
        self.ids: dict[str, itertools.count[int]] = {}

    def __call__(self, key: str) -> str:
        return f"{self.prefix}{key}_{next(self.ids.setdefault(key, itertools.count()))}"


_generator = UniqueNameGenerator()


def generate(key: str) -> str:
    """`key_0`, then `key_1`, and so on."""
    return _generator(key)


def switch(new_generator: UniqueNameGenerator | None = None) -> UniqueNameGenerator:
    """Count with another generator, or afresh, and give back the previous one."""
    global _generator
    previous, _generator = _generator, new_generator or UniqueNameGenerator()
    return previous
