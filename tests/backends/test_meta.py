"""The meta namespace gives the shapes and dtypes that NumPy does."""

import numpy as np
import pytest

from paddle_backends import load_backend
from paddle_backends.meta import MetaArray
from paddle_backends.unknown import NeedsValue, fresh_size, is_known, largest

RNG = np.random.default_rng(0)
ARRAYS = {
    "x": RNG.random((2, 3, 4), "float32"),
    "m": RNG.random((3, 4), "float32"),
    "s": np.eye(3, dtype="float32") + np.zeros((2, 1, 1), "float32"),
    "v": RNG.random(4),
    "z": np.ones((3, 4), "complex64"),
    "i": np.array([[1], [0]]),
    "b": np.array([True, False]),
}
EXPRESSIONS = """
x + v; 2 * i; i / 2; -m; x > 0; ~b; i << 1; m**2; x @ v; v @ m.mT; s @ m; abs(z); xp.real(z); xp.isnan(x)
xp.where(x > 0, m, 0); xp.clip(m, 0, 1); xp.atan2(x, m); xp.round(m); xp.astype(m, xp.int8); xp.asarray([1, 2])
x[0]; x[..., None, ::3]; x[:, 5:]; x[:, i, i]; x[i, :, i]; x[b]; x[:, ::-1, -1]
xp.zeros(3); xp.full((2, 1), 1); xp.ones_like(m, dtype=xp.bool); xp.eye(2, 3); xp.linspace(0, 1, 5)
xp.arange(5); xp.arange(1, 2, 0.3); xp.arange(3, 0); xp.meshgrid(v, m[:, 0]); xp.meshgrid(v, v[:2], indexing="ij")
xp.reshape(x, (-1, 6)); xp.concat([m, m], axis=-1); xp.concat([m, x], axis=None); xp.stack([m, m], axis=1)
xp.unstack(x, axis=1); xp.expand_dims(m, axis=-1); xp.squeeze(i, 1); xp.permute_dims(x, (2, 0, 1))
xp.moveaxis(x, (0, 1), (2, 0)); xp.broadcast_to(i, (3, 2, 5)); xp.broadcast_arrays(i, v); xp.flip(m, axis=0)
xp.repeat(m, 2, axis=1); xp.repeat(m, 2); xp.tile(m, (2, 1, 3)); xp.tile(x, (2,)); xp.roll(m, 1); xp.tril(m)
xp.take(x, i[:, 0], axis=2); xp.take_along_axis(m[:2], i, axis=1); xp.diff(m, n=2, prepend=m); xp.argsort(m)
xp.sum(b); xp.prod(x, axis=(0, -1), keepdims=True); xp.mean(m, axis=0); xp.std(z); xp.max(x, axis=1); xp.any(m)
xp.argmin(m, axis=1); xp.count_nonzero(m, axis=0); xp.cumulative_sum(i, axis=0, include_initial=True)
xp.searchsorted(v, m); xp.nonzero(m); xp.unique_all(i); xp.unique_counts(v); xp.unique_inverse(m)
xp.tensordot(x, m); xp.tensordot(x, s, axes=((0,), (0,))); xp.vecdot(x, m, axis=-2); xp.matrix_transpose(x)
xp.linalg.inv(s); xp.linalg.cholesky(s); xp.linalg.det(s); xp.linalg.slogdet(s); xp.linalg.solve(s, m)
xp.linalg.eigh(s); xp.linalg.eigvalsh(s); xp.linalg.qr(m.mT); xp.linalg.qr(m.mT, mode="complete"); xp.linalg.pinv(x)
xp.linalg.svd(z); xp.linalg.svd(x, full_matrices=False); xp.linalg.svdvals(x); xp.linalg.matrix_rank(x)
xp.linalg.diagonal(x, offset=2); xp.linalg.diagonal(x, offset=-5); xp.linalg.trace(x); xp.linalg.outer(v, v)
xp.linalg.cross(s, s); xp.linalg.vector_norm(z, axis=0); xp.linalg.matrix_norm(x); xp.linalg.matrix_power(s, 2)
xp.fft.fft(m, n=6); xp.fft.ifftn(z); xp.fft.rfftn(x, s=(2, 5), axes=(0, 1)); xp.fft.irfft(z); xp.fft.hfft(z, n=5)
xp.fft.ihfft(v); xp.fft.fftshift(m); xp.fft.fftfreq(5); xp.fft.rfftfreq(5)
"""


def results(expression, xp, arrays):
    found = eval(expression, {"xp": xp} | arrays)
    return list(found) if isinstance(found, list | tuple) else [found]


@pytest.mark.parametrize("expression", EXPRESSIONS.strip().replace("\n", "; ").split("; "))
def test_agrees_with_numpy(expression):
    pytest.importorskip("numpy", "2.1", reason="it stands for the standard here")
    meta = load_backend("meta")
    inferred = results(expression, meta.xp, {name: meta.from_host(array) for name, array in ARRAYS.items()})
    depends_on_data = any(word in expression for word in ("[b]", "xp.nonzero", "unique"))
    for got, want in zip(inferred, results(expression, np, ARRAYS), strict=True):
        assert (got.dtype, got.ndim) == (want.dtype, want.ndim)
        assert all(size == true if is_known(size) else depends_on_data for size, true in zip(got.shape, want.shape))


def test_unknown_sizes():
    xp, rows = load_backend("meta").xp, MetaArray((count := fresh_size(), 4), "float32")
    assert (rows + MetaArray((8, 1), "float32")).shape == (8, 4)
    assert (rows + MetaArray((1, 4), "float32")).shape == (count, 4)
    assert rows[1:].shape == rows[:-1].shape == (largest(count - 1, 0), 4)
    assert xp.concat([rows, MetaArray((3, 2), "float32")], axis=1).shape == (3, 6)
    with pytest.raises(ValueError, match="must be equal"):
        rows @ MetaArray((5, count), "float32")
    with pytest.raises(NeedsValue):
        xp.unstack(rows)
    with pytest.raises(NeedsValue):
        bool(xp.any(rows))
