"""The table from the names of old ops to PIR's. `earlier.NAME` is a row of `operators/earlier.py`."""

from __future__ import annotations

from typing import Any

from paddle_adapter.inference.files.parameters import DTYPE_CODES
from paddle_adapter.inference.pdmodel import rarer
from paddle_adapter.inference.pdmodel.description import ARRAY, OldOp
from paddle_adapter.inference.pdmodel.rename import Entry, Rename, Use, same


def _reduction(name: str, axis: str = "dim|AxisTensor|AxisTensorList*") -> Entry:
    some = Rename(name, f"X {axis}; keepdim=keep_dim axis=dim", dim=[0], reduce_all=False)

    def choose(use: Use) -> Rename:
        return some.setting(dtype=use.output().dtype, **({"dim": []} if use.get("reduce_all") else {}))

    return choose


def _unless(usual: dict[str, float], plain: Rename, general: Rename) -> Entry:
    """For an activation that has since lost its settings."""
    return lambda use: plain if all([use.get(key, value) == value for key, value in usual.items()]) else general


def _fill_value(use: Use) -> Any:
    """The text has all the digits, which the float32 lacks."""
    text = use.get("str_value") or use.get("value", 0)
    return int(text) if "int" in DTYPE_CODES[use.get("dtype", 5)] and str(text).lstrip("-").isdigit() else float(text)


_FULL = Rename("full", "", shape=[], dtype=5)
_FULL_LIKE_BATCH = Rename("full_batch_size_like", "Input")
_FULL_WITH_TENSOR = Rename("full_with_tensor", "ValueTensor|value ShapeTensor|ShapeTensorList*|shape", shape=[])


def _fill_constant(use: Use) -> Rename:
    return (_FULL_WITH_TENSOR if use.op.inputs else _FULL).setting(value=_fill_value(use))


def _values(use: Use) -> list[Any]:
    """They were kept in an attribute for each dtype."""
    return next((values for key, values in use.op.attributes.items() if key.endswith("values") and values), [])


def _set_value(use: Use) -> Rename:
    bounds = "StartsTensorList*|starts EndsTensorList*|ends StepsTensorList*|steps"
    defaults = {"steps": [1] * len(use.get("axes")), "decrease_axes": [], "none_axes": [], "shape": []}
    if use.has("ValueTensor"):
        return Rename("set_value_with_tensor", f"Input ValueTensor {bounds}", **defaults)
    return Rename("set_value", f"Input {bounds}", **defaults).setting(values=_values(use))


_BOUNDS = "Input StartsTensor|StartsTensorList*|starts EndsTensor|EndsTensorList*|ends"
_SLICE = Rename("slice", _BOUNDS, decrease_axis=[])
_STRIDED_SLICE = Rename("strided_slice", f"{_BOUNDS} StridesTensor|StridesTensorList*|strides", decrease_axis=[])


def _slice(use: Use) -> Rename:
    if use.input("Input").kind != ARRAY:
        return _SLICE
    return Rename("earlier.slice_array", _BOUNDS).setting(gives_array=use.output().kind == ARRAY)


def _resize(name: str) -> Entry:
    """The first version has one scale, which only sets the size."""
    form = "X OutSize SizeTensor* Scale; data_format=data_layout"
    defaults = {"data_layout": "NCHW", "out_d": 0, "out_h": 0, "out_w": 0, "scale": [], "align_mode": 1}

    def choose(use: Use) -> Rename:
        is_first = not use.op.type.endswith("_v2")
        is_gone = is_first or (name == "nearest_interp" and use.get("align_corners"))
        return Rename("earlier.resize" if is_gone else name, form, **defaults).setting(scale_sets_step=not is_first)

    return choose


def _split(use: Use) -> Rename:
    if use.get("num"):
        return Rename("split_with_num", "X AxisTensor|axis -> Out*")
    return Rename("split", "X SectionsTensorList*|sections AxisTensor|axis -> Out*")


def _arg_search(name: str) -> Entry:
    rename = Rename(name, "X axis", keepdims=False, flatten=False)
    return lambda use: rename.setting(dtype=2 if use.get("dtype") == 2 else 3)


def _closeness(name: str) -> Entry:
    rename = Rename(name, "Input Other Rtol|rtol Atol|atol")
    return lambda use: rename.setting(rtol=float(use.get("rtol", 1e-5)), atol=float(use.get("atol", 1e-8)))


def _repeat_interleave(use: Use) -> Rename:
    if use.has("RepeatsTensor"):
        return Rename("repeat_interleave_with_tensor_index", "X RepeatsTensor; axis=dim")
    return Rename("repeat_interleave", "X; repeats=Repeats axis=dim")


def _unique(use: Use) -> Rename:
    if not use.get("is_sorted"):
        return Rename("pdmodel.unique in order of appearance", "X -> Out Index")
    return Rename("unique", "X -> Out Indices Index Counts")


_UNARY = """abs acos acosh angle as_complex as_real asin asinh atan atanh bitwise_not ceil conj cos cosh digamma erf
erfinv exp expm1 floor imag isfinite=isfinite_v2 isinf=isinf_v2 isnan=isnan_v2 is_empty lgamma log log10 log1p log2
logical_not real reciprocal round rsqrt sign sin sinh sqrt square tan tanh trunc mean_all=mean share_data memcpy
bernoulli relu sigmoid silu softsign logsigmoid tanh_shrink celu elu selu stanh logit
hardshrink=hard_shrink hardsigmoid=hard_sigmoid hardtanh=brelu thresholded_relu log_softmax rrelu
flatten=flatten_contiguous_range flip diag=diag_v2 logcumsumexp frame overlap_add fft_c2c fft_r2c fft_c2r
pixel_unshuffle channel_shuffle shuffle_channel"""
_BINARY = """bitwise_and bitwise_or bitwise_xor bmm complex dot equal_all kron logical_and logical_or logical_xor dist
fmax=elementwise_fmax fmin=elementwise_fmin heaviside=elementwise_heaviside solve subtract=minus"""
BROADCAST_BY_AXIS = {
    **{name: name for name in ("equal", "not_equal", "less_than", "less_equal", "greater_than", "greater_equal")},
    **{"elementwise_add": "add", "elementwise_sub": "subtract", "elementwise_mul": "multiply"},
    **{"elementwise_div": "divide", "elementwise_floordiv": "floor_divide", "elementwise_mod": "remainder"},
    **{"elementwise_max": "maximum", "elementwise_min": "minimum", "elementwise_pow": "elementwise_pow"},
}
_SHAPE = "ShapeTensor|ShapeTensorList*|shape"

_ARITHMETIC: dict[str, Entry] = {
    **same(_UNARY),
    **same(_BINARY, "X Y"),
    **{old: Rename(new, "X Y") for old, new in BROADCAST_BY_AXIS.items()},
    **same("i0 i0e i1 i1e polygamma", "x -> out"),
    **same("add_n=sum", "X*"),
    **{name: _closeness(name) for name in ("allclose", "isclose")},
    "atan2": Rename("atan2", "X1 X2"),
    "lerp": Rename("lerp", "X Y Weight"),
    "where": Rename("where", "Condition X Y"),
    "where_index": Rename("nonzero", "Condition"),
    "masked_select": Rename("masked_select", "X Mask -> Y"),
    "pow": Rename("earlier.pow", "X FactorTensor|factor"),
    "scale": Rename("scale", "X ScaleTensor|scale", bias=0.0, bias_after_scale=True),
    "increment": Rename("increment", "X; value=step"),
    "clip": Rename("clip", "X Min|min Max|max"),
    "cast": Rename("cast", "X; dtype=out_dtype"),
    # Reductions and searches
    **{f"reduce_{name}": _reduction(name) for name in ("sum", "mean", "max", "min", "prod")},
    **{f"reduce_{name}": _reduction(name, "") for name in ("all", "any", "amax", "amin")},
    "frobenius_norm": _reduction("frobenius_norm"),
    "arg_max": _arg_search("argmax"),
    "arg_min": _arg_search("argmin"),
    "logsumexp": Rename("logsumexp"),
    "p_norm": Rename("p_norm", asvector=False),
    "norm": Rename("norm"),
    "cumsum": Rename("cumsum", "X axis", axis=-1, flatten=False, exclusive=False, reverse=False),
    "cumprod": Rename("cumprod", exclusive=False, reverse=False),
    **same("cummax cummin", "x -> out indices"),
    "argsort": Rename("argsort", "X -> Out Indices", descending=False, stable=False),
    **same("topk=top_k topk=top_k_v2", "X K|k -> Out Indices", axis=-1, largest=True, sorted=True),
    **same("mode kthvalue", "X -> Out Indices"),
    "unique": _unique,
    "unique_consecutive": Rename("unique_consecutive", "X -> Out Index Counts"),
    "searchsorted": Rename("searchsorted", "SortedSequence Values"),
    "bincount": Rename("bincount", "X Weights minlength"),
    # Products
    "matmul_v2": Rename("matmul", "X Y; transpose_x=trans_x transpose_y=trans_y"),
    "matmul": Rename("earlier.matmul", "X Y", alpha=1.0),
    "mul": Rename("earlier.mul", "X Y"),
    "mv": Rename("mv", "X Vec"),
    "addmm": Rename("addmm", "Input X Y; alpha=Alpha beta=Beta"),
    "einsum": Rename("einsum", "Operands*"),
    "cross": Rename("cross", "X Y; axis=dim"),
    "inverse": Rename("inverse", "Input -> Output"),
    "determinant": Rename("det", "Input"),
}

_SHAPES: dict[str, Entry] = {
    **same("shape numel=size diagonal trace diag_embed", "Input"),
    **same("reshape reshape=reshape2", "X ShapeTensor*|Shape|shape"),
    **same("squeeze squeeze=squeeze2", "X axes", axes=[]),
    **same("unsqueeze unsqueeze=unsqueeze2", "X AxesTensor|AxesTensorList*|axes"),
    **same("transpose transpose=transpose2", "X; perm=axis"),
    **same("earlier.flatten=flatten earlier.flatten=flatten2"),
    **same("broadcast_tensors meshgrid", "X* -> Out*"),
    "stack": Rename("stack", "X* -> Y"),
    "unstack": Rename("unstack", "X -> Y*"),
    "unbind": Rename("unbind", "X -> Out*"),
    "concat": Rename("concat", "X* AxisTensor|axis"),
    "split": _split,
    "tril_triu": lambda use: Rename("tril" if use.get("lower") else "triu"),
    "expand_v2": Rename("expand", "X Shape|expand_shapes_tensor*|shape"),
    "expand_as_v2": Rename("expand_as", "X Y|target_tensor", target_shape=[]),
    "expand": Rename("tile", "X ExpandTimes|expand_times_tensor*|expand_times"),
    "tile": Rename("tile", "X RepeatTimes|repeat_times_tensor*|repeat_times"),
    "slice": _slice,
    "strided_slice": _STRIDED_SLICE,
    "reverse": Rename("reverse", "X axis"),
    "crop_tensor": Rename("crop", "X Shape|ShapeTensor*|shape Offsets|OffsetsTensor*|offsets"),
    "roll": Rename("roll", "X ShiftsTensor|shifts"),
    "repeat_interleave": _repeat_interleave,
    "pad": Rename("pad", "X pad_value"),
    "pad2d": Rename("earlier.pad2d", "X Paddings|paddings"),
    "pad3d": Rename("pad3d", "X Paddings|paddings; pad_value=value"),
    # Subscripts
    **same("gather_nd index_sample", "X Index"),
    "gather": Rename("gather", "X Index Axis|axis", axis=0),
    "index_select": Rename("index_select", "X Index; axis=dim"),
    "take_along_axis": Rename("take_along_axis", "Input Index; axis=Axis -> Result"),
    "put_along_axis": Rename(
        "put_along_axis",
        "Input Index Value; axis=Axis reduce=Reduce include_self=Include_self -> Result",
        Include_self=True,
    ),
    "scatter": Rename("scatter", "X Ids Updates", overwrite=True),
    "scatter_nd_add": Rename("scatter_nd_add", "X Index Updates"),
    "index_add": Rename("index_add", "X Index AddValue"),
    "index_put": Rename("index_put", "x indices* value -> out"),
    "set_value": _set_value,
    # Creation
    "fill_constant": _fill_constant,
    "fill_constant_batch_size_like": lambda use: _FULL_LIKE_BATCH.setting(value=_fill_value(use)),
    **same("full_like=fill_any_like full_like=fill_zeros_like", "X value", value=0.0, dtype=-1),
    "assign_value": lambda use: Rename("assign_value", "").setting(values=_values(use)),
    "range": lambda use: Rename("arange", "Start End Step").setting(dtype=use.input("Start").dtype),
    "linspace": lambda use: Rename("linspace", "Start Stop Num", dtype=use.input("Start").dtype),
    "eye": lambda use: Rename("eye", f"num_rows {'num_rows' if use.get('num_columns') == -1 else 'num_columns'}"),
    **same("tril_indices triu_indices", "-> out"),
    **same("empty randint gaussian=gaussian_random", _SHAPE),
    "uniform_random": Rename("uniform", f"{_SHAPE} min max"),
    "randperm": Rename("randperm", ""),
    "multinomial": Rename("multinomial", "X num_samples"),
}

_CONV = {"padding_algorithm": "EXPLICIT", "data_format": "NCHW", "output_padding": [], "output_size": []}
_POOL = {"padding_algorithm": "EXPLICIT", "data_format": "NCHW", "adaptive": False, "ceil_mode": False}
_POOL |= {"exclusive": True, "global_pooling": False}
_MODE = {"is_test": True, "use_global_stats": False, "trainable_statistics": False, "data_layout": "NCHW"}
_RESIZES = [f"{mode}_interp" for mode in ("nearest", "linear", "bilinear", "bicubic", "trilinear")]

_NETWORKS: dict[str, Entry] = {
    "relu6": _unless({"threshold": 6}, Rename("relu6"), Rename("hardtanh", "X; t_max=threshold", t_min=0.0)),
    "swish": _unless({"beta": 1}, Rename("swish"), Rename("earlier.swish")),
    "hard_swish": _unless({"threshold": 6, "scale": 6, "offset": 3}, Rename("hardswish"), Rename("earlier.hard_swish")),
    "gelu": Rename("gelu", approximate=False),
    "leaky_relu": Rename("leaky_relu", "X; negative_slope=alpha"),
    "mish": Rename("mish", "X; lambda=threshold"),
    "softshrink": Rename("softshrink", "X; threshold=lambda"),
    "softplus": Rename("softplus", beta=1.0, threshold=20.0),
    "softmax": Rename("softmax", axis=-1),
    "maxout": Rename("maxout", axis=1),
    "prelu": Rename("earlier.prelu", "X Alpha", data_format="NCHW"),
    "dropout": Rename(
        "dropout",
        "X Seed dropout_prob; mode=dropout_implementation",
        is_test=True,
        dropout_implementation="downgrade_in_infer",
    ),
    # Linear maps
    "bilinear_tensor_product": Rename("bilinear", "X Y Weight Bias"),
    "lookup_table_v2": Rename("embedding", "Ids W"),
    "lookup_table": Rename("earlier.lookup_table", "Ids W"),
    "one_hot_v2": Rename("one_hot", "X depth_tensor|depth"),
    "one_hot": Rename("earlier.one_hot", "X depth_tensor|depth"),
    **same("conv2d depthwise_conv2d conv3d conv3d_transpose", "Input Filter -> Output", **_CONV),
    **same("conv2d_transpose depthwise_conv2d_transpose", "Input Filter output_size -> Output", **_CONV),
    # Pooling and rearranging
    "pool2d": Rename("pool2d", "X ksize", **_POOL),
    "pool3d": Rename("pool3d", "X; kernel_size=ksize", **_POOL),
    **same("max_pool2d_with_index max_pool3d_with_index", "X; kernel_size=ksize -> Out Mask", **_POOL),
    "unpool": Rename("unpool", "X Indices output_size; padding=paddings", output_size=[-1, -1], data_format="NCHW"),
    **same("unfold fold", "X -> Y"),
    **same("pixel_shuffle temporal_shift", data_format="NCHW"),
    **{name + version: _resize(name) for name in _RESIZES for version in ("", "_v2")},
    "grid_sampler": Rename(
        "grid_sample", "X Grid -> Output", mode="bilinear", padding_mode="zeros", align_corners=True
    ),
    "affine_grid": Rename("affine_grid", "Theta OutputShape|output_shape -> Output", align_corners=True),
    # Normalisation
    **same("batch_norm sync_batch_norm", "X Mean Variance Scale Bias; data_format=data_layout -> Y", **_MODE),
    **same("layer_norm instance_norm", "X Scale Bias -> Y"),
    "group_norm": Rename("group_norm", "X Scale Bias; data_format=data_layout -> Y", data_layout="NCHW"),
    "affine_channel": Rename("affine_channel", "X Scale Bias", data_layout="NCHW"),
    "lrn": Rename("earlier.lrn", data_format="NCHW"),
    "label_smooth": Rename("label_smooth", "X PriorDist"),
    "softmax_with_cross_entropy": Rename(
        "cross_entropy_with_softmax", "Logits Label -> Softmax Loss", use_softmax=True, axis=-1
    ),
    # What Paddle's own optimiser fuses on a CPU
    "fc": Rename("earlier.fc", "Input W Bias", activation_type="", padding_weights=False),
    # Sequences
    "rnn": Rename("rnn", "Input PreState* WeightList* SequenceLength -> Out - State*", is_test=True),
    "sequence_mask": Rename("sequence_mask", "X MaxLenTensor|maxlen -> Y"),
    "gather_tree": Rename("gather_tree", "Ids Parents"),
    "viterbi_decode": Rename("viterbi_decode", "Input Transition Length -> Scores Path"),
    "write_to_array": Rename("array_write", "Out X I"),
    "read_from_array": Rename("array_read", "X I"),
    "lod_array_length": Rename("array_length"),
    "tensor_array_to_tensor": Rename("array_to_tensor", "X -> Out OutIndex", use_stack=False),
}

_DETECTION: dict[str, Entry] = {
    "yolo_box": Rename(
        "yolo_box", "X ImgSize -> Boxes Scores", clip_bbox=True, scale_x_y=1.0, iou_aware=False, iou_aware_factor=0.5
    ),
    "prior_box": Rename("prior_box", "Input Image -> Boxes Variances", max_sizes=[]),
    "box_coder": Rename("box_coder", "PriorBox PriorBoxVar TargetBox -> OutputBox", variance=[]),
    **same("roi_align roi_pool psroi_pool", "X ROIs RoisNum", aligned=False),
    "nms": Rename("nms", "Boxes; threshold=iou_threshold -> KeepBoxesIdxs"),
    "multiclass_nms": Rename("earlier.multiclass_nms", "BBoxes Scores"),
    **same("multiclass_nms3=multiclass_nms2 multiclass_nms3", "BBoxes Scores RoisNum -> Out Index NmsRoisNum"),
    "matrix_nms": Rename("matrix_nms", "BBoxes Scores -> Out Index RoisNum"),
    "generate_proposals_v2": Rename(
        "generate_proposals",
        "Scores BboxDeltas ImShape Anchors Variances; pre_nms_top_n=pre_nms_topN post_nms_top_n=post_nms_topN"
        "-> RpnRois RpnRoiProbs RpnRoisNum",
        pixel_offset=True,
    ),
    "distribute_fpn_proposals": Rename(
        "distribute_fpn_proposals",
        "FpnRois RoisNum -> MultiFpnRois* MultiLevelRoIsNum* RestoreIndex",
        pixel_offset=True,
    ),
    **same("deformable_conv deformable_conv=deformable_conv_v1", "Input Offset Filter Mask -> Output"),
}

RENAMES = _ARITHMETIC | _SHAPES | _NETWORKS | _DETECTION | rarer.RENAMES

GAVE_NO_SCALARS = {name for name in RENAMES if name.startswith("reduce_")} | set(
    """allclose arg_max arg_min determinant dist dot equal_all frobenius_norm gather_nd is_empty kthvalue logsumexp
    matmul matmul_v2 mean mode p_norm size slice squeeze squeeze2 strided_slice trace unbind unstack""".split()  # noqa: SIM905
)
"""Ops that gave the shape [1] where they now give []."""

_FUSED = ("fuse_activation", "fuse_relu", "fuse_brelu", "fuse_with_relu", "fuse_residual_connection")
_FUSED += ("fuse_relu_before_depthwise_conv", "use_quantizer", "enable_int8", "diag_num")  # type: ignore[assignment]


def unknown_part(op: OldOp, rename: Rename) -> str | None:
    """An input or a setting that changes the op's result, and that the rename would drop."""
    for name in op.inputs.keys() - rename.known:
        return name
    fused = [name for name, value in op.attributes.items() if value and (name in _FUSED or name.startswith("fused_"))]
    return fused[0] if fused else None
