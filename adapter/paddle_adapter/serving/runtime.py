"""ONNX Runtime's sessions."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import numpy as np

if TYPE_CHECKING:
    from paddle_adapter.export.onnx.model import OnnxModel

_OLDEST = {"onnxruntime": (1, 32), "onnx": (1, 24)}
"""Those of the extra `[onnx]`. A program may have brought older ones for its own use."""
_SETTINGS = {"providers": ["CPUExecutionProvider"], "disabled_optimizers": ["SkipLayerNormFusion"]}
"""That fused kernel takes three times as long as the sum and the norm apart."""
_sessions: WeakSet[Any] = WeakSet()


def _keep_forever() -> None:
    """A forked child lacks a session's threads. It can run without them, but freeing it would wait for them."""
    import ctypes

    for session in _sessions:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_keep_forever)


@cache
def is_installed() -> bool:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports to its makers over the network as it loads
    with suppress(ImportError):
        versions = ((import_module(name).__version__, oldest) for name, oldest in _OLDEST.items())
        return all(tuple(map(int, version.split(".")[:2])) >= oldest for version, oldest in versions)
    return False


class Session:
    def __init__(self, inner: Any) -> None:
        self._inner, self._names = inner, [x.name for x in inner.get_inputs()]
        _sessions.add(inner)

    @classmethod
    def of(cls, model: OnnxModel, threads: int) -> Session | None:
        """None if ONNX Runtime refuses the model, as it does where it lacks a kernel."""
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # the program may have loaded it before we could ask
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, 4
        options.enable_mem_pattern = False  # it would hold a second copy of the working memory, and is no faster
        options.add_session_config_entry("session.force_spinning_stop", "1")  # leaves the cores free between runs
        options.add_session_config_entry("session.intra_op.spin_duration_us", "50")  # and within one, if they are busy
        proto, large = model.with_weights_outside("memory")
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(x)) for x in large.values()]
        options.add_external_initializers(list(large), values)
        try:
            return cls(onnxruntime.InferenceSession(proto.SerializeToString(), options, **_SETTINGS))
        except Exception:  # its errors have no base class
            return None

    def run(self, inputs: Sequence[np.ndarray]) -> list[np.ndarray] | None:
        """None if it fails."""
        try:
            return self._inner.run(None, dict(zip(self._names, inputs)))
        except Exception:
            return None
