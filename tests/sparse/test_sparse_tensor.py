"""A sparse tensor among the rest of the library: dense ops, the tape, files, Layers and programs."""

import copy
import io
import pickle

import numpy as np
import pytest

import paddle
from paddle import nn, sparse

DENSE = np.array([[0, 1, 0], [2, 0, 3]], "float32")


@pytest.fixture(params=["coo", "csr"])
def x(request):
    dense = paddle.to_tensor(DENSE)
    return dense.to_sparse_coo(2) if request.param == "coo" else dense.to_sparse_csr()


def same(a, b):
    return type(a) is type(b) and a.dtype == b.dtype and str(a.detach()) == str(b.detach())


@pytest.mark.parametrize(
    "use",
    [
        paddle.sin,
        paddle.sum,
        paddle.to_tensor,
        np.asarray,
        list,
        nn.ReLU(),
        lambda x: x.numpy(),
        lambda x: x + x,
        lambda x: x * 2,
        lambda x: x[0],
        lambda x: x.__setitem__(0, 1),
        lambda x: x.zero_(),
        lambda x: x.reshape([6]),
        lambda x: x @ paddle.ones([3, 1]),
        lambda x: paddle.ones([2, 3]) - x,
        lambda x: paddle.ones([2, 3]).copy_(x),
        lambda x: paddle.concat([paddle.ones([2, 3]), x]),
        lambda x: nn.Linear(3, 1)(x),
    ],
)
def test_a_dense_op_refuses_it(x, use):
    assert isinstance(x, paddle.Tensor)
    with pytest.raises(NotImplementedError, match="sparse tensor"):
        use(x)
    assert (x.to_dense().numpy() == DENSE).all()


def test_an_optimizer_does_not_skip_it_in_silence(x):
    x.stop_gradient = False
    sparse.square(x).backward()
    with pytest.raises(NotImplementedError, match="sparse tensor"):
        paddle.optimizer.SGD(parameters=[x]).step()


def test_gradients_accumulate_at_its_positions(x):
    x.stop_gradient = False
    assert x.is_leaf and x.grad is None
    sparse.square(x).backward()
    sparse.matmul(x, paddle.ones([3, 2])).sum().backward()
    assert x.grad.is_sparse_csr() == x.is_sparse_csr()
    assert x.grad.to_dense().tolist() == [[0, 4, 0], [6, 0, 8]]
    x.clear_gradient(False)
    assert x.grad is None


def test_a_seed_may_be_dense_or_have_other_positions(x):
    x.stop_gradient = False
    seed = paddle.to_tensor([[5.0, 0, 0], [1, 0, 2]])
    for given in (seed, seed.to_sparse_coo(2)):
        (grad,) = paddle.grad(sparse.square(x), x, given)
        assert grad.values().tolist() == [0, 4, 12]
    paddle.autograd.backward([sparse.neg(x)], [x])
    assert x.grad.values().tolist() == [-1, -2, -3]


def test_a_hook_sees_and_gives_sparse_gradients(x):
    x.stop_gradient = False
    y = sparse.neg(x)
    y.register_hook(lambda grad: sparse.multiply(grad, 3))
    y.backward()
    assert x.grad.values().tolist() == [-3] * 3


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("layout", ["coo", "csr"])
def test_it_follows_the_parameter_that_holds_its_values(layout):
    weights = paddle.create_parameter([2], "float32", default_initializer=nn.initializer.Constant(1))
    index = ([[0, 1], [1, 0]],) if layout == "coo" else ([0, 1, 2], [1, 0])
    x = getattr(sparse, f"sparse_{layout}_tensor")(*index, weights, [2, 2], stop_gradient=False)
    optimizer = paddle.optimizer.SGD(0.25, parameters=[weights])
    for _ in range(2):
        sparse.square(x).backward()
        optimizer.step()
        optimizer.clear_grad()
    assert x.values().tolist() == [0.25, 0.25]


@pytest.mark.needs("strided_views")
def test_only_values_shares_its_memory(x):
    results = [x.clone(), sparse.cast(x), sparse.reshape(x, [2, 3]), sparse.transpose(x, [0, 1]), copy.deepcopy(x)]
    results += [x.to_sparse_coo(2)] if x.is_sparse_csr() else [x.coalesce(), x.to_sparse_csr()]
    x.values()[0] = 9
    assert x.to_dense().tolist() == [[0, 9, 0], [2, 0, 3]]
    assert all((result.to_dense().numpy() == DENSE).all() for result in results)


def test_indices_that_outgrow_their_dtype_widen():
    x = sparse.sparse_coo_tensor(np.array([[100], [100]], "int8"), [1.0])
    assert x.indices().dtype == paddle.int8
    assert sparse.reshape(x, [-1]).indices().tolist() == [[10200]]


def test_nothing_stored():
    x = sparse.sparse_coo_tensor([[], []], [], [2, 3])
    for y in (x, x.to_sparse_csr()):
        assert sparse.matmul(y, paddle.ones([3, 1])).tolist() == [[0], [0]]
        results = sparse.add(y, y), sparse.nn.functional.softmax(y), sparse.matmul(y, sparse.transpose(y, [1, 0]))
        assert [result.nnz() for result in results] == [0, 0, 0]
        assert sparse.sum(y).values().tolist() == [0]
    cloud = paddle.zeros([1, 2, 2, 2, 1]).to_sparse_coo(4)
    for layer in (sparse.nn.SubmConv3D(1, 2, 3), sparse.nn.Conv3D(1, 2, 2), sparse.nn.MaxPool3D(2)):
        assert not layer(cloud).to_dense().any()


def saved_and_loaded(thing, **options):
    paddle.save(thing, file := io.BytesIO())
    return paddle.load(io.BytesIO(file.getvalue()), **options)


def test_it_survives_files(x):
    x = sparse.cast(x, "int32", "float64")
    assert same(saved_and_loaded(x), x)
    assert same(pickle.loads(pickle.dumps(x)), x)
    for nest in ({"a": x, "b": paddle.ones([1])}, {"a": x, "b": [paddle.ones([1])]}):
        loaded = saved_and_loaded(nest)
        assert same(loaded["a"], x)
        assert isinstance(loaded["b"][0], paddle.Tensor)
    assert saved_and_loaded(x, return_numpy=True)["values"].tolist() == [1, 2, 3]


def test_a_file_with_wrong_indices_is_refused(x):
    record = saved_and_loaded(x, return_numpy=True)
    record["cols" if x.is_sparse_csr() else "indices"] += 7
    with pytest.raises(ValueError, match="for an axis of size"):
        saved_and_loaded(record)


class GraphLayer(nn.Layer):
    def __init__(self, adjacency):
        super().__init__()
        self.linear = nn.Linear(2, 2)
        self.register_buffer("adjacency", adjacency)

    def forward(self, features):
        return sparse.matmul(self.adjacency, self.linear(features))


def test_a_layer_saves_loads_and_casts_it(x):
    source, target, features = (
        GraphLayer(x),
        GraphLayer(sparse.transpose(sparse.reshape(x, [3, 2]), [1, 0])),
        paddle.rand([3, 2]),
    )
    target.set_state_dict(saved_and_loaded(source.state_dict()))
    target.to(dtype="float64")
    assert target.adjacency.dtype == paddle.float64
    np.testing.assert_allclose(target(features.astype("float64")), source(features), rtol=1e-5, atol=1e-6)


def test_a_fixed_matrix_goes_through_to_static_and_export(tmp_path):
    layer = GraphLayer(sparse.sparse_coo_tensor([[1, 0, 1], [2, 1, 0]], [3.0, 1, 2]))
    features = paddle.rand([3, 2])
    expected = layer(features)
    (wanted,) = paddle.grad(expected, layer.linear.weight)
    paddle.jit.save(layer, str(tmp_path / "model"), [paddle.static.InputSpec([3, 2])])
    np.testing.assert_allclose(paddle.jit.load(str(tmp_path / "model"))(features), expected, rtol=1e-5, atol=1e-6)
    actual = paddle.jit.to_static(layer, full_graph=True)(features)
    actual.sum().backward()
    np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-6)
    np.testing.assert_allclose(layer.linear.weight.grad, wanted, rtol=1e-5, atol=1e-6)


def test_to_static_follows_new_positions_and_checks_sizes(x):
    function = paddle.jit.to_static(lambda y: sparse.matmul(x, y), [paddle.static.InputSpec([-1, 1])], full_graph=True)
    assert function(paddle.ones([3, 1])).tolist() == [[1], [5]]
    with pytest.raises(ValueError, match="needs the shapes"):
        function(paddle.ones([2, 1]))
    x.set_value(sparse.reshape(sparse.transpose(x, [1, 0]), [2, 3]))
    assert function(paddle.ones([3, 1])).tolist() == [[3], [3]]


def test_a_program_refuses_the_rest(x):
    with pytest.raises(NotImplementedError, match="dynamic mode"):
        paddle.jit.to_static(lambda y: y + sparse.square(x).to_dense(), full_graph=True)(paddle.ones([2, 3]))


def test_to_static_takes_it_as_an_argument(x):
    function = paddle.jit.to_static(lambda x, y: sparse.matmul(x, y))
    assert function(x, paddle.ones([3, 1])).tolist() == [[1], [5]]
    assert function(sparse.neg(x), paddle.ones([3, 1])).tolist() == [[-1], [-5]]


def test_sync_batch_norm_replaces_each_kind_with_its_own():
    model = nn.Sequential(sparse.nn.BatchNorm(2), nn.BatchNorm1D(2))
    weight = model[0].weight
    model = sparse.nn.SyncBatchNorm.convert_sync_batchnorm(model)
    assert list(map(type, model)) == [sparse.nn.SyncBatchNorm, nn.SyncBatchNorm]
    assert model[0].weight is weight
    model[0](paddle.to_tensor([[1.0, 2], [0, 0], [3, 6]]).to_sparse_coo(1))
    np.testing.assert_allclose(model[0]._mean, [0.2, 0.4], rtol=1e-6)
