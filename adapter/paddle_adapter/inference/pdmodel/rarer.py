"""More of the table of renames: quantisation, matrices, losses and graphs."""

from __future__ import annotations

from paddle_adapter.inference.pdmodel.rename import Entry, Rename, Use, same


def _linear(name: str) -> Entry:
    form = "X Scale ZeroPoint InAccum InState -> Y"
    rename = Rename(name, form, round_type=0, is_test=True, only_observer=False)
    return lambda use: rename.setting(qmax=use.get("qmax", 2 ** (min(use.get("bit_length", 8), 32) - 1) - 1))


def _calibrated(inputs: str) -> Entry:
    """Its second result is the scale that it read, which mostly goes back into the same parameter."""

    def choose(use: Use) -> Rename:
        scale = "-" if use.output("OutScale").persistable else "OutScale"
        return Rename(use.op.type, f"X InScale {inputs} -> Out {scale}", round_type=1, is_test=True)

    return choose


_BY_PEAK = """fake_quantize_abs_max fake_quantize_dequantize_abs_max fake_channel_wise_quantize_abs_max
fake_channel_wise_quantize_dequantize_abs_max"""
_BY_AVERAGE = "fake_quantize_moving_average_abs_max fake_quantize_dequantize_moving_average_abs_max"

RENAMES: dict[str, Entry] = {
    # Quantisation
    **{name: _linear(name) for name in ("quantize_linear", "dequantize_linear")},
    **same(_BY_PEAK, "X -> Out OutScale", round_type=1, quant_axis=0),
    **dict.fromkeys(_BY_AVERAGE.split(), _calibrated("InAccum InState")),
    "fake_quantize_range_abs_max": _calibrated("Iter"),
    **same("moving_average_abs_max_scale", "X InAccum InState", is_test=True),
    **same("fake_dequantize_max_abs dequantize_abs_max", "X Scale"),
    **same("fake_channel_wise_dequantize_max_abs", "X Scales*", quant_axis=0, x_num_col_dims=1),
    # Statistics, fills and draws
    **same("renorm squared_l2_norm clip_by_norm shard_index fill_diagonal poisson gumbel_softmax"),
    "nextafter": Rename("nextafter", "x y -> out"),
    "nanmedian": Rename("nanmedian", "X -> Out MedianIndex", mode="avg"),
    "histogram": Rename("histogram", "X Weight", density=False),
    "logspace": Rename("logspace", "Start Stop Num Base"),
    "multiplex": Rename("multiplex", "X* Ids"),
    "fill_diagonal_tensor": Rename("fill_diagonal_tensor", "X Y"),
    "exponential": Rename("exponential", "X; lam=lambda"),
    "print": Rename("print", "In", print_tensor_layout=False, print_tensor_lod=False),
    "unpool3d": Rename("unpool3d", "X Indices"),
    "fused_softmax_mask": Rename("fused_softmax_mask", "X Mask"),
    # Matrices
    **same("cholesky matrix_power eigvals"),
    **same("cholesky_solve triangular_solve", "X Y"),
    **same("eig eigh", "X -> Eigenvalues Eigenvectors"),
    "eigvalsh": Rename("eigvalsh", "X; uplo=UPLO -> Eigenvalues"),
    "multi_dot": Rename("multi_dot", "X*"),
    "slogdeterminant": Rename("slogdet", "Input"),
    "qr": Rename("qr", "X -> Q R"),
    "svd": Rename("svd", "X -> U S VH"),
    "lu": Rename("earlier.lu", "X; pivot=pivots -> Out Pivots Infos"),
    "lu_unpack": Rename("lu_unpack", "X Pivots -> Pmat L U"),
    "lstsq": Rename("lstsq", "X Y rcond -> Solution Residuals Rank SingularValues"),
    "matrix_rank": Rename("earlier.matrix_rank", "X TolTensor"),
    "spectral_norm": Rename("spectral_norm", "Weight U V"),
    # Losses
    "bce_loss": Rename("bce_loss", "X Label"),
    **same("earlier.with_logits=sigmoid_cross_entropy_with_logits", "X Label pos_weight"),
    "huber_loss": Rename("huber_loss", "X Y"),
    "kldiv_loss": Rename("kldiv_loss", "X Target -> Loss", log_target=False),
    "log_loss": Rename("log_loss", "Predicted Labels -> Loss"),
    "nll_loss": Rename("nll_loss", "X Label Weight"),
    "identity_loss": Rename("identity_loss"),
    "hierarchical_sigmoid": Rename("hsigmoid_loss", "X Label W Bias PathTable PathCode"),
    "class_center_sample": Rename("class_center_sample", "Label -> RemappedLabel SampledLocalClassCenter"),
    "warpctc": Rename("warpctc", "Logits Label LogitsLength LabelLength -> Loss"),
    "warprnnt": Rename("warprnnt", "input label input_lengths label_lengths -> loss"),
    "accuracy": Rename("accuracy", "Out Indices Label -> Accuracy Correct Total"),
    "yolov3_loss": Rename("yolo_loss", "X GTBox GTLabel GTScore -> Loss"),
    # Graphs
    "segment_pool": Rename("segment_pool", "X SegmentIds"),
    "graph_send_recv": Rename("send_u_recv", "X Src_index Dst_index Out_size|out_size"),
    "graph_send_ue_recv": Rename("send_ue_recv", "X Y Src_index Dst_index Out_size|out_size"),
    "graph_send_uv": Rename("send_uv", "x y src_index dst_index -> out"),
    "graph_reindex": Rename("reindex_graph", "X Neighbors Count -> Reindex_Src Reindex_Dst Out_Nodes"),
    **same("weighted_sample_neighbors", "row colptr edge_weight input_nodes eids -> out_neighbors out_count out_eids"),
}
