"""Backends for a run: one without routes, and NumPy and torch with theirs under watch."""

import importlib
import sys
import time
import weakref
from contextlib import contextmanager
from functools import wraps
from unittest import mock

import array_api_compat.numpy
import numpy as np

from paddle_adapter.core.fused import Fused
from paddle_adapter.core.primitive import PRIMITIVES
from paddle_backends import Backend
from paddle_backends.quiet import quiet
from paddle_backends.registry import load_backend


class Portable(Backend):
    name = "portable"

    def namespace(self):
        return array_api_compat.numpy

    def scope(self):
        return quiet()

    def elementwise(self, *settings):
        function = super().elementwise(*settings)
        return lambda *arrays, **attrs: quiet().run(function, *arrays, **attrs)


def _twin(backend, array):
    """An array of the same values and strides, and the host memory that it lies in."""
    host = backend.to_host(array)
    reaches = [(size - 1) * stride for size, stride in zip(host.shape, host.strides)]
    memory = np.empty(sum(map(abs, reaches)) // host.itemsize + 1, host.dtype)
    twin = np.ndarray(host.shape, host.dtype, memory, -sum([reach for reach in reaches if reach < 0]), host.strides)
    twin[...] = host
    return backend.from_host(twin), memory


def _without_unread_inputs(backend, fused, kernel, wanted, *arrays, **attrs):
    """Run `kernel`. Then the inputs that no wanted gradient is declared to read turn NaN, and must be let go."""
    arrays, memories = list(arrays), {}
    for at, name in enumerate(fused.inputs if wanted else ()):
        readers = [] if fused.rule else fused.read_for.get(name)
        is_unread = readers is not None and not any(wanted[fused.inputs.index(one)] for one in readers)
        if is_unread and arrays[at] is not None and 0 not in arrays[at].shape:
            arrays[at], memories[name] = _twin(backend, arrays[at])
    answer = kernel(wanted, *arrays, **attrs)
    del arrays
    for name in list(memories):
        memories[name].fill(np.nan)
        memory = weakref.ref(memories.pop(name))
        deadline = time.monotonic() + 0.5
        while memory() is not None and time.monotonic() < deadline:  # a helper thread may not have dropped its job yet
            time.sleep(0.001)
        assert memory() is None, f"the pullback of {fused.name} holds {name} for {wanted}"
    return answer


def watched(name, reached, alone=False):
    """A backend like the one named, that adds to `reached` each route that answers. `alone`, it borrows nothing."""
    base = load_backend(name)
    backend = type("Watched", (type(base),), {})()
    borrowing = sys.modules["paddle_backends.torch.borrowing"] if name == "torch" else None

    def watch(key, route):
        serves, label = borrowing and borrowing.BORROWED.get(key), f"{name} {key}"
        if not serves or borrowing.OWN_ROUTES[key] is not borrowing.decline:
            reached.setdefault(label, 0)
        if serves:
            reached.setdefault(f"{label}, borrowed", 0)
        if serves and alone:
            serves, route = None, borrowing.OWN_ROUTES[key]

        @wraps(route)
        def watching(*arguments, **attrs):
            if isinstance(fused := PRIMITIVES.get(key), Fused):
                answer = _without_unread_inputs(base, fused, route, *arguments, **attrs)
            else:
                answer = route(*arguments, **attrs)
            if answer is not NotImplemented:
                is_lent = serves and serves(*arguments, **attrs)
                reached[f"{label}, borrowed" if is_lent else label] += 1
            return answer

        watching.__kwdefaults__ = getattr(route, "__kwdefaults__", None)  # NumPy's backend looks for `out` there
        return watching

    backend.routes.update({key: watch(key, route) for key, route in backend.routes.items()})
    return backend


@contextmanager
def without_private_names():
    """As if the libraries had dropped every private name."""
    modules = [
        sys.modules[key]
        for key in ("paddle_backends.numpy.private", "paddle_backends.torch.private")
        if key in sys.modules
    ]
    try:
        with mock.patch("pkgutil.resolve_name", side_effect=AttributeError):
            list(map(importlib.reload, modules))
        yield
    finally:
        list(map(importlib.reload, modules))
