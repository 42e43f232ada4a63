"""Tensors between processes. Importing the module changes every queue, so each test has an interpreter of its own."""

import sys
import textwrap

import pytest

import paddle
from harness.scripts import run_python

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/shm"), pytest.mark.needs("strided_views")]


@pytest.fixture
def run(tmp_path):
    def run(child, parent):
        head = "import glob, os, paddle\nimport paddle.incubate.multiprocessing as mp\n"
        body = textwrap.indent(textwrap.dedent(parent), "    ")
        (tmp_path / "main.py").write_text(f"{head}{textwrap.dedent(child)}\nif __name__ == '__main__':\n{body}")
        return run_python(str(tmp_path / "main.py"))

    return run


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_write_in_the_child_reaches_the_tensor_and_its_relatives(run, method):
    child = """
        def fill(queue):
            message = queue.get()
            message["column"][:] = 7
            message["half"].add_(paddle.ones([1], "bfloat16"))
    """
    parent = f"""
        mp.set_start_method({method!r})
        x, half, queue = paddle.zeros([2, 3]), paddle.ones([1], "bfloat16"), mp.Queue()
        row, twin = x[1], x.detach()
        child = mp.Process(target=fill, args=[queue])
        child.start()
        queue.put(dict(column=x[:, 1], half=half, empty=paddle.ones([0])))
        x[0, 0] = 1
        child.join()
        print(x.sum().item(), twin.sum().item(), row.tolist(), half.item())
    """
    assert run(child, parent) == "15.0 15.0 [0.0, 7.0, 0.0] 2.0"


def test_a_child_trains_the_parents_layer(run):
    child = """
        def step(layer, optimizer):
            layer(paddle.ones([1, 2])).sum().backward()
            optimizer.step()
            optimizer.clear_grad()
        def train(layer):
            step(layer, paddle.optimizer.SGD(1.0, layer.parameters()))
            return layer.bias.name
    """
    parent = """
        layer = paddle.nn.Linear(2, 1)
        optimizer = paddle.optimizer.SGD(1.0, layer.parameters())
        step(layer, optimizer)
        with mp.Pool(1) as pool:
            for _ in range(2):
                name = pool.apply(train, [layer])
                step(layer, optimizer)
        print(layer.bias.item(), name == layer.bias.name)
    """
    assert run(child, parent) == "-5.0 True"


def test_tensors_outlive_their_sender_and_leave_nothing_behind(run):
    child = """
        def send(pipe):
            pipe.send([paddle.full([3], number) for number in range(100)])
    """
    parent = """
        ours, theirs = mp.Pipe()
        child = mp.Process(target=send, args=[theirs])
        child.start(), child.join()
        descriptors, tensors = len(os.listdir("/proc/self/fd")), ours.recv()
        print(sum(tensors).tolist(), len(os.listdir("/proc/self/fd")) - descriptors)
        links = [block.name for block in mp._blocks.values()]
        del tensors
        print(len(links), any(os.path.exists("/dev/shm" + link) for link in links))
    """
    assert run(child, parent) == "[4950.0, 4950.0, 4950.0] 0\n100 False"


def test_a_reversed_slice_is_shared_or_refused(run):
    parent = """
        x, queue = paddle.zeros([3]), mp.Queue()
        try:
            queue.put(x[::-1])
            queue.get()[0] = 5
            print(x.tolist())
        except NotImplementedError as error:
            print("reversed slice" in str(error))
    """
    assert run("", parent) == ("True" if paddle.get_backend() == "torch" else "[0.0, 0.0, 5.0]")
