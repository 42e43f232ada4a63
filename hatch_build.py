"""Add `paddle-stubs/` to the wheel. Type checkers cannot follow the run-time alias, so each stub re-exports."""

import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class StubsHook(BuildHookInterface):
    def initialize(self, version, build_data):
        self.stubs = tempfile.TemporaryDirectory()
        package = Path(self.root, "adapter", "paddle_adapter")
        for source in package.rglob("*.py"):
            relative = source.relative_to(package)
            parts = [part for part in relative.with_suffix("").parts if part != "__init__"]
            text = f"from {'.'.join(['paddle_adapter', *parts])} import *\n"
            stub = Path(self.stubs.name, relative.with_suffix(".pyi"))
            stub.parent.mkdir(parents=True, exist_ok=True)
            stub.write_text(text if parts else f"{text}\n__version__: str\n")
        build_data["force_include"][self.stubs.name] = "paddle-stubs"

    def finalize(self, version, build_data, artifact_path):
        self.stubs.cleanup()
