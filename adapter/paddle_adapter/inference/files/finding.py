"""Where the files of an exported model are, in each layout that Paddle has written."""

from __future__ import annotations

import glob
import os
from pathlib import Path
from typing import NamedTuple

from paddle_adapter.core import invalid

_SUFFIXES = (".json", ".pdmodel", ".pdiparams")
_BARE_PROGRAMS = ("__model__", "model")
_BARE_PARAMETERS = ("__params__", "params", "__variables__")
"""Paddle 1 gave the files no common prefix."""


class ModelFiles(NamedTuple):
    program: str
    parameters: str
    """A file, or a folder with a file for each parameter."""


def _is_json_program(path: str) -> bool:
    """Models often lie beside their settings, in a JSON file of the same name."""
    with open(path, "rb") as file:
        return b'"base_code"' in file.read(256)


def _program_with(prefix: str) -> str:
    newer, older = f"{prefix}.json", f"{prefix}.pdmodel"
    is_older = os.path.isfile(older) and not (os.path.isfile(newer) and _is_json_program(newer))
    return older if is_older else newer


def program_file(path: str | os.PathLike[str]) -> str:
    """Much deployment code still names NAME.pdmodel, where Paddle 3 wrote NAME.json."""
    prefix, suffix = os.path.splitext(path)
    return _program_with(prefix) if suffix == ".pdmodel" and os.path.isfile(f"{prefix}.json") else os.fspath(path)


def _with_prefix(prefix: str) -> ModelFiles:
    return ModelFiles(_program_with(prefix), f"{prefix}.pdiparams")


def _beside(program: Path) -> ModelFiles:
    combined = [path for name in _BARE_PARAMETERS if (path := program.with_name(name)).is_file()]
    return ModelFiles(str(program), str(combined[0] if combined else program.parent))


def models_in(folder: Path) -> list[ModelFiles]:
    """Those directly in a folder."""
    prefixes = {os.path.splitext(path)[0] for pattern in ("*.pdiparams", "*.pdmodel") for path in folder.glob(pattern)}
    found = list(map(_with_prefix, sorted(prefixes)))
    if (folder / "__model__").is_file():
        found.append(_beside(folder / "__model__"))
    elif (folder / "model").is_file() and (folder / "params").is_file():
        found.append(_beside(folder / "model"))
    return found


def names_a_model(file: Path) -> bool:
    return file.suffix in _SUFFIXES or file.name in _BARE_PROGRAMS


def files_at(path: str | os.PathLike[str]) -> ModelFiles:
    """For the prefix of a model's files, for one of the files, or for a folder that holds one model."""
    path = os.fspath(path)
    if os.path.isfile(_program_with(path)):
        return _with_prefix(path)
    if os.path.isdir(path):
        found = models_in(Path(path))
        if len({files.parameters for files in found if os.path.exists(files.parameters)}) == 1:
            found = [files for files in found if os.path.exists(files.parameters)]
        if len(found) != 1:
            advice = "give the prefix of one" if found else "it has no .pdiparams, .pdmodel or __model__ file"
            raise invalid(f"The folder {path} holds {len(found)} models; {advice}")
        return found[0]
    prefix, suffix = os.path.splitext(path)
    if suffix in _SUFFIXES:
        files = _with_prefix(prefix)
        return files._replace(program=program_file(path)) if suffix != ".pdiparams" and os.path.isfile(path) else files
    return _beside(Path(path)) if os.path.isfile(path) else _with_prefix(path)


def other_methods(program: str) -> dict[str, ModelFiles]:
    """The files of each method that `jit.save` wrote beside `forward`: PREFIX.METHOD.json and its parameters."""
    found, forward = {}, Path(program)
    if forward.suffix in _SUFFIXES:
        for path in sorted(forward.parent.glob(f"{glob.escape(forward.stem)}.*{forward.suffix}")):
            if (name := path.stem.removeprefix(f"{forward.stem}.")).isidentifier() and path.is_file():
                found[name] = ModelFiles(str(path), str(path.with_suffix(".pdiparams")))
    return found
