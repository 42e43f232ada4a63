"""The set of primitives is closed, and the backends' list of names is true. Run this file to rewrite that list."""

import gc
import importlib
import pkgutil
import textwrap
from collections import Counter
from pathlib import Path

import pytest

import paddle_adapter
import paddle_backends.extras
from paddle_adapter.core.elementwise import Elementwise
from paddle_adapter.core.fused import Fused
from paddle_adapter.core.primitive import Primitive
from paddle_backends import route_names
from paddle_backends.numpy import NumpyBackend


def every_primitive():
    for package in (paddle_adapter, paddle_backends.extras):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not any(part in module.name for part in ("__main__", ".shadow", "_deferred", "onnx", "offloading")):
                importlib.import_module(module.name)
    return [item for item in gc.get_objects() if issubclass(type(item), Primitive)]


def true_names():
    primitives = every_primitive()
    natives = {one.route for one in primitives if isinstance(one, Elementwise)}
    natives |= {f"complex_{one.name}" for one in primitives if isinstance(one, Elementwise) and one.complex_order}
    kernels = {one.route for one in primitives if isinstance(one, Fused)}
    return {"extra": set(paddle_backends.extras._homes), "native": natives, "kernel": kernels}


def test_no_two_primitives_share_a_name():
    assert [name for name, count in Counter(one.name for one in every_primitive()).items() if count > 1] == []


def test_the_names_of_routes_are_those_of_the_primitives():
    assert true_names() == route_names.NAMES, f"run: python {__file__}"


@pytest.mark.parametrize(
    ("form", "name", "cause"),
    [
        ("kernel", "sofmax", "Did you mean 'softmax'"),
        ("extra", "relu", "is for @native"),
        ("native", "?", "no primitive"),
    ],
)
def test_a_route_for_no_primitive_is_an_error(form, name, cause):
    class Mistaken(NumpyBackend):
        pass

    def route():
        pass

    route.__name__ = name
    with pytest.raises(ValueError, match=cause):
        getattr(Mistaken, form)(route)
    Mistaken.routes["sofmax"] = route
    with pytest.raises(ValueError, match="sofmax"):
        Mistaken()


if __name__ == "__main__":
    path = Path(route_names.__file__)
    head, _, rest = path.read_text().partition("_LISTS = {\n")
    rows = ""
    for form, names in true_names().items():
        rows += (
            f'    "{form}": """\n{textwrap.indent(textwrap.fill(" ".join(sorted(names)), 112), " " * 8)}\n    """,\n'
        )
    path.write_text(head + "_LISTS = {\n" + rows + rest[rest.index("}") :])
