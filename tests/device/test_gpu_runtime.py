"""The torch backend's GPU routes, with the CPU posing as the GPU and a mock of `torch.cuda`."""

from types import SimpleNamespace

import numpy as np
import pytest

import paddle

torch = pytest.importorskip("torch")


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
