"""What a backend can offer a route for, by decorator. `tests/core/test_primitives.py` writes the lists."""

_LISTS = {
    "extra": """
        add_at all_below all_finite apply_in_blocks argmax_in_bins bag_dots bag_maxima bag_spread bag_sums blend_into
        broadcast_view cast cholesky choose clamp combine_into complex_from_parts copy_rows cross cut descend
        descend_by_moments descend_by_spread descend_by_total descend_by_velocity detections determinant diagonal eig
        eigh eigvals eigvalsh erf expanded_copy extreme_index extreme_rows failure first_in_order flatten_together
        float_matmul half_matmul in_zeros insertion_points inverse is_among join log_determinant lu map_axes map_axis
        matrix_exp mode_index normal_cdf offset one_hot_rows overlap_add pair_outers pair_products patches permute pile
        progression proposals put_at qr reduce_all reduce_any reduce_at reduce_logsumexp reduce_max reduce_mean
        reduce_min reduce_norm reduce_sum region_bags regrouped reinterpret repeated reshape restrided reverse rotate
        row_norms row_order running running_extreme running_sum scaled_copies singular_values solve solve_triangular
        sort_values split_small squared_norms strides sum_at surviving_boxes svd take_along take_at take_masked
        take_slices tally transform triangle triangle_positions true_coordinates true_positions value_range whole_memory
        windows with_values_at write_rows_back
    """,
    "native": """
        abs acos acosh add affine angle asin asinh atan atan2 atanh between bin_of binary_cross_entropy bitwise_and
        bitwise_invert bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor ceil complex_greater
        complex_greater_equal complex_less complex_less_equal conj copysign cos cosh digamma divide elu elu_grad equal
        erf erfinv exp expm1 fixed_power floor floor_divide fmax fmin gammainc gammaincc gammaln gcd gelu gelu_grad
        gelu_tanh gelu_tanh_grad greater greater_equal hardshrink hardshrink_grad hardsigmoid hardsigmoid_grad hardswish
        hardswish_grad hardtanh hardtanh_grad heaviside huber_loss hypot i0 i0e i1 i1e integer_power isclose isfinite
        isinf isnan kl_div lcm leaky_relu leaky_relu_grad lerp less less_equal log log10 log1p log2 log_sigmoid
        log_sigmoid_grad logaddexp logistic_loss logit maximum minimum mish mish_grad multiply nan_to_num negative
        nextafter normal_log_prob not_equal pass_within polygamma pow raised_for_pooling reciprocal relu relu_grad
        remainder round round_decimals rsqrt share_of_larger shifted_exp sigmoid sign signbit silu silu_grad sin sinc
        sinh softplus softplus_grad softshrink softshrink_grad softsign softsign_grad sqrt square squared_error subtract
        tan tanh thresholded_relu thresholded_relu_grad through_sigmoid through_tanh trunc xlogy
    """,
    "kernel": """
        adaptive_avg_pool adaptive_max_pool attention avg_pool batch_norm blend_rows conv conv_transpose cross_entropy
        ctc_loss dropout embedding fixed_norm fractional_max_pool frozen_conv frozen_linear grid_sample group_norm
        layer_norm layer_norm_with_moments linear log_softmax max_of_boxes max_pool max_unpool mean_cross_entropy
        mean_squared_error neighbour_sums nll_loss pad_from_inside ragged_attention ragged_attention_with_totals
        recurrence reindex_graph rescale resize rms_norm rnnt_loss sample_neighbors softmax spread viterbi
    """,
}
NAMES = {form: set(names.split()) for form, names in _LISTS.items()}
_ALL = set[str]().union(*NAMES.values())


def check_name(name: str, form: str = "") -> None:
    """Refuse a route that nothing would ever call."""
    if name in (NAMES[form] if form else _ALL):
        return
    if name in _ALL:
        meant = next(other for other in NAMES if name in NAMES[other])
        raise ValueError(f"The route {name!r} is for @{meant}, not @{form}")
    import difflib

    hint = "".join([f". Did you mean {close!r}?" for close in difflib.get_close_matches(name, _ALL, 1)])
    raise ValueError(f"The route {name!r} matches no primitive{hint}")
