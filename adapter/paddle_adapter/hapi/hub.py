"""Published models: the entry points of a `hubconf.py`, and weights at an address."""

from __future__ import annotations

import builtins
import importlib.util
import os
import runpy
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from paddle_adapter.core import unsupported
from paddle_adapter.core.nests import mapped
from paddle_adapter.framework import io
from paddle_adapter.tensor import is_tensor
from paddle_adapter.utils import archives, download


@contextmanager
def _opened(repo_dir: str | os.PathLike[str], source: str) -> Iterator[dict[str, Any]]:
    """The names in the folder's hubconf. Inside the block it can import the folder's other modules."""
    if source in ("github", "gitee"):
        raise unsupported(f"paddle.hub does not fetch code from {source}: clone {repo_dir} and pass source='local'")
    if source != "local":
        raise ValueError(f"source must be 'github', 'gitee' or 'local', not {source!r}")
    folder = Path(repo_dir).expanduser().resolve()
    if not (folder / "hubconf.py").is_file():
        raise RuntimeError(f"{folder} has no hubconf.py")
    sys.path.insert(0, str(folder))
    try:
        yield runpy.run_path(str(folder / "hubconf.py"), run_name="hubconf")
    finally:
        sys.path.remove(str(folder))


def _entry_points(names: dict[str, Any]) -> builtins.list[str]:
    return sorted([name for name, value in names.items() if callable(value) and not name.startswith("_")])


def _entry(names: dict[str, Any], model: str) -> Callable[..., Any]:
    if not isinstance(model, str):
        raise ValueError(f"model must be the name of an entry point, not {model!r}")
    if not callable(names.get(model)):
        raise RuntimeError(f"hubconf.py has no entry point {model!r}, only {_entry_points(names)}")
    return names[model]


def list(repo_dir: str, source: str = "github", force_reload: bool = False) -> builtins.list[str]:
    """The names of the folder's entry points. Its hubconf.py is run afresh on every call."""
    with _opened(repo_dir, source) as names:
        return _entry_points(names)


def help(repo_dir: str, model: str, source: str = "github", force_reload: bool = False) -> str | None:
    """The docstring of an entry point."""
    with _opened(repo_dir, source) as names:
        return _entry(names, model).__doc__


def load(repo_dir: str, model: str, source: str = "github", force_reload: bool = False, **kwargs: Any) -> Any:
    """What an entry point returns for `kwargs`."""
    with _opened(repo_dir, source) as names:
        packages = [name.partition(".")[0] for name in names.get("dependencies") or ()]
        if missing := [name for name in packages if name not in sys.modules and not importlib.util.find_spec(name)]:
            raise RuntimeError(f"hubconf.py needs packages that are not installed: {', '.join(missing)}")
        return _entry(names, model)(**kwargs)


def get_dir() -> str:
    """The cache folder: "hub" in PADDLE_HOME, by default ~/.cache/paddle."""
    home = os.environ.get("PADDLE_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "paddle")
    return str(Path(home, "hub").expanduser())


def load_state_dict_from_url(
    url: str,
    model_dir: str | None = None,
    check_hash: bool | str = False,
    file_name: str | None = None,
    map_location: str | None = None,
) -> Any:
    """Load a checkpoint, or a zip of one, fetching it unless it is cached. `check_hash` is its MD5 digest."""
    if check_hash is True:
        raise ValueError("check_hash must be the MD5 digest that the file should have, not True")
    folder = model_dir or os.path.join(get_dir(), "checkpoints")
    path = os.path.join(folder, file_name) if file_name else download.cache_path(url, folder, check_hash or None)
    if not download.is_cached(path, check_hash or None):
        if not download.is_url(url):
            raise ValueError(f"{download.printable(url)!r} is not an http or https address, and {path} is not cached")
        download.download_to(url, path, check_hash or None)
    source: Any = path
    if archives.is_zip(path):
        with archives.naming_damage(path), zipfile.ZipFile(path) as archive:
            if len(members := archive.namelist()) == 1:
                source = BytesIO(archive.read(members[0]))
    if map_location in (None, "numpy", "np"):
        return io.load(source, return_numpy=map_location is not None)
    return mapped(lambda x: x.to(map_location) if is_tensor(x) else x, io.load(source))
