"""The parts from which PaddleSeg builds its own count of operations."""

from paddle.hapi.dynamic_flops import count_io_info, count_parameters, register_hooks
from paddle.hapi.static_flops import Table

import paddle


def test_hooks_count_into_buffers(capsys):
    layer = paddle.nn.Linear(3, 4)
    for name in ("total_ops", "total_params"):
        layer.register_buffer(name, paddle.zeros([1], "int64"))
    for hook in (register_hooks[paddle.nn.Linear], count_parameters, count_io_info):
        layer.register_forward_post_hook(hook)
    layer(paddle.ones([2, 3]))
    table = Table(["in", "out", "parameters", "operations"])
    table.add_row(
        [layer.input_shape.tolist(), layer.output_shape.tolist(), int(layer.total_params), int(layer.total_ops)]
    )
    table.print_table()
    assert "[2,3][2,4]1624" in "".join(capsys.readouterr().out.replace("|", "").split())
