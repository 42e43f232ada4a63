"""The names that Paddle's libraries use most, in most_used.txt, each have an example, and the examples are right."""

import doctest
import inspect
import pydoc
from pathlib import Path
from unittest import mock

import pytest

import paddle
from paddle_adapter.core import current_backend
from paddle_adapter.distributed.fleet import facade, topology

NAMES = Path(__file__).with_name("most_used.txt").read_text(encoding="utf-8").split()
STRINGS = {"paddle.__version__": "paddle.version", "paddle.version.commit": "paddle.version"}
UNSUPPORTED = ["paddle.base.core.eager._run_custom_op"]
NEED_HALF_TYPES = {"paddle.amp.auto_cast", "paddle.amp.decorate"}


def docstring(name):
    """A string can have none of its own, so its module's explains it."""
    return pydoc.locate(STRINGS.get(name, name)).__doc__ or ""


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    """Examples write files, make layers and start fleet, and one that fails may leave a mode on."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(topology, "_HYBRID_PARALLEL_GROUP", None)
    with mock.patch.dict(vars(facade.fleet)), paddle.utils.unique_name.guard():
        yield
    paddle.disable_static()
    paddle.set_default_dtype("float32")


def test_each_name_has_an_example():
    assert [name for name in NAMES if ">>> " not in docstring(name)] == UNSUPPORTED


def test_the_examples_give_what_they_show(sandbox):
    left_out = set() if current_backend().half_types else NEED_HALF_TYPES
    runner, failures = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), []
    for text, name in {docstring(name): name for name in NAMES if name not in left_out}.items():
        paddle.seed(0)
        runner.run(doctest.DocTestParser().get_doctest(text, {"paddle": paddle}, name, None, 0), out=failures.append)
    assert not failures, "".join(failures)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("paddle.matmul", "matmul(x: 'Tensor', y: 'Tensor', transpose_x: 'bool' = False"),
        ("paddle.Tensor.reshape", "reshape(x: 'Tensor', shape: "),
        ("paddle.Tensor.reshape_", "reshape_(x: 'Tensor', shape: "),
        ("paddle.nn.Linear", "Linear(in_features: 'int', out_features: 'int', "),
        ("paddle.nn.functional.interpolate", "interpolate(x: 'Tensor', size: "),
    ],
)
def test_help_shows_the_signature_and_the_example(name, start):
    shown = pydoc.render_doc(name, renderer=pydoc.plaintext)
    assert " ".join(start.split()) in " ".join(shown.split()).replace("( ", "(")
    assert inspect.cleandoc(docstring(name)).splitlines()[-1] in shown


def test_help_says_why_a_name_is_unsupported():
    assert docstring(UNSUPPORTED[0]).startswith("Not supported: ")
    assert "PyLayer" in docstring(UNSUPPORTED[0])
