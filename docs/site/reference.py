"""The pages of the API reference, from the signatures and docstrings that `help()` shows.

Sphinx's autodoc does not fit: it goes by the module and name under which an object is defined, and ours are laid out by
topic, not as in Paddle.
"""

import inspect
import pydoc
import shutil
import textwrap
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

from sphinx.util.inspect import stringify_signature

import paddle_adapter
from paddle_adapter import Tensor
from paddle_adapter._imports.exports import EXPORTS

MOST_USED = Path(__file__).parents[2] / "tests" / "api" / "most_used.txt"
ADDITIONS = ["from_native", "get_backend", "infer_meta", "set_backend", "use_backend"]
OWN_PAGES = ["paddle.nn.functional", "paddle.nn.initializer"]
INDEX = """\
API reference
=============

Paddle's public names, with the signature and text that `help()` shows. The most used ones have an example, which the
tests run after `import paddle`. In a result, `...` stands for more digits.

Most functions of tensors also take `out=`, and PyTorch's keywords such as `input=` and `dim=`. An operation's `name`
does not change its result. :doc:`../differences` lists where results are not Paddle's.

.. toctree::
   :maxdepth: 1

"""


def public_objects() -> dict[str, Any]:
    paddle_adapter.install()
    names = {f"{module}.{name}" for module, listed in EXPORTS.items() for name in listed.split()}
    names |= {*MOST_USED.read_text(encoding="utf-8").split(), *[f"paddle.{name}" for name in ADDITIONS]}
    found = {name: pydoc.locate(name) for name in sorted(names, key=lambda name: (name.lower(), name))}
    return {name: value for name, value in found.items() if value is not None and not inspect.ismodule(value)}


def is_supported(value: Any) -> bool:
    return not hasattr(value, "unsupported_reason")


def is_own_name(name: str, value: Any) -> bool:
    return name.rpartition(".")[2] == getattr(value, "__name__", None)


def signature(value: Any, is_method: bool = False) -> str:
    found = inspect.signature(value)
    found = found.replace(parameters=list(found.parameters.values())[is_method:])
    return stringify_signature(found, show_annotation=False, show_return_annotation=False)


def entry(kind: str, head: str, text: str | None) -> str:
    return f".. py:{kind}:: {head}\n\n{textwrap.indent(text or '', '   ')}\n\n"


def own_text(value: Any) -> str:
    return inspect.cleandoc(value.__doc__ or "")


class Reference:
    def __init__(self, objects: dict[str, Any]) -> None:
        self.objects = objects
        # Of an object's names, links lead to the least nested one that it calls itself by.
        ranked = sorted(objects, key=lambda name: (not is_own_name(name, objects[name]), name.count(".")))
        self.homes = {id(objects[name]): name for name in reversed(ranked) if is_supported(objects[name])}

    def members(self, cls: type) -> Iterator[str]:
        """Its methods and properties, but for those that it inherits from a class with an entry of its own."""
        elsewhere = {base for parent in cls.__mro__[1:] if id(parent) in self.homes for base in parent.__mro__}
        bases = [base for base in cls.__mro__ if base not in elsewhere and base.__module__.startswith("paddle")]
        for name in sorted({name for base in bases for name in vars(base) if name[0] != "_"}):
            member = inspect.getattr_static(cls, name)
            if cls is not Tensor and vars(Tensor).get(name) is member:  # `static.Variable` copies them all
                continue
            if isinstance(member, property):
                yield entry("property", name, own_text(member) if inspect.isfunction(member.fget) else "")
            elif isinstance(member, staticmethod | classmethod) or inspect.isfunction(member):
                method, home = getattr(cls, name), self.homes.get(id(member))
                text = f"See :py:func:`{home}`." if home else own_text(method)
                yield entry("method", name + signature(method, inspect.isfunction(member)), text)

    def described(self, name: str) -> str:
        value, short = self.objects[name], name.rpartition(".")[2]
        if not is_own_name(name, value) and is_own_name(home := self.homes[id(value)], value):
            return entry("class" if inspect.isclass(value) else "function", short, f"The same as :py:obj:`{home}`.")
        if inspect.isclass(value):
            parents = [self.homes[id(parent)] for parent in value.__mro__[1:] if id(parent) in self.homes]
            inherits = [f"Inherits from :py:class:`{parent}`." for parent in parents[:1]]
            has_signature = value.__module__.startswith("paddle") and not issubclass(value, Enum | list | BaseException)
            head = short + signature(value) if has_signature else short
            return entry("class", head, "\n\n".join([own_text(value), *inherits, *self.members(value)]))
        if inspect.isroutine(value):
            return entry("function", short + signature(value), own_text(value))
        kind = self.homes.get(id(type(value)))
        plain = own_text(value) if type(value).__module__.startswith("paddle") else f"`{value!r}`"
        return entry("data", short, f"A :py:class:`{kind}`." if kind else plain)

    def section(self, module: str, names: list[str]) -> str:
        text = "".join([self.described(name) for name in names if is_supported(self.objects[name])])
        if lacking := [f"`{name.rpartition('.')[2]}`" for name in names if not is_supported(self.objects[name])]:
            text += f":doc:`Not supported <../differences/unsupported>`: {', '.join(lacking)}.\n\n"
        return f".. py:currentmodule:: {module}\n\n{text}"

    def pages(self) -> dict[str, str]:
        """A page for each of Paddle's packages, with a section for each module in it."""
        modules: dict[str, list[str]] = {}
        for name in self.objects:
            if name != "paddle.Tensor":
                modules.setdefault(name.rpartition(".")[0], []).append(name)
        pages = {"paddle": "", "paddle.Tensor": self.section("paddle", ["paddle.Tensor"])}
        for module, names in sorted(modules.items()):
            page = next(filter(module.startswith, OWN_PAGES), ".".join(module.split(".")[:2]))
            heading = "" if module == page else f"{module}\n{'-' * len(module)}\n\n"
            pages[page] = pages.get(page, "") + heading + self.section(module, names)
        return pages


def write_reference(folder: Path) -> None:
    pages = Reference(public_objects()).pages()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "index.rst").write_text(INDEX + "".join([f"   {page}\n" for page in pages]), encoding="utf-8")
    for page, text in pages.items():
        (folder / f"{page}.rst").write_text(f"{page}\n{'=' * len(page)}\n\n{text}", encoding="utf-8")
