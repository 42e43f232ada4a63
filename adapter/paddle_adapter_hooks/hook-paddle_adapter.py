"""Tell PyInstaller of the modules that load by name, which are most of ours.

SciPy loads that way too and is not listed, so it stays out unless the program imports it.
"""

from importlib.util import find_spec

from PyInstaller.utils.hooks import collect_entry_point, collect_submodules

datas, backends = collect_entry_point("paddle_adapter.backends")
hiddenimports = ["concurrent.futures.thread"]
for package in ["paddle_adapter", "paddle_backends", *[name for name in backends if "paddle_backends" not in name]]:
    hiddenimports += collect_submodules(package, on_error="ignore")  # some need an extra, such as torch
hiddenimports += collect_submodules("array_api_compat.numpy")  # it imports its `linalg` and `fft` by name
if find_spec("torch"):
    hiddenimports += collect_submodules("array_api_compat.torch")
if find_spec("safetensors"):
    hiddenimports.append("safetensors.numpy")
