"""A quanter's class and arguments, from which each layer gets a quanter of its own."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from paddle_adapter.nn import Layer
from paddle_adapter.quantization.base_quanter import BaseQuanter

Q = TypeVar("Q", bound=type[BaseQuanter])


class QuanterFactory(ABC):
    """A subclass names the quanter's class in `_get_class`. That takes the layer, and then these arguments."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.args, self.kwargs = args, kwargs

    @abstractmethod
    def _get_class(self) -> Callable[..., BaseQuanter]: ...

    def _instance(self, layer: Layer) -> BaseQuanter:
        return self._get_class()(layer, *self.args, **self.kwargs)

    def __repr__(self) -> str:
        arguments = [*map(str, self.args), *[f"{name}={value}" for name, value in self.kwargs.items()]]
        return f"{type(self).__name__}({','.join(arguments)})"


ObserverFactory = QuanterFactory


def quanter(class_name: str) -> Callable[[Q], Q]:
    """Decorate a quanter's class, to give its module a factory for it named `class_name`."""

    def decorate(target_class: Q) -> Q:
        names = sys._getframe(1).f_globals
        members = {"_get_class": lambda self: target_class, "__module__": target_class.__module__}
        names[class_name] = type(class_name, (QuanterFactory,), members)
        if "__all__" in names:
            names["__all__"] = [*names["__all__"], class_name]
        return target_class

    return decorate
