"""Finding out which public names the tests execute, by tracing their calls."""

import inspect
import re
import sys
import threading
from collections import defaultdict
from contextlib import contextmanager
from enum import EnumMeta
from functools import cache, partial
from pathlib import Path
from types import FunctionType, MethodType

import pytest

import paddle

TESTS = Path(__file__).parents[1]
MENTIONS = {"__instancecheck__", "__subclasscheck__", "__class_getitem__", "__init_subclass__"}
"""Python calls these when a test only names a class."""


@cache
def is_test_code(filename):
    """A file of the tests, or a case that they compile: its name is its source, or that of `eval`."""
    return filename == "<string>" or filename.startswith(str(TESTS)) or not filename.startswith(("/", "<"))


def function_of(found):
    """The Python function whose frame starts when `found` is used, if there is one."""
    if isinstance(found, property | partial | MethodType):
        return function_of(getattr(found, "fget", None) or getattr(found, "func", None) or found.__func__)
    if isinstance(found, FunctionType):
        return found
    return function_of(found.__wrapped__) if hasattr(found, "cache_info") else None


def is_value(found):
    """Constants, dtypes, plain fields and classes without methods have no code to run."""
    if isinstance(found, type):
        return isinstance(found, EnumMeta) or not any(map(function_of, dict(inspect.getmembers(found)).values()))
    return function_of(found) is None and not callable(found)


def runs(function, frame):
    """Decorators give many functions one code object, so the variables that they close over tell them apart."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())
    return function.__code__ is frame.f_code and all(frame.f_locals[name] is cell.cell_contents for name, cell in cells)


def receiver(frame):
    arguments = inspect.getargvalues(frame)
    given = [arguments.locals.get(name) for name in arguments.args[:1]] or arguments.locals.get(arguments.varargs)
    return given[0] if given else None


class Tracer:
    """A pytest plugin. A name leaves `pending` once a test that passes has called it, and the call has returned."""

    def __init__(self, objects):
        self.pending, self.seen = set(objects), set()
        self.functions, self.receivers, self.values = defaultdict(list), defaultdict(set), defaultdict(set)
        self.spellings = defaultdict(set)
        aliases = defaultdict(set)
        for name, found in objects.items():
            aliases[id(found)].add(name)
        for name, found in objects.items():
            word = name.rpartition(".")[2]
            self.spellings[word] |= aliases[id(found)]
            if is_value(found):
                self.values[word] |= aliases[id(found)]
            elif function := function_of(found):
                self.functions[id(function.__globals__)].append((function, name))
            else:
                self.receivers[id(found)].add(name)

    def names_of(self, frame):
        candidates = self.functions.get(id(frame.f_globals), ())
        names = {name for function, name in candidates if name in self.pending and runs(function, frame)}
        first = receiver(frame)
        if isinstance(first, paddle.nn.Layer) and not vars(first):
            return names  # a layer has to be used, not only made
        kind = first if isinstance(first, type) else type(first)
        # A test's own class stands for the one that it extends.
        kind = next((base for base in kind.__mro__ if base.__module__.startswith("paddle")), kind)
        return names.union(*[self.receivers.get(id(used), ()) for used in (kind, first)])

    def on_call(self, frame, event, argument):
        if is_test_code(frame.f_code.co_filename):
            self.seen.update(*[self.values[word] for word in frame.f_code.co_names if word in self.values])
        if frame.f_code.co_name in MENTIONS or not (frame.f_back and is_test_code(frame.f_back.f_code.co_filename)):
            return None
        names, failed = self.names_of(frame) & self.pending, False

        def on_exit(frame, event, result):
            nonlocal failed
            failed |= event == "exception"
            if event == "return" and not (failed and result is None):
                self.seen |= names
            return on_exit

        frame.f_trace_lines = False
        return on_exit if names else None

    @contextmanager
    def tracing(self):
        before = sys.gettrace()
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)
        try:
            yield self.seen
        finally:
            sys.settrace(before)
            threading.settrace(before)

    def pytest_runtestloop(self, session):
        """Only to save time: run a test if it spells a pending name, and afterwards if its file does."""
        waiting = dict.fromkeys(session.items)
        for holder in ("function", "module"):
            for item in list(waiting):
                words = words_in(getattr(item, holder)).union(re.findall(r"\w+", item.name))
                if any(self.spellings[word] & self.pending for word in words & self.spellings.keys()):
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
                    del waiting[item]
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        self.seen.clear()
        with self.tracing():
            result = yield
        self.pending -= self.seen
        return result


@cache
def words_in(code):
    return set(re.findall(r"\w+", inspect.getsource(code)))
