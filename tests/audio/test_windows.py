import paddle


def test_a_hann_window_ends_at_exactly_zero_so_its_root_is_finite():
    for length in range(2, 300):
        window = paddle.hann_window(length, periodic=False)
        assert window[0] == window[-1] == window.min() == 0
