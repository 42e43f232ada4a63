"""Working while Python shuts down: in `atexit` handlers, and in the `__del__` of a global."""

import atexit
import builtins
import importlib
import sys
import threading
from collections.abc import Callable

_kept = {
    *sys.stdlib_module_names,
    "numpy",
    "scipy",
    "torch",
    "ml_dtypes",
    "paddle",
    "paddle_adapter",
    "paddle_backends",
}
_preparations: list[Callable[[], object]] = []


def start_daemon(work: Callable[[], object], name: str) -> threading.Thread | None:
    """A running thread, or None if Python starts no more."""
    if sys.is_finalizing():  # `start` would wait for ever
        return None
    thread = threading.Thread(target=work, name=name, daemon=True)
    try:
        thread.start()
    except RuntimeError:
        return None
    return thread


def prepare_library_import() -> None:
    """Let torch and SciPy load after the main thread has ended.

    They import `concurrent.futures.thread`, which by then refuses to load, since its pools would not be waited for.
    """
    if not threading.main_thread().is_alive():
        flags = vars(threading)
        before, flags["_SHUTTING_DOWN"] = flags.get("_SHUTTING_DOWN"), False
        try:
            importlib.import_module("concurrent.futures.thread")
        finally:
            flags["_SHUTTING_DOWN"] = before


class _Last:
    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work

    def __del__(self) -> None:
        self.work()


def after_exit_handlers(work: Callable[[], object]) -> None:
    """Call `work` once every `atexit` handler has run, even if one is running now: `atexit` then drops them all."""
    atexit.register(id, _Last(work))


def before_globals_are_collected(work: Callable[[], object]) -> None:
    if sys.is_finalizing():
        work()
    else:
        _preparations.append(work)


def keep_imported(module: str) -> None:
    """A library that a `__del__` imported a second time would not know its own arrays."""
    _kept.add(module.partition(".")[0])


class _ImportSystem:
    """Keeps imports working for the `__del__` of the program's globals.

    Python empties `sys.meta_path` and `sys.modules`, drops what was added to `builtins`, and then collects the globals.
    Without imports, lazy names fail, and so do pickle and several of NumPy's methods. This object waits in
    `builtins`, holds every module until then, and puts back the libraries that we use.
    """

    def __init__(self) -> None:
        self.modules = dict(sys.modules)
        names = "argv", "meta_path", "path", "path_hooks", "path_importer_cache"
        self.settings = {name: vars(sys).get(name) for name in names}
        self.open = open

    def __del__(self) -> None:
        vars(sys).update(self.settings)
        vars(builtins).setdefault("open", self.open)
        sys.modules.update({name: module for name, module in self.modules.items() if name.partition(".")[0] in _kept})
        for work in _preparations:
            work()


after_exit_handlers(lambda: vars(builtins).update(_paddle_import_system=_ImportSystem()))
