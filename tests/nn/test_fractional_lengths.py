import paddle


def test_a_part_of_a_step_counts_as_a_step():
    layer, x = paddle.nn.RNN(paddle.nn.GRUCell(3, 2)), paddle.randn([2, 3, 3])
    fractional, whole = (layer(x, sequence_length=paddle.to_tensor(lengths))[1] for lengths in ([1.5, 2.0], [2, 2]))
    assert fractional.tolist() == whole.tolist()
