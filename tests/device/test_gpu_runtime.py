"""The torch backend's GPU routes, with the CPU posing as the GPU and a mock of `torch.cuda`."""

from types import SimpleNamespace

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle

torch = pytest.importorskip("torch")
TorchDispatchMode = pytest.importorskip("torch.utils._python_dispatch").TorchDispatchMode


@pytest.fixture
def gpu(monkeypatch):
    from paddle_backends.torch import TorchBackend

    class Posing(TorchBackend):
        def devices(self):
            return dict.fromkeys(["cpu", "gpu:0"], torch.device("cpu"))

    figures = {"memory_allocated": 1, "memory_reserved": 2, "max_memory_allocated": 30, "max_memory_reserved": 40}
    card = SimpleNamespace(name="Card", major=9, minor=1, total_memory=80, multi_processor_count=7)
    answers = {name: lambda device, name=name: figures[name] for name in figures} | {
        "reset_peak_memory_stats": lambda device: figures.update(max_memory_allocated=1, max_memory_reserved=2),
        "empty_cache": lambda: figures.update(memory_reserved=1),
        "get_device_properties": lambda device: card,
        "mem_get_info": lambda device: (78, 80),
    }
    for name, answer in answers.items():
        monkeypatch.setattr(torch.cuda, name, answer)
    with paddle.use_backend(Posing()):
        yield


@pytest.mark.parametrize("home", [paddle.device, paddle.cuda, paddle.device.cuda])
def test_properties_and_memory(gpu, home):
    assert (home.get_device_name(), home.get_device_capability(0)) == ("Card", (9, 1))
    assert (home.get_device_properties("gpu:0").total_memory, paddle.cuda.mem_get_info()) == (80, (78, 80))
    assert (home.memory_allocated(), home.memory_reserved()) == (1, 2)
    home.reset_max_memory_allocated()
    assert (home.max_memory_allocated(), home.max_memory_reserved()) == (1, 40)
    home.reset_max_memory_reserved()
    assert (home.max_memory_allocated(), home.max_memory_reserved()) == (1, 2)
    home.reset_peak_memory_stats()
    home.empty_cache()
    assert (home.max_memory_allocated(), home.memory_reserved()) == (1, 1)


def test_the_cpu_is_the_default_and_layers_move(gpu):
    layer = paddle.nn.Linear(2, 2)
    assert layer.weight.place == paddle.CPUPlace()
    layer.to("gpu")
    x = paddle.ones([2], requires_grad=True)
    layer(x.to("gpu:0")).sum().backward()
    assert (layer.weight.grad.place, x.grad.place) == (paddle.CUDAPlace(0), paddle.CPUPlace())
    with pytest.raises(ValueError, match=r"Tensor\.to\b"):
        layer(x)


def test_draws_on_the_device_follow_our_seed_alone(gpu):
    def draws():
        paddle.seed(3)
        ones = paddle.ones([4000])
        return [
            paddle.uniform([4000], min=2, max=4),
            paddle.normal(1, 3, [4000]),
            paddle.nn.functional.dropout(ones, 0.25),
        ]

    hosts = torch.get_rng_state()
    on_cpu = draws()
    paddle.set_device("gpu")
    first, second = draws(), draws()
    assert all(x.place == paddle.CUDAPlace(0) and x.equal_all(y) for x, y in zip(first, second))
    assert not np.array_equal(first[0].numpy(), on_cpu[0].numpy())
    moments = [figure for x in first for figure in (float(x.mean()), float(x.std()))]
    assert moments == pytest.approx([3, 3**-0.5, 1, 3, 1, 3**-0.5], rel=0.1)
    assert torch.equal(hosts, torch.get_rng_state())


class LikeCuda(TorchDispatchMode):
    """Fails where CUDA would: it multiplies no integer matrices, and aborts where a CPU refuses an index."""

    _should_skip_dynamo = staticmethod(lambda: False)  # or it loads torch's compiler, which takes seconds

    def __init__(self):
        super().__init__()
        self.products = []

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        if function.overloadpacket.__name__ in ("mm", "bmm", "mv", "dot", "addmm", "baddbmm", "addmv"):
            self.products.append(args[0].dtype)
            if not (args[0].is_floating_point() or args[0].is_complex()):
                pytest.fail(f"CUDA has no {function} for {args[0].dtype}")
        try:
            return function(*args, **kwargs or {})
        except (IndexError, RuntimeError) as error:
            if "out of bounds" in str(error) or "index out of range" in str(error):
                pytest.fail(f"CUDA would abort in {function}: {error}")
            raise


@pytest.fixture
def cuda(gpu, monkeypatch):
    monkeypatch.setattr(torch.Tensor, "is_cpu", False, raising=False)
    paddle.set_device("gpu")
    with LikeCuda() as mode:
        yield mode


@pytest.mark.parametrize("largest", [9, 1 << 28])
@pytest.mark.parametrize("shapes", [[(2, 3), (3, 4)], [(3,), (3,)], [(2, 2, 3), (3,)], [(40, 40), (40, 40)]])
def test_integer_products_are_exact(cuda, shapes, largest):
    x, y = [np.random.default_rng(0).integers(-largest, largest, shape) for shape in shapes]
    out = paddle.to_tensor(x) @ paddle.to_tensor(y)
    assert (out.place, out.dtype, out.tolist()) == (paddle.CUDAPlace(0), paddle.int64, (x @ y).tolist())


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_products_are_not_widened(cuda, dtype):
    x = paddle.ones([4, 4], dtype, requires_grad=True)
    (x @ x + F.linear(x, x)).sum().backward()
    assert set(cuda.products) == {getattr(torch, dtype)} and x.grad.tolist() == [[16] * 4] * 4


@pytest.mark.parametrize("bad", [3, -4])
@pytest.mark.parametrize(
    "call",
    [
        lambda x, ids: F.embedding(ids, x),
        lambda x, ids: F.one_hot(ids, 3),
        F.cross_entropy,
        F.nll_loss,
        paddle.gather,
        paddle.index_select,
        lambda x, ids: paddle.take_along_axis(x, ids[None], 0),
        lambda x, ids: paddle.scatter(x, ids, x),
        lambda x, ids: paddle.index_add(x, ids, 0, x),
        lambda x, ids: x[ids],
        lambda x, ids: x.__setitem__(ids, 0),
    ],
)
def test_a_bad_id_is_refused_before_it_reaches_the_device(cuda, call, bad):
    with pytest.raises((ValueError, IndexError)):
        call(paddle.ones([3, 3]), paddle.to_tensor([0, 1, bad]))


def test_good_and_ignored_ids_pass(cuda):
    ids = paddle.to_tensor([2, -100])
    assert F.cross_entropy(paddle.ones([2, 3]), ids, reduction="sum").item() == pytest.approx(np.log(3))
    assert F.embedding(ids[:1], paddle.eye(3)).tolist() == [[0, 0, 1]]
