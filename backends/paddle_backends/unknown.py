"""A size or number that shape inference cannot know."""

from typing import Any, NoReturn


class NeedsValue(Exception):
    """Python needed the actual value of something unknown."""


class Unknown:
    """Stays unknown through arithmetic. Every comparison is False, so `if a != b: raise` lets it pass."""

    def _unknown(self, *_: object) -> "Unknown":
        return self

    def _false(self, _: object) -> bool:
        return False

    def _needed(self) -> NoReturn:
        raise NeedsValue("this size or value is not known until the program runs")

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = _unknown
    __floordiv__ = __rfloordiv__ = __truediv__ = __rtruediv__ = __mod__ = __rmod__ = _unknown
    __neg__ = __abs__ = __ceil__ = __floor__ = __round__ = _unknown
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _false
    __index__ = __int__ = __float__ = __bool__ = _needed
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return "-1"

    def __reduce__(self) -> str:
        return "UNKNOWN"


UNKNOWN: Any = Unknown()
