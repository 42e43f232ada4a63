"""The modules of PaddlePaddle 3.3.1, with the names that nothing else gives them here.

`nox -s record_exports` writes this file. A row starts with the functions and classes that we lack. Then each `module:`
leads the names that are at home there; `a=b` is called `b` at home, and `a=` is that module itself.
"""

LAYOUT: dict[str, str] = {
    "paddle": """_TensorMethodOrModule new_init paddle: paddle= paddle.base.dygraph.generated_tensor_methods_patch:
        monkey_patch_generated_methods_for_tensor paddle.base.dygraph.math_op_patch: monkey_patch_math_tensor
        paddle.base.layers.math_op_patch: monkey_patch_variable paddle.pir.dtype_patch: monkey_patch_dtype
        paddle.pir.generated_methods_patch: monkey_patch_generated_methods_for_value paddle.pir.math_op_patch:
        monkey_patch_value paddle.pir.program_patch: monkey_patch_program""",
    "paddle._C": "paddle.base.core: core= paddle.base.libpaddle: libpaddle=",
    "paddle._C_ops": """paddle.base.core: core= paddle.base.libpaddle.eager.ops.legacy: legacy= paddle.linalg:
        diagonal paddle.nn.functional.activation: gelu softplus paddle.nn.functional.vision: grid_sample
        paddle.pir.core: data paddle.special: expm1 logsumexp paddle.tensor: abs acos acosh all amax amin any argmax
        argmin asin atanh bmm ceil cos cosh dot exp expand_as floor greater_than index_put index_put_ isclose
        isfinite isinf isnan log log10 log1p log2 logical_and logical_not logical_or logical_xor maximum minimum
        multiply roll round rsqrt sigmoid sign sin sinh sqrt sum tanh tril triu""",
    "paddle._classes": "ClassesNameSpace PaddleClassesModule paddle._ops: import_module load_library",
    "paddle._legacy_C_ops": "paddle.base.core: core=",
    "paddle._ops": """OpNameSpace OverloadedOpFunction PaddleOpsModule PythonOpRegistry dl_open_guard import_module
        load_library""",
    "paddle._paddle_docs": "_parse_function_signature add_doc_and_signature",
    "paddle._pir_ops": """paddle._C_ops: abs_ accuracy acos_ acosh_ adam_ adamw_ add add_ add_n addmm addmm_
        affine_channel affine_grid allclose angle arange argsort as_complex as_real asin_ asinh asinh_ assign
        assign_ assign_out_ assign_value_ atan atan2 atan_ atanh_ baddbmm baddbmm_ batch_norm bce_loss bernoulli
        bicubic_interp bilinear bilinear_interp bincount binomial bitwise_and bitwise_and_ bitwise_left_shift
        bitwise_left_shift_ bitwise_not bitwise_not_ bitwise_or bitwise_or_ bitwise_right_shift bitwise_right_shift_
        bitwise_xor bitwise_xor_ box_coder broadcast_tensors cast cast_ ceil_ celu channel_shuffle cholesky
        cholesky_solve clip clip_ clip_by_norm complex concat conj conv2d conv2d_transpose conv3d conv3d_transpose
        copysign copysign_ cos_ cosh_ crop cross cross_entropy_with_softmax cummax cummin cumprod cumprod_ cumsum
        cumsum_ deformable_conv depthwise_conv2d depthwise_conv2d_transpose det diag diag_embed digamma digamma_
        dirichlet dist distribute_fpn_proposals divide divide_ dropout eig eigh eigvals eigvalsh einsum
        elementwise_pow elu elu_ embedding embedding_with_scaled_gradient empty empty_like equal equal_ equal_all
        erf erf_ erfinv erfinv_ exp_ expand expm1_ exponential_ eye fake_channel_wise_quantize_dequantize_abs_max
        fake_quantize_abs_max fake_quantize_dequantize_abs_max fft_c2c fft_c2r fft_r2c fill fill_ fill_diagonal_
        fill_diagonal_tensor fill_diagonal_tensor_ flash_attn flatten flatten_ flatten_grad flip floor_ floor_divide
        floor_divide_ fmax fmin fold fractional_max_pool2d fractional_max_pool3d frame frobenius_norm full full_like
        fused_bias_act fused_rms_norm_ext fused_rms_norm_ext_grad fused_rms_norm_quant fused_softmax_mask gammaincc
        gammaincc_ gammaln gammaln_ gather gather_grad gather_nd gather_tree gaussian generate_proposals
        greater_equal greater_equal_ greater_than_ group_norm gumbel_softmax hardshrink hardsigmoid hardswish
        hardtanh hardtanh_ heaviside histogram huber_loss i0 i0_ i0e i1 i1e imag increment increment_ index_add
        index_add_ index_sample index_select instance_norm interp_antialias inverse is_empty kldiv_loss kron
        kthvalue label_smooth layer_norm leaky_relu leaky_relu_ lerp lerp_ less_equal less_equal_ less_than
        less_than_ lgamma lgamma_ linear_interp linspace log10_ log1p_ log2_ log_ log_loss log_softmax logcumsumexp
        logical_and_ logical_not_ logical_or_ logical_xor_ logit logit_ logsigmoid logspace lp_pool2d lstsq lu
        lu_solve lu_unpack masked_fill masked_fill_ masked_select matmul_grad matrix_nms matrix_power matrix_rank
        matrix_rank_atol_rtol matrix_rank_tol max max_pool2d_with_index max_pool3d_with_index maxout mean mean_all
        median meshgrid min mish mode momentum_ multi_dot multiclass_nms3 multinomial multiplex multiply_ mv
        nanmedian nearest_interp nextafter nll_loss nms nonzero norm not_equal not_equal_ numel one_hot overlap_add
        p_norm pad pad3d pixel_shuffle pixel_unshuffle poisson polygamma polygamma_ pool2d pool3d pow pow_ prelu
        prior_box prod psroi_pool put_along_axis put_along_axis_ qr randint random_ randperm range_v2 real
        reciprocal reciprocal_ reduce_as reindex_graph relu relu6 relu_ remainder remainder_ renorm renorm_
        repeat_interleave repeat_interleave_with_tensor_index reshape reshape_ reshape_grad reverse roi_align
        roi_pool round_ rrelu rsqrt_ scale scale_ scatter scatter_ scatter_nd_add searchsorted segment_pool selu
        send_u_recv send_ue_recv send_uv sequence_mask set_value set_value_ set_value_with_tensor sgd_ shape shape64
        shard_index share_data shuffle_channel sigmoid_ sigmoid_cross_entropy_with_logits silu silu_ sin_ sinh_
        slice slogdet slogdet_v2 softmax softmax_ softshrink softsign solve spectral_norm split split_with_num sqrt_
        square square_ squared_l2_norm squeeze squeeze_ stack standard_gamma stanh strided_slice subtract subtract_
        svd svdvals swiglu swiglu_grad swish take_along_axis tan tan_ tanh_ tanh_shrink temporal_shift
        thresholded_relu thresholded_relu_ tile topk topk_grad trace transpose transpose_ triangular_solve tril_
        tril_indices trilinear_interp triu_ triu_indices trunc trunc_ trunc_divide unbind unfold uniform unique
        unique_consecutive unpool unpool3d unsqueeze unsqueeze_ unstack viterbi_decode warpctc warprnnt
        weighted_sample_neighbors yolo_box yolo_loss paddle.base.core: core= paddle.linalg: diagonal matmul
        paddle.nn.functional.activation: gelu softplus paddle.nn.functional.vision: grid_sample paddle.pir.core:
        data paddle.special: expm1 logsumexp paddle.tensor: abs acos acosh all amax amin any argmax argmin asin
        atanh bmm ceil cos cosh dot exp expand_as floor greater_than index_put index_put_ isclose isfinite isinf
        isnan log log10 log1p log2 logical_and logical_not logical_or logical_xor maximum minimum multiply roll
        round rsqrt sigmoid sign sin sinh sqrt sum tanh tril triu""",
    "paddle._typing": "paddle._typing.basic: unreached",
    "paddle._typing.backport": "",
    "paddle._typing.basic": "unreached",
    "paddle._typing.device_like": "",
    "paddle._typing.dtype_like": "",
    "paddle._typing.layout": "",
    "paddle._typing.shape": "",
    "paddle.amp": "paddle.base.core: core= paddle.base.framework: _current_expected_place _get_paddle_place",
    "paddle.amp.accuracy_compare": """ExcelWriter MixedPrecisionTensorInfo TensorInfo compare_accuracy is_allclose
        is_infinite merge_tensor_info_list parse_lines parse_log""",
    "paddle.amp.amp_lists": "",
    "paddle.amp.auto_cast": """AMPGlobalState StateDictHook _in_amp_guard _in_pure_fp16_guard
        _is_custom_device_bfloat16_supported _is_gpu_bfloat16_supported _is_gpu_float16_supported
        _is_valid_optimizer _is_xpu_bfloat16_supported _is_xpu_float16_supported _pir_apply _pir_to_impl
        _pir_transform _set_multi_precision _update_list amp_initialize check_models check_optimizers need_keep_fp32
        set_excluded_layers paddle.base.core: core= paddle.base.framework: _current_expected_place _dygraph_tracer
        dygraph_only in_dynamic_or_pir_mode in_pir_mode paddle.base.libpaddle: AMP_LEVEL=AmpLevel
        paddle.static.amp.decorator: OptimizerWithMixedPrecision""",
    "paddle.amp.debugging": """_get_operator_stats_flag _print_operator_stats set_checked_op_list
        set_skipped_op_list paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.amp.grad_scaler": """_refresh_optimizer_state paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.amp.auto_cast: amp_global_state paddle.base.core: core=
        paddle.base.data_feeder: check_type paddle.base.framework: Operator _dygraph_tracer in_pir_mode
        paddle.base.unique_name: unique_name=""",
    "paddle.api_tracer": "start_api_tracer",
    "paddle.api_tracer.api_tracer": "APITemplate ConfigDump HookAPIMap wrapped_api paddle.api_tracer: start_api_tracer",
    "paddle.audio": "",
    "paddle.audio.backends": "",
    "paddle.audio.backends.backend": "paddle.audio: info load save paddle.audio.backends.wave_backend: AudioInfo",
    "paddle.audio.backends.init_backend": """_check_version _init_set_audio_backend paddle.audio.backends:
        get_current_backend list_available_backends set_backend paddle.audio.backends.backend: backend=
        paddle.audio.backends.wave_backend: wave_backend=""",
    "paddle.audio.backends.wave_backend": "_error_message",
    "paddle.audio.datasets": "",
    "paddle.audio.datasets.dataset": "",
    "paddle.audio.datasets.esc50": "paddle.dataset.common: DATA_HOME paddle.utils.download: download=",
    "paddle.audio.datasets.tess": "paddle.dataset.common: DATA_HOME paddle.utils.download: download=",
    "paddle.audio.features": "",
    "paddle.audio.features.layers": "paddle.nn: nn=",
    "paddle.audio.functional": "",
    "paddle.audio.functional.functional": "paddle.base.libpaddle.pir: Value paddle.static: Variable",
    "paddle.audio.functional.window": """WindowFunctionRegister _acosh _apply_window_postprocess _bartlett _blackman
        _bohman _cat _cosine _exponential _extend _gaussian _general_cosine _general_gaussian _general_hamming
        _hamming _hann _kaiser _len_guards _nuttall _taylor _triang _truncate _tukey paddle.base.core: core=
        paddle.base.framework: _current_expected_place _get_paddle_place in_dynamic_or_pir_mode""",
    "paddle.autograd": "",
    "paddle.autograd.autograd": """Hessian Jacobian _Jacobian _JacobianBatchFirst _JacobianNoBatch
        _grad_for_jacobian _multi_index _replace_none_with_zero_tensor as_tensors paddle.base.framework: framework=""",
    "paddle.autograd.backward_mode": """paddle.base.backward: gradients_with_optimizer paddle.base.core: core=
        paddle.base.framework: framework= paddle.utils.download: check_and_create_dir""",
    "paddle.autograd.backward_utils": """State ValueDict ValueSet ValueWrapper _as_list _check_vjp_dynamic_shape
        all_input_stop_gradient_true all_output_grad_none all_stop_gradient_true argument_to_value check_type
        dynamic_shape_prim_vjp_guard find_index_of_yield get_grad_semantic_info get_real_op_inputs
        get_real_op_outputs get_split_op inverse_sort_op is_builtin_op is_control_flow is_inplace_net op_has_vjp
        parent_total_ops remove_op remove_useless_full_like_ops return_map_value return_map_value_list some_in_set
        update_if_output_stopgradient update_no_grad_set_by_stopgradient update_tuple_pop_origin_inputs
        update_while_output_stopgradient value_in_block warning_once while_prune_check paddle.base.core: core=
        paddle.pir: pir=""",
    "paddle.autograd.ir_backward": """_complete_grad_op_chunk_id append_add_n append_backward_ops append_full_like
        create_backward_prune_set prepare_backward_prune_set prepare_grad_outputs prune_ops update_bwdop_structure
        update_bwdop_structure_ paddle.autograd.backward_utils: State ValueDict ValueSet _as_list
        all_input_stop_gradient_true all_output_grad_none all_stop_gradient_true argument_to_value check_type
        dynamic_shape_prim_vjp_guard get_grad_semantic_info get_real_op_inputs get_real_op_outputs get_split_op
        inverse_sort_op is_builtin_op is_control_flow is_inplace_net op_has_vjp parent_total_ops remove_op
        remove_useless_full_like_ops return_map_value return_map_value_list some_in_set
        update_if_output_stopgradient update_no_grad_set_by_stopgradient update_tuple_pop_origin_inputs
        update_while_output_stopgradient value_in_block warning_once while_prune_check paddle.base.framework:
        pir_op_name_guard""",
    "paddle.autograd.py_layer": "PyLayerBackward PyLayerMeta paddle.base.core: core=",
    "paddle.autograd.saved_tensors_hooks": "paddle.autograd: saved_tensors_hooks paddle.base.core: core=",
    "paddle.base": """paddle: disable_imperative=enable_static enable_imperative=disable_static
        paddle.base.data_feed_desc: DataFeedDesc paddle.base.data_feeder: DataFeeder paddle.base.dataset:
        DatasetFactory InMemoryDataset paddle.base.dygraph.tensor_patch_methods: monkey_patch_tensor
        paddle.base.framework: cuda_pinned_places process_type_promotion paddle.base.layers.math_op_patch:
        monkey_patch_variable paddle.base.lod_tensor: create_lod_tensor create_random_int_lodtensor
        paddle.base.trainer_desc: DistMultiTrainer HeterPipelineTrainer HeterXpuTrainer MultiTrainer PipelineTrainer
        TrainerDesc paddle.static: IpuCompiledProgram IpuStrategy ipu_shard_guard set_ipu_shard""",
    "paddle.base.backward": """ProgramStats _accumulate_gradients_by_add_ops_ _accumulate_gradients_by_sum_op_
        _add_descs_to_block _add_needed_descs_to_block _addup_repetitive_outputs_ _all_in_set_ _append_backward_ops_
        _append_backward_ops_with_checkpoints_ _append_backward_vars_ _append_grad_suffix_ _as_list
        _create_loss_op_desc_ _create_op_desc_ _find_loss_op_ _find_no_grad_vars _find_not_need_ops _find_op_path_
        _find_parent_op_ _get_grad_vars _get_no_grad_set_name _get_no_grad_set_value _get_output_names
        _get_son_parent_block_idx_dict _get_stop_gradients_ _get_sub_block_path _infer_var_data_type_shape_
        _is_ancestor_block _is_grad_op_ _is_grad_var_ _pretty_op_desc_ _remove_no_grad_branch_ _rename_arg_
        _rename_grad_ _rename_grad_name_ _some_in_set_ _strip_grad_suffix_ _topo_bwd_order_map _topo_order_map
        calc_gradient calc_gradient_helper gradients_with_optimizer infershape_for_composite serialize_op_decs
        paddle.base.core: core= paddle.base.data_feeder: check_type paddle.base.framework: framework=
        paddle.base.log_helper: log_helper= paddle.base.proto.framework_pb2: framework_pb2= paddle.base.unique_name:
        unique_name=""",
    "paddle.base.compiler": """IpuDynamicPatcher _has_backward_op _has_optimize_op _place_obj _prune_feed_ops
        _should_broadcast_or_not_exists paddle.base.core: core= paddle.base.framework: framework= paddle.inference:
        InferAnalysisConfig=Config""",
    "paddle.base.core": """paddle: Size paddle.base.libpaddle: LoDTensor=DenseTensor MmapStorage Node
        broadcast_shape from_dlpack libpaddle= set_printoptions paddle.base.libpaddle.op_proto_and_checker_maker:
        op_proto_and_checker_maker= paddle.base.libpaddle.pir: pir= paddle.base.libpaddle.torch_compat:
        torch_compat= paddle.base.libpaddle.var_names: var_names= paddle.device.cpu: CustomDeviceEvent=Event
        CustomDeviceStream=Stream paddle.device.cuda: CUDAEvent=Event CUDAStream=Stream paddle.device.xpu:
        XPUEvent=Event XPUStream=Stream paddle.distributed: Partial Placement ReduceType Replicate Shard
        paddle.inference: AnalysisConfig=Config PaddleDType=DataType PaddleInferPredictor=Predictor
        PaddleInferTensor=Tensor PaddlePlace=PlaceType PredictorPool XpuConfig _get_phi_kernel_name create_predictor
        get_num_bytes_of_data_type get_trt_compile_version get_trt_runtime_version get_version paddle.profiler:
        TracerEventType paddle.static: NativeMetaTensor=MetaTensor""",
    "paddle.base.data_feed_desc": "DataFeedDesc paddle.base.proto.data_feed_pb2: data_feed_pb2=",
    "paddle.base.data_feeder": """BatchedTensorProvider DataFeeder DataToDenseTensorConverter paddle: check_shape
        in_dygraph_mode=in_dynamic_mode paddle.base.core: core= paddle.base.framework: _cpu_num _cuda_ids
        default_main_program in_pir_mode paddle.base.libpaddle.pir: Value paddle.nn: EagerParamBase=Parameter
        paddle.pir: pir= paddle.pir.core: ParameterMeta""",
    "paddle.base.dataset": """BoxPSDataset DatasetBase DatasetFactory FileInstantDataset InMemoryDataset
        QueueDataset paddle.base.core: core= paddle.base.proto.data_feed_pb2: data_feed_pb2= paddle.utils:
        deprecated""",
    "paddle.base.default_scope_funcs": "enter_local_scope find_var get_cur_scope leave_local_scope scoped_function var",
    "paddle.base.device_worker": """DeviceWorker DeviceWorkerFactory DownpourLite DownpourSGD DownpourSGDOPT
        HeterSection Hogwild Section""",
    "paddle.base.dygraph": "paddle.base.dygraph.tracer: Tracer",
    "paddle.base.dygraph.base": """_DecoratorContextManager _convert_into_variable _set_grad_enabled
        _switch_to_static_graph_ _switch_tracer_mode_guard_ in_sot_simulation_mode to_static_mode_guard
        to_static_unsupported_argument_warning paddle.base.core: core= paddle.base.dygraph.tracer: Tracer
        paddle.base.framework: _get_paddle_place framework= paddle.base.multiprocess_utils: CleanupFuncRegistrar
        paddle.base.wrapped_decorator: copy_signature wrap_decorator paddle.nn.layer.layers: in_declarative_mode
        in_to_static_mode=in_declarative_mode paddle.utils.decorator_utils: ParamAliasDecorator
        paddle.utils.download: check_and_create_dir""",
    "paddle.base.dygraph.generated_tensor_methods_patch": """monkey_patch_generated_methods_for_tensor paddle:
        _abs=abs _acos=acos _acosh=acosh _all=all _amax=amax _amin=amin _any=any _argmax=argmax _argmin=argmin
        _asin=asin _atanh=atanh _bmm=bmm _ceil=ceil _cos=cos _cosh=cosh _diagonal=diagonal _dot=dot _exp=exp
        _expand_as=expand_as _expm1=expm1 _floor=floor _greater_than=greater_than _index_put=index_put
        _index_put_=index_put_ _isclose=isclose _isfinite=isfinite _isinf=isinf _isnan=isnan _log10=log10
        _log1p=log1p _log2=log2 _log=log _logical_and=logical_and _logical_not=logical_not _logical_or=logical_or
        _logical_xor=logical_xor _logsumexp=logsumexp _matmul=matmul _maximum=maximum _minimum=minimum
        _multiply=multiply _roll=roll _round=round _rsqrt=rsqrt _sign=sign _sin=sin _sinh=sinh _sqrt=sqrt _sum=sum
        _tanh=tanh _tril=tril _triu=triu paddle._C_ops: _C_ops= paddle.base.core: core= paddle.nn.functional:
        _gelu=gelu _grid_sample=grid_sample _sigmoid=sigmoid _softplus=softplus""",
    "paddle.base.dygraph.math_op_patch": """TensorSize _rebuild_tensor monkey_patch_math_tensor paddle._C_ops:
        _C_ops= paddle.base.core: core= paddle.base.framework: convert_np_dtype_to_dtype_
        paddle.utils.decorator_utils: size_args_decorator_patch""",
    "paddle.base.dygraph.tensor_patch_methods": """TensorHookRemoveHelper monkey_patch_tensor paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.data_feeder: convert_uint16_to_float paddle.base.dygraph.base:
        switch_to_static_graph paddle.base.dygraph.math_op_patch: monkey_patch_math_tensor paddle.base.framework:
        Parameter convert_np_dtype_to_dtype_ framework= paddle.base.libpaddle: Place paddle.base.unique_name:
        unique_name= paddle.nn: EagerParamBase=Parameter paddle.profiler: profiler= paddle.profiler.utils:
        in_profiler_mode paddle.static: Variable paddle.utils: deprecated paddle.utils.dlpack: DLDeviceType
        paddle.utils.download: check_and_create_dir""",
    "paddle.base.dygraph.tracer": """Tracer paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.core: core= paddle.base.framework: framework=""",
    "paddle.base.dygraph_utils": """_append_activation_in_dygraph paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.framework: dygraph_only""",
    "paddle.base.executor": """FetchHandler _ExecutorCache _StandaloneExecutor _add_feed_fetch_ops
        _add_pir_fetch_ops _add_single_pir_fetch_op _as_lodtensor _can_use_interpreter_core _fetch_var
        _get_feed_fetch_var_names _get_program_cache_key _get_strong_program_cache_key
        _get_strong_program_cache_key_for_new_exe _merge_tensors _switch_scope _to_name_str _warning_once as_numpy
        check_feed_shape_type dimension_is_compatible_with dtype_is_compatible_with has_feed_operators
        has_fetch_operations_and_is_startup_program has_fetch_operators pir_check_feed_shape_type paddle: get_flags
        set_flags paddle.base.compiler: compiler= paddle.base.core: core= paddle.base.data_feeder: convert_dtype
        paddle.base.framework: convert_np_dtype_to_dtype_ framework= in_cinn_mode in_pir_mode
        paddle_type_to_proto_type process_type_promotion paddle.base.incubate.checkpoint.auto_checkpoint: acp=
        paddle.base.libpaddle.pir: Value paddle.base.trainer_factory: FetchHandlerMonitor TrainerFactory
        paddle.base.unique_name: unique_name= paddle.inference: InferAnalysisConfig=Config paddle.pir: pir=
        paddle.static: PirProgram=Program""",
    "paddle.base.framework": """GlobalThreadLocal IrGraph IrNode IrOpNode IrVarNode NameScope NameStruct
        OpProtoHolder ParameterMetaClass VariableMetaClass _all_is_type _apply_pass _cpu_num _cuda_ids
        _custom_device_ids _debug_string_ _dygraph_guard _dygraph_not_support_ _dygraph_only_ _dygraph_place_guard
        _fake_interface_only_ _full_name_scope _full_name_struct _get_paddle_place_list _get_var _global_flags
        _non_static_only_ _set_dygraph_tracer_expected_place _set_expected_place _set_pipeline_stage _static_only_
        _xpu_ids add_cast_for_type_promotion auto_complete_op_role backward_vlog_guard can_skip_promote
        canonicalize_attrs check_if_to_static_diff_with_dygraph convert_np_dtype_to_proto_type cuda_pinned_places
        deprecate_stat_dict dtype_is_floating dtype_to_str dygraph_guard_if_declarative extract_plain_list
        fake_interface_only flag_guard generate_control_dev_var_name get_all_op_protos in_cinn_debug_mode
        in_pir_executor_mode name_struct pir_chunk_id_guard pir_op_name_guard pir_op_role_guard
        process_type_promotion record_is_view_var switch_device vlog_guard wrap_as_scalar wrap_as_scalars
        xpu_pinned_places paddle: DataType=dtype paddle.base.proto.data_feed_pb2: data_feed_pb2=
        paddle.base.proto.framework_pb2: framework_pb2= paddle.base.variable_index: _getitem_static _setitem_static
        paddle.base.wrapped_decorator: wrap_decorator paddle.framework:
        _stride_in_no_check_dy2st_diff=_no_check_dy2st_diff paddle.pir: pir=""",
    "paddle.base.incubate": "",
    "paddle.base.incubate.checkpoint": "",
    "paddle.base.incubate.checkpoint.auto_checkpoint": """AutoCheckpointChecker ExeTrainStatus TrainEpochRange
        _auto_checkpoint _can_auto_checkpoint _check_program_oprole _get_checker _get_logger _get_running_key
        _get_train_epoch_range _get_valid_program _normal_yield _thread_checker generator train_epoch_range paddle:
        in_dygraph_mode=in_dynamic_mode paddle.base.compiler: compiler= paddle.base.framework: Program
        paddle.base.incubate.checkpoint.checkpoint_saver: CheckpointSaver PaddleModel SerializableBase
        paddle.base.unique_name: unique_name=""",
    "paddle.base.incubate.checkpoint.checkpoint_saver": """CheckpointSaver PaddleModel SerializableBase
        paddle.static: CompiledProgram""",
    "paddle.base.initializer": """_global_bias_initializer _global_weight_initializer paddle.base.data_feeder:
        check_type""",
    "paddle.base.io": "paddle.base.log_helper: get_logger paddle.base.reader: DataLoader PyReader reader=",
    "paddle.base.layer_helper": """paddle.base.dygraph_utils: _append_activation_in_dygraph paddle.base.framework:
        dtype_is_floating paddle.base.layer_helper_base: LayerHelperBase paddle.base.unique_name: unique_name=""",
    "paddle.base.layer_helper_base": """LayerHelperBase paddle: ParamAttr in_dygraph_mode=in_dynamic_mode
        paddle.base.core: core= paddle.base.framework: _current_expected_place default_main_program
        default_startup_program in_dynamic_or_pir_mode in_pir_mode paddle.base.initializer: _global_bias_initializer
        _global_weight_initializer paddle.base.unique_name: unique_name= paddle.static: Variable WeightNormParamAttr""",
    "paddle.base.layers": "",
    "paddle.base.layers.io": """_copy_reader_create_op_ _copy_reader_var_ monkey_patch_reader_methods
        paddle.base.core: core= paddle.base.framework: default_main_program default_startup_program paddle.static:
        global_scope paddle.utils.unique_name: unique_name=generate""",
    "paddle.base.layers.math_op_patch": """_slice_tensor_array monkey_patch_variable paddle.base.core: core=
        paddle.base.framework: OpProtoHolder default_main_program static_only paddle.nn.layer.layers:
        in_to_static_mode=in_declarative_mode paddle.static: Variable""",
    "paddle.base.libpaddle": """paddle.base.libpaddle: LoDTensor=DenseTensor paddle.device.cpu:
        CustomDeviceEvent=Event CustomDeviceStream=Stream paddle.device.cuda: CUDAEvent=Event CUDAStream=Stream
        paddle.device.xpu: XPUEvent=Event XPUStream=Stream paddle.distributed: Partial Placement ReduceType
        Replicate Shard paddle.inference: AnalysisConfig=Config PaddleDType=DataType PaddleInferPredictor=Predictor
        PaddleInferTensor=Tensor PaddlePlace=PlaceType paddle.profiler: TracerEventType paddle.static:
        NativeMetaTensor=MetaTensor""",
    "paddle.base.libpaddle.eager": "paddle: Tensor",
    "paddle.base.libpaddle.eager.ops": "paddle._C_ops: linear ones ones_like zeros zeros_like",
    "paddle.base.libpaddle.eager.ops.legacy": """paddle._legacy_C_ops: anchor_generator argsort box_coder
        coalesce_tensor distribute_fpn_proposals fake_channel_wise_quantize_dequantize_abs_max generate_proposals_v2
        matrix_nms multiclass_nms3 prior_box""",
    "paddle.base.libpaddle.op_proto_and_checker_maker": "",
    "paddle.base.libpaddle.pir": "",
    "paddle.base.libpaddle.pir.ops": """paddle._C_ops: abs_ accuracy acos_ acosh_ adam_ adamw_ add add_ add_n addmm
        addmm_ affine_channel affine_grid allclose angle arange argsort as_complex as_real asin_ asinh asinh_ assign
        assign_ assign_out_ assign_value_ atan atan2 atan_ atanh_ baddbmm baddbmm_ batch_norm bce_loss bernoulli
        bicubic_interp bilinear bilinear_interp bincount binomial bitwise_and bitwise_and_ bitwise_left_shift
        bitwise_left_shift_ bitwise_not bitwise_not_ bitwise_or bitwise_or_ bitwise_right_shift bitwise_right_shift_
        bitwise_xor bitwise_xor_ box_coder broadcast_tensors cast cast_ ceil_ celu channel_shuffle cholesky
        cholesky_solve clip clip_ clip_by_norm complex concat conj conv2d conv2d_transpose conv3d conv3d_transpose
        copysign copysign_ cos_ cosh_ crop cross cross_entropy_with_softmax cummax cummin cumprod cumprod_ cumsum
        cumsum_ deformable_conv depthwise_conv2d depthwise_conv2d_transpose det diag diag_embed digamma digamma_
        dirichlet dist distribute_fpn_proposals divide divide_ dropout eig eigh eigvals eigvalsh einsum
        elementwise_pow elu elu_ embedding embedding_with_scaled_gradient empty empty_like equal equal_ equal_all
        erf erf_ erfinv erfinv_ exp_ expand expm1_ exponential_ eye fake_channel_wise_quantize_dequantize_abs_max
        fake_quantize_abs_max fake_quantize_dequantize_abs_max fft_c2c fft_c2r fft_r2c fill fill_ fill_diagonal_
        fill_diagonal_tensor fill_diagonal_tensor_ flash_attn flatten flatten_ flatten_grad flip floor_ floor_divide
        floor_divide_ fmax fmin fold fractional_max_pool2d fractional_max_pool3d frame frobenius_norm full full_like
        fused_bias_act fused_rms_norm_ext fused_rms_norm_ext_grad fused_rms_norm_quant fused_softmax_mask gammaincc
        gammaincc_ gammaln gammaln_ gather gather_grad gather_nd gather_tree gaussian generate_proposals
        greater_equal greater_equal_ greater_than_ group_norm gumbel_softmax hardshrink hardsigmoid hardswish
        hardtanh hardtanh_ heaviside histogram huber_loss i0 i0_ i0e i1 i1e imag increment increment_ index_add
        index_add_ index_sample index_select instance_norm interp_antialias inverse is_empty kldiv_loss kron
        kthvalue label_smooth layer_norm leaky_relu leaky_relu_ lerp lerp_ less_equal less_equal_ less_than
        less_than_ lgamma lgamma_ linear_interp linspace log10_ log1p_ log2_ log_ log_loss log_softmax logcumsumexp
        logical_and_ logical_not_ logical_or_ logical_xor_ logit logit_ logsigmoid logspace lp_pool2d lstsq lu
        lu_solve lu_unpack masked_fill masked_fill_ masked_select matmul_grad matrix_nms matrix_power matrix_rank
        matrix_rank_atol_rtol matrix_rank_tol max max_pool2d_with_index max_pool3d_with_index maxout mean mean_all
        median meshgrid min mish mode momentum_ multi_dot multiclass_nms3 multinomial multiplex multiply_ mv
        nanmedian nearest_interp nextafter nll_loss nms nonzero norm not_equal not_equal_ numel one_hot overlap_add
        p_norm pad pad3d pixel_shuffle pixel_unshuffle poisson polygamma polygamma_ pool2d pool3d pow pow_ prelu
        prior_box prod psroi_pool put_along_axis put_along_axis_ qr randint random_ randperm range_v2 real
        reciprocal reciprocal_ reduce_as reindex_graph relu relu6 relu_ remainder remainder_ renorm renorm_
        repeat_interleave repeat_interleave_with_tensor_index reshape reshape_ reshape_grad reverse roi_align
        roi_pool round_ rrelu rsqrt_ scale scale_ scatter scatter_ scatter_nd_add searchsorted segment_pool selu
        send_u_recv send_ue_recv send_uv sequence_mask set_value set_value_ set_value_with_tensor sgd_ shape shape64
        shard_index share_data shuffle_channel sigmoid_ sigmoid_cross_entropy_with_logits silu silu_ sin_ sinh_
        slice slogdet slogdet_v2 softmax softmax_ softshrink softsign solve spectral_norm split split_with_num sqrt_
        square square_ squared_l2_norm squeeze squeeze_ stack standard_gamma stanh strided_slice subtract subtract_
        svd svdvals swiglu swiglu_grad swish take_along_axis tan tan_ tanh_ tanh_shrink temporal_shift
        thresholded_relu thresholded_relu_ tile topk topk_grad trace transpose transpose_ triangular_solve tril_
        tril_indices trilinear_interp triu_ triu_indices trunc trunc_ trunc_divide unbind unfold uniform unique
        unique_consecutive unpool unpool3d unsqueeze unsqueeze_ unstack viterbi_decode warpctc warprnnt
        weighted_sample_neighbors yolo_box yolo_loss paddle.linalg: diagonal matmul paddle.nn.functional.activation:
        gelu softplus paddle.nn.functional.vision: grid_sample paddle.pir.core: data paddle.special: expm1 logsumexp
        paddle.tensor: abs acos acosh all amax amin any argmax argmin asin atanh bmm ceil cos cosh dot exp expand_as
        floor greater_than index_put index_put_ isclose isfinite isinf isnan log log10 log1p log2 logical_and
        logical_not logical_or logical_xor maximum minimum multiply roll round rsqrt sigmoid sign sin sinh sqrt sum
        tanh tril triu""",
    "paddle.base.libpaddle.torch_compat": "",
    "paddle.base.libpaddle.var_names": "",
    "paddle.base.lod_tensor": """create_lod_tensor create_random_int_lodtensor paddle.base.core: core=
        paddle.base.data_feeder: DataToDenseTensorConverter""",
    "paddle.base.log_helper": "get_logger",
    "paddle.base.multiprocess_utils": """CleanupFuncRegistrar _cleanup _cleanup_mmap _clear_multiprocess_queue_set
        _set_SIGCHLD_handler paddle.base.core: core=""",
    "paddle.base.param_attr": "paddle.base.data_feeder: check_type paddle.regularizer: WeightDecayRegularizer",
    "paddle.base.proto": "",
    "paddle.base.proto.data_feed_pb2": "DataFeedDesc GraphConfig MultiSlotDesc Slot",
    "paddle.base.proto.distributed_strategy_pb2": """AMPConfig AdaptiveLocalSGDConfig AsyncConfig BuildStrategy
        CpConfig CpMpConfig CpShardingConfig CtrAccessorParameter DGCConfig DefaultCommGroupConfig
        DistributedJobInfo DistributedStrategy DpConfig DpCpConfig DpSepConfig DygraphShardingConfig EpConfig
        FsClientParameter GradientMergeConfig GradientScaleConfig GraphSGDParameter HybridConfig LambConfig
        LarsConfig LocalSGDConfig MoeShardingConfig MpConfig PipelineConfig PpConfig PpTpConfig QatConfig
        RecomputeConfig RefinedOpsPattern SGDParameter SepConfig ShardingConfig SparseAdagradSGDRuleParameter
        SparseAdamSGDParameter SparseNaiveSGDRuleParameter TableAccessorParameter TableAccessorSaveParameter
        TableParameter TensorParallelConfig TrainerDescConfig paddle.distributed.fleet.base.topology:
        NCCLConfig=NCCLConfig_Message""",
    "paddle.base.proto.framework_pb2": """BlockDesc Complex OpDesc OpProto OpVersion OpVersionMap ProgramDesc Scalar
        VarDesc VarType Version""",
    "paddle.base.proto.pass_desc_pb2": """MultiPassDesc PassDesc paddle.base.proto.framework_pb2:
        paddle_dot_fluid_dot_framework_dot_framework__pb2=""",
    "paddle.base.proto.trainer_desc_pb2": """AdjustInsWeightConfig CondTableMap CopyTableConfig
        DownpourWorkerParameter FetchConfig HeterSectionWorkerParameter HogwildWorkerParameter ProgramConfig
        PullDenseWorkerParameter SectionConfig SectionWorkerParameter TableDependencyMap TableParameter TrainerDesc
        paddle.base.proto.data_feed_pb2: paddle_dot_fluid_dot_framework_dot_data__feed__pb2=
        paddle.base.proto.framework_pb2: paddle_dot_fluid_dot_framework_dot_framework__pb2=""",
    "paddle.base.reader": """DataLoader DataLoaderBase DatasetLoader DygraphGeneratorLoader GeneratorLoader PyReader
        _convert_places _reader_process_loop data_loader_unique_name_generator keep_data_loader_order
        use_pinned_memory paddle: in_dygraph_mode=in_dynamic_mode paddle.base.core: core= paddle.base.data_feeder:
        BatchedTensorProvider DataFeeder paddle.base.framework: Program _current_expected_place _get_paddle_place
        _get_paddle_place_list _set_expected_place default_main_program default_startup_program in_pir_mode
        program_guard paddle.base.layers.io: _copy_reader_var_ monkey_patch_reader_methods
        paddle.base.multiprocess_utils: CleanupFuncRegistrar _cleanup _cleanup_mmap _set_SIGCHLD_handler
        paddle.base.unique_name: UniqueNameGenerator paddle.static: global_scope paddle.utils: deprecated""",
    "paddle.base.trainer_desc": """DistMultiTrainer HeterPipelineTrainer HeterXpuTrainer MultiTrainer PSGPUTrainer
        PipelineTrainer TrainerDesc""",
    "paddle.base.trainer_factory": """FetchHandlerMonitor TrainerFactory paddle.base.device_worker: DownpourLite
        DownpourSGD DownpourSGDOPT HeterSection Hogwild Section paddle.base.log_helper: get_logger
        paddle.base.trainer_desc: DistMultiTrainer HeterPipelineTrainer HeterXpuTrainer MultiTrainer PSGPUTrainer
        PipelineTrainer paddle.static: Variable""",
    "paddle.base.unique_name": """DygraphParameterNameChecker UniqueNameGenerator dygraph_parameter_name_checker
        generate_with_ignorable_key generator paddle.utils.unique_name: generate guard switch""",
    "paddle.base.variable_index": """_getitem_static _setitem_for_tensor_array _setitem_static deal_advanced_index
        deal_attrs get_tensor_with_basic_indexing get_value_for_bool_tensor is_scalar_tensor is_tensor_array_type
        parse_bool_and_broadcast_indices parse_index replace_ellipsis replace_ndarray_and_range replace_none
        slice_is_same_to_original paddle.base.core: core= paddle.base.unique_name: unique_name=""",
    "paddle.base.wrapped_decorator": "copy_signature",
    "paddle.batch": "paddle: batch",
    "paddle.callbacks": "",
    "paddle.check_import_scipy": "check_import_scipy",
    "paddle.cinn_config": "",
    "paddle.common_ops_import": """paddle.base: base= paddle.base.dygraph_utils: dygraph_utils=
        paddle.base.framework: OpProtoHolder _create_tensor""",
    "paddle.compat": """MedianRetType MinMaxRetType SlogdetResult SortRetType _min_max_allow_cpu_composite
        _min_max_param_checker _min_max_tensor_allow_grad paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.compat.proxy: extend_torch_proxy_blocked_modules paddle_triton_fun
        paddle.compat.utils: _check_out_status paddle.static: Variable paddle.utils.decorator_utils:
        ForbidKeywordsDecorator""",
    "paddle.compat.nn": "_ntuple _single paddle.nn: nn= paddle.utils.decorator_utils: ForbidKeywordsDecorator",
    "paddle.compat.nn.functional": """_check_valid_pad_len paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.static: Variable paddle.utils.decorator_utils: ForbidKeywordsDecorator""",
    "paddle.compat.nn.functional.sdpa": """paddle.compat.nn.functional: scaled_dot_product_attention
        paddle.nn.functional: F=""",
    "paddle.compat.nn.transformer": "paddle.nn: nn= paddle.nn.functional: F= paddle.nn.initializer: XavierUniform",
    "paddle.compat.proxy": """LazyImportOverriddenAttribute OverriddenAttribute ProxyModule RawOverriddenAttribute
        TorchProxyMetaFinder _clear_torch_proxy_modules _copy_torch_modules_from_cache _extend_torch_proxy_overrides
        _is_called_by_module_with_specific_dunder_attr _is_called_by_torch_proxy_blocked_module
        _is_called_by_torch_proxy_local_enabled_module _is_specific_module_or_its_submodule _is_torch_module
        _is_torch_proxy_blocked_module _is_torch_proxy_local_enabled_module _modify_scope_of_torch_proxy
        _parse_scope _register_compat_override _swap_torch_modules_to_cache create_fake_class create_fake_function
        extend_torch_proxy_blocked_modules paddle_triton_fun warning_about_fake_interface paddle:
        disable_torch_proxy=disable_compat enable_torch_proxy=enable_compat""",
    "paddle.compat.utils": "_check_out_status paddle: Tensor in_dynamic_mode",
    "paddle.cost_model": "CostModel",
    "paddle.cost_model.cost_model": "paddle.base.core: core= paddle.cost_model: CostModel paddle.static: static=",
    "paddle.cuda": """CudaError nvtx paddle.base: base= paddle.base.core: core= paddle.device:
        _device_is_available=is_available _device_to_paddle _is_current_stream_capturing=is_current_stream_capturing
        amp device_manual_seed_all=manual_seed_all paddle_device= paddle.framework: framework=""",
    "paddle.cuda_env": "",
    "paddle.dataset": "",
    "paddle.dataset.cifar": "fetch reader_creator test10 test100 train10 train100 paddle.utils: deprecated",
    "paddle.dataset.common": "_check_exists_and_download cluster_files_reader download fetch_all must_mkdirs split",
    "paddle.dataset.conll05": """corpus_reader fetch get_dict get_embedding load_dict load_label_dict reader_creator
        test paddle.utils: deprecated""",
    "paddle.dataset.flowers": """default_mapper fetch reader_creator test train valid paddle.dataset.common:
        download paddle.dataset.image: load_image_bytes simple_transform paddle.reader.decorator: map_readers
        xmap_readers paddle.utils: deprecated try_import""",
    "paddle.dataset.image": """_check_cv2 batch_images_from_tar center_crop left_right_flip load_and_transform
        load_image load_image_bytes random_crop resize_short simple_transform to_chw""",
    "paddle.dataset.imdb": """build_dict fetch reader_creator test tokenize train word_dict
        paddle.text.datasets.imdb: MD5 paddle.utils: deprecated""",
    "paddle.dataset.imikolov": """DataType build_dict fetch reader_creator test train word_count
        paddle.text.datasets.imikolov: MD5 paddle.utils: deprecated""",
    "paddle.dataset.mnist": "fetch reader_creator test train paddle.utils: deprecated",
    "paddle.dataset.movielens": """MovieInfo UserInfo fetch get_movie_title_dict max_job_id max_movie_id max_user_id
        movie_categories movie_info unittest user_info paddle.text.datasets.movielens: MD5 paddle.utils: deprecated""",
    "paddle.dataset.uci_housing": """feature_range fetch fluid_model load_data predict_reader test train
        paddle.text.datasets.uci_housing: MD5 paddle.utils: deprecated""",
    "paddle.dataset.voc2012": """reader_creator test train val paddle.dataset.common: download paddle.utils:
        deprecated paddle.vision.datasets.voc2012: VOC_MD5""",
    "paddle.dataset.wmt14": "fetch gen get_dict reader_creator test train paddle.utils: deprecated",
    "paddle.dataset.wmt16": "fetch get_dict reader_creator test train validation paddle.utils: deprecated",
    "paddle.decomposition": "paddle.decomposition.decomp: decompose paddle.decomposition.recompute: auto_recompute",
    "paddle.decomposition.decomp": """_analyse_decomp_results _build_tensor_tuple _check_combine_inputs _check_op
        _check_op_results _check_prim_dynamic _decomp_bwd_op _decomp_bwd_program _decomp_bwd_with_vjp
        _decomp_bwd_without_vjp _decomp_fwd_op _decomp_fwd_program _get_all_bwd_ops _get_fwd_op
        _prepare_grad_outputs _prepare_inputs _prepare_python_api_arguments _prepare_stop_gradients
        _reset_prim_state _set_prim_state _translate_gradvartovar_to_pir _upgrade_grad_var_to_var
        auto_recompute_pir_program decompose decompose_dist_program decompose_pir_program get_defining_op_indices
        get_forward_op_idxs get_grad_var_for_list get_inputs_from_data_and_parameter get_outputs_from_fetch_op
        prim_guard paddle.autograd.backward_utils: ValueDict ValueSet paddle.autograd.ir_backward: ir_backward=
        paddle.base.core: core= paddle.base.framework: pir_chunk_id_guard pir_op_name_guard pir_op_role_guard
        paddle.base.libpaddle.pir: Block Operation paddle.decomposition.recompute: DebugPrint auto_recompute
        paddle.decomposition.register: register= paddle.pir: pir=""",
    "paddle.decomposition.primitives": """paddle: add asinh assign atan broadcast_shape broadcast_to cast concat=cat
        cumprod cumsum digamma divide=div erf erfinv full gather greater_equal=ge lgamma logcumsumexp logit max min
        ones pow prod reshape subtract=sub tan tile uniform zeros zeros_like paddle.special: expm1 logsumexp
        paddle.tensor: abs acos acosh asin atanh cos cosh exp log log1p maximum minimum multiply rsqrt sign sin sinh
        sqrt sum tanh paddle.tensor.creation: fill_constant""",
    "paddle.decomposition.recompute": """DebugPrint JudgeFusionLoop Op2IdxMap all_used_op_consider_combine
        analyze_mid_hold_values auto_recompute cal_value_node_size cal_value_node_size_impl
        cal_value_nodes_dist_to_backward classify_value_node clone_graph find_value_node_users
        get_first_backward_use_op get_real_define_op_name get_real_input_nodes is_dynamic_value_node
        is_vector_value_node partition_joint_graph replace_mid_values_with_forward_subgraph
        paddle.autograd.backward_utils: backward_utils= paddle.base.core: core= paddle.base.framework:
        in_cinn_debug_mode paddle.pir: pir=""",
    "paddle.decomposition.register": "Registry get_decomp_rule register_decomp",
    "paddle.decomposition.rules": """unsqueeze paddle: add asinh assign atan broadcast_shape broadcast_to cast
        concat=cat cumprod cumsum digamma divide=div erf erfinv full gather greater_equal=ge lgamma logcumsumexp
        logit max min ones pow prod reshape subtract=sub tan tile uniform zeros zeros_like
        paddle.decomposition.register: register_decomp paddle.special: expm1 logsumexp paddle.tensor: abs acos acosh
        asin atanh cos cosh exp log log1p maximum minimum multiply rsqrt sign sin sinh sqrt sum tanh
        paddle.tensor.creation: fill_constant""",
    "paddle.device": """_AutocastMode _DeviceModule _device_to_paddle amp device_to_place extract_device_id nvtx
        paddle: _autocast=autocast paddle.base.core: core= paddle.base.framework: framework= paddle.device: _proxy=""",
    "paddle.device.cpu": "paddle.base.core: core= paddle.device.custom_streams: create_event create_stream",
    "paddle.device.cuda": """_set_current_stream allocate_record_guard allocate_record_plot allocate_record_table
        extract_cuda_device_id paddle.base.core: core= paddle.device.cuda.memory_analyzer: MemoryAnalysisTool
        paddle.device.cuda.streams: create_event create_stream paddle.utils: deprecated""",
    "paddle.device.cuda.cuda_graphed_layer": """CUDAGraphContext CUDAGraphForwardBackward CUDAGraphLayerStatus
        CUDAGraphWithStaticInputOutput CUDAGraphedLayer _CUDAGraphedLayer debug_print detach detach_tensor
        get_args_grad get_grad_tensor print_tensor printer recursive_apply recursive_flatten
        recursive_flatten_args_kwargs select_y_with_grad paddle.base.log_helper: log_helper=
        paddle.device.cuda.graphs: CUDAGraph""",
    "paddle.device.cuda.graphs": """CUDAGraph check_compiled_with_custom_device current_expected_place
        is_cuda_graph_supported paddle: CUDAPlace paddle.base.libpaddle: CustomPlace XPUPlace
        get_all_custom_device_type is_compiled_with_cuda is_compiled_with_custom_device is_compiled_with_rocm
        is_compiled_with_xpu""",
    "paddle.device.cuda.memory_analyzer": "MemoryAnalysisTool format_size print_table paddle.base.core: core=",
    "paddle.device.cuda.streams": "create_event create_stream paddle: CUDAPlace paddle.device.cuda: Event Stream",
    "paddle.device.custom_device": """current_stream device_count empty_cache get_rng_state manual_seed
        max_memory_allocated max_memory_reserved memory_allocated memory_reserved reset_max_memory_allocated
        reset_max_memory_reserved set_rng_state synchronize paddle.base.core: core= paddle.device.cpu: Event Stream
        paddle.device.custom_streams: create_event create_stream paddle.device.default_backend:
        get_device_properties""",
    "paddle.device.custom_streams": """create_event create_stream paddle.base.libpaddle: CustomPlace
        paddle.device.cpu: Event Stream""",
    "paddle.device.default_backend": "get_device_properties",
    "paddle.device.gpgpu_backend": "get_device_properties paddle.base.core: core=",
    "paddle.device.xpu": """Event Stream current_stream device_count empty_cache extract_xpu_device_id get_rng_state
        manual_seed max_memory_allocated max_memory_reserved memory_allocated memory_reserved memory_total
        memory_used reset_max_memory_allocated reset_max_memory_reserved set_debug_level set_rng_state synchronize
        paddle.base.core: core= paddle.device.xpu.streams: create_event create_stream paddle.utils: deprecated""",
    "paddle.device.xpu.streams": """create_event create_stream paddle.base.libpaddle: XPUPlace paddle.device.xpu:
        Event Stream""",
    "paddle.distributed": """paddle.distributed.auto_parallel.api: enable_auto_dp
        paddle.distributed.auto_parallel.interface: shard_op paddle.distributed.fleet.dataset.dataset: BoxPSDataset
        paddle.distributed.sharding: group_sharded_parallel save_group_sharded_model paddle.distributed.value_patch:
        monkey_patch_value_in_dist""",
    "paddle.distributed.auto_parallel": """paddle.distributed: ProcessMesh get_mesh set_mesh
        paddle.distributed.auto_parallel.interface: create_mesh exclude_ops_in_recompute fetch recompute shard_op
        shard_tensor paddle.distributed.auto_parallel.random: parallel_manual_seed
        paddle.distributed.auto_parallel.ring_attention: RingFlashAttention
        paddle.distributed.auto_parallel.ring_conv: RingConv2d paddle.distributed.auto_parallel.static.engine:
        Engine paddle.distributed.auto_parallel.strategy: Strategy""",
    "paddle.distributed.auto_parallel._utils": "_patch_grads_for_step",
    "paddle.distributed.auto_parallel.api": """FusePasses ShardDataloader _ShardOptimizer _ShardingStage0
        _ShardingStageBase _cal_global_shape _get_sub_meshes_and_local_placements _get_suffix
        _moe_global_mesh_tensor _moe_sub_mesh_tensors _to_lodtensor dtensor_from_local dtensor_to_local
        enable_auto_dp is_dist_tensor moe_global_mesh_tensor moe_sub_mesh_tensors paddle:
        in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops= paddle.amp.auto_cast: amp_global_state
        paddle.amp.grad_scaler: OptimizerState paddle.autograd: PyLayer=Function paddle.base.core: core=
        paddle.base.dygraph.base: switch_to_static_graph paddle.base.framework: default_main_program in_pir_mode
        use_pir_api paddle.base.unique_name: unique_name= paddle.distributed: DistAttr DistModel ProcessMesh
        ShardingStage1 ShardingStage2 ShardingStage3 Strategy dist= dtensor_from_fn in_auto_parallel_align_mode
        reshard shard_dataloader shard_layer shard_optimizer shard_scaler shard_tensor to_static unshard_dtensor
        paddle.distributed.auto_parallel.auto_dp_utils: _enable_auto_dp _fake_replicate_grad_to_partial
        in_auto_dp_mode paddle.distributed.auto_parallel.interface: shard_tensor_static=shard_tensor
        paddle.distributed.auto_parallel.moe_utils: _NdMeshAlltoAll _cal_local_shape _dist_reshape
        _dtensor_from_local _only_reshard_mesh_shape _reshard_mesh_shape _specific_alltoall_dim
        paddle.distributed.auto_parallel.placement_type: check_placements_equal get_shard_spec
        placemetns_to_dist_status to_dim_map to_placements paddle.distributed.auto_parallel.random: determinate_rng
        rng_state paddle.distributed.auto_parallel.sharding: ShardingOptimizerStage1 get_mesh_comm_list
        get_placement_with_sharding paddle.distributed.auto_parallel.static.completion:
        mark_as_sharding_propagation_skip_op paddle.distributed.auto_parallel.static.dist_context:
        get_default_distributed_context paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.engine: Engine paddle.distributed.auto_parallel.static.utils:
        convert_to_dims_mapping fuse_param_func get_dist_attr split_mesh split_param_func to_list
        paddle.distributed.auto_parallel.strategy: auto_strategy= paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.utils.tensor_fusion_helper: get_current_device_type paddle.io:
        DistributedBatchSampler paddle.io.dataloader.batch_sampler: _InfiniteIterableSampler paddle.nn:
        EagerParamBase=Parameter nn= paddle.optimizer: Optimizer paddle.pir: pir= paddle.static: Variable""",
    "paddle.distributed.auto_parallel.auto_dp_utils": """_convert_fake_replicate_grad_to_partial _enable_auto_dp
        _fake_replicate_grad_to_partial in_auto_dp_mode paddle.distributed: dist=""",
    "paddle.distributed.auto_parallel.constants": """get_category_default_config get_field_default_config
        set_category_default_config set_field_default_config""",
    "paddle.distributed.auto_parallel.dygraph": "",
    "paddle.distributed.auto_parallel.fully_shard": """FullyShardAuto LayerHook shard_accumulators paddle.autograd:
        PyLayer=Function paddle.distributed: dist= paddle.distributed.auto_parallel.auto_dp_utils: in_auto_dp_mode
        paddle.distributed.auto_parallel.fully_shard_fusion: FullyShardFusion""",
    "paddle.distributed.auto_parallel.fully_shard_fusion": """BufferGroup BufferState FSDPBufferManager
        FSDPCommManager FullyShardFusion FusionBackwardHook FusionForwardHook TensorFusionBuffer _dtensor_from_local
        get_fsdp_context register_fsdp_context paddle.autograd: PyLayer=Function paddle.distributed: dist=
        paddle.distributed.fleet.utils.tensor_fusion_helper: get_current_device_type""",
    "paddle.distributed.auto_parallel.high_level_api": """ToDistributedConfig cost_model get_layer_pp_info
        record_program_ops_post_hook record_program_ops_pre_hook reshard_all_inputs reshard_all_outputs
        reshard_mlp_layer_input reshard_mlp_layer_output reshard_transpose_attention_layer_input
        reshard_transpose_rms_norm_layer_output transpose_reshard_attention_layer_output
        transpose_reshard_embedding_layer_output paddle: in_dygraph_mode=in_dynamic_mode paddle.distributed: dist=
        to_distributed""",
    "paddle.distributed.auto_parallel.interface": """CollectionNames add_to_collection create_mesh
        exclude_ops_in_recompute fetch get_collection recompute shard_op shard_tensor paddle.base.core: core=
        paddle.distributed: ProcessMesh get_mesh set_mesh paddle.distributed.auto_parallel.process_mesh:
        get_current_process_mesh paddle.distributed.auto_parallel.static.dist_context:
        get_default_distributed_context paddle.distributed.auto_parallel.static.dist_op: DistributedOperatorHelper
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.utils: convert_to_dims_mapping verify_shard_spec""",
    "paddle.distributed.auto_parallel.intermediate": "",
    "paddle.distributed.auto_parallel.intermediate.context_parallel": """paddle.distributed: ContextParallel
        PrepareContextParallel dist= paddle.distributed.auto_parallel.intermediate.tensor_parallel: PlanBase
        paddle.distributed.auto_parallel.ring_attention: shard_seq_load_balance""",
    "paddle.distributed.auto_parallel.intermediate.parallel_base": """ParallelModel ParallelOptimizer is_tensor
        parallelize_model_and_optimizer paddle: in_dygraph_mode=in_dynamic_mode paddle.base.framework: in_pir_mode
        paddle.distributed: dist= paddle.distributed.fleet: fleet= paddle.nn: Layer paddle.optimizer: Optimizer
        paddle.pir: pir=""",
    "paddle.distributed.auto_parallel.intermediate.parallelize": """parallelize_model parallelize_optimizer
        paddle.base.core: core= paddle.distributed: parallelize
        paddle.distributed.auto_parallel.intermediate.parallel_base: ParallelOptimizer
        parallelize_model_and_optimizer paddle.distributed.auto_parallel.intermediate.pipeline_parallel:
        pipeline_parallel paddle.distributed.auto_parallel.intermediate.sharded_data_parallel: sharded_data_parallel
        paddle.distributed.auto_parallel.intermediate.tensor_parallel: tensor_parallel paddle.distributed.fleet:
        fleet=""",
    "paddle.distributed.auto_parallel.intermediate.pipeline_parallel": """PipelineParallel pipeline_parallel
        paddle.distributed: SplitPoint dist= paddle.distributed.auto_parallel.intermediate.parallel_base:
        ParallelModel ParallelOptimizer is_tensor paddle.distributed.fleet: fleet=
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.auto_parallel.intermediate.sharded_data_parallel": """ShardedDataParallel
        sharded_data_parallel paddle.distributed.auto_parallel.intermediate.parallel_base: ParallelModel
        ParallelOptimizer paddle.distributed.fleet: fleet=""",
    "paddle.distributed.auto_parallel.intermediate.tensor_parallel": """PlanBase TensorParallel c_concat c_split
        tensor_parallel paddle.distributed: ColWiseParallel ConvParallel PrepareLayerInput PrepareLayerOutput
        RowWiseParallel SequenceParallelBegin SequenceParallelDisable SequenceParallelEnable SequenceParallelEnd
        dist= paddle.distributed.auto_parallel.intermediate.parallel_base: ParallelModel ParallelOptimizer is_tensor""",
    "paddle.distributed.auto_parallel.local_layer": "paddle.distributed: LocalLayer dist= paddle.nn: Layer",
    "paddle.distributed.auto_parallel.local_map": """paddle.distributed: dist= local_map paddle.utils.layers_utils:
        flatten pack_sequence_as""",
    "paddle.distributed.auto_parallel.moe_utils": """_NdMeshAlltoAll _cal_local_shape _dist_reshape
        _dtensor_from_local _local_reshape _only_reshard_mesh_shape _pir_nd_mesh_all2all _reshard_mesh_shape
        _specific_alltoall_dim get_local_slices get_rank2tensor_indices infer_positive_shape shard_submesh_and_slice
        paddle: Tensor paddle.autograd: PyLayer=Function paddle.distributed: dist=
        paddle.distributed.auto_parallel.placement_type: check_placements_equal to_dim_map
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: choose_reshard_func
        paddle.distributed.auto_parallel.static.reshard_funcs.nd_mesh_reshard_func: get_1D_sub_process_mesh
        paddle.distributed.auto_parallel.static.utils: split_mesh""",
    "paddle.distributed.auto_parallel.pipelining": "",
    "paddle.distributed.auto_parallel.pipelining._backward": """stage_backward stage_backward_input
        stage_backward_weight paddle.distributed.auto_parallel.pipelining.utils: _map_debug_info""",
    "paddle.distributed.auto_parallel.pipelining.microbatch": """TensorChunkSpec _concat_tensor _split_args_helper
        _split_tensor merge_chunks split_args_kwargs_into_chunks paddle.distributed: Replicate Shard dist=
        paddle.distributed.auto_parallel.api: dtensor_from_local dtensor_to_local paddle.utils.layers_utils: flatten
        map_structure pack_sequence_as""",
    "paddle.distributed.auto_parallel.pipelining.schedules": """PipelineChunk PipelineScheduleMulti
        PipelineScheduleSingle Schedule1F1B ScheduleFThenB ScheduleVPP _ActType _Action _PipelineSchedule _batch_p2p
        _get_1f1b_rank_ops _manual_model_split _sorted_batch_p2p get_pipeline_schedule paddle.distributed: dist=
        paddle.distributed.auto_parallel.pipelining.microbatch: TensorChunkSpec _split_tensor merge_chunks
        split_args_kwargs_into_chunks paddle.distributed.auto_parallel.pipelining.stage: PipelineStage paddle.nn:
        nn= paddle.profiler: profiler=""",
    "paddle.distributed.auto_parallel.pipelining.stage": """PipelineStage _PipelineStageBase _RecvInfo
        _RootArgPlaceholder _make_tensor_from_meta _normalize_model_output_as_tuple _restore_placements_info
        paddle.distributed: dist= paddle.distributed.auto_parallel.api: dtensor_from_local dtensor_to_local
        paddle.distributed.auto_parallel.pipelining._backward: stage_backward
        paddle.distributed.auto_parallel.pipelining.utils: TensorMeta _detach_and_requires_grad _flatten_args
        _get_stage_mesh _map_debug_info _map_structure_only _validate_tensors_metadata _zero_initialize_with_meta
        paddle.distributed.communication.group: Group paddle.nn: EagerParamBase=Parameter nn=
        paddle.utils.layers_utils: map_structure""",
    "paddle.distributed.auto_parallel.pipelining.utils": """PipeliningShapeError TensorMeta _detach_and_keep_grad
        _detach_and_requires_grad _flatten_args _friendly_debug_info _get_pp_mesh _get_stage_mesh _map_debug_info
        _map_structure_only _validate_tensor_metadata _validate_tensors_metadata _zero_initialize_with_meta
        paddle.distributed.auto_parallel.api: dtensor_from_local paddle.distributed.fleet: fleet=
        paddle.utils.layers_utils: map_structure""",
    "paddle.distributed.auto_parallel.placement_type": """check_placements_equal dims_mapping_to_placements
        get_shard_spec placemetns_to_dist_status to_dim_map to_placements paddle.distributed: Partial Replicate
        Shard""",
    "paddle.distributed.auto_parallel.process_mesh": """compute_compatible_process_mesh get_current_process_mesh
        get_group_map_by_dim_name get_unique_id_for_process_mesh get_unique_process_mesh_map
        init_group_by_process_mesh merge_process_meshes reset_current_process_mesh
        retrieve_unique_id_for_process_mesh set_current_process_mesh paddle.base.core: core= paddle.distributed:
        ProcessMesh is_initialized paddle.distributed.collective: _get_group_map paddle.distributed.fleet: fleet=""",
    "paddle.distributed.auto_parallel.random": """determinate_rng enable_auto_rand_ctrl init_auto_parallel_rng
        is_enable_auto_rand_ctrl parallel_manual_seed rng_state paddle.distributed.auto_parallel.process_mesh:
        retrieve_unique_id_for_process_mesh paddle.distributed.auto_parallel.static.utils: _get_idx_in_axis
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.auto_parallel.ring_attention": """RingCommunicator RingFlashAttention concat_masks
        get_chunk_id ring_flash_attention_backward_func ring_flash_attention_forward_func shard_seq_load_balance
        unshard_seq_load_balance update_out_and_lse paddle._C_ops: _C_ops= paddle.distributed: dist=
        paddle.nn.functional: F=""",
    "paddle.distributed.auto_parallel.ring_conv": """RingConv2d _get_comm_group_by_dim _get_conv_tp_group
        _ring_conv_halo_aggregate _ring_conv_halo_exchange paddle.distributed: dist= paddle.nn.functional: F=""",
    "paddle.distributed.auto_parallel.sharding": """ShardingOptimizerStage1 get_mesh_comm_list
        get_placement_with_sharding paddle: no_grad paddle.base.core: core= paddle.base.framework:
        _get_device=_current_expected_place_ paddle.base.libpaddle.pir: pir= paddle.distributed: dist=
        paddle.distributed.auto_parallel.moe_utils: _dtensor_from_local
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: copy_op_attr_with_new_member
        paddle.distributed.auto_parallel.static.reshard_funcs.nd_mesh_reshard_func: get_1D_sub_process_mesh
        paddle.distributed.auto_parallel.static.utils: split_mesh paddle.distributed.auto_parallel.strategy:
        Strategy paddle.distributed.fleet: fleet= paddle.distributed.fleet.utils.tensor_fusion_helper:
        get_current_device_type paddle.distributed.passes.pass_utils: AutoParallelStreamType paddle.optimizer:
        Optimizer""",
    "paddle.distributed.auto_parallel.static": "",
    "paddle.distributed.auto_parallel.static.auto_align_tool": """AutoAlignTool paddle.base.core: core=
        paddle.base.framework: Program paddle.distributed: dist= paddle.distributed.auto_parallel.static.converter:
        Converter paddle.distributed.auto_parallel.static.dist_context: get_default_distributed_context
        paddle.distributed.auto_parallel.static.utils: is_backward_op is_forward_op is_loss_op paddle.static:
        deserialize_program""",
    "paddle.distributed.auto_parallel.static.callbacks": """History LRSchedulerAuto ModelCheckpointAuto Profiler
        ProgBarLoggerAuto config_callbacks paddle.callbacks: Callback LRScheduler ModelCheckpoint ProgBarLogger
        paddle.distributed.auto_parallel.interface: CollectionNames get_collection paddle.hapi.callbacks:
        CallbackList""",
    "paddle.distributed.auto_parallel.static.cluster": """AlphaLatency Cluster Device DeviceType Link LinkType
        Machine Mesh MeshGroup get_default_cluster paddle.base.libpaddle: get_all_custom_device_type
        paddle.distributed.launch.context.node: Node paddle.distributed.launch.utils.kv_client: KVClient
        paddle.distributed.launch.utils.kv_server: KVServer paddle.distributed.launch.utils.topology:
        SingleNodeTopology paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.auto_parallel.static.cluster_v2": "DeviceMesh DeviceType LinkType paddle.base.core: core=",
    "paddle.distributed.auto_parallel.static.completion": """Completer _can_apply_infer_spmd_rule
        _update_op_dims_mapping_and_distoperatorimpl _validate_dims_mapping compute_compatible_dim_mapping
        compute_compatible_dims_mapping is_sharding_propagation_skip_op mark_as_sharding_propagation_skip_op
        merge_process_mesh_two paddle.base.core: core= paddle.base.framework: Operator paddle.base.log_helper:
        get_logger paddle.distributed: ProcessMesh paddle.distributed.auto_parallel.process_mesh:
        compute_compatible_process_mesh paddle.distributed.auto_parallel.static.dist_context: _node_id
        paddle.distributed.auto_parallel.static.operators.common: find_compatible_distributed_operator_impls
        find_distributed_operator_impl_container paddle.distributed.auto_parallel.static.process_group:
        get_world_process_group paddle.distributed.auto_parallel.static.utils: get_pp_degree is_gradient_clip_op
        is_loss_grad_op is_loss_op is_naive_data_parallel naive_set_dist_op_attr_for_program_by_mesh_and_mapping
        set_var_dist_attr""",
    "paddle.distributed.auto_parallel.static.converter": "Converter paddle.distributed.utils.log_utils: get_logger",
    "paddle.distributed.auto_parallel.static.cost": """paddle.distributed.auto_parallel.static.cost.base_cost:
        CommContext Cost build_comm_costs_from_descs build_comm_desc build_comm_desc_from_dist_op
        build_comp_costs_from_descs build_comp_desc_from_dist_op build_comp_desc_str_for_predict build_dp_costs
        calc_time_by_cost_model paddle.distributed.auto_parallel.static.cost.comm_op_cost: AllReduceOpCost
        AllgatherOpCost AllreduceSumOpCost BroadcastOpCost IdentityOpCost RecvOpCost SendOpCost
        paddle.distributed.auto_parallel.static.cost.comp_op_cost: ConcatOpCost EmbeddingGradOpCost EmbeddingOpCost
        FillConstantBatchSizeLikeOpCost MatmulGradOpCost MatmulOpCost MatmulV2GradOpCost MatmulV2OpCost
        MulGradOpCost MulOpCost Reshape2GradOpCost Reshape2OpCost SliceOpCost SoftmaxGradOpCost SoftmaxOpCost
        SplitOpCost Transpose2GradOpCost Transpose2OpCost
        paddle.distributed.auto_parallel.static.cost.estimate_cost: CostEstimator
        paddle.distributed.auto_parallel.static.cost.op_runtime_cost: check_if_op_supports_runtime_profiling
        measure_program_real_op_cost paddle.distributed.auto_parallel.static.cost.tensor_cost: TensorCost""",
    "paddle.distributed.auto_parallel.static.cost.base_cost": """CommContext CommOpCost CompOpCost Cost OpCost
        build_comm_costs_from_descs build_comm_desc build_comm_desc_from_dist_op build_comp_costs_from_descs
        build_comp_desc_from_dist_op build_comp_desc_from_op build_comp_desc_str_for_predict build_dp_costs
        calc_time_by_cost_model calc_time_by_modeling register_op_cost
        paddle.distributed.auto_parallel.static.cluster: DeviceType LinkType get_default_cluster
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.process_group: get_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_idx_in_axis paddle.utils.flops: flops""",
    "paddle.distributed.auto_parallel.static.cost.comm_op_cost": """AllReduceOpCost AllgatherOpCost
        AllreduceSumOpCost BroadcastOpCost IdentityOpCost RecvOpCost SendOpCost
        paddle.distributed.auto_parallel.static.cost.base_cost: CommOpCost register_op_cost""",
    "paddle.distributed.auto_parallel.static.cost.comp_op_cost": """AdamOpCost ArgsortOpCost AssignOpCost
        AssignValueOpCost BeamSearchDecodeOpCost BeamSearchOpCost CastOpCost ConcatOpCost DropoutGradOpCost
        DropoutOpCost ElementwiseAddGradOpCost ElementwiseAddOpCost ElementwiseDivGradOpCost ElementwiseDivOpCost
        ElementwiseMulGradOpCost ElementwiseMulOpCost ElementwiseSubGradOpCost ElementwiseSubOpCost
        EmbeddingGradOpCost EmbeddingOpCost EqualOpCost FillConstantBatchSizeLikeOpCost FillConstantOpCost
        FusedSoftmaxMaskUpperTriangleGradOpCost FusedSoftmaxMaskUpperTriangleOpCost GatherOpCost GeluGradOpCost
        GeluOpCost GreaterEqualOpCost IncrementOpCost IsEmptyOpCost LayerNormGradOpCost LayerNormOpCost
        LessThanOpCost LodResetOpCost LogOpCost LogicalAndOpCost LogicalNotOpCost LookupTableV2GradOpCost
        LookupTableV2OpCost MatmulGradOpCost MatmulOpCost MatmulV2GradOpCost MatmulV2OpCost MemcpyOpCost
        MulGradOpCost MulOpCost OneHotOpCost ReadFromArrayOpCost ReduceMeanGradOpCost ReduceMeanOpCost
        ReduceSumGradOpCost ReduceSumOpCost Reshape2GradOpCost Reshape2OpCost ScaleOpCost ShapeOpCost SliceOpCost
        SoftmaxGradOpCost SoftmaxOpCost SoftmaxWithCrossEntropyGradOpCost SoftmaxWithCrossEntropyOpCost SplitOpCost
        SquareGradOpCost SquareOpCost Squeeze2OpCost SumOpCost TopKOpCost Transpose2GradOpCost Transpose2OpCost
        Unsqueeze2OpCost WriteToArrayOpCost paddle.distributed.auto_parallel.static.cost.base_cost: CompOpCost
        register_op_cost""",
    "paddle.distributed.auto_parallel.static.cost.estimate_cost": """CostEstimator get_cost_from_engine
        paddle.distributed.auto_parallel.static.cost.base_cost: Cost
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.operators.common: get_distributed_operator_impl_container""",
    "paddle.distributed.auto_parallel.static.cost.op_runtime_cost": """_measure_program_real_op_cost_multipass
        check_if_op_supports_runtime_profiling measure_program_real_op_cost paddle.base.core: core=
        paddle.base.data_feeder: convert_dtype paddle.base.executor: _StandaloneExecutor _as_lodtensor
        check_feed_shape_type paddle.base.framework: Operator Program paddle.distributed.auto_parallel.static.utils:
        get_logger is_comm_op""",
    "paddle.distributed.auto_parallel.static.cost.tensor_cost": """TensorCost
        paddle.distributed.auto_parallel.static.cost.base_cost: Cost
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor paddle.static: Variable""",
    "paddle.distributed.auto_parallel.static.cost_model": """CommOpCostNode CompOpCostNode Cost CostModel
        CostModelMode CostNode CostNodeType MergedOpsCostNode PipeEvent TensorCostNode estimate_cost
        paddle.base.core: core=""",
    "paddle.distributed.auto_parallel.static.dist_attribute": "",
    "paddle.distributed.auto_parallel.static.dist_context": """BlockState DistributedContext
        DistributedOperatorContext UpDownStream _node_id get_default_distributed_context
        set_default_distributed_context paddle: set_flags paddle.base.core: core= paddle.base.framework: IrGraph
        paddle.distributed: ProcessMesh paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.utils: _copy_dist_attr_to_cpp is_loss_grad_op
        paddle.distributed.passes: PassContext""",
    "paddle.distributed.auto_parallel.static.dist_input_spec": """DistributedInputSpec
        paddle.distributed.auto_parallel.placement_type: get_shard_spec
        paddle.distributed.auto_parallel.static.utils: convert_to_dims_mapping paddle.static: InputSpec""",
    "paddle.distributed.auto_parallel.static.dist_loader": """DistributedDataLoader DistributedDataLoaderBase
        DistributedDataLoaderFromGenerator paddle.io: BatchSampler DistributedBatchSampler IterableDataset
        paddle.io.dataloader.batch_sampler: _InfiniteIterableSampler paddle.io.dataloader.collate:
        default_collate_fn default_convert_fn paddle.io.dataloader.worker: _DatasetKind""",
    "paddle.distributed.auto_parallel.static.dist_op": """DistributedOperator DistributedOperatorHelper
        paddle.distributed.auto_parallel.static.utils: convert_to_shard_spec verify_shard_spec paddle.static:
        Variable""",
    "paddle.distributed.auto_parallel.static.dist_saver": """DistributedSaver _process_path check_filename
        paddle.base.core: core= paddle.distributed.auto_parallel.static.utils: get_dist_attr
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.auto_parallel.static.dist_tensor": """DistributedTensor paddle.base.framework: Block
        Parameter paddle.distributed.auto_parallel.static.utils: _linear_idx2coordinate paddle.static: Variable""",
    "paddle.distributed.auto_parallel.static.engine": """Engine paddle: in_dynamic_mode paddle.base.core: core=
        paddle.base.executor: _to_name_str paddle.base.framework: IrGraph Operator
        _get_device=_current_expected_place_ auto_complete_op_role paddle.decomposition.decomp: decomp=
        paddle.distributed.auto_parallel.interface: CollectionNames fetch get_collection
        paddle.distributed.auto_parallel.static.callbacks: config_callbacks
        paddle.distributed.auto_parallel.static.cluster: Cluster get_default_cluster
        paddle.distributed.auto_parallel.static.converter: Converter
        paddle.distributed.auto_parallel.static.cost.estimate_cost: get_cost_from_engine
        paddle.distributed.auto_parallel.static.dist_context: DistributedContext get_default_distributed_context
        paddle.distributed.auto_parallel.static.dist_input_spec: DistributedInputSpec
        paddle.distributed.auto_parallel.static.dist_loader: DistributedDataLoader
        paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.dist_saver: DistributedSaver
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.helper: ProgramHelper
        paddle.distributed.auto_parallel.static.mix_to_dist_pass: apply_mix2dist_pass
        paddle.distributed.auto_parallel.static.parallelizer_v2: Parallelizer
        paddle.distributed.auto_parallel.static.pir_pass: RemovePasses ReshardPasses apply_partition_pass
        check_chunk_id complete_chunk_id fuse_attention_ffn_qkv_pass pipeline_pass remove_unuseful_comm_op_pass
        paddle.distributed.auto_parallel.static.planner_v2: Planner
        paddle.distributed.auto_parallel.static.process_group: get_all_process_groups new_process_group
        paddle.distributed.auto_parallel.static.utils: auto_utils= set_all_ops_op_role
        paddle.distributed.auto_parallel.strategy: Strategy paddle.distributed.passes: new_pass
        paddle.distributed.passes.pass_utils: _split_program_into_forward_backward_optimize set_skip_gc_vars
        paddle.distributed.utils.log_utils: get_logger paddle.metric: Metric paddle.pir: pir= paddle.static:
        InputSpec Variable global_scope static= paddle.static.amp.fp16_utils: _convert_float_to_bfloat16
        paddle.utils: utils=""",
    "paddle.distributed.auto_parallel.static.graph": "Edge Graph Node",
    "paddle.distributed.auto_parallel.static.helper": """BuildInfo ProgramHelper ProxyLayer paddle.base.core: core=
        paddle.base.framework: Parameter program_guard paddle.distributed.auto_parallel.static.converter: Converter
        paddle.distributed.auto_parallel.static.process_group: get_world_process_group
        paddle.distributed.auto_parallel.static.utils: get_logger to_list paddle.jit: not_to_static to_static
        paddle.jit.api: StaticFunction paddle.jit.dy2static.program_translator: ProgramTranslator
        paddle.jit.dy2static.utils: as_not_paddle_func paddle.nn: Layer paddle.static: global_scope
        paddle.static.amp.fp16_utils: prepare_op_amp_options""",
    "paddle.distributed.auto_parallel.static.mapper": """analyze_comm_requirements_from_op
        analyze_requirements_for_program build_cluster_graph build_process_graph get_comm_volume get_dtype_bytes
        is_collective_comm_op is_p2p_comm_op mapping paddle.distributed: dist=
        paddle.distributed.auto_parallel.static.cluster: DeviceType paddle.distributed.auto_parallel.static.graph:
        Graph paddle.distributed.auto_parallel.static.process_group: get_process_group""",
    "paddle.distributed.auto_parallel.static.mix_to_dist_pass": """apply_mix2dist_pass verify_dist_block
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: is_replicated
        paddle.distributed.auto_parallel.static.utils: _complete_op_dist_attr""",
    "paddle.distributed.auto_parallel.static.operators": """paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImpl DistributedOperatorImplContainer find_compatible_distributed_operator_impls
        find_distributed_operator_impl_container register_distributed_operator_impl
        register_distributed_operator_impl_container""",
    "paddle.distributed.auto_parallel.static.operators.common": """DistributedOperatorImpl
        DistributedOperatorImplContainer ParallelMode SyncMode copy_op_without_infer_shape
        find_compatible_distributed_operator_impls find_distributed_operator_impl_container get_data_parallel_group
        get_default_distributed_operator_impl get_distributed_operator_impl_container get_partial_groups
        gradient_synchronization infer_shape is_amp_flag_sync_op is_data_parallel_reduce_op
        is_data_parallel_scale_op is_elementwise_op is_global_norm_sync_op is_in_backward_phase is_parameter_related
        merge_forward_backward_dims_mapping naive_copy_op_dist_attr_for_program register_distributed_operator_impl
        register_distributed_operator_impl_container set_comm_op_dist_attr_for_program sync_and_scale_gradients
        update_op_dims_mapping paddle.base.log_helper: get_logger paddle.distributed: dist=
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank
        compute_compatible_dims_mapping is_optimize_op set_dist_op_desc_original_id""",
    "paddle.distributed.auto_parallel.static.operators.dist_assign": """DistributedAssign DistributedAssignImpl
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.utils:
        compute_compatible_and_update_dim_mapping""",
    "paddle.distributed.auto_parallel.static.operators.dist_check_finite_and_unscale": """DistributedCheckFiniteAndUnscale
        DistributedCheckFiniteAndUnscaleImpl paddle.base.core: core=
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer SyncMode register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.process_group:
        get_world_process_group new_process_group paddle.distributed.auto_parallel.static.utils:
        set_dist_op_desc_original_id set_var_dist_attr""",
    "paddle.distributed.auto_parallel.static.operators.dist_concat": """DistributedConcat
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_cross_entropy": """DistributedCrossEntropy
        DistributedCrossEntropyImpl0 DistributedCrossEntropyImpl1 paddle.base.data_feeder: check_variable_and_dtype
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer ParallelMode copy_op_without_infer_shape
        naive_copy_op_dist_attr_for_program register_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank get_dist_tensor_spec
        is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_default": """DistributedDefault DistributedDefaultImpl0
        prim_operator_data_parallel_functor paddle.distributed.auto_parallel.static.cost.base_cost:
        build_comp_costs_from_descs build_comp_desc_from_dist_op build_dp_costs
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer copy_op_without_infer_shape get_default_distributed_operator_impl
        gradient_synchronization is_parameter_related register_distributed_operator_impl
        register_distributed_operator_impl_container set_comm_op_dist_attr_for_program update_op_dims_mapping
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank
        compute_compatible_dim_mapping get_dist_tensor_spec is_prim_op""",
    "paddle.distributed.auto_parallel.static.operators.dist_dropout": """DistributedDropout DistributedDropoutImpl0
        paddle.base.core: core= paddle.base.log_helper: get_logger paddle.distributed.auto_parallel.random:
        determinate_rng is_enable_auto_rand_ctrl paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImplContainer merge_forward_backward_dims_mapping register_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.operators.dist_eltwise: DistributedElementwiseImpl0
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec
        naive_set_dist_op_attr_for_program_by_mesh_and_mapping set_var_dist_attr paddle.utils.unique_name:
        unique_name=""",
    "paddle.distributed.auto_parallel.static.operators.dist_eltwise": """DistributedElementwise
        DistributedElementwiseImpl0 paddle.distributed.auto_parallel.static.cost.base_cost:
        build_comp_costs_from_descs build_comp_desc_from_dist_op build_dp_costs
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer get_default_distributed_operator_impl is_elementwise_op
        is_parameter_related register_distributed_operator_impl register_distributed_operator_impl_container
        update_op_dims_mapping paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.utils: compute_compatible_dim_mapping
        compute_compatible_dims_mapping get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_embedding": """DistributedEmbedding
        DistributedEmbeddingImpl adopt_lookup_table_v1 paddle.base.core: core= paddle.base.data_feeder:
        check_variable_and_dtype paddle.distributed.auto_parallel.static.cost.base_cost: build_comm_costs_from_descs
        build_comm_desc_from_dist_op build_comp_costs_from_descs build_comp_desc_from_dist_op build_dp_costs
        paddle.distributed.auto_parallel.static.cost.comm_op_cost: AllReduceOpCost IdentityOpCost
        paddle.distributed.auto_parallel.static.cost.comp_op_cost: EmbeddingGradOpCost EmbeddingOpCost
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer ParallelMode get_default_distributed_operator_impl gradient_synchronization
        naive_copy_op_dist_attr_for_program register_distributed_operator_impl
        register_distributed_operator_impl_container set_comm_op_dist_attr_for_program update_op_dims_mapping
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank _get_idx_in_axis
        compute_compatible_and_update_dim_mapping get_dist_tensor_spec is_dim_replicate is_dim_shard
        set_var_dist_attr paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.auto_parallel.static.operators.dist_expand_as": """DistributedExpandAs
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_fill_constant_batch_size_like": """DistributedFillConstantBatchSizeLike
        DistributedFillConstantBatchSizeLikeImpl0 paddle.distributed.auto_parallel.static.cost.base_cost:
        build_comp_costs_from_descs build_comp_desc_from_dist_op
        paddle.distributed.auto_parallel.static.cost.comp_op_cost: FillConstantBatchSizeLikeOpCost
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.utils:
        compute_compatible_and_update_dim_mapping""",
    "paddle.distributed.auto_parallel.static.operators.dist_flash_attn": """DistributedFlashAttn
        DistributedFlashAttnImpl0 paddle.distributed.auto_parallel.random: determinate_rng is_enable_auto_rand_ctrl
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        register_distributed_operator_impl register_distributed_operator_impl_container
        paddle.distributed.auto_parallel.static.operators.dist_eltwise: DistributedElementwiseImpl0""",
    "paddle.distributed.auto_parallel.static.operators.dist_fused_attention": """DistributedFusedAttention
        DistributedFusedAttentionImpl paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImpl DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank
        compute_compatible_and_update_dim_mapping is_dim_replicate is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_fused_dropout_add": """DistributedDropout
        DistributedDropoutImpl0 paddle.base.core: core= paddle.base.log_helper: get_logger
        paddle.distributed.auto_parallel.random: determinate_rng is_enable_auto_rand_ctrl
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        register_distributed_operator_impl register_distributed_operator_impl_container
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.operators.dist_eltwise: DistributedElementwiseImpl0
        paddle.distributed.auto_parallel.static.utils: naive_set_dist_op_attr_for_program_by_mesh_and_mapping
        set_var_dist_attr paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.auto_parallel.static.operators.dist_fused_feedforward": """DistributedFusedFeedForward
        DistributedFusedFeedForwardImpl paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImpl DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank
        compute_compatible_and_update_dim_mapping is_dim_replicate is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_fused_rms_norm": """DistributedLayerNorm
        paddle.base.log_helper: get_logger paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImplContainer get_default_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_fused_rope": """DistributedFusedRope
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_gather_nd": """DistributedGatherNd
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_layer_norm": """DistributedLayerNorm
        paddle.base.log_helper: get_logger paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImplContainer get_default_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_matmul": """DistributedMatmul DistributedMatmulImpl0
        DistributedMatmulImpl1 DistributedMatmulImpl2 DistributedMatmulV2 DistributedMatmulV2Impl0
        DistributedMatmulV2Impl1 DistributedMatmulV2Impl2 DistributedMul DistributedMulImpl0 DistributedMulImpl1
        DistributedMulImpl2 _init_param_sync _is_auto_compatible_for_matmul _right_operand_parameter_matmul_backward
        _update_dims_mapping_for_matmul copy_op_with_new_input_output mapping_to_dist_operator_impl_matmul
        trans_x_y_dims_mapping update_dims_mapping_matmul paddle.distributed.auto_parallel.static.cost.base_cost:
        build_comm_costs_from_descs build_comm_desc_from_dist_op build_comp_costs_from_descs
        build_comp_desc_from_dist_op build_dp_costs paddle.distributed.auto_parallel.static.cost.comm_op_cost:
        AllReduceOpCost AllreduceSumOpCost IdentityOpCost paddle.distributed.auto_parallel.static.cost.comp_op_cost:
        MatmulGradOpCost MatmulOpCost MatmulV2GradOpCost MatmulV2OpCost MulGradOpCost MulOpCost
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer ParallelMode copy_op_without_infer_shape gradient_synchronization
        is_parameter_related register_distributed_operator_impl register_distributed_operator_impl_container
        set_comm_op_dist_attr_for_program update_op_dims_mapping
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank
        compute_compatible_and_update_dim_mapping compute_compatible_dims_mapping get_dist_tensor_spec
        is_dim_replicate is_dim_shard is_valid_list_index set_dist_op_desc_original_id""",
    "paddle.distributed.auto_parallel.static.operators.dist_pnorm": """DistributedPNorm DistributedPNormImpl0
        paddle.base.core: core= paddle.base.data_feeder: check_dtype check_variable_and_dtype paddle.base.framework:
        Operator paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.process_group:
        new_process_group paddle.distributed.auto_parallel.static.utils: _get_comm_group _get_corresponding_rank
        compute_compatible_dim_mapping is_dim_replicate is_dim_shard set_dist_op_desc_original_id
        paddle.distributed.utils.stream_utils: ExecutionStreamType""",
    "paddle.distributed.auto_parallel.static.operators.dist_reduce_sum_p": """DistributedReduceSum
        DistributedReduceSumPrimitive DistributedReduceSumPrimitiveImpl0
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer get_default_distributed_operator_impl register_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec is_dim_shard
        set_dist_op_desc_original_id""",
    "paddle.distributed.auto_parallel.static.operators.dist_reshape": """DistributedReshape2 DistributedReshapeImpl0
        DistributedReshapeImpl1 DistributedReshapeImpl2 paddle.distributed.auto_parallel.static.cost.base_cost:
        build_comp_costs_from_descs build_comp_desc_from_dist_op build_dp_costs
        paddle.distributed.auto_parallel.static.cost.comp_op_cost: Reshape2GradOpCost Reshape2OpCost
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer is_parameter_related merge_forward_backward_dims_mapping
        register_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.utils: compute_compatible_and_update_dim_mapping
        get_dist_tensor_spec is_dim_shard set_dist_op_desc_original_id""",
    "paddle.distributed.auto_parallel.static.operators.dist_scale": """DistributedScale DistributedScaleImpl
        paddle.distributed.auto_parallel.static.cost.base_cost: build_comp_costs_from_descs
        build_comp_desc_from_dist_op build_dp_costs paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImpl DistributedOperatorImplContainer is_parameter_related
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.utils: compute_compatible_and_update_dim_mapping""",
    "paddle.distributed.auto_parallel.static.operators.dist_shape": """DistributedShape DistributedShapeImpl
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.utils: is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_slice": """DistributedSlice DistributedSliceImpl
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.operators.dist_default:
        DistributedDefaultImpl0 paddle.distributed.auto_parallel.static.utils: compute_compatible_dim_mapping
        is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_softmax": """DistributedSoftmax DistributedSoftmaxImpl
        paddle.distributed.auto_parallel.static.cost.base_cost: build_comp_costs_from_descs
        build_comp_desc_from_dist_op build_dp_costs paddle.distributed.auto_parallel.static.cost.comp_op_cost:
        SoftmaxGradOpCost SoftmaxOpCost paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImpl DistributedOperatorImplContainer is_parameter_related
        register_distributed_operator_impl register_distributed_operator_impl_container
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.utils: compute_compatible_and_update_dim_mapping is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_split": """DistributedSplit DistributedSplitImpl
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer get_default_distributed_operator_impl register_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.utils: compute_compatible_and_update_dim_mapping
        get_dist_tensor_spec is_dim_shard""",
    "paddle.distributed.auto_parallel.static.operators.dist_stack": """DistributedStack
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_strided_slice": """DistributedStridedSlice
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_tile": """DistributedTile
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_transpose": """DistributedTranspose2
        DistributedTranspose2Impl paddle.distributed.auto_parallel.static.cost.base_cost:
        build_comp_costs_from_descs build_comp_desc_from_dist_op build_dp_costs
        paddle.distributed.auto_parallel.static.cost.comp_op_cost: Transpose2GradOpCost Transpose2OpCost
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImpl
        DistributedOperatorImplContainer get_default_distributed_operator_impl is_parameter_related
        merge_forward_backward_dims_mapping register_distributed_operator_impl
        register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.operators.dist_default: DistributedDefaultImpl0
        paddle.distributed.auto_parallel.static.utils: compute_compatible_and_update_dim_mapping
        get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_unsqueeze2": """DistributedUnSqueeze2
        paddle.distributed.auto_parallel.static.operators.common: DistributedOperatorImplContainer
        get_default_distributed_operator_impl register_distributed_operator_impl_container update_op_dims_mapping
        paddle.distributed.auto_parallel.static.utils: get_dist_tensor_spec""",
    "paddle.distributed.auto_parallel.static.operators.dist_update_loss_scaling": """DistributedUpdateLossScaling
        DistributedUpdateLossScalingImpl paddle.distributed.auto_parallel.static.operators.common:
        DistributedOperatorImpl DistributedOperatorImplContainer register_distributed_operator_impl
        register_distributed_operator_impl_container paddle.distributed.auto_parallel.static.utils:
        set_dist_op_desc_original_id""",
    "paddle.distributed.auto_parallel.static.parallelizer": """AutoParallelizer paddle.base.core: core=
        paddle.distributed.auto_parallel.static.cluster: Cluster paddle.distributed.auto_parallel.static.completion:
        Completer paddle.distributed.auto_parallel.static.dist_context: DistributedContext
        set_default_distributed_context paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.mapper: mapping paddle.distributed.auto_parallel.static.partitioner:
        Partitioner paddle.distributed.auto_parallel.static.planner: Planner
        paddle.distributed.auto_parallel.static.process_group: ProcessGroup get_all_process_groups get_process_group
        get_world_process_group paddle.distributed.auto_parallel.static.reshard: Resharder
        paddle.distributed.auto_parallel.static.utils: SerialProgramInfo make_data_unshard
        paddle.distributed.passes: PassContext new_pass paddle.distributed.utils.log_utils: get_logger
        paddle.static: append_backward program_guard""",
    "paddle.distributed.auto_parallel.static.parallelizer_v2": """Parallelizer paddle: get_flags
        paddle.base.framework: program_guard paddle.distributed.auto_parallel.random: init_auto_parallel_rng
        paddle.distributed.auto_parallel.static.partitioner: Partitioner
        paddle.distributed.auto_parallel.static.process_group: get_world_process_group
        paddle.distributed.auto_parallel.static.reshard: Resharder paddle.distributed.auto_parallel.static.utils:
        get_pp_stage is_sequential_run paddle.distributed.passes: PassManager new_pass
        paddle.distributed.utils.log_utils: get_logger paddle.static: append_backward""",
    "paddle.distributed.auto_parallel.static.partitioner": """Partitioner _get_dist_op_backward_implement
        _get_dist_op_forward_implement _get_dist_shape _partition_intermediate_var _partition_parameter
        _partition_var paddle.base.core: core= paddle.base.framework: Parameter Program
        paddle.distributed.auto_parallel.static.dist_context: DistributedContext
        paddle.distributed.auto_parallel.static.operators.common: get_distributed_operator_impl_container
        paddle.distributed.auto_parallel.static.utils: is_backward_op is_forward_op is_loss_op is_optimize_op""",
    "paddle.distributed.auto_parallel.static.pir_pass": """ParamMeta RemovePasses ReshardPasses
        _analyze_use_custom_mesh _extract_seg_method _get_seg_struct_names _set_process_mesh_and_chunk_id
        apply_partition_pass check_chunk_id check_order complete_chunk_id complete_op_role
        eliminate_transpose_by_reshape fuse_attention_ffn_qkv_pass get_param_op is_ffn_pattern is_qkv_pattern
        pipeline_pass remove_sub_block_unused_inputs remove_unuseful_comm_op_pass replace_moe_global_mesh_tensor
        replace_moe_sub_mesh_tensors reshard_combine_value reshard_single_value paddle.autograd.backward_utils:
        ValueDict paddle.base.framework: pir_op_role_guard paddle.base.log_helper: get_logger paddle.distributed:
        dist= paddle.distributed.auto_parallel.static.process_group: get_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: choose_reshard_func
        copy_dist_attr_with_new_member copy_op_attr_with_new_member copy_process_mesh_with_new_member
        paddle.distributed.auto_parallel.static.reshard_funcs.reshard_func_register: register_reshard_funcs
        paddle.distributed.auto_parallel.static.utils: _complete_op_dist_attr fuse_param_func
        get_pp_stage_by_pp_degree get_pp_stage_by_process_mesh get_sub_process_mesh_by_program update_pylayer_output
        paddle.distributed.passes: PassContext new_pass paddle.distributed.passes.pass_utils: infer_chunk_id
        paddle.nn: EagerParamBase=Parameter paddle.pir: pir=""",
    "paddle.distributed.auto_parallel.static.planner": """MCMC PlanFilter PlanSpace Planner SearchAlgorithm
        paddle.distributed.auto_parallel: auto= paddle.distributed.auto_parallel.static.cost_model: estimate_cost
        paddle.distributed.auto_parallel.static.dist_context: DistributedContext DistributedOperatorContext
        paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.operators.common: get_distributed_operator_impl_container
        is_elementwise_op paddle.distributed.auto_parallel.static.process_group: get_process_group
        paddle.distributed.auto_parallel.static.utils: get_all_distributed_main_program
        update_op_dims_mapping_by_default_dist_impl update_op_dims_mapping_by_elementwise_like_dist_impl""",
    "paddle.distributed.auto_parallel.static.planner_v2": """Planner paddle.distributed: ProcessMesh
        paddle.distributed.auto_parallel.static.completion: Completer
        paddle.distributed.auto_parallel.static.dist_context: get_default_distributed_context
        paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.tuner.parallel_tuner: ParallelTuner
        paddle.distributed.auto_parallel.static.tuner.rule_based_tuner: RuleBasedTuner
        paddle.distributed.auto_parallel.static.utils: is_naive_data_parallel paddle.distributed.utils.log_utils:
        get_logger""",
    "paddle.distributed.auto_parallel.static.process_group": """ProcessGroup clear_all_process_groups
        get_all_process_groups get_process_group get_world_process_group new_process_group remove_process_group
        paddle.base.core: core= paddle.distributed.auto_parallel.static.utils: dygraph_guard
        paddle.distributed.collective: _get_global_env _new_ring_id paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.auto_parallel.static.process_mesh_v2": """ProcessMesh compute_compatible_process_mesh
        merge_process_mesh paddle.base.core: core=""",
    "paddle.distributed.auto_parallel.static.profiler_helper_static": """main parse_args process_job_log
        paddle.base.log_helper: get_logger""",
    "paddle.distributed.auto_parallel.static.reshard": """AllGatherConcatOpDesc AllGatherOpDesc ConcatOpDesc
        EndOpDesc Inserter RecvOpDesc Remover Resharder SendOpDesc SliceOpDesc get_var_with_recursion
        paddle.base.core: core= paddle.base.framework: OpProtoHolder Program paddle.base.layer_helper: LayerHelper
        paddle.distributed.auto_parallel.static.cost.base_cost: CommContext build_comm_desc
        paddle.distributed.auto_parallel.static.cost.comm_op_cost: AllgatherOpCost SendOpCost
        paddle.distributed.auto_parallel.static.cost.comp_op_cost: ConcatOpCost SliceOpCost SplitOpCost
        paddle.distributed.auto_parallel.static.dist_context: DistributedContext
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: is_gradient_clip_op is_optimize_op is_reshard_op
        naive_set_dist_op_attr_for_program_by_mesh naive_set_dist_op_attr_for_program_by_mesh_and_mapping
        set_var_dist_attr paddle.distributed.utils.stream_utils: ExecutionStreamType paddle.utils.unique_name:
        unique_name=""",
    "paddle.distributed.auto_parallel.static.reshard_funcs": "",
    "paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func": """ReshardFunction
        choose_reshard_func clean_reshard_funcs copy_dist_attr_with_new_member copy_op_attr_with_new_member
        copy_process_mesh_with_new_member is_partial is_replicated is_shard register_reshard_func""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.global_to_sub_mesh_func": """GlobalToSubMeshFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction is_replicated
        paddle.distributed.auto_parallel.static.reshard_funcs.nd_mesh_reshard_func: NdMeshReshardFunction""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.nd_mesh_reshard_func": """NdMeshReshardFunction
        NdMeshReshardFunctionCrossMesh find_first_diff_shard_axis get_1D_sub_process_mesh paddle.distributed: dist=
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction
        copy_dist_attr_with_new_member is_partial
        paddle.distributed.auto_parallel.static.reshard_funcs.p_to_r_reshard_func: PToRReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.p_to_s_reshard_func: PToSReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.r_to_p_reshard_func: RToPReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.r_to_s_reshard_func: RToSReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.s_to_r_reshard_func: SToRReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.same_status_reshard_func: SameStatusReshardFunction
        paddle.distributed.auto_parallel.static.utils: split_mesh""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.p_to_r_reshard_func": """PToRReshardFunction
        PToRReshardFunctionCrossMesh paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction is_partial
        is_replicated paddle.distributed.auto_parallel.static.reshard_funcs.same_status_reshard_func:
        SameStatusReshardFunction""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.p_to_s_reshard_func": """PToSReshardFunction
        paddle.distributed: dist= paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction
        copy_dist_attr_with_new_member is_partial is_shard paddle.distributed.utils.stream_utils:
        ExecutionStreamType""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.r_to_p_reshard_func": """RToPReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction is_partial
        is_replicated is_shard""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.r_to_s_reshard_func": """RToSReshardFunction
        RToSReshardFunctionCrossMesh paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func:
        ReshardFunction is_replicated is_shard
        paddle.distributed.auto_parallel.static.reshard_funcs.same_status_reshard_func: SameStatusReshardFunction""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.reshard_func_register": """register_reshard_funcs
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: register_reshard_func
        paddle.distributed.auto_parallel.static.reshard_funcs.global_to_sub_mesh_func: GlobalToSubMeshFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.nd_mesh_reshard_func: NdMeshReshardFunction
        NdMeshReshardFunctionCrossMesh paddle.distributed.auto_parallel.static.reshard_funcs.p_to_r_reshard_func:
        PToRReshardFunction PToRReshardFunctionCrossMesh
        paddle.distributed.auto_parallel.static.reshard_funcs.p_to_s_reshard_func: PToSReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.r_to_p_reshard_func: RToPReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.r_to_s_reshard_func: RToSReshardFunction
        RToSReshardFunctionCrossMesh paddle.distributed.auto_parallel.static.reshard_funcs.s_to_r_reshard_func:
        SToRReshardFunction SToRReshardFunctionCrossMesh
        paddle.distributed.auto_parallel.static.reshard_funcs.s_to_s_reshard_func: SToSReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.same_status_reshard_func: SameStatusReshardFunction
        paddle.distributed.auto_parallel.static.reshard_funcs.sub_to_global_mesh_func: SubToGlobalMeshFunction""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.s_to_r_reshard_func": """SToRReshardFunction
        SToRReshardFunctionCrossMesh paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction
        copy_op_attr_with_new_member is_replicated is_shard
        paddle.distributed.auto_parallel.static.reshard_funcs.same_status_reshard_func: SameStatusReshardFunction""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.s_to_s_reshard_func": """SToSReshardFunction
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction is_shard
        paddle.distributed.utils.stream_utils: ExecutionStreamType""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.same_status_reshard_func": """SameStatusReshardFunction
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction
        paddle.distributed.passes.pass_utils: find_var_used_op_chunk_id""",
    "paddle.distributed.auto_parallel.static.reshard_funcs.sub_to_global_mesh_func": """SubToGlobalMeshFunction
        _mesh_equal_ignore_shape_one paddle.distributed: dist= paddle.distributed.auto_parallel.placement_type:
        check_placements_equal paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.reshard_funcs.base_reshard_func: ReshardFunction
        copy_dist_attr_with_new_member paddle.distributed.auto_parallel.static.utils: split_mesh""",
    "paddle.distributed.auto_parallel.static.tuner": "paddle.distributed.auto_parallel.static.tuner.profiler: profiler",
    "paddle.distributed.auto_parallel.static.tuner.algorithms": """AlgorithmBase RecomputeCheckpointAlgorithm
        ShardingStageAlgorithm new_algorithm register_algor paddle.distributed.auto_parallel.static.tuner.trial:
        Trial=OptimizationTunerTrial TrialStatus paddle.distributed.auto_parallel.static.utils: get_logger
        is_recompute_op""",
    "paddle.distributed.auto_parallel.static.tuner.config": """TuningConfig _get_pass_config
        paddle.distributed.auto_parallel.strategy: Strategy""",
    "paddle.distributed.auto_parallel.static.tuner.optimization_tuner": """OptimizationTuner _copy_context
        _get_new_loss _get_new_params_grads get_metric parse_process_groups parse_results
        paddle.distributed.auto_parallel.static.completion: Completer
        paddle.distributed.auto_parallel.static.dist_context: DistributedContext
        paddle.distributed.auto_parallel.static.partitioner: Partitioner
        paddle.distributed.auto_parallel.static.process_group: clear_all_process_groups get_all_process_groups
        new_process_group paddle.distributed.auto_parallel.static.reshard: Resharder
        paddle.distributed.auto_parallel.static.tuner.algorithms: new_algorithm
        paddle.distributed.auto_parallel.static.tuner.config: TuningConfig
        paddle.distributed.auto_parallel.static.tuner.trial: TrialStatus
        paddle.distributed.auto_parallel.static.utils: debug_program get_logger paddle.distributed.passes:
        PassContext new_pass paddle.static: append_backward program_guard""",
    "paddle.distributed.auto_parallel.static.tuner.parallel_tuner": """ParallelTuner paddle.distributed: ProcessMesh
        paddle.distributed.auto_parallel.static.completion: Completer
        paddle.distributed.auto_parallel.static.cost.estimate_cost: CostEstimator
        paddle.distributed.auto_parallel.static.dist_context: _node_id
        paddle.distributed.auto_parallel.static.dist_op: DistributedOperator
        paddle.distributed.auto_parallel.static.operators.common: find_compatible_distributed_operator_impls
        paddle.distributed.auto_parallel.static.parallelizer_v2: Parallelizer
        paddle.distributed.auto_parallel.static.tuner.trial: Trial TrialStatus
        paddle.distributed.auto_parallel.static.tuner.tunable_space: TunableSpace
        paddle.distributed.auto_parallel.static.tuner.tunable_variable: Boolean IntRange""",
    "paddle.distributed.auto_parallel.static.tuner.profiler": """create_dataloader get_cpp_error_type get_executor
        init_comm init_process_groups load_programs parse_args profiler str2bool paddle.base.framework: Operator
        Program _current_expected_place paddle.distributed.auto_parallel.static.dist_loader:
        DistributedDataLoaderFromGenerator paddle.distributed.auto_parallel.static.process_group:
        get_all_process_groups new_process_group paddle.distributed.collective: _get_global_env""",
    "paddle.distributed.auto_parallel.static.tuner.recorder": "MetricRecord MetricRecords MetricsRecorder",
    "paddle.distributed.auto_parallel.static.tuner.rule_based_tuner": """BasePattern ClusterPartitionUtil FFNPattern
        GraphUtil OperatorClusteringUtil PositionEmbeddingPattern QKVPattern ReshapeDataPattern RowMatmulPattern
        RuleBasedTuner SharedWordEmbeddingPattern UnsqueezeDataPattern convert_to_process_meshes register_pattern
        paddle.base.framework: Parameter program_guard paddle.distributed: ProcessMesh
        paddle.distributed.auto_parallel.static.cluster_v2: DeviceMesh
        paddle.distributed.auto_parallel.static.completion: Completer
        paddle.distributed.auto_parallel.static.cost.estimate_cost: CostEstimator
        paddle.distributed.auto_parallel.static.dist_context: DistributedContext
        paddle.distributed.auto_parallel.static.dist_tensor: DistributedTensor
        paddle.distributed.auto_parallel.static.graph: Graph paddle.distributed.auto_parallel.static.process_group:
        get_world_process_group paddle.distributed.auto_parallel.static.utils: is_gradient_clip_op
        print_program_with_dist_attr paddle.distributed.utils.log_utils: get_logger paddle.static: append_backward""",
    "paddle.distributed.auto_parallel.static.tuner.storable": "Storable",
    "paddle.distributed.auto_parallel.static.tuner.to_distributed_api_patterns": """ApplyRotaryPosEmbPattern
        Attentio2nPattern AttentionPattern BasePattern CoreAttnPattern DecoderLayerPattern DistInfos
        EmbeddingPattern MLP2Pattern MLP3Pattern MpDistInfos QKVReshapePattern QKVReshapePattern_2 QKVRopePattern
        RMSNormPattern RotateHalfPattern ScaleDotProductPattern ShapeConfigs clear_used_patterns get_pattern
        match_all_patterns match_pattern register_pattern register_used_patterns paddle.nn.functional: F=""",
    "paddle.distributed.auto_parallel.static.tuner.trial": """OptimizationTunerTrial Trial TrialStatus
        _generate_trial_id paddle.distributed.auto_parallel.static.tuner.recorder: MetricsRecorder
        paddle.distributed.auto_parallel.static.tuner.storable: Storable
        paddle.distributed.auto_parallel.static.tuner.tunable_space: TunableSpace""",
    "paddle.distributed.auto_parallel.static.tuner.tunable_space": """TunableSpace _deserialize_tunable_variable
        paddle.distributed.auto_parallel.static.tuner.tunable_variable: Boolean Choice Fixed FloatRange IntRange""",
    "paddle.distributed.auto_parallel.static.tuner.tunable_variable": """Boolean Choice Fixed FloatRange IntRange
        TunableVariable""",
    "paddle.distributed.auto_parallel.static.utils": """SerialProgramInfo _check_dist_attr _check_param_dict
        _check_valid_path _complete_op_dist_attr _coordinate2linear_idx _copy_dist_attr_from_cpp
        _copy_dist_attr_from_cpp_for_graph _copy_dist_attr_to_cpp _copy_dist_attr_to_cpp_for_graph
        _copy_op_dist_attr_from_cpp _copy_op_dist_attr_to_cpp _copy_tensor_dist_attr_from_cpp
        _copy_tensor_dist_attr_to_cpp _dygraph_guard_ _get_comm_group _get_corresponding_rank _get_idx_in_axis
        _get_sliced_param_index _get_split_indices _get_unshard_dist_shape _linear_idx2coordinate
        _load_distributed_attribute _load_distributed_state_dict _merge_parameter _merge_parameter_with_dist_attr
        _save_distributed_attribute _save_distributed_state_dict _slice_parameter _slice_parameter_with_dist_attr
        _update_addition_info append_distributed_attr_suffix check_distributed_attr_for_program
        compute_compatible_and_update_dim_mapping compute_compatible_dim_mapping compute_compatible_dims_mapping
        compute_compatible_process_mesh convert_to_dims_mapping convert_to_shard_spec debug_program dygraph_guard
        find_higher_order_backward_op fuse_param_func get_all_distributed_main_program get_dist_attr
        get_dist_tensor_spec get_grad_var_to_var get_input_split_info get_logger get_loss_op get_lr get_pp_degree
        get_pp_stage get_pp_stage_by_pp_degree get_pp_stage_by_process_mesh get_pp_stage_by_rank
        get_standalone_cost_data get_sub_process_mesh get_sub_process_mesh_by_program get_var_numel
        initialize_pg_in_full_mode insert_dependencies_for_two_ops insert_dependencies_for_vars is_backward_op
        is_comm_op is_dep_skip_op is_dim_replicate is_dim_shard is_forward_op is_gradient_clip_op is_loss_grad_op
        is_loss_op is_lr_sched_op is_naive_data_parallel is_optimize_op is_prim_op is_recompute_exclude_op
        is_recompute_op is_reshard_op is_sequential_run is_valid_list_index load_checkpoint_into_program
        load_distributed_checkpoint load_parameter_into_program make_data_unshard merge_and_slice_parameter
        naive_set_dist_op_attr_for_program_by_mesh naive_set_dist_op_attr_for_program_by_mesh_and_mapping
        print_program_with_dist_attr remove_distributed_attr_suffix ring_id_to_process_group
        save_distributed_checkpoint set_all_ops_op_role set_data_parallel set_dist_op_desc_original_id
        set_recompute_segments set_var_dist_attr split_mesh split_param_func to_list update_grad_var_to_var
        update_op_dims_mapping_by_default_dist_impl update_op_dims_mapping_by_elementwise_like_dist_impl
        update_pylayer_output validate_opt verify_dims_mapping verify_shard_spec wrap_data_for_completion
        paddle.base.core: core= paddle.base.framework: use_pir_api paddle.base.libpaddle.pir: pir=
        paddle.base.wrapped_decorator: wrap_decorator paddle.distributed: ProcessMesh
        paddle.distributed.auto_parallel.process_mesh: merge_process_meshes paddle.framework: is_parameter
        paddle.framework.io_utils: is_belong_to_optimizer paddle.static: Variable""",
    "paddle.distributed.auto_parallel.strategy": """AMPConfig BaseConfig DPOptimizationConfig DatasetConfig
        FusedLinearPromotionConfig FusedPassesConfig GradientMergeConfig MPOptimizationConfig PipelineConfig
        QATConfig RecomputeConfig SPOptimizationConfig ShardingConfig Strategy TuningConfig
        paddle.distributed.auto_parallel.constants: constants=""",
    "paddle.distributed.auto_tuner": "",
    "paddle.distributed.auto_tuner.cost_model": """all_acts all_params divisor full_recompute_acts get_mem
        get_not_oom_cfgs to_gb""",
    "paddle.distributed.auto_tuner.memory_cost_model": "get_model_memory_usage parse_arguments",
    "paddle.distributed.auto_tuner.prune": """get_config_recompute_level is_invalid log_pruned_info
        prune_by_custom_search_dim_history prune_by_invalid_strategy prune_by_mbs prune_by_mbs_history
        prune_by_memory_estimation prune_by_mp prune_by_mp_pp_history prune_by_num_gpus prune_by_pp
        prune_by_recompute prune_by_recompute_history prune_by_refined_recompute prune_by_refined_recompute_history
        prune_by_sharding prune_by_sharding_history prune_by_sharding_overlap prune_by_vpp prune_by_vpp_history
        register_prune register_prune_history same_cfgs_beside same_cfgs_beside_sharding_overlap""",
    "paddle.distributed.auto_tuner.search": """CustomizeSearch DpEstimationSearch GBSSearch GridSearch SearchAlgo
        paddle.distributed.auto_tuner.utils: gbs_search_all load_configs_from_csv search_all search_by_dp_estimation""",
    "paddle.distributed.auto_tuner.tuner": """AutoTuner paddle.distributed.auto_tuner.utils: default_candidates
        gbs_default_candidates""",
    "paddle.distributed.auto_tuner.utils": """_matched _param2range add_overlap_performance default_candidates
        dist_degree dist_degree_with_customized_range divisor find_error_from_log gbs_default_candidates
        gbs_dp_mp_pp_candidates gbs_search_all gen_new_args gen_new_ctx gen_sharding_overlap_args
        gen_sharding_overlap_args_of_grid_search get_error_info load_configs_from_csv memory_sort performance_sort
        read_allocated_memory_log read_completed read_log read_memory_log read_metric_log read_step_time_log
        search_all search_by_dp_estimation sort_by_special three_mul_combinations""",
    "paddle.distributed.backup_env": "getenv_or_backup",
    "paddle.distributed.cloud_utils": """_get_trainers_num get_cloud_cluster get_cluster_and_pod
        paddle.distributed.utils.launch_utils: get_cluster get_cluster_from_args get_gpus""",
    "paddle.distributed.collective": """_clear_shutdown_group_map_by_name _delete_shutdown_group_map_by_name
        _get_default_group _get_global_env _get_group_map _get_group_map_by_name _get_shutdown_group_map_by_name
        _init_parallel_env _new_process_group_impl _new_ring_id _set_custom_gid _set_default_backend
        _set_default_store _set_group_map _set_group_map_backend _set_group_map_by_name
        _update_shutdown_group_map_by_name paddle: in_dynamic_mode paddle.base.core: core= paddle.distributed:
        restart_process_group shutdown_process_group split paddle.distributed.communication.group: _add_new_group
        paddle.distributed.fleet.layers.mpu.mp_ops: _Linear _c_softmax_with_multi_label_cross_entropy _linear
        _parallel_embedding _parallel_linear _set_var_distributed""",
    "paddle.distributed.communication": "",
    "paddle.distributed.communication.all_gather": """paddle.distributed: all_gather all_gather_object
        paddle.distributed.communication.serialization_utils: convert_object_to_tensor convert_tensor_to_object
        paddle.distributed.communication.stream: stream= paddle.framework: framework=""",
    "paddle.distributed.communication.all_reduce": """paddle.distributed: ReduceOp all_reduce
        paddle.distributed.communication.stream: stream=""",
    "paddle.distributed.communication.all_to_all": """paddle.distributed: alltoall alltoall_single
        paddle.distributed.communication.stream: stream=""",
    "paddle.distributed.communication.batch_isend_irecv": """_check_p2p_op_list _coalescing_manager
        paddle.distributed: P2POp batch_isend_irecv dist= paddle.distributed.communication.group: _get_global_group
        _warn_cur_rank_not_in_group paddle.framework: framework=""",
    "paddle.distributed.communication.broadcast": """paddle.distributed: broadcast broadcast_object_list dist=
        paddle.distributed.communication.serialization_utils: convert_object_to_tensor convert_tensor_to_object
        paddle.distributed.communication.stream: stream= paddle.framework: framework=""",
    "paddle.distributed.communication.gather": """paddle.distributed: gather
        paddle.distributed.communication.stream: stream= paddle.framework: framework=""",
    "paddle.distributed.communication.group": """_GroupManager _add_new_group _get_or_throw_group_rank
        _is_global_group _sync_calc_stream _sync_comm_stream _warn_cur_rank_not_in_group paddle.distributed: dist=
        paddle.framework: framework=""",
    "paddle.distributed.communication.recv": """paddle.distributed: irecv recv recv_object_list
        paddle.distributed.communication.group: _get_global_group _warn_cur_rank_not_in_group
        paddle.distributed.communication.serialization_utils: convert_tensor_to_object
        paddle.distributed.communication.stream: stream=""",
    "paddle.distributed.communication.reduce": """_to_inplace_op is_avg_reduce_op_supported
        paddle.distributed.communication.stream: stream= paddle.framework: framework=""",
    "paddle.distributed.communication.reduce_scatter": """_reduce_scatter_base paddle.distributed: ReduceOp
        reduce_scatter paddle.distributed.communication.stream: stream=
        paddle.distributed.communication.stream.reduce_scatter: _reduce_scatter_base_stream=_reduce_scatter_base""",
    "paddle.distributed.communication.scatter": """paddle.distributed: dist= scatter scatter_object_list
        paddle.distributed.communication.serialization_utils: convert_object_to_tensor convert_tensor_to_object
        paddle.distributed.communication.stream: stream= paddle.framework: framework=""",
    "paddle.distributed.communication.send": """paddle.distributed: isend send send_object_list
        paddle.distributed.communication.group: _get_global_group _warn_cur_rank_not_in_group
        paddle.distributed.communication.serialization_utils: convert_object_to_tensor
        paddle.distributed.communication.stream: stream=""",
    "paddle.distributed.communication.serialization_utils": "convert_object_to_tensor convert_tensor_to_object",
    "paddle.distributed.communication.stream": "",
    "paddle.distributed.communication.stream.all_gather": """_all_gather_in_dygraph _all_gather_in_static_mode
        _all_gather_into_tensor_in_dygraph paddle.base.data_feeder: data_feeder= paddle.distributed: dist=
        paddle.distributed.communication.group: _get_global_group paddle.distributed.communication.stream:
        all_gather paddle.distributed.utils.stream_utils: ExecutionStreamType paddle.framework: framework=""",
    "paddle.distributed.communication.stream.all_reduce": """_all_reduce_in_dygraph _all_reduce_in_static_mode
        paddle._C_ops: _C_ops= paddle.base.data_feeder: data_feeder= paddle.base.framework: in_pir_mode
        paddle.distributed: ReduceOp paddle.distributed.communication.group: _get_global_group
        _warn_cur_rank_not_in_group paddle.distributed.communication.reduce: _get_reduce_op _to_inplace_op
        paddle.distributed.communication.stream: all_reduce paddle.framework: framework=""",
    "paddle.distributed.communication.stream.all_to_all": """_all_to_all_in_dygraph _all_to_all_in_static_mode
        _all_to_all_tensor_in_dygraph _alltoall_single_in_dygraph paddle.base.data_feeder: data_feeder=
        paddle.distributed: dist= paddle.distributed.communication.group: _get_global_group
        _warn_cur_rank_not_in_group paddle.distributed.communication.stream: alltoall alltoall_single
        paddle.framework: framework=""",
    "paddle.distributed.communication.stream.broadcast": """_broadcast_in_dygraph _broadcast_in_static_mode
        paddle._C_ops: _C_ops= paddle.base.data_feeder: data_feeder= paddle.base.framework: in_pir_mode
        paddle.distributed.communication.group: _get_global_group _get_or_throw_group_rank
        _warn_cur_rank_not_in_group paddle.distributed.communication.reduce: _to_inplace_op
        paddle.distributed.communication.stream: broadcast paddle.framework: framework=""",
    "paddle.distributed.communication.stream.gather": """_gather_in_dygraph paddle.distributed: dist=
        paddle.distributed.communication.group: _get_global_group _get_or_throw_group_rank
        _warn_cur_rank_not_in_group paddle.distributed.communication.stream: gather paddle.framework: framework=""",
    "paddle.distributed.communication.stream.recv": """_recv_in_dygraph _recv_in_static_mode
        paddle.base.data_feeder: data_feeder= paddle.distributed.communication.group: _get_global_group
        _get_or_throw_group_rank _warn_cur_rank_not_in_group paddle.distributed.communication.stream: recv
        paddle.framework: framework=""",
    "paddle.distributed.communication.stream.reduce": """_reduce_in_dygraph _reduce_in_static_mode
        paddle.base.data_feeder: data_feeder= paddle.distributed: ReduceOp paddle.distributed.communication.group:
        _get_global_group _get_or_throw_group_rank _warn_cur_rank_not_in_group
        paddle.distributed.communication.reduce: _get_reduce_op paddle.distributed.communication.stream: reduce
        paddle.framework: framework=""",
    "paddle.distributed.communication.stream.reduce_scatter": """_reduce_scatter_base _reduce_scatter_in_dygraph
        _reduce_scatter_in_static_mode _reduce_scatter_tensor_in_dygraph paddle.base.data_feeder: data_feeder=
        paddle.distributed: ReduceOp dist= paddle.distributed.communication.group: _get_global_group
        _warn_cur_rank_not_in_group paddle.distributed.communication.reduce: _get_reduce_op
        paddle.distributed.communication.stream: reduce_scatter paddle.framework: framework=""",
    "paddle.distributed.communication.stream.scatter": """_scatter_in_dygraph _scatter_in_static_mode
        _scatter_tensor_in_dygraph paddle.base.data_feeder: data_feeder= paddle.distributed: dist=
        paddle.distributed.communication.group: _get_global_group _get_or_throw_group_rank
        _warn_cur_rank_not_in_group paddle.distributed.communication.stream: scatter paddle.framework: framework=""",
    "paddle.distributed.communication.stream.send": """_send_in_dygraph _send_in_static_mode
        paddle.base.data_feeder: data_feeder= paddle.distributed.communication.group: _get_global_group
        _get_or_throw_group_rank _warn_cur_rank_not_in_group paddle.distributed.communication.stream: send
        paddle.framework: framework=""",
    "paddle.distributed.communicator": """Communicator FLCommunicator HeterClient LargeScaleKV paddle.base.core:
        core= paddle.distributed.ps.utils.public: DistributedMode""",
    "paddle.distributed.distribute_lookup_table": """find_distributed_lookup_table
        find_distributed_lookup_table_inputs find_distributed_lookup_table_outputs""",
    "paddle.distributed.elastic": "Command",
    "paddle.distributed.entry_attr": "EntryAttr paddle.distributed: CountFilterEntry ProbabilityEntry ShowClickEntry",
    "paddle.distributed.fleet": """_final_strategy _get_applied_graph_list _get_applied_meta_list all_reduce
        check_save_pre_patch_done collective_perf get_fl_client init_coordinator init_server init_worker
        is_coordinator load_inference_model load_model load_one_table local_device_ids make_fl_strategy minimize
        print_table_stat run_server save_cache_model save_cache_table save_dense_params save_inference_model
        save_one_table save_persistables server_endpoints server_index server_num set_date shrink stop_worker
        world_device_ids paddle.distributed: InMemoryDataset QueueDataset paddle.distributed.fleet.dataset.dataset:
        BoxPSDataset DatasetBase FileInstantDataset paddle.distributed.fleet.utils.log_util: check_memory_usage
        log_util=""",
    "paddle.distributed.fleet.base": "",
    "paddle.distributed.fleet.base.distributed_strategy": """DistributedJobInfo _is_repeated_field
        assign_configs_value assign_repeated_msg check_configs_key get_msg_dict get_repeated_msg_dict is_strict_auto
        paddle.base.framework: _global_flags paddle.base.wrapped_decorator: wrap_decorator
        paddle.distributed.fleet.proto.distributed_strategy_pb2: distributed_strategy_pb2=
        paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.base.graphviz": "Edge Graph GraphPreviewGenerator Node Rank crepr",
    "paddle.distributed.fleet.base.meta_optimizer_factory": """MetaOptimizerFactory
        paddle.distributed.fleet.meta_optimizers.amp_optimizer: AMPOptimizer amp_optimizer=
        paddle.distributed.fleet.meta_optimizers.asp_optimizer: ASPOptimizer asp_optimizer=
        paddle.distributed.fleet.meta_optimizers.common: common=
        paddle.distributed.fleet.meta_optimizers.dgc_optimizer: DGCMomentumOptimizer DGCOptimizer dgc_optimizer=
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer: dygraph_optimizer=
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.heter_parallel_optimizer: HeterParallelOptimizer
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_gradscaler:
        HybridParallelGradScaler
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer:
        HybridParallelOptimizer paddle.distributed.fleet.meta_optimizers.fp16_allreduce_optimizer:
        FP16AllReduceOptimizer fp16_allreduce_optimizer=
        paddle.distributed.fleet.meta_optimizers.gradient_merge_optimizer: GradientMergeOptimizer
        gradient_merge_optimizer= paddle.distributed.fleet.meta_optimizers.lamb_optimizer: LambOptimizer
        lamb_optimizer= paddle.distributed.fleet.meta_optimizers.lars_optimizer: LarsOptimizer lars_optimizer=
        paddle.distributed.fleet.meta_optimizers.localsgd_optimizer: AdaptiveLocalSGDOptimizer LocalSGDOptimizer
        localsgd_optimizer= paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: meta_optimizer_base=
        paddle.distributed.fleet.meta_optimizers.pipeline_optimizer: PipelineOptimizer pipeline_optimizer=
        paddle.distributed.fleet.meta_optimizers.ps_optimizer: ParameterServerOptimizer ps_optimizer=
        paddle.distributed.fleet.meta_optimizers.qat_optimizer: QATOptimizer qat_optimizer=
        paddle.distributed.fleet.meta_optimizers.raw_program_optimizer: RawProgramOptimizer raw_program_optimizer=
        paddle.distributed.fleet.meta_optimizers.recompute_optimizer: RecomputeOptimizer recompute_optimizer=
        paddle.distributed.fleet.meta_optimizers.sharding: sharding=
        paddle.distributed.fleet.meta_optimizers.sharding_optimizer: ShardingOptimizer sharding_optimizer=
        paddle.distributed.fleet.meta_optimizers.tensor_parallel_optimizer: TensorParallelOptimizer
        tensor_parallel_optimizer=""",
    "paddle.distributed.fleet.base.orthogonal_strategy": """OrthogonalStrategy paddle.distributed: dist=
        paddle.distributed.fleet.base.strategy_group: StrategyGroupBase""",
    "paddle.distributed.fleet.base.private_helper_function": "wait_server_ready",
    "paddle.distributed.fleet.base.role_maker": """Gloo RoleMakerBase paddle.base.core: core=
        paddle.distributed.backup_env: getenv_or_backup paddle.distributed.fleet: Role UserDefinedRoleMaker
        paddle.distributed.fleet.base.private_helper_function: wait_server_ready""",
    "paddle.distributed.fleet.base.runtime_factory": """RuntimeFactory
        paddle.distributed.fleet.runtime.collective_runtime: CollectiveRuntime paddle.distributed.ps.the_one_ps:
        TheOnePSRuntime""",
    "paddle.distributed.fleet.base.strategy_compiler": """StrategyCompiler StrategyCompilerBase create_graph floyd
        maximum_path_len_algo topo_sort""",
    "paddle.distributed.fleet.base.strategy_group": """DPGroup MPGroup PPGroup ShardingGroup StrategyGroupBase
        paddle.distributed: dist= paddle.distributed.fleet.layers.mpu.random: RNGStatesTracker""",
    "paddle.distributed.fleet.base.topology": """EPHybridCommunicateGroup NCCLConfig_Message _CommunicateGroup
        message2nccl_config paddle.distributed: create_nccl_config paddle.distributed.fleet.utils.log_util: logger
        paddle.distributed.utils.nccl_utils: check_nccl_version_for_p2p""",
    "paddle.distributed.fleet.base.util_factory": """UtilFactory draw_block_graphviz paddle.base.core: core=
        paddle.base.framework: Program paddle.base.proto.framework_pb2: framework_pb2= paddle.distributed.fleet:
        UtilBase paddle.distributed.fleet.base.graphviz: GraphPreviewGenerator paddle.distributed.fleet.utils.fs: FS
        paddle.framework: framework=""",
    "paddle.distributed.fleet.cloud_utils": """get_cloud_cluster get_trainers_num use_paddlecloud
        paddle.distributed.fleet.launch_utils: get_cluster""",
    "paddle.distributed.fleet.data_generator": """paddle.distributed.fleet: MultiSlotDataGenerator
        paddle.distributed.fleet.data_generator.data_generator: DataGenerator""",
    "paddle.distributed.fleet.data_generator.data_generator": """DataGenerator paddle.distributed.fleet:
        MultiSlotDataGenerator MultiSlotStringDataGenerator""",
    "paddle.distributed.fleet.dataset": """paddle.distributed: InMemoryDataset QueueDataset
        paddle.distributed.fleet.dataset.dataset: BoxPSDataset DatasetBase FileInstantDataset
        paddle.distributed.fleet.dataset.index_dataset: TreeIndex""",
    "paddle.distributed.fleet.dataset.dataset": """BoxPSDataset DatasetBase FileInstantDataset paddle.base.core:
        core= paddle.base.proto.data_feed_pb2: data_feed_pb2= paddle.distributed: InMemoryDataset QueueDataset""",
    "paddle.distributed.fleet.dataset.index_dataset": "Index TreeIndex paddle.base.core: core=",
    "paddle.distributed.fleet.elastic": """enable_elastic launch_elastic
        paddle.distributed.fleet.elastic.collective: CollectiveLauncher paddle.distributed.fleet.elastic.manager:
        ElasticLevel ElasticManager ElasticStatus paddle.distributed.fleet.launch_utils: DistributeMode""",
    "paddle.distributed.fleet.elastic.collective": """CollectiveLauncher paddle.distributed.fleet.elastic.manager:
        LauncherInterface paddle.distributed.fleet.launch_utils: pull_worker_log start_local_trainers""",
    "paddle.distributed.fleet.elastic.manager": """ElasticLevel ElasticManager ElasticStatus LauncherInterface
        paddle.distributed.backup_env: getenv_or_backup paddle.distributed.fleet.cloud_utils: cloud_utils=
        paddle.distributed.fleet.launch_utils: launch_utils= paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.fleet.fleet": """_inited_runtime_handler_ _is_non_distributed_check_ apply_ir_passes
        inited_runtime_handler is_non_distributed_check paddle: in_dynamic_mode paddle.base.compiler: compiler=
        paddle.base.framework: _global_flags paddle.base.wrapped_decorator: wrap_decorator paddle.distributed.fleet:
        DistributedStrategy Fleet PaddleCloudRoleMaker paddle.distributed.fleet.base.meta_optimizer_factory:
        MetaOptimizerFactory paddle.distributed.fleet.base.role_maker: RoleMakerBase
        paddle.distributed.fleet.base.runtime_factory: RuntimeFactory
        paddle.distributed.fleet.base.strategy_compiler: StrategyCompiler paddle.distributed.fleet.base.topology:
        tp= paddle.distributed.fleet.layers.mpu.random: model_parallel_random_seed
        paddle.distributed.fleet.utils.log_util: logger set_log_level paddle.framework.ir: apply_build_strategy""",
    "paddle.distributed.fleet.launch": """_parse_args _print_arguments cpuonly_check get_cluster_from_args
        get_cluster_info get_global_envs infer_backend launch launch_collective launch_ps which_distributed_mode
        paddle.distributed.fleet.cloud_utils: cloud_utils= paddle.distributed.fleet.elastic: enable_elastic
        launch_elastic paddle.distributed.fleet.launch_utils: DeviceMode DistributeMode ParameterServerLauncher
        block_windows_and_macos check_backend direct_start find_free_ports get_cluster get_host_name_ip get_logger
        launch_utils= start_local_trainers terminate_local_procs watch_local_trainers paddle.framework: framework=""",
    "paddle.distributed.fleet.launch_utils": """Cluster DeviceMode DistributeMode JobServer ParameterServerLauncher
        Pod Trainer TrainerProc add_arguments block_windows_and_macos check_backend direct_start find_free_ports
        get_backend_by_compile_flag get_cluster get_custom_endpoints get_device_mode get_device_proc_info get_gpus
        get_host_name_ip get_logger get_mapped_cluster_from_args_with_rank_mapping
        get_mapped_cluster_from_args_without_rank_mapping get_mapped_cluster_with_rank_mapping
        get_mapped_cluster_without_rank_mapping get_ports get_xpus pretty_print_envs pull_worker_log
        run_with_coverage start_local_trainers terminate_local_procs watch_local_trainers paddle.framework:
        framework= paddle.utils.cpp_extension.extension_utils: utils= paddle.utils.environments: strtobool""",
    "paddle.distributed.fleet.layers": "",
    "paddle.distributed.fleet.layers.mpu": "paddle.distributed.fleet.layers.mpu.random: dropout",
    "paddle.distributed.fleet.layers.mpu.mp_layers": """InnerOverlapLinear MPScale ParallelMultiLabelCrossEntropy
        is_fused_linear_param_grad_add_supported is_fused_matmul_bias_supported paddle.autograd: PyLayer=Function
        paddle.base.core: core= paddle.distributed: ReduceOp build_sharded_state_dict
        paddle.distributed.communication.reduce: _get_reduce_op paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.base.topology: tp= paddle.distributed.fleet.layers.mpu.mp_ops: mp_ops=
        paddle.distributed.fleet.layers.mpu.random: get_rng_state_tracker paddle.distributed.fleet.utils.log_util:
        logger""",
    "paddle.distributed.fleet.layers.mpu.mp_ops": """_Linear _c_softmax_with_multi_label_cross_entropy _linear
        _parallel_embedding _parallel_linear _set_var_distributed c_identity_eager c_split_eager mp_allreduce_eager
        paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops= paddle.autograd:
        PyLayer=Function paddle.base.data_feeder: check_dtype check_variable_and_dtype paddle.base.framework:
        _create_tensor in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper: LayerHelper paddle.distributed:
        ReduceOp split paddle.distributed.collective: collective= paddle.distributed.communication.reduce:
        _get_reduce_op paddle.jit.marker: unified paddle.nn: Layer paddle.nn.utils.dygraph_utils: dygraph_utils=""",
    "paddle.distributed.fleet.layers.mpu.random": """dropout paddle: in_dynamic_mode paddle._legacy_C_ops:
        _legacy_C_ops= paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.layer_helper: LayerHelper paddle.static: Variable""",
    "paddle.distributed.fleet.meta_optimizers": """paddle.distributed.fleet.meta_optimizers.amp_optimizer:
        AMPOptimizer paddle.distributed.fleet.meta_optimizers.asp_optimizer: ASPOptimizer
        paddle.distributed.fleet.meta_optimizers.dgc_optimizer: DGCMomentumOptimizer DGCOptimizer
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.heter_parallel_optimizer: HeterParallelOptimizer
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_gradscaler:
        HybridParallelGradScaler
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer:
        HybridParallelOptimizer paddle.distributed.fleet.meta_optimizers.fp16_allreduce_optimizer:
        FP16AllReduceOptimizer paddle.distributed.fleet.meta_optimizers.gradient_merge_optimizer:
        GradientMergeOptimizer paddle.distributed.fleet.meta_optimizers.lamb_optimizer: LambOptimizer
        paddle.distributed.fleet.meta_optimizers.lars_optimizer: LarsOptimizer
        paddle.distributed.fleet.meta_optimizers.localsgd_optimizer: AdaptiveLocalSGDOptimizer LocalSGDOptimizer
        paddle.distributed.fleet.meta_optimizers.pipeline_optimizer: PipelineOptimizer
        paddle.distributed.fleet.meta_optimizers.ps_optimizer: ParameterServerOptimizer
        paddle.distributed.fleet.meta_optimizers.qat_optimizer: QATOptimizer
        paddle.distributed.fleet.meta_optimizers.raw_program_optimizer: RawProgramOptimizer
        paddle.distributed.fleet.meta_optimizers.recompute_optimizer: RecomputeOptimizer
        paddle.distributed.fleet.meta_optimizers.sharding_optimizer: ShardingOptimizer
        paddle.distributed.fleet.meta_optimizers.tensor_parallel_optimizer: TensorParallelOptimizer""",
    "paddle.distributed.fleet.meta_optimizers.amp_optimizer": """AMPOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.static.amp:
        mixed_precision=""",
    "paddle.distributed.fleet.meta_optimizers.asp_optimizer": """ASPOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.incubate.asp.asp:
        ASPHelper""",
    "paddle.distributed.fleet.meta_optimizers.common": """CollectiveHelper is_backward_op is_loss_grad_op
        is_optimizer_op is_update_op paddle.base.core: core= paddle.distributed.fleet.base.private_helper_function:
        wait_server_ready paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.fleet.meta_optimizers.dgc_optimizer": """DGCMomentumOptimizer DGCOptimizer paddle:
        in_dynamic_mode paddle.base.core: core= paddle.base.dygraph.base: imperative_base= paddle.base.framework:
        framework= paddle.base.layer_helper: LayerHelper
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.nn: ClipGradByNorm
        paddle.nn.clip: append_gradient_clip_ops paddle.optimizer: Momentum Optimizer paddle.regularizer: L1Decay
        L2Decay paddle.static: create_global_var""",
    "paddle.distributed.fleet.meta_optimizers.dygraph_optimizer": """paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.heter_parallel_optimizer:
        HeterParallelOptimizer
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_gradscaler:
        HybridParallelGradScaler""",
    "paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer": """_is_trainable
        paddle.base.dygraph.base: imperative_base= paddle.distributed: ReduceOp ShardedWeight
        paddle.distributed.communication.reduce: is_avg_reduce_op_supported paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.utils.log_util: logger paddle.distributed.fleet.utils.tensor_fusion_helper:
        FusedCommBuffer HOOK_ACTION assign_group_by_size fused_parameters get_group_size
        paddle.distributed.fleet.utils.timer_helper: timer= paddle.framework: framework=
        paddle.framework.recall_error: SHARDING_PAD_NON_ZERO_ERROR check_naninf paddle.nn: EagerParamBase=Parameter
        paddle.utils.environments: strtobool""",
    "paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.heter_parallel_optimizer": """HeterParallelOptimizer
        _obtain_optimizer_parameters_list paddle.autograd: imperative_base= paddle.framework: framework=""",
    "paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_gradscaler": """HybridParallelGradScaler
        paddle._legacy_C_ops: _legacy_C_ops= paddle.autograd: imperative_base= paddle.distributed: ParallelMode""",
    "paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer": """HybridParallelClipGrad
        paddle: no_grad paddle.base.core: core= paddle.distributed: ParallelMode paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer:
        DygraphShardingOptimizer DygraphShardingOptimizerV2 paddle.distributed.fleet.utils.log_util: get_sync_logger
        logger paddle.distributed.fleet.utils.mix_precision_utils: MixPrecisionOptimizer
        paddle.distributed.fleet.utils.timer_helper: timer= paddle.framework: framework= paddle.nn:
        ClipGradByGlobalNorm paddle.nn.clip: clip=""",
    "paddle.distributed.fleet.meta_optimizers.fp16_allreduce_optimizer": """FP16AllReduceOptimizer paddle.base.core:
        core= paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.fleet.meta_optimizers.gradient_merge_optimizer": """GradientMergeOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase
        paddle.incubate.optimizer.gradient_merge: GM=GradientMergeOptimizer""",
    "paddle.distributed.fleet.meta_optimizers.lamb_optimizer": """LambOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.optimizer: Adam""",
    "paddle.distributed.fleet.meta_optimizers.lars_optimizer": """LarsOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase
        paddle.incubate.optimizer.lars_momentum: LarsMomentumOptimizer paddle.optimizer: Momentum""",
    "paddle.distributed.fleet.meta_optimizers.localsgd_optimizer": """AdaptiveLocalSGDOptimizer LocalSGDOptimizer
        paddle.base.framework: default_main_program default_startup_program program_guard
        paddle.distributed.fleet.meta_optimizers.common: CollectiveHelper
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase""",
    "paddle.distributed.fleet.meta_optimizers.meta_optimizer_base": "MetaOptimizerBase paddle.optimizer: Optimizer",
    "paddle.distributed.fleet.meta_optimizers.parameter_server_optimizer": """ParameterServerOptimizer
        paddle.base.core: core= paddle.distributed.fleet.base.private_helper_function: wait_server_ready
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase""",
    "paddle.distributed.fleet.meta_optimizers.pipeline_optimizer": """PipelineOptimizer
        paddle.distributed.fleet.meta_optimizers.common: CollectiveHelper is_backward_op is_loss_grad_op
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.incubate.optimizer:
        PO=PipelineOptimizer""",
    "paddle.distributed.fleet.meta_optimizers.ps_optimizer": """ParameterServerOptimizer paddle.base.core: core=
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.distributed.passes:
        PassContext paddle.distributed.ps.utils.ps_factory: PsProgramBuilderFactory
        paddle.distributed.ps.utils.public: TrainerRuntimeConfig build_var_distributed get_dist_env get_var_mem_size""",
    "paddle.distributed.fleet.meta_optimizers.qat_optimizer": """QATOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase
        paddle.static.quantization.quanter: quant_aware""",
    "paddle.distributed.fleet.meta_optimizers.raw_program_optimizer": """RawProgramOptimizer
        evaluate_flag_apply_pass_to_program paddle.base.core: core= paddle.distributed.fleet.meta_optimizers.common:
        CollectiveHelper is_backward_op is_loss_grad_op is_optimizer_op
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.framework.ir:
        apply_build_strategy paddle.static: static= paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.fleet.meta_optimizers.recompute_optimizer": """RecomputeOptimizer
        paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase paddle.incubate.optimizer:
        RO=RecomputeOptimizer""",
    "paddle.distributed.fleet.meta_optimizers.sharding": "",
    "paddle.distributed.fleet.meta_optimizers.sharding.fp16_helper": """FP16Utils paddle.base.core: core=
        paddle.distributed.fleet.meta_optimizers.common: is_optimizer_op""",
    "paddle.distributed.fleet.meta_optimizers.sharding.gradient_clip_helper": "GradientClipHelper",
    "paddle.distributed.fleet.meta_optimizers.sharding.offload_helper": """OffloadHelper PlaceType paddle.base.core:
        core= paddle.distributed.fleet.meta_optimizers.common: is_optimizer_op is_update_op
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.fleet.meta_optimizers.sharding.prune": "ProgramDeps",
    "paddle.distributed.fleet.meta_optimizers.sharding.shard": """ProgramSegment Shard
        paddle.distributed.fleet.meta_optimizers.common: is_optimizer_op
        paddle.distributed.fleet.meta_optimizers.sharding.fp16_helper: FP16Utils
        paddle.distributed.fleet.meta_optimizers.sharding.utils: get_var_size""",
    "paddle.distributed.fleet.meta_optimizers.sharding.utils": """FuseHelper add_sync_comm append_naive_sync
        check_allreduce_sum check_broadcast comm_analyse fuse_opt_broadcast_param_ops
        get_first_check_finite_and_unscale_op_idx get_first_optimize_op_idx get_grad_device get_valid_op_role
        get_var_size insert_allreduce_ops insert_broadcast_ops insert_broadcast_param_ops insert_cast_ops
        insert_fill_constant_ops insert_fused_allreduce_ops insert_fused_broadcast_param_ops insert_fused_reduce_ops
        insert_reduce_ops insert_scale_loss_grad_ops insert_sync_calc_op insert_sync_comm_op insert_sync_comm_ops
        save_persistables paddle.base.core: core= paddle.distributed: dist=
        paddle.distributed.fleet.meta_optimizers.common: is_backward_op is_loss_grad_op is_optimizer_op
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.fleet.meta_optimizers.sharding.weight_decay_helper": "WeightDecayHelper",
    "paddle.distributed.fleet.meta_optimizers.sharding_optimizer": """ShardingOptimizer ThreadShardingOptimizer
        paddle.base.core: core= paddle.base.framework: default_startup_program
        paddle.distributed.fleet.meta_optimizers.common: CollectiveHelper is_backward_op is_optimizer_op
        is_update_op paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase
        paddle.distributed.fleet.meta_optimizers.sharding.fp16_helper: FP16Utils
        paddle.distributed.fleet.meta_optimizers.sharding.gradient_clip_helper: GradientClipHelper
        paddle.distributed.fleet.meta_optimizers.sharding.offload_helper: OffloadHelper
        paddle.distributed.fleet.meta_optimizers.sharding.prune: ProgramDeps
        paddle.distributed.fleet.meta_optimizers.sharding.shard: ProgramSegment Shard
        paddle.distributed.fleet.meta_optimizers.sharding.utils: get_first_optimize_op_idx get_grad_device
        get_var_size insert_allreduce_ops insert_broadcast_ops insert_cast_ops insert_fill_constant_ops
        insert_reduce_ops insert_scale_loss_grad_ops insert_sync_calc_op insert_sync_comm_ops utils=
        paddle.distributed.fleet.meta_optimizers.sharding.weight_decay_helper: WeightDecayHelper
        paddle.distributed.fleet.utils.log_util: logger paddle.incubate.optimizer: PipelineOptimizer paddle.static:
        create_global_var device_guard paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.fleet.meta_optimizers.tensor_parallel_optimizer": """TensorParallelOptimizer
        paddle.distributed.fleet.meta_optimizers.common: CollectiveHelper is_backward_op is_loss_grad_op
        is_optimizer_op paddle.distributed.fleet.meta_optimizers.meta_optimizer_base: MetaOptimizerBase
        paddle.static: static=""",
    "paddle.distributed.fleet.meta_parallel": """paddle.distributed.fleet.meta_parallel.dualpipev: DualPipeVParallel
        paddle.distributed.fleet.meta_parallel.meta_parallel_base: MetaParallelBase
        paddle.distributed.fleet.meta_parallel.parallel_layers.spec_utils: LayerSpec build_spec_layer get_spec_layer
        import_spec_layer paddle.distributed.fleet.meta_parallel.pipeline_parallel: NoPipelineParallel
        PipelineDatasetPreprocessor PipelineParallelMicroStepLocations PipelineParallelWithInterleave
        PipelineParallelWithInterleaveFthenB VPPFhenBInBalancedMemory register_global_pipeline_parallel_hook
        paddle.distributed.fleet.meta_parallel.pp_utils.forward_backward_overlap_utils: ScheduleChunk ScheduleNode
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: dict_to_tuple_helper
        paddle.distributed.fleet.meta_parallel.segment_parallel: SegmentParallel
        paddle.distributed.fleet.meta_parallel.sharding_parallel: ShardingParallel""",
    "paddle.distributed.fleet.meta_parallel.dualpipev": """DualPipeVParallel detach_and_requires_grad
        paddle.distributed: P2POp batch_isend_irecv
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer:
        HybridParallelOptimizer paddle.distributed.fleet.meta_parallel.pipeline_parallel: FakeMicroDataset
        PipelineDatasetPreprocessor paddle.distributed.fleet.meta_parallel.pp_utils.batch_comm_helper:
        BatchCommHelper paddle.distributed.fleet.meta_parallel.pp_utils.forward_backward_overlap_utils:
        ScheduleChunk paddle.distributed.fleet.meta_parallel.zero_bubble_utils: EventStore WeightGradStore
        paddle.distributed.fleet.model: PipelineParallel paddle.distributed.fleet.utils.log_util: logger
        paddle.framework: framework=""",
    "paddle.distributed.fleet.meta_parallel.meta_parallel_base": "MetaParallelBase paddle.nn: nn=",
    "paddle.distributed.fleet.meta_parallel.parallel_layers": """paddle.distributed.fleet.meta_parallel.parallel_layers.spec_utils:
        LayerSpec build_spec_layer get_spec_layer import_spec_layer""",
    "paddle.distributed.fleet.meta_parallel.parallel_layers.mp_layers": """paddle.distributed.fleet.layers.mpu.mp_layers:
        ColumnParallelLinear ParallelCrossEntropy RowParallelLinear VocabParallelEmbedding""",
    "paddle.distributed.fleet.meta_parallel.parallel_layers.pp_layers": """PipelineLayerChunk PipelineSublayers
        SegmentLayers paddle.base.core: core= paddle.device.cuda.cuda_graphed_layer: CUDAGraphedLayer
        paddle.distributed: dist= paddle.distributed.fleet.meta_parallel: LocalSharedLayerDesc
        paddle.distributed.fleet.meta_parallel.parallel_layers.spec_utils: LayerSpec build_spec_layer
        paddle.distributed.fleet.meta_parallel.pp_utils.forward_backward_overlap_utils: ScheduleChunk
        paddle.distributed.fleet.utils.log_util: layer_to_str logger paddle.framework: framework=
        paddle.incubate.distributed.fleet: recompute_hybrid paddle.nn: nn=""",
    "paddle.distributed.fleet.meta_parallel.parallel_layers.random": """paddle.distributed.fleet.layers.mpu.random:
        dropout""",
    "paddle.distributed.fleet.meta_parallel.parallel_layers.spec_utils": """LayerSpec build_spec_layer
        get_spec_layer import_spec_layer""",
    "paddle.distributed.fleet.meta_parallel.pipeline_hooks": "PipelineHook",
    "paddle.distributed.fleet.meta_parallel.pipeline_parallel": """FakeMicroDataset NoPipelineParallel OffloadQueue
        P2PAsyncHandle PipelineDatasetPreprocessor PipelineParallelMicroStepCallback
        PipelineParallelMicroStepLocations PipelineParallelWithInterleave PipelineParallelWithInterleaveFthenB
        VPPFhenBInBalancedMemory _get_align_mode_scale get_action profile_pipeline_details
        register_global_pipeline_parallel_hook paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer:
        HybridParallelOptimizer paddle.distributed.fleet.meta_parallel.meta_parallel_base: MetaParallelBase
        paddle.distributed.fleet.meta_parallel.parallel_layers.pp_layers: PipelineLayer
        paddle.distributed.fleet.meta_parallel.pipeline_hooks: PipelineHook
        paddle.distributed.fleet.meta_parallel.pp_utils.p2p_communication: p2p=
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: dict_to_tuple_helper tuple_to_dict_helper
        paddle.distributed.fleet.model: PipelineParallel paddle.distributed.fleet.utils.hybrid_parallel_util:
        broadcast_dp_parameters broadcast_moe_sharding_parameters broadcast_mp_parameters broadcast_sep_parameters
        broadcast_sharding_parameters paddle.distributed.fleet.utils.log_util: get_sync_logger logger
        paddle.distributed.fleet.utils.tensor_fusion_helper: FusedCommBuffer HOOK_ACTION assign_group_by_size
        paddle.distributed.fleet.utils.timer_helper: timer= paddle.framework: framework=""",
    "paddle.distributed.fleet.meta_parallel.pp_utils": "",
    "paddle.distributed.fleet.meta_parallel.pp_utils.batch_comm_helper": """BatchCommHelper paddle.distributed:
        P2POp paddle.distributed.fleet.meta_parallel.pp_utils.p2p_communication: SendRecvMeta
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: number_2_dtype paddle_2_number""",
    "paddle.distributed.fleet.meta_parallel.pp_utils.forward_backward_overlap_utils": """FakeClone ScheduleChunk
        ScheduleNode clone_and_clear_dataptr detach_and_requires_grad
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: dict_to_tuple_helper""",
    "paddle.distributed.fleet.meta_parallel.pp_utils.four_directions_p2p_communication": """P2pHelper SendRecvMeta
        _is_valid_send_recv_partial _p2p_helper _partial_allgather_op _partial_recv_op _partial_send_op
        _xpu_comm_group_end _xpu_comm_group_start allgather_partial initialize_p2p_groups recv_partial send_partial
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: number_2_dtype paddle_2_number
        paddle.distributed.fleet.utils.log_util: logger paddle.distributed.fleet.utils.timer_helper: timer=
        paddle.framework: framework=""",
    "paddle.distributed.fleet.meta_parallel.pp_utils.p2p_communication": """P2PonCalcStream P2pHelper SendRecvMeta
        _batch_p2p_tuple_or_tensor _batched_p2p_ops _is_valid_send_recv_partial _p2p_helper _p2p_ops
        _p2p_ops_tuple_or_tensor _partial_allgather_op _recv_on_calc_stream _send_on_calc_stream allgather_partial
        batch_send_recv_on_calc_stream initialize_p2p_groups paddle.distributed.communication.batch_isend_irecv:
        _coalescing_manager paddle.distributed.communication.group: _get_global_group _warn_cur_rank_not_in_group
        paddle.distributed.communication.serialization_utils: convert_object_to_tensor convert_tensor_to_object
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: number_2_dtype paddle_2_number
        paddle.distributed.fleet.utils.timer_helper: timer= paddle.framework.recall_error: check_naninf
        paddle.utils.environments: strtobool""",
    "paddle.distributed.fleet.meta_parallel.pp_utils.profiler_helper": "main",
    "paddle.distributed.fleet.meta_parallel.pp_utils.utils": """_all_gather convert_tensor_dict_to_tuple
        convert_tensor_tuple_to_dict dict_to_tuple_helper get_tensor_bytes get_tensor_dtype is_float_tensor
        number_2_dtype paddle_2_number tuple_to_dict_helper paddle._C_ops: _C_ops=""",
    "paddle.distributed.fleet.meta_parallel.segment_parallel": """SegmentParallel
        paddle.distributed.fleet.meta_parallel.meta_parallel_base: MetaParallelBase
        paddle.distributed.fleet.utils.hybrid_parallel_util: broadcast_dp_parameters broadcast_sep_parameters
        broadcast_sharding_parameters paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.meta_parallel.sharding": "",
    "paddle.distributed.fleet.meta_parallel.sharding.group_sharded_fully_shard": """FullyShard FullyShardOptimizer
        _OptimizerWrapper paddle.base.core: core= paddle.distributed: dist= paddle.distributed.collective:
        collective= paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_stage3: ForwardPostHooks ForwardPreHooks
        OrderedSet TaskFlow _PartitionParam _TensorWrapper _UnsliceParam _current_layer_params
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_storage: GradStorage
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils: GroupShardedClipGrad Type device_guard
        paddle.nn: ClipGradByGlobalNorm nn=""",
    "paddle.distributed.fleet.meta_parallel.sharding.group_sharded_optimizer_stage2": """paddle.base.core: core=
        paddle.distributed: ParallelMode ShardedWeight dist= new_group paddle.distributed.collective:
        _get_global_group paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer: HybridParallelClipGrad
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_storage: GradStorage ParamStorage
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils: GroupShardedClipGrad Type device_guard
        paddle.distributed.flex_checkpoint.dcp.sharded_weight: create_sharded_weight_with_new_local paddle.nn:
        ClipGradByGlobalNorm paddle.optimizer: Optimizer""",
    "paddle.distributed.fleet.meta_parallel.sharding.group_sharded_stage2": """GroupShardedStage2 _trainable
        paddle.base.core: core= paddle.distributed: dist= paddle.distributed.collective: collective=
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_optimizer_stage2: GroupShardedOptimizerStage2
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_storage: GradStorage
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils: Type device_guard
        paddle.distributed.utils.log_utils: get_logger paddle.nn: nn=""",
    "paddle.distributed.fleet.meta_parallel.sharding.group_sharded_stage3": """ForwardPostHooks ForwardPreHooks
        GroupShardedStage3 OrderedSet TaskFlow _OptimizerWrapper _PartitionParam _TensorWrapper _UnsliceParam
        _all_gather _allgather_buffer _cpu2device _create_params_grad _current_layer_params _device2cpu
        _release_param _wait_layer paddle.autograd: PyLayer=Function paddle.base.core: core= paddle.distributed:
        ShardedWeight dist= paddle.distributed.collective: collective=
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_storage: GradStorage
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils: GroupShardedClipGrad Type device_guard
        paddle.distributed.flex_checkpoint.dcp.sharded_weight: create_sharded_weight_with_new_local
        paddle.framework: framework= paddle.nn: ClipGradByGlobalNorm EagerParamBase=Parameter nn=""",
    "paddle.distributed.fleet.meta_parallel.sharding.group_sharded_storage": """BufferWarper GradStorage
        InternalStorage ParamStorage paddle.base.core: core=
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils: Type cvt_to_device device_guard""",
    "paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils": """GroupShardedClipGrad Taskflow Type
        cvt_to_device device_guard paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops= paddle.base.core:
        core= paddle.base.framework: dygraph_only paddle.nn.clip: clip=""",
    "paddle.distributed.fleet.meta_parallel.sharding_parallel": """ShardingParallel
        paddle.distributed.fleet.meta_parallel.meta_parallel_base: MetaParallelBase
        paddle.distributed.fleet.utils.hybrid_parallel_util: broadcast_dp_parameters broadcast_sharding_parameters
        paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.meta_parallel.tensor_parallel": """paddle.distributed.fleet.meta_parallel:
        TensorParallel paddle.distributed.fleet.meta_parallel.meta_parallel_base: MetaParallelBase
        paddle.distributed.fleet.utils.hybrid_parallel_util: broadcast_dp_parameters broadcast_input_data
        broadcast_moe_sharding_parameters broadcast_mp_parameters broadcast_sep_parameters
        broadcast_sharding_parameters paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.meta_parallel.zero_bubble_utils": """EventStore SplitBWLinear SplitBWMatmul
        WeightGradStore fold_init_dims grad_weight_fn paddle.autograd: PyLayer=Function paddle.nn: nn=
        paddle.nn.functional: F=""",
    "paddle.distributed.fleet.metrics": "paddle.distributed.fleet.metrics.metric: acc auc mae max min mse rmse sum",
    "paddle.distributed.fleet.metrics.metric": "acc auc mae max min mse rmse sum paddle.static: Variable",
    "paddle.distributed.fleet.model": """paddle.distributed: ParallelMode paddle.distributed.fleet.meta_parallel:
        TensorParallel paddle.distributed.fleet.meta_parallel.dualpipev: DualPipeVParallel
        paddle.distributed.fleet.meta_parallel.parallel_layers.pp_layers: PipelineLayer
        paddle.distributed.fleet.meta_parallel.pipeline_parallel: NoPipelineParallel PipelineParallelWithInterleave
        PipelineParallelWithInterleaveFthenB VPPFhenBInBalancedMemory
        paddle.distributed.fleet.meta_parallel.segment_parallel: SegmentParallel
        paddle.distributed.fleet.meta_parallel.sharding_parallel: ShardingParallel""",
    "paddle.distributed.fleet.optimizer": """_dygraph_distributed_optimizer paddle: in_dynamic_mode
        paddle.distributed.fleet: distributed_optimizer fleet=
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.heter_parallel_optimizer: HeterParallelOptimizer
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer:
        HybridParallelOptimizer paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.proto": "",
    "paddle.distributed.fleet.proto.distributed_strategy_pb2": """paddle.base.proto.distributed_strategy_pb2:
        AMPConfig AdaptiveLocalSGDConfig AsyncConfig BuildStrategy CpConfig CpMpConfig CpShardingConfig
        CtrAccessorParameter DGCConfig DefaultCommGroupConfig DistributedJobInfo DistributedStrategy DpConfig
        DpCpConfig DpSepConfig DygraphShardingConfig EpConfig FsClientParameter GradientMergeConfig
        GradientScaleConfig GraphSGDParameter HybridConfig LambConfig LarsConfig LocalSGDConfig MoeShardingConfig
        MpConfig PipelineConfig PpConfig PpTpConfig QatConfig RecomputeConfig RefinedOpsPattern SGDParameter
        SepConfig ShardingConfig SparseAdagradSGDRuleParameter SparseAdamSGDParameter SparseNaiveSGDRuleParameter
        TableAccessorParameter TableAccessorSaveParameter TableParameter TensorParallelConfig TrainerDescConfig
        paddle.distributed.fleet.base.topology: NCCLConfig=NCCLConfig_Message""",
    "paddle.distributed.fleet.proto.the_one_ps_pb2": """CommonAccessorParameter CtrAccessorParameter
        DenseTableParameter DownpourServerParameter DownpourTrainerParameter DownpourWorkerParameter FLClientInfo
        FLParameter FLStrategy FsClientParameter GraphFeature GraphParameter GraphSGDParameter LocalTrainingResult
        PSParameter ProgramConfig ServerParameter ServerServiceParameter SparseAdagradSGDRuleParameter
        SparseAdamSGDParameter SparseCommonSGDRuleParameter SparseNaiveSGDRuleParameter SparseTableParameter
        TableAccessorParameter TableAccessorSaveParameter TableParameter TensorAccessorParameter WorkerParameter""",
    "paddle.distributed.fleet.recompute": "paddle.incubate.distributed.fleet: recompute_hybrid",
    "paddle.distributed.fleet.recompute.recompute": """CustomStatesManager RecomputeFunction
        _recompute_without_reentrant _varbase_help check_recompute_necessary detach_variable
        switch_rng_state_tracker paddle: in_dynamic_mode paddle.autograd: PyLayer=Function paddle.base.core: core=
        paddle.distributed.fleet.layers.mpu.random: get_rng_state_tracker paddle.distributed.fleet.recompute:
        recompute recompute_sequential paddle.distributed.fleet.utils.log_util: logger paddle.framework: framework=
        paddle.nn: EagerParamBase=Parameter""",
    "paddle.distributed.fleet.recompute.recompute_hybrid": """_HPRecomputeFunction _merge_activation
        _split_activation paddle.autograd: PyLayer=Function paddle.base.core: core=
        paddle.distributed.fleet.layers.mpu.random: get_rng_state_tracker
        paddle.distributed.fleet.meta_parallel.pp_utils.utils: utils= paddle.distributed.fleet.recompute.recompute:
        check_recompute_necessary detach_variable switch_rng_state_tracker paddle.framework: framework=
        paddle.incubate.distributed.fleet: recompute_hybrid""",
    "paddle.distributed.fleet.runtime": """paddle.distributed.fleet.runtime.collective_runtime: CollectiveRuntime
        paddle.distributed.fleet.runtime.parameter_server_runtime: ParameterServerRuntime
        paddle.distributed.fleet.runtime.the_one_ps: TheOnePSRuntime""",
    "paddle.distributed.fleet.runtime.collective_runtime": """CollectiveRuntime
        paddle.distributed.fleet.runtime.runtime_base: RuntimeBase""",
    "paddle.distributed.fleet.runtime.parameter_server_runtime": """ParameterServerRuntime paddle.base.core: core=
        paddle.base.framework: Program default_main_program default_startup_program
        paddle.distributed.fleet.base.private_helper_function: wait_server_ready
        paddle.distributed.fleet.runtime.runtime_base: RuntimeBase paddle.static: CompiledProgram Executor Variable""",
    "paddle.distributed.fleet.runtime.runtime_base": "RuntimeBase",
    "paddle.distributed.fleet.runtime.the_one_ps": """Accessor CommonAccessor DownpourServer DownpourWorker Server
        Service Table Tensor TheOnePSRuntime Worker check_embedding_dim conv_indent fsClient
        get_default_accessor_proto parse_table_class paddle.base: base= paddle.base.core: core=
        paddle.base.framework: Program paddle.distributed.fleet.base.private_helper_function: wait_server_ready
        paddle.distributed.fleet.runtime.runtime_base: RuntimeBase paddle.static: CompiledProgram Executor""",
    "paddle.distributed.fleet.scaler": """paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.core: core= paddle.distributed: ParallelMode paddle.distributed.fleet: distributed_scaler fleet=""",
    "paddle.distributed.fleet.utils": "paddle.distributed.fleet: fleet=",
    "paddle.distributed.fleet.utils.fs": """AFSClient ExecuteError FS FSFileExistsError FSFileNotExistsError
        FSShellCmdAborted FSTimeOut _handle_errors paddle.base.core: core= paddle.distributed.fleet.utils:
        HDFSClient LocalFS paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.utils.http_server": "KVHTTPServer KVHandler KVServer get_logger",
    "paddle.distributed.fleet.utils.hybrid_parallel_inference": """HybridParallelInferenceHelper paddle:
        in_dynamic_mode paddle.base.core: core= paddle.base.framework: Block Program paddle.distributed.fleet:
        fleet=""",
    "paddle.distributed.fleet.utils.hybrid_parallel_util": """_apply_collective_grads _apply_collective_grads_eager
        _broadcast_data_help _broadcast_nested_data _broadcast_object_list_help _process_element
        broadcast_input_data broadcast_moe_sharding_parameters broadcast_mp_parameters broadcast_sep_parameters
        broadcast_sharding_parameters fused_allreduce_gradients_with_group paddle: in_dynamic_mode paddle.base.core:
        core= paddle.distributed.fleet.utils.log_util: logger paddle.distributed.parallel: _split_tensors
        build_groups sync_params_buffers paddle.framework: framework=""",
    "paddle.distributed.fleet.utils.log_util": """DistributedLogger check_memory_usage get_rotate_file_logger
        get_sync_logger layer_to_str sync_rotate_logger paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.fleet.utils.mix_precision_utils": """unscale_method paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.core: core= paddle.base.dygraph.base: imperative_base= paddle.base.framework: framework=
        paddle.distributed.fleet: fleet= paddle.distributed.fleet.utils.hybrid_parallel_util:
        obtain_optimizer_parameters_list paddle.nn: nn= paddle.utils: deprecated""",
    "paddle.distributed.fleet.utils.pp_parallel_adaptor": """LayerReNamingHelper LayerReNamingManager ParallelConfig
        PipeLineModelAdaptor adaptor_from_args main parse_args""",
    "paddle.distributed.fleet.utils.ps_util": "paddle.distributed.fleet.utils: DistributedInfer",
    "paddle.distributed.fleet.utils.sequence_parallel_utils": """MPScale SPInnerOverlapLinear
        _check_environment_for_overlap create_fused_allreduce_gradient_hook create_non_fused_allreduce_gradient_hook
        is_fused_linear_param_grad_add_supported is_fused_matmul_bias_supported paddle.autograd: PyLayer=Function
        paddle.base.core: core= paddle.distributed: build_sharded_state_dict dist= paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.layers.mpu.random: get_rng_state_tracker
        paddle.distributed.fleet.utils.hybrid_parallel_util: fused_allreduce_gradients_with_group
        paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.distributed.fleet.utils.tensor_fusion_helper": """FusedCommBuffer HOOK_ACTION ShardingGradView
        _fused_parameters_impl _share_tensor_ipc_meta assign_group_by_size build_reduce_scatter_buffer bw_hook_func
        filter_params flatten_dense_tensors fused_parameters get_current_device_type get_grad_address get_group_size
        obtain_storage paddle.base.core: core= paddle.base.dygraph.base: imperative_base= paddle.base.framework:
        _current_expected_place_ paddle.distributed.fleet.utils.log_util: logger paddle.framework.recall_error:
        check_naninf paddle.utils.environments: strtobool""",
    "paddle.distributed.fleet.utils.tensor_parallel_utils": """add_extra_synchronization copy_parameters
        insert_sync_op insert_synchronization resolute_tensor_parallel_ring_id tensor_parallel_sync_filter_fn
        paddle.base.core: core= paddle.base.framework: Parameter""",
    "paddle.distributed.fleet.utils.timer_helper": """_GPUEventTimer _ensure_var_is_initialized
        _ensure_var_is_not_initialized paddle.base.core: core=""",
    "paddle.distributed.flex_checkpoint": "",
    "paddle.distributed.flex_checkpoint.aoa": "",
    "paddle.distributed.flex_checkpoint.aoa.aoa_engine": """AOAEngine AOAShardInfoContext ShardMappingEntry
        TensorDesc invert_permutation postprocess_transpose split_optimizer_state_key transpose_list
        paddle.distributed.flex_checkpoint.aoa.lexer: Lexer paddle.distributed.flex_checkpoint.aoa.parser: Parser
        paddle.distributed.flex_checkpoint.aoa.traceback: AOATraceback
        paddle.distributed.flex_checkpoint.dcp.sharded_weight: ShardedWeightDesc""",
    "paddle.distributed.flex_checkpoint.aoa.lexer": "Lexer Token TokenType",
    "paddle.distributed.flex_checkpoint.aoa.macros": """IDMatcher MacroRegistry array_macro
        extract_axis_and_clean_tokens fused_ffn_macro fused_qkv_macro fused_qkv_old_macro
        get_var_mapping_chain_macro id layer_id_offset_macro macro star_macro transpose_macro
        paddle.distributed.flex_checkpoint.aoa.lexer: Token TokenType""",
    "paddle.distributed.flex_checkpoint.aoa.parser": """Attribute Parser Statement Var
        paddle.distributed.flex_checkpoint.aoa.lexer: Token TokenType""",
    "paddle.distributed.flex_checkpoint.aoa.traceback": "AOATraceback",
    "paddle.distributed.flex_checkpoint.dcp": "",
    "paddle.distributed.flex_checkpoint.dcp.full_param": """BaseAssembler ExtendReadItem
        HVCommGroupFullParamAssembler OperationType SingleCommGroupFullParamAssembler paddle.distributed:
        ShardedWeight paddle.distributed.flex_checkpoint.aoa.aoa_engine: AOAEngine
        paddle.distributed.flex_checkpoint.dcp.resharder: ReadItem
        paddle.distributed.flex_checkpoint.dcp.sharded_weight: ShardedWeightDesc
        paddle.distributed.flex_checkpoint.dcp.utils: assign_sharded_slice build_shard_desc merge_shard_info_list
        recover_shard_tensor_from_shards""",
    "paddle.distributed.flex_checkpoint.dcp.load_state_dict": """CheckpointLoadBalancer SavePartialSafetensors
        _finish_unflatten _handle_aoa _load_state_dict _modify_mw_name_for_compatibility _split_flat_shards
        _unflatten_shards compute_global_shape divide_positions endswith get_checkpoint_files get_rank_to_files
        get_rank_to_read_files load_state_dict_impl local_load_state_dict merge_sharded_state_dict
        restore_unflattened_state_dict paddle.distributed: ShardedWeight is_initialized load_merged_state_dict
        load_state_dict paddle.distributed.fleet.utils.log_util: logger
        paddle.distributed.flex_checkpoint.aoa.aoa_engine: AOAEngine
        paddle.distributed.flex_checkpoint.dcp.metadata: LocalTensorIndex LocalTensorMetadata Metadata
        paddle.distributed.flex_checkpoint.dcp.metadata_manager: MetadataManager
        paddle.distributed.flex_checkpoint.dcp.reshard_comm: CommunicatorFactory
        paddle.distributed.flex_checkpoint.dcp.resharder: StateDictResharder ThreeDCommGroupStateResharder
        paddle.distributed.flex_checkpoint.dcp.sharded_weight: ShardedWeightDesc make_replicated_sharded_weight
        paddle.distributed.flex_checkpoint.dcp.utils: assign_sharded_slice build_global_state_shard_info
        build_shard_desc check_resumable_locally check_unique_id create_hf_ckpt_metadata flat_range_in_min_slice
        flatten_state_dict get_max_id is_sharded_state_dict merge_state_dict_metadata minimal_nd_slice ravel_index""",
    "paddle.distributed.flex_checkpoint.dcp.metadata": "",
    "paddle.distributed.flex_checkpoint.dcp.metadata_manager": """MetadataManager
        paddle.distributed.flex_checkpoint.dcp.metadata: LocalTensorIndex LocalTensorMetadata Metadata""",
    "paddle.distributed.flex_checkpoint.dcp.reshard_comm": """AbstractCommunicator BroadcastCommunicator
        CommunicatorFactory MultiGroupBroadcastCommunicator SendRecvCommunicator paddle.distributed: dist=
        paddle.distributed.communication.group: Group paddle.distributed.fleet.utils.log_util: logger
        paddle.distributed.flex_checkpoint.dcp.resharder: ReadItem paddle.distributed.flex_checkpoint.dcp.utils:
        get_target_tensor slice_tensor""",
    "paddle.distributed.flex_checkpoint.dcp.resharder": """AllGatherType ExtendReadItem OperationType ReadItem
        StateDictResharder ThreeDCommGroupStateResharder assign_sharded_weight build_storage_state_dict_metadata
        compute_overlap get_load_infos get_read_items not_overlap paddle.distributed: ShardedWeight dist=
        paddle.distributed.fleet.utils.log_util: logger paddle.distributed.flex_checkpoint.dcp.metadata:
        LocalTensorIndex LocalTensorMetadata paddle.distributed.flex_checkpoint.dcp.utils:
        compute_local_shape_and_global_offset get_target_tensor slice_tensor""",
    "paddle.distributed.flex_checkpoint.dcp.save_state_dict": """balanced_dedup_key_in_dict check_exitcode
        copy_dict_to_cpu dedup_key_in_dict dedup_tensor paddle.distributed: is_initialized
        paddle.distributed.fleet.utils.log_util: logger paddle.distributed.flex_checkpoint.dcp.metadata:
        LocalTensorIndex Metadata paddle.distributed.flex_checkpoint.dcp.utils: check_unique_id
        extract_tensor_metadata flatten_state_dict get_max_id merge_state_dict_metadata write_to_file_if_empty""",
    "paddle.distributed.flex_checkpoint.dcp.sharded_weight": "ShardedWeightDesc",
    "paddle.distributed.flex_checkpoint.dcp.utils": """assign_sharded_slice balanced_split
        build_global_state_shard_info build_shard_desc check_resumable_locally check_unique_id
        compute_local_shape_and_global_offset create_hf_ckpt_metadata extract_tensor_metadata
        flat_range_in_min_slice get_coordinator get_max_id get_overlap_region get_target_tensor is_list_string
        is_sharded_state_dict merge_shard_info_list merge_state_dict_metadata minimal_nd_slice ravel_index
        recover_shard_tensor_from_shards slice_tensor unflatten_state_dict unravel_index write_to_file_if_empty
        paddle.distributed.fleet.utils.log_util: logger paddle.distributed.flex_checkpoint.aoa.aoa_engine:
        postprocess_transpose paddle.distributed.flex_checkpoint.dcp.metadata: LocalTensorIndex LocalTensorMetadata
        Metadata paddle.distributed.flex_checkpoint.dcp.sharded_weight: ShardedWeightDesc""",
    "paddle.distributed.fsdp": "fully_shard",
    "paddle.distributed.fsdp.fully_shard": """MixedPrecisionPolicy OffloadPolicy _fully_shard_auto_parallel
        _fully_shard_manual_parallel in_auto_parallel_mode paddle.distributed.auto_parallel.fully_shard:
        FullyShardAuto paddle.distributed.fleet.meta_parallel.sharding.group_sharded_fully_shard: FullyShard
        paddle.distributed.fsdp: fully_shard""",
    "paddle.distributed.io": """_load_distributed_persistables _save_distributed_persistables is_persistable
        load_inference_model_distributed load_persistables save_persistables paddle.base.core: core=
        paddle.base.framework: Program dygraph_not_support static_only""",
    "paddle.distributed.launch": "",
    "paddle.distributed.launch.context": """Context paddle.distributed.launch.context.args_envs: fetch_envs
        parse_args paddle.distributed.launch.context.node: Node paddle.distributed.launch.context.status: Status
        paddle.distributed.launch.plugins: plugins=""",
    "paddle.distributed.launch.context.args_envs": "fetch_envs parse_args paddle.utils.environments: strtobool",
    "paddle.distributed.launch.context.device": """Device DeviceType paddle.base.core: core= paddle.base.libpaddle:
        get_all_custom_device_type paddle.device: get_available_custom_device""",
    "paddle.distributed.launch.context.event": "Event",
    "paddle.distributed.launch.context.node": "Node paddle.distributed.launch.context.device: Device",
    "paddle.distributed.launch.context.resource": "Resource",
    "paddle.distributed.launch.context.status": "Status",
    "paddle.distributed.launch.controllers": """init paddle.distributed.launch.controllers.collective:
        CollectiveController CollectiveElasticController paddle.distributed.launch.controllers.ipu_controller:
        IPUController paddle.distributed.launch.controllers.ps: PSController
        paddle.distributed.launch.controllers.rpc: RpcController""",
    "paddle.distributed.launch.controllers.collective": """CollectiveController CollectiveElasticController
        paddle.distributed.launch.context.device: DeviceType paddle.distributed.launch.controllers.controller:
        Controller ControllerMode""",
    "paddle.distributed.launch.controllers.controller": """Controller ControllerBase ControllerMode
        paddle.distributed.launch.controllers.master: Master paddle.distributed.launch.controllers.watcher: Watcher
        paddle.distributed.launch.job.container: Container paddle.distributed.launch.job.job: Job
        paddle.distributed.launch.job.pod: Pod""",
    "paddle.distributed.launch.controllers.ipu_controller": """IPUController
        paddle.distributed.launch.controllers.collective: CollectiveController
        paddle.distributed.launch.controllers.controller: ControllerMode paddle.distributed.launch.job.container:
        Container""",
    "paddle.distributed.launch.controllers.master": """ETCDMaster HTTPMaster Master _cmp_by_ip
        paddle.distributed.launch.utils.kv_client: KVClient paddle.distributed.launch.utils.kv_server: KVServer""",
    "paddle.distributed.launch.controllers.ps": """PSController paddle.distributed.launch.controllers.controller:
        Controller ControllerMode""",
    "paddle.distributed.launch.controllers.rpc": """RpcController paddle.distributed.launch.controllers.controller:
        Controller ControllerMode""",
    "paddle.distributed.launch.controllers.watcher": """Watcher paddle.distributed.launch.utils.nvsmi: get_gpu_info
        get_gpu_process get_gpu_util""",
    "paddle.distributed.launch.job": "",
    "paddle.distributed.launch.job.container": """Container paddle.distributed.launch.job.status: Status
        paddle.distributed.launch.utils.process_context: ProcessContext""",
    "paddle.distributed.launch.job.job": "Job JobMode",
    "paddle.distributed.launch.job.pod": "Pod PodSpec paddle.distributed.launch.job.status: Status",
    "paddle.distributed.launch.job.status": "Status",
    "paddle.distributed.launch.main": "paddle.distributed: launch paddle.distributed.launch.context: Context",
    "paddle.distributed.launch.plugins": "collective_compatible log process_args rewrite_host_ip test_mode",
    "paddle.distributed.launch.plugins.test": """RandomDataset optimizer_setting train_resnet
        paddle.distributed.fleet: fleet= paddle.io: DataLoader Dataset paddle.vision.models: ResNet
        paddle.vision.models.resnet: BottleneckBlock""",
    "paddle.distributed.launch.utils": "",
    "paddle.distributed.launch.utils.kv_client": "KVClient",
    "paddle.distributed.launch.utils.kv_server": """KVHandler KVServer PKVServer
        paddle.distributed.launch.utils.topology: SingleNodeTopology""",
    "paddle.distributed.launch.utils.nvsmi": """Info get_gpu_info get_gpu_process get_gpu_util has_npu_smi
        has_nvidia_smi has_rocm_smi has_xpu_smi query_npu_smi query_rocm_smi query_smi query_xpu_smi
        paddle.base.core: core=""",
    "paddle.distributed.launch.utils.process_context": "ProcessContext",
    "paddle.distributed.launch.utils.topology": "SingleNodeTopology call_cmd",
    "paddle.distributed.metric": "paddle.distributed.metric.metrics: init_metric print_auc",
    "paddle.distributed.metric.metrics": """init_metric print_auc print_metric paddle.distributed.utils.log_utils:
        get_logger""",
    "paddle.distributed.models": "",
    "paddle.distributed.models.moe": "",
    "paddle.distributed.models.moe.utils": """_assign_pos _limit_by_capacity _number_count _prune_gate_by_capacity
        _random_routing paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode
        paddle.base.layer_helper: LayerHelper""",
    "paddle.distributed.parallel": """_build_default_parallel_strategy _check_var_exists _coalesce_tensors
        _get_global_parallel_env _get_modified_flags _is_cpuonly _print_modified_flags _reshape_inplace
        _split_tensors _start_kv_server build_groups paddle: in_dynamic_mode paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.core: core= paddle.base.dygraph.base: imperative_base= paddle.base.framework:
        _set_expected_place paddle.base.libpaddle: get_all_custom_device_type paddle.distributed.backup_env:
        getenv_or_backup paddle.distributed.collective: _get_group_map_by_name _new_process_group_impl
        _set_default_backend _set_default_store _set_group_map _set_group_map_backend _set_group_map_by_name
        paddle.distributed.communication.group: _add_new_group
        paddle.distributed.fleet.base.private_helper_function: wait_server_ready
        paddle.distributed.fleet.launch_utils: check_backend paddle.framework: framework= paddle.utils: deprecated""",
    "paddle.distributed.parallel_helper": """_broadcast_parameters _init_parallel_ctx _is_data_parallel_mode
        _set_parallel_ctx paddle.base.framework: Parameter""",
    "paddle.distributed.parallel_with_gloo": """_start_kv_server paddle.base.core: core= paddle.distributed:
        gloo_barrier gloo_init_parallel_env gloo_release paddle.distributed.fleet.base.private_helper_function:
        wait_server_ready""",
    "paddle.distributed.passes": """PassContext PassManager new_pass
        paddle.distributed.passes.allreduce_matmul_grad_overlapping: AllreduceMatmulGradOverlappingPass
        paddle.distributed.passes.auto_parallel_amp: AMPLists AMPPass AMPState
        paddle.distributed.passes.auto_parallel_c_embedding: AutoParallelCEmbeddingPass
        paddle.distributed.passes.auto_parallel_data_parallel_optimization: DataParallelOptimizationPass
        GradientsGroup paddle.distributed.passes.auto_parallel_fp16: FP16Pass FP16State cast_startup_program
        set_auto_cast_attr set_op_dtype_to_fp16 paddle.distributed.passes.auto_parallel_fused_linear_promotion:
        FusedLinearPromotionPass paddle.distributed.passes.auto_parallel_grad_clip: ClipGradByGlobalNormPass
        ClipHelper paddle.distributed.passes.auto_parallel_gradient_merge: GradientMergePass
        paddle.distributed.passes.auto_parallel_master_grad: MasterGradPass get_output_in_varlist
        paddle.distributed.passes.auto_parallel_quantization: QuantizationPass
        paddle.distributed.passes.auto_parallel_recompute: RecomputePass RecomputeState
        paddle.distributed.passes.auto_parallel_recompute_pir: AutoParallelRecomputePIRPass
        paddle.distributed.passes.auto_parallel_replace_with_parallel_cross_entropy:
        AutoParallelReplaceWithParallelCrossEntropyPass
        paddle.distributed.passes.auto_parallel_sequence_parallel_optimization: SequenceParallelOptimizationPass
        paddle.distributed.passes.auto_parallel_sharding: ShardingInfo ShardingPass VarGroup group_param
        is_sharding_param_broadcast_op partition_by_greedy_even partition_by_use_order partition_parameters
        re_order_program paddle.distributed.passes.auto_parallel_supplement_explicit_dependencies:
        AutoParalSupplementDepPass paddle.distributed.passes.auto_parallel_sync_shared_params:
        AutoParallelSyncSharedParamsPass paddle.distributed.passes.cpp_pass: BuildCINNPass FuseAdamWPass
        FuseBatchNormActPass FuseBatchNormAddActPass FuseDotProductAttentionPass FuseElementwiseAddActPass
        FuseGemmEpiloguePass FuseOptimizerPass FuseReluDepthwiseConvPass FuseResUnitPass FusedAttentionPass
        FusedFeedforwardPass paddle.distributed.passes.fuse_all_reduce: FuseAllReducePass
        filter_all_collective_op_indices find_adjacent_match_sequences find_all_fuse_all_reduce_groups
        has_same_attrs insert_coalesce_tensor_ops insert_fuse_all_reduce_by_memory_size insert_fuse_all_reduce_ops
        split_fuse_all_reduce_groups_by_deps paddle.distributed.passes.pipeline_scheduler_pass: apply_pass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_1f1b: Pipeline1F1BPass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_eager_1f1b: PipelineEager1F1BPass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_fthenb: PipelineFThenBPass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_vpp: PipelineVirtualPipelinePass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_zero_bubble: PipelineZeroBubblePipelinePass
        paddle.distributed.passes.ps_server_pass: AddGeoOptimizerPass AddListenAndServPass AddLrDecayTablePass
        AddOptimizerPass AddRpcGlobalFlagsPass BuildPserverStartupProgramPass DeleteUnusedInStartupPass
        paddle.distributed.passes.ps_trainer_pass: AppendSendOpsPass DeleteExtraOptimizerPass DeleteOptimizesPass
        DistributedOpsPass FakeInitOpsPass PsGpuPass PsTranspilePass SetHeterPipelineOptPass SplitFlOpsPass
        SplitHeterWorkerOpsPass SplitTrainerOpsPass""",
    "paddle.distributed.passes.allreduce_matmul_grad_overlapping": """AllreduceMatmulGradOverlappingPass
        paddle.distributed.auto_parallel.static.utils: get_logger paddle.distributed.passes.pass_base: PassBase
        register_pass paddle.distributed.passes.pass_utils: AutoParallelStreamType split_matmul_grad_to_matmul""",
    "paddle.distributed.passes.auto_parallel_amp": """AMPLists AMPPass AMPState _dtype_to_str _str_to_dtype
        paddle.base.core: core= paddle.base.data_feeder: check_type check_variable_and_dtype paddle.distributed:
        ProcessMesh paddle.distributed.auto_parallel.static.process_group: get_world_process_group
        paddle.distributed.auto_parallel.static.utils: is_backward_op is_forward_op is_loss_grad_op is_loss_op
        is_optimize_op naive_set_dist_op_attr_for_program_by_mesh_and_mapping set_var_dist_attr
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.static.amp.fp16_lists:
        AutoMixedPrecisionLists paddle.static.amp.fp16_utils: _is_in_black_varnames _keep_fp32_input
        _keep_fp32_output _rename_arg find_op_index find_true_post_op find_true_prev_op paddle.utils.unique_name:
        unique_name=""",
    "paddle.distributed.passes.auto_parallel_c_embedding": """AutoParallelCEmbeddingPass paddle.base.core: core=
        paddle.distributed: dist= paddle.distributed.fleet: fleet= paddle.distributed.passes.pass_base: PassBase
        register_pass""",
    "paddle.distributed.passes.auto_parallel_data_parallel_optimization": """DataParallelOptimizationPass
        GradientsGroup paddle.base.framework: default_main_program paddle.distributed: ProcessMesh
        paddle.distributed.auto_parallel.static.operators.common: is_data_parallel_reduce_op
        is_data_parallel_scale_op paddle.distributed.auto_parallel.static.utils: find_higher_order_backward_op
        get_var_numel insert_dependencies_for_vars is_forward_op is_loss_grad_op is_optimize_op
        ring_id_to_process_group paddle.distributed.passes.pass_base: PassBase PassType register_pass
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.passes.auto_parallel_fp16": """FP16Pass FP16State _check_and_update_gradient
        _get_memcopy_idx _insert_memcopy _keep_fp32_input _keep_fp32_output _set_op_dist_attr_with_ranks
        _split_grads cast_startup_program set_auto_cast_attr set_op_dtype_to_fp16 paddle.base.core: core=
        paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework: default_main_program
        default_startup_program paddle.distributed: ProcessMesh
        paddle.distributed.auto_parallel.static.process_group: get_world_process_group
        paddle.distributed.auto_parallel.static.utils: is_backward_op is_forward_op is_optimize_op
        naive_set_dist_op_attr_for_program_by_mesh_and_mapping set_var_dist_attr
        paddle.distributed.passes.auto_parallel_amp: AMPPass paddle.distributed.passes.pass_base: register_pass
        paddle.static.amp.fp16_utils: _keep_layer_norm_scale_bias_to_fp32 amp_utils= paddle.utils.unique_name:
        unique_name=""",
    "paddle.distributed.passes.auto_parallel_fused_linear_promotion": """FusedLinearPromotionPass
        paddle.distributed.auto_parallel.static.utils: is_forward_op is_optimize_op is_recompute_op
        naive_set_dist_op_attr_for_program_by_mesh_and_mapping set_var_dist_attr
        paddle.distributed.passes.auto_parallel_sharding: _inference_data_parallel_group_for_operator _is_reshard_op
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.distributed.utils.log_utils: get_logger
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.passes.auto_parallel_grad_clip": """ClipGradByGlobalNormPass ClipHelper
        _get_dpmp_process_mesh _get_dpmp_topology _get_params_grads _is_about_global_norm paddle.distributed:
        ProcessMesh dist= paddle.distributed.auto_parallel.static.operators.common: SyncMode
        is_data_parallel_reduce_op paddle.distributed.auto_parallel.static.process_group: get_all_process_groups
        get_world_process_group paddle.distributed.auto_parallel.static.reshard: Resharder
        paddle.distributed.auto_parallel.static.utils: _get_comm_group insert_dependencies_for_vars
        is_gradient_clip_op is_optimize_op is_reshard_op paddle.distributed.passes.auto_parallel_sharding:
        ShardingPass paddle.distributed.passes.pass_base: PassBase register_pass""",
    "paddle.distributed.passes.auto_parallel_gradient_merge": """GradientMergePass _append_scale_op_after_comm
        _append_scale_op_before_comm _find_trivial_optimizer_ops _get_prev_op _insert_scale_op_after
        _move_used_grad_op _pir_append_gradient_merge_backward_op _pir_append_scale_op
        _pir_move_reduce_to_backward_stage _pir_parse_program _pir_remove_cast_for_master_grad
        paddle.base.framework: _get_device=_current_expected_place_
        paddle.distributed.auto_parallel.static.process_group: get_world_process_group
        paddle.distributed.passes.pass_base: PassBase PassType register_pass""",
    "paddle.distributed.passes.auto_parallel_master_grad": """MasterGradPass _is_master_grad_cast_op
        get_output_in_varlist paddle.base.core: core= paddle.base.framework: program_guard
        paddle.distributed.auto_parallel.static.utils: is_backward_op is_gradient_clip_op is_optimize_op
        naive_set_dist_op_attr_for_program_by_mesh_and_mapping set_var_dist_attr
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.auto_parallel_quantization": """QuantizationPass _node_id paddle.base.core: core=
        paddle.base.framework: IrGraph paddle.distributed.auto_parallel.static.converter: Converter
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.static.quantization.quant_config:
        quant_config= paddle.static.quantization.quantization_pass: AddQuantDequantForInferencePass
        AddQuantDequantPassV2 OutScaleForTrainingPass QuantizationTransformPassV2""",
    "paddle.distributed.passes.auto_parallel_recompute": """RecomputePass RecomputeState _add_needed_descs_to_block
        _find_op_index _find_op_path _get_stop_gradients paddle.base.backward: ProgramStats _append_grad_suffix_
        _find_op_path_ _get_no_grad_set_name _rename_arg_ paddle.base.core: core=
        paddle.distributed.auto_parallel.static.utils: get_loss_op insert_dependencies_for_two_ops is_backward_op
        is_recompute_exclude_op is_recompute_op naive_set_dist_op_attr_for_program_by_mesh_and_mapping
        set_dist_op_desc_original_id set_var_dist_attr paddle.distributed.passes.pass_base: PassBase register_pass
        paddle.distributed.utils.log_utils: get_logger paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.passes.auto_parallel_recompute_pir": """AutoParallelRecomputePIRPass
        paddle.autograd.backward_utils: backward_utils= paddle.base.core: core=
        paddle.distributed.auto_parallel.static.utils: get_logger paddle.distributed.passes.pass_base: PassBase
        register_pass""",
    "paddle.distributed.passes.auto_parallel_replace_with_parallel_cross_entropy": """AutoParallelReplaceWithParallelCrossEntropyPass
        paddle.distributed: dist= paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: get_logger paddle.distributed.passes.pass_base: PassBase
        register_pass""",
    "paddle.distributed.passes.auto_parallel_sequence_parallel_optimization": """SequenceParallelOptimizationPass
        paddle.base.framework: default_main_program paddle.distributed.auto_parallel.static.utils:
        naive_set_dist_op_attr_for_program_by_mesh paddle.distributed.passes.auto_parallel_sharding: _is_reshard_op
        paddle.distributed.passes.pass_base: PassBase PassType register_pass paddle.distributed.utils.stream_utils:
        ExecutionStreamType""",
    "paddle.distributed.passes.auto_parallel_sharding": """ShardingInfo ShardingPass VarGroup
        _get_base_name_from_grad_name _get_broadcast_first_depend_op _get_dp_and_sharding_groups
        _inference_data_parallel_group_for_operator _insert_init_and_broadcast_op _insert_reduce_op
        _is_desired_cast_op _is_gradient_clip_op _is_param_fp16_cast_op _is_param_grad_allreduce_op
        _is_param_grad_fp32_cast_op _is_param_grad_sum_op _is_reshard_op _is_weight_decay_op group_param
        is_sharding_param_broadcast_op partition_by_greedy_even partition_by_use_order partition_parameters
        re_order_program paddle.base.core: core= paddle.base.framework: default_main_program default_startup_program
        paddle.distributed: dist= paddle.distributed.auto_parallel.static.operators.common: ParallelMode
        is_data_parallel_reduce_op is_parameter_related paddle.distributed.auto_parallel.static.process_group:
        new_process_group paddle.distributed.auto_parallel.static.utils: _get_comm_group get_logger get_var_numel
        insert_dependencies_for_vars is_backward_op is_dep_skip_op is_forward_op is_optimize_op
        naive_set_dist_op_attr_for_program_by_mesh naive_set_dist_op_attr_for_program_by_mesh_and_mapping
        set_var_dist_attr paddle.distributed.fleet.meta_optimizers.sharding.utils: get_var_size
        paddle.distributed.passes.auto_parallel_master_grad: _is_master_grad_cast_op
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.distributed.passes.pass_utils:
        AutoParallelStreamType paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.passes.auto_parallel_supplement_explicit_dependencies": """AutoParalSupplementDepPass
        _sharding_pass_applied paddle.distributed.auto_parallel.static.operators.common: is_amp_flag_sync_op
        is_data_parallel_reduce_op is_global_norm_sync_op paddle.distributed.auto_parallel.static.utils:
        insert_dependencies_for_vars is_comm_op paddle.distributed.passes.auto_parallel_sharding: ShardingPass
        paddle.distributed.passes.pass_base: PassBase register_pass""",
    "paddle.distributed.passes.auto_parallel_sync_shared_params": """AutoParallelSyncSharedParamsPass
        paddle.base.framework: auto_complete_op_role paddle.distributed: dist=
        paddle.distributed.auto_parallel.static.process_group: new_process_group
        paddle.distributed.auto_parallel.static.utils: get_logger get_pp_stage_by_process_mesh
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.static: global_scope
        paddle.static.pir_io: get_pir_parameters""",
    "paddle.distributed.passes.cpp_pass": """BuildCINNPass FuseAdamWPass FuseBatchNormActPass
        FuseBatchNormAddActPass FuseDotProductAttentionPass FuseElementwiseAddActPass FuseGemmEpiloguePass
        FuseOptimizerPass FuseReluDepthwiseConvPass FuseResUnitPass FusedAttentionPass FusedFeedforwardPass
        _set_cinn_op_flag paddle.base.core: core= paddle.base.framework: _apply_cpp_pass=_apply_pass
        paddle.distributed.passes.pass_base: CPPPassWrapper PassType register_pass paddle.static: Executor""",
    "paddle.distributed.passes.fuse_all_reduce": """FuseAllReducePass filter_all_collective_op_indices
        find_adjacent_match_sequences find_all_fuse_all_reduce_groups has_same_attrs insert_coalesce_tensor_ops
        insert_fuse_all_reduce_by_memory_size insert_fuse_all_reduce_ops split_fuse_all_reduce_groups_by_deps
        paddle.base.core: core= paddle.distributed.passes.pass_base: PassBase PassType register_pass
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.passes.pass_base": """CPPPassWrapper PassBase PassType _find_longest_path
        _fusion_opt_last_rule _fusion_opt_list_rule _get_list_index _make_rule_from_white_lists_dict
        _solve_pass_conflict register_pass paddle.base.framework: _apply_cpp_pass=_apply_pass
        paddle.distributed.passes: PassContext PassManager new_pass""",
    "paddle.distributed.passes.pass_utils": """AutoParallelStreamType OpInOutInfo PipelineMemoryEstimator
        _add_event_dependency _add_ops_into_block _build_vpp_sub_programs _create_inter _create_param
        _create_program _create_program_and_ops _create_var _get_required_vars_of_program _insert_reshape_op
        _insert_sync_for_fthenb_1f1b _is_fetch_op _pir_get_backward_op_type _pir_overlap_send_recv
        _pir_split_matmul_grad_to_matmul _set_skip_gc_vars_in_old_ir _set_skip_gc_vars_in_pir
        _split_program_into_forward_backward_optimize find_var_used_op_chunk_id forward_complete_op_role
        get_inputs_of_program get_outputs_of_program infer_chunk_id list_to_ordered_dict prune_program
        set_skip_gc_vars split_matmul_grad_to_matmul split_program var_can_be_deleted paddle.base.core: core=
        paddle.base.framework: Parameter Program _get_device=_current_expected_place_
        paddle.distributed.auto_parallel.static.utils: get_logger is_backward_op is_optimize_op
        naive_set_dist_op_attr_for_program_by_mesh_and_mapping""",
    "paddle.distributed.passes.pipeline_scheduler_pass": """apply_pass paddle.distributed.passes: PassContext
        new_pass paddle.distributed.passes.pipeline_scheduler_pass.pipeline_1f1b: Pipeline1F1BPass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_eager_1f1b: PipelineEager1F1BPass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_fthenb: PipelineFThenBPass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_vpp: PipelineVirtualPipelinePass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_zero_bubble: PipelineZeroBubblePipelinePass
        PipelineZeroBubbleVirtualPipelinePass""",
    "paddle.distributed.passes.pipeline_scheduler_pass.pipeline_1f1b": """Pipeline1F1BPass paddle.base.core: core=
        paddle.base.framework: _get_device=_current_expected_place_ paddle.distributed.passes.pass_base:
        register_pass paddle.distributed.passes.pass_utils: AutoParallelStreamType forward_complete_op_role
        split_program paddle.distributed.passes.pipeline_scheduler_pass.pipeline_pass_base: PipelinePassBase
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.pipeline_scheduler_pass.pipeline_eager_1f1b": """PipelineEager1F1BPass
        paddle.base.core: core= paddle.distributed.passes.pass_base: register_pass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_pass_base: PipelinePassBase
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.pipeline_scheduler_pass.pipeline_fthenb": """PipelineFThenBPass paddle.base.core:
        core= paddle.distributed.passes.pass_base: register_pass paddle.distributed.passes.pass_utils:
        _split_program_into_forward_backward_optimize
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_pass_base: PipelinePassBase
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.pipeline_scheduler_pass.pipeline_pass_base": """PipelinePassBase paddle.base.core:
        core= paddle.distributed.passes.pass_base: PassBase paddle.distributed.passes.pass_utils: set_skip_gc_vars
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.pipeline_scheduler_pass.pipeline_vpp": """PipelineVirtualPipelinePass
        paddle.base.core: core= paddle.base.framework: _get_device=_current_expected_place_
        paddle.distributed.passes.pass_base: register_pass paddle.distributed.passes.pass_utils:
        _create_program_and_ops _pir_get_backward_op_type _pir_overlap_send_recv _pir_split_matmul_grad_to_matmul
        infer_chunk_id paddle.distributed.passes.pipeline_scheduler_pass.pipeline_pass_base: PipelinePassBase
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.pipeline_scheduler_pass.pipeline_zero_bubble": """PipelineZeroBubbleBase
        PipelineZeroBubblePipelinePass PipelineZeroBubbleVirtualPipelinePass VScheduleCreator paddle.base.core:
        core= paddle.distributed.passes.pass_base: register_pass
        paddle.distributed.passes.pipeline_scheduler_pass.pipeline_pass_base: PipelinePassBase
        paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.passes.ps_server_pass": """AddGeoOptimizerPass AddListenAndServPass AddLrDecayTablePass
        AddOptimizerPass AddRpcGlobalFlagsPass BuildPserverStartupProgramPass DeleteUnusedInStartupPass
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.distributed.ps.utils.public:
        get_optimize_ops get_ps_endpoint get_role_id get_trainers paddle.optimizer.lr: ExponentialDecay
        InverseTimeDecay LRScheduler NaturalExpDecay NoamDecay exponential_decay inverse_time_decay noam_decay""",
    "paddle.distributed.passes.ps_trainer_pass": """AppendSendOpsPass DeleteExtraOptimizerPass DeleteOptimizesPass
        DistributedOpsPass FakeInitOpsPass PsGpuPass PsTranspilePass SetHeterPipelineOptPass SplitFlOpsPass
        SplitHeterWorkerOpsPass SplitTrainerOpsPass paddle.base.core: core= paddle.base.framework: Parameter Program
        framework= generate_control_dev_var_name paddle.distributed.io: is_persistable
        paddle.distributed.passes.pass_base: PassBase register_pass paddle.distributed.ps.utils.public:
        DistributedMode MergedVariable TrainerRuntimeConfig add_send_op add_vars_by_var_list block_append_op
        build_var_distributed check_program create_backward_block debug_program delete_block_useless_exit delete_ops
        delete_same_ops delete_trainer_useless_var entrance_exit_check find_block_joints find_entrance_exit_private
        find_heter_ops find_op_input_output find_ops_list_input_output find_send_op get_bp_op_list
        get_communicate_var_info get_datanorm_ops get_dense_send_context get_dist_env
        get_distributed_push_sparse_op_list get_geo_trainer_send_context get_heter_worker_endpoint get_lr_ops
        get_next_stage_trainers get_optimize_ops get_param_grads get_previous_stage_trainers get_ps_endpoint
        get_ps_endpoints get_role_id get_sparse_tablename get_sparse_tablenames get_the_one_recv_context
        get_the_one_send_context get_trainer_endpoint get_trainer_endpoints get_trainers get_var_mem_size
        get_varlist_from_op_map get_vars_name_in_block insert_communicate_op is_backward_op is_distributed_env
        is_distributed_sparse_op is_forward_op is_push_sparse_op is_sparse_op logger_config screen_persistables
        union_forward_gradient_op""",
    "paddle.distributed.ps": "",
    "paddle.distributed.ps.coordinator": """ClientInfoAttr ClientSelector ClientSelectorBase Coordinator FLClient
        FLClientBase FLStrategy paddle.distributed.communicator: FLCommunicator paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.proto.the_one_ps_pb2: the_one_ps_pb2= paddle.distributed.ps.utils.public:
        is_distributed_env""",
    "paddle.distributed.ps.the_one_ps": """Accessor BarrierTable CommonAccessor DenseTable DownpourServer
        DownpourWorker GeoSparseTable GpuService PsDescBuilder Server Service SparseTable Table Tensor TensorTable
        TheOnePSRuntime Worker check_embedding_dim fsClient get_program_by_id parse_table_class paddle.base.core:
        core= paddle.base.framework: Program generate_control_dev_var_name paddle.distributed.communicator:
        Communicator HeterClient paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.base.private_helper_function: wait_server_ready
        paddle.distributed.fleet.proto.the_one_ps_pb2: the_one_ps_pb2=
        paddle.distributed.fleet.runtime.runtime_base: RuntimeBase paddle.distributed.io: is_persistable
        paddle.distributed.ps.coordinator: Coordinator paddle.distributed.ps.utils.public: DistributedMode
        MergedVariable TrainerRuntimeConfig add_send_op add_vars_by_var_list block_append_op build_var_distributed
        check_program create_backward_block debug_program delete_block_useless_exit delete_ops delete_same_ops
        delete_trainer_useless_var entrance_exit_check find_block_joints find_entrance_exit_private find_heter_ops
        find_op_input_output find_ops_list_input_output find_send_op get_bp_op_list get_communicate_var_info
        get_datanorm_ops get_dense_send_context get_dist_env get_distributed_push_sparse_op_list
        get_geo_trainer_send_context get_heter_worker_endpoint get_lr_ops get_next_stage_trainers get_optimize_ops
        get_param_grads get_previous_stage_trainers get_ps_endpoint get_ps_endpoints get_role_id
        get_sparse_tablename get_sparse_tablenames get_the_one_recv_context get_the_one_send_context
        get_trainer_endpoint get_trainer_endpoints get_trainers get_var_mem_size get_varlist_from_op_map
        get_vars_name_in_block insert_communicate_op is_backward_op is_distributed_env is_distributed_sparse_op
        is_forward_op is_push_sparse_op is_sparse_op logger_config screen_persistables union_forward_gradient_op
        paddle.static: CompiledProgram Executor""",
    "paddle.distributed.ps.utils": "",
    "paddle.distributed.ps.utils.collective_transpiler": """Collective GradAllReduce LocalSGD MultiThread
        SingleProcessMultiThread paddle.base.core: core= paddle.base.unique_name: unique_name=
        paddle.distributed.fleet.base.private_helper_function: wait_server_ready paddle.static: default_main_program
        default_startup_program""",
    "paddle.distributed.ps.utils.ps_factory": """CpuAsyncPsProgramBuilder CpuSyncPsProgramBuilder FlPsProgramBuilder
        GeoPsProgramBuilder GpuPsProgramBuilder HeterAsyncPsProgramBuilder NuPsProgramBuilder PsProgramBuilder
        PsProgramBuilderFactory paddle.base: base= paddle.base.core: core= paddle.base.framework:
        generate_control_dev_var_name paddle.distributed.fleet.base.private_helper_function: wait_server_ready
        paddle.distributed.io: is_persistable paddle.distributed.passes: new_pass
        paddle.distributed.ps.utils.public: DistributedMode MergedVariable TrainerRuntimeConfig add_send_op
        add_vars_by_var_list block_append_op build_var_distributed check_program create_backward_block debug_program
        delete_block_useless_exit delete_ops delete_same_ops delete_trainer_useless_var entrance_exit_check
        find_block_joints find_entrance_exit_private find_heter_ops find_op_input_output find_ops_list_input_output
        find_send_op get_bp_op_list get_communicate_var_info get_datanorm_ops get_dense_send_context get_dist_env
        get_distributed_push_sparse_op_list get_geo_trainer_send_context get_heter_worker_endpoint get_lr_ops
        get_next_stage_trainers get_optimize_ops get_param_grads get_previous_stage_trainers get_ps_endpoint
        get_ps_endpoints get_role_id get_sparse_tablename get_sparse_tablenames get_the_one_recv_context
        get_the_one_send_context get_trainer_endpoint get_trainer_endpoints get_trainers get_var_mem_size
        get_varlist_from_op_map get_vars_name_in_block insert_communicate_op is_backward_op is_distributed_env
        is_distributed_sparse_op is_forward_op is_push_sparse_op is_sparse_op logger_config screen_persistables
        union_forward_gradient_op""",
    "paddle.distributed.ps.utils.ps_infer_utils": "",
    "paddle.distributed.ps.utils.ps_program_builder": """paddle.base: base= paddle.base.core: core=
        paddle.base.framework: generate_control_dev_var_name paddle.distributed.fleet.base.private_helper_function:
        wait_server_ready paddle.distributed.io: is_persistable paddle.distributed.passes: new_pass
        paddle.distributed.ps.utils.ps_factory: CpuAsyncPsProgramBuilder CpuSyncPsProgramBuilder FlPsProgramBuilder
        GeoPsProgramBuilder GpuPsProgramBuilder HeterAsyncPsProgramBuilder NuPsProgramBuilder PsProgramBuilder
        paddle.distributed.ps.utils.public: DistributedMode MergedVariable TrainerRuntimeConfig add_send_op
        add_vars_by_var_list block_append_op build_var_distributed check_program create_backward_block debug_program
        delete_block_useless_exit delete_ops delete_same_ops delete_trainer_useless_var entrance_exit_check
        find_block_joints find_entrance_exit_private find_heter_ops find_op_input_output find_ops_list_input_output
        find_send_op get_bp_op_list get_communicate_var_info get_datanorm_ops get_dense_send_context get_dist_env
        get_distributed_push_sparse_op_list get_geo_trainer_send_context get_heter_worker_endpoint get_lr_ops
        get_next_stage_trainers get_optimize_ops get_param_grads get_previous_stage_trainers get_ps_endpoint
        get_ps_endpoints get_role_id get_sparse_tablename get_sparse_tablenames get_the_one_recv_context
        get_the_one_send_context get_trainer_endpoint get_trainer_endpoints get_trainers get_var_mem_size
        get_varlist_from_op_map get_vars_name_in_block insert_communicate_op is_backward_op is_distributed_env
        is_distributed_sparse_op is_forward_op is_push_sparse_op is_sparse_op logger_config screen_persistables
        union_forward_gradient_op""",
    "paddle.distributed.ps.utils.public": """DistributedMode MergedVariable TrainerRuntimeConfig
        _get_input_map_from_op _get_output_map_from_op _get_varname_parts _is_opt_role_op _step_ctx add_send_op
        add_vars_by_var_list block_append_op build_var_distributed check_program create_backward_block debug_program
        delete_block_useless_exit delete_ops delete_same_ops delete_trainer_useless_var entrance_exit_check
        find_block_joints find_entrance_exit_private find_heter_ops find_op_input_output find_ops_list_input_output
        find_send_op get_bp_op_list get_communicate_var_info get_datanorm_ops get_dense_send_context get_dist_env
        get_distributed_push_sparse_op_list get_geo_trainer_send_context get_heter_worker_endpoint get_lr_ops
        get_next_stage_trainers get_optimize_ops get_param_grads get_previous_stage_trainers get_ps_endpoint
        get_ps_endpoints get_role_id get_sparse_tablename get_sparse_tablenames get_the_one_recv_context
        get_the_one_send_context get_trainer_endpoint get_trainer_endpoints get_trainers get_var_mem_size
        get_varlist_from_op_map get_vars_name_in_block insert_communicate_op is_backward_op is_distributed_env
        is_distributed_sparse_op is_forward_op is_push_sparse_op is_sparse_op logger_config screen_persistables
        union_forward_gradient_op paddle.base.core: core= paddle.base.framework: generate_control_dev_var_name
        paddle.distributed.io: is_persistable""",
    "paddle.distributed.rpc": """get_all_worker_infos get_current_worker_info get_worker_info init_rpc rpc_async
        rpc_sync shutdown""",
    "paddle.distributed.rpc.internal": "PythonFunc _deserialize _run_py_func _serialize",
    "paddle.distributed.rpc.rpc": """WorkerInfo _barrier_never_timeout _del_barrier_store
        _exchange_all_service_infos _gen_endpoint _invoke_rpc _set_barrier_store _set_self_info paddle.base.core:
        core= paddle.distributed.launch.context.node: Node paddle.distributed.rpc: get_all_worker_infos
        get_current_worker_info get_worker_info init_rpc rpc_async rpc_sync shutdown
        paddle.distributed.rpc.internal: PythonFunc _serialize""",
    "paddle.distributed.sharding": "",
    "paddle.distributed.sharding.group_sharded": """paddle.distributed.fleet.meta_parallel.sharding.group_sharded_optimizer_stage2:
        GroupShardedOptimizerStage2 paddle.distributed.fleet.meta_parallel.sharding.group_sharded_stage2:
        GroupShardedStage2 paddle.distributed.fleet.meta_parallel.sharding.group_sharded_stage3: GroupShardedStage3
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils: GroupShardedScaler
        paddle.distributed.fleet.utils.mix_precision_utils: MixPrecisionOptimizer paddle.distributed.sharding:
        group_sharded_parallel save_group_sharded_model paddle.distributed.utils.log_utils: get_logger
        paddle.optimizer: Optimizer""",
    "paddle.distributed.spawn": """ParallelEnvArgs _func_wrapper _get_default_backend _get_default_nprocs
        _get_node_ip _get_subprocess_env_list _options_valid_check _remove_risky_env _set_trainer_env paddle:
        set_flags paddle.base.core: core= paddle.device: get_device paddle.distributed.cloud_utils:
        _get_trainers_num get_cluster_and_pod paddle.distributed.fleet.cloud_utils: use_paddlecloud
        paddle.distributed.fleet.launch: get_cluster_from_args paddle.distributed.fleet.launch_utils: DeviceMode
        block_windows_and_macos check_backend paddle.distributed.utils.launch_utils: _prepare_trainer_env
        _print_arguments get_host_name_ip""",
    "paddle.distributed.transpiler": """paddle.distributed.transpiler.distribute_transpiler: DistributeTranspiler
        DistributeTranspilerConfig paddle.distributed.transpiler.memory_optimization_transpiler: memory_optimize
        release_memory""",
    "paddle.distributed.transpiler.collective": """Collective GradAllReduce LocalSGD MultiThread
        SingleProcessMultiThread paddle.base.core: core= paddle.base.unique_name: unique_name=
        paddle.distributed.fleet.base.private_helper_function: wait_server_ready paddle.static: default_main_program
        default_startup_program""",
    "paddle.distributed.transpiler.details": """paddle.distributed.transpiler.details.program_utils: delete_ops
        find_op_by_input_arg find_op_by_output_arg paddle.distributed.transpiler.details.ufind: UnionFind
        paddle.distributed.transpiler.details.vars_distributed: VarDistributed VarStruct VarsDistributed""",
    "paddle.distributed.transpiler.details.program_utils": "delete_ops find_op_by_input_arg find_op_by_output_arg",
    "paddle.distributed.transpiler.details.ufind": "UnionFind",
    "paddle.distributed.transpiler.details.vars_distributed": """VarDistributed VarStruct VarsDistributed
        paddle.static: Variable""",
    "paddle.distributed.transpiler.distribute_transpiler": """DistributeTranspiler DistributeTranspilerConfig
        DistributedMode ServerRuntimeConfig VarBlock log same_or_split_var slice_variable paddle.base.core: core=
        paddle.base.framework: Block Parameter Program grad_var_name paddle.framework: framework=
        paddle.incubate.distributed.fleet.parameter_server.ir.ps_dispatcher: PSDispatcher RoundRobin
        paddle.nn.initializer: Constant paddle.static: default_main_program default_startup_program
        paddle.utils.unique_name: unique_name=""",
    "paddle.distributed.transpiler.memory_optimization_transpiler": "memory_optimize release_memory",
    "paddle.distributed.utils": "",
    "paddle.distributed.utils.launch_utils": """Cluster Hdfs JobServer Pod Trainer TrainerProc _prepare_trainer_env
        _print_arguments add_arguments find_free_ports get_cluster get_cluster_from_args get_gpus get_host_name_ip
        pull_worker_log start_local_trainers terminate_local_procs watch_local_trainers
        paddle.distributed.fleet.launch_utils: get_backend_by_compile_flag paddle.distributed.utils.log_utils:
        get_logger paddle.utils.environments: strtobool""",
    "paddle.distributed.utils.log_utils": "get_logger",
    "paddle.distributed.utils.moe_utils": """get_complete_pp_mesh global_gather global_scatter paddle:
        in_dynamic_mode paddle._legacy_C_ops: _legacy_C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.layer_helper: LayerHelper paddle.distributed.fleet: fleet=""",
    "paddle.distributed.utils.nccl_utils": """check_nccl_version_for_bf16 check_nccl_version_for_p2p
        get_nccl_version_str paddle.base.core: core=""",
    "paddle.distributed.utils.process_utils": """_get_cpu_info _get_gpu_device _get_gpu_numa_info
        _get_xpu_affinity_mask _get_xpu_device _get_xpu_device_from_env _has_nvidia_smi _has_xpu_smi set_affinity
        set_affinity_gpu set_affinity_xpu paddle.distributed.utils.log_utils: get_logger""",
    "paddle.distributed.utils.stream_utils": "ExecutionStreamType",
    "paddle.distributed.value_patch": "monkey_patch_value_in_dist paddle.base.libpaddle.pir: Value",
    "paddle.distribution": "",
    "paddle.distribution.bernoulli": """_clip_probs paddle: in_dynamic_mode paddle.base.data_feeder: check_type
        convert_dtype paddle.distribution.exponential_family: exponential_family= paddle.nn.functional:
        binary_cross_entropy_with_logits paddle.nn.functional.activation: softplus paddle.static: Variable
        paddle.tensor: sigmoid""",
    "paddle.distribution.beta": """paddle.distribution.dirichlet: dirichlet= paddle.distribution.exponential_family:
        exponential_family=""",
    "paddle.distribution.binomial": "paddle.distribution.distribution: distribution=",
    "paddle.distribution.categorical": """paddle: in_dynamic_mode multinomial paddle.base.data_feeder: check_type
        convert_dtype paddle.distribution.distribution: distribution= paddle.static: Variable""",
    "paddle.distribution.cauchy": "paddle.base.framework: framework= paddle.distribution.distribution: distribution=",
    "paddle.distribution.chi2": """paddle: in_dynamic_mode paddle.base.data_feeder: check_type convert_dtype
        paddle.static: Variable""",
    "paddle.distribution.constraint": "",
    "paddle.distribution.continuous_bernoulli": "paddle.distribution.distribution: distribution=",
    "paddle.distribution.dirichlet": """_dirichlet paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.distribution.exponential_family: exponential_family=""",
    "paddle.distribution.distribution": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        convert_dtype paddle.base.framework: in_dynamic_or_pir_mode in_pir_mode paddle.static: Variable""",
    "paddle.distribution.exponential": """paddle: in_dynamic_mode paddle.base.data_feeder: check_type convert_dtype
        paddle.distribution: distribution= paddle.distribution.exponential_family: exponential_family=
        paddle.static: Variable""",
    "paddle.distribution.exponential_family": "paddle: in_dynamic_mode paddle.distribution.distribution: distribution=",
    "paddle.distribution.gamma": """paddle: in_dynamic_mode paddle.base.data_feeder: check_type convert_dtype
        paddle.distribution: distribution= paddle.distribution.exponential_family: exponential_family=
        paddle.static: Variable""",
    "paddle.distribution.geometric": """paddle.base.framework: framework= paddle.distribution.distribution:
        distribution=""",
    "paddle.distribution.gumbel": "paddle.base.framework: framework=",
    "paddle.distribution.independent": "paddle.distribution.distribution: distribution=",
    "paddle.distribution.kl": """_Compare _kl_bernoulli_bernoulli _kl_beta_beta _kl_binomial_binomial
        _kl_categorical_categorical _kl_cauchy_cauchy _kl_continuousbernoulli_continuousbernoulli
        _kl_dirichlet_dirichlet _kl_exponential_exponential _kl_gamma_gamma _kl_geometric_geometric
        _kl_laplace_laplace _kl_lognormal_lognormal _kl_mvn_mvn _kl_normal_normal _kl_poisson_poisson
        _kl_uniform_uniform _sum_rightmost paddle: in_dynamic_mode""",
    "paddle.distribution.laplace": "paddle.base.framework: framework= paddle.distribution.distribution: distribution=",
    "paddle.distribution.lkj_cholesky": """matrix_to_tril mvlgamma tril_indices tril_matrix_to_vec
        vec_to_tril_matrix paddle: in_dynamic_mode paddle.base.data_feeder: check_type convert_dtype
        paddle.distribution: Beta paddle.distribution.distribution: distribution= paddle.static: Variable""",
    "paddle.distribution.lognormal": "",
    "paddle.distribution.multinomial": """_binomial_support _clip_by_zero paddle.distribution.categorical:
        categorical= paddle.distribution.distribution: distribution=""",
    "paddle.distribution.multivariate_normal": """batch_mahalanobis precision_to_scale_tril paddle.base.data_feeder:
        convert_dtype paddle.distribution.distribution: distribution=""",
    "paddle.distribution.normal": """paddle: in_dynamic_mode paddle.base.data_feeder: check_type convert_dtype
        paddle.distribution.distribution: distribution= paddle.static: Variable paddle.tensor.random: random=""",
    "paddle.distribution.poisson": """paddle.base.data_feeder: convert_dtype paddle.distribution.distribution:
        distribution=""",
    "paddle.distribution.student_t": """paddle: in_dynamic_mode paddle.base.data_feeder: check_type
        paddle.distribution: Gamma paddle.distribution.distribution: distribution= paddle.static: Variable""",
    "paddle.distribution.transform": """paddle.distribution.constraint: constraint=
        paddle.distribution.distribution: distribution= paddle.distribution.transformed_distribution:
        transformed_distribution= paddle.distribution.variable: variable= paddle.nn.functional: F=""",
    "paddle.distribution.transformed_distribution": """_sum_rightmost paddle.distribution.distribution:
        distribution= paddle.distribution.independent: independent= paddle.distribution.transform: transform=""",
    "paddle.distribution.uniform": """paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_type convert_dtype paddle.distribution.distribution: distribution= paddle.static: Variable
        paddle.tensor.random: random=""",
    "paddle.distribution.variable": "paddle.distribution.constraint: constraint=",
    "paddle.fft": """_check_at_least_ndim _check_fft_axes _check_fft_axis _check_fft_n _check_fft_shape
        _check_normalization _normalize_axes _resize_fft_input fft_c2c fft_c2r fft_r2c fftn_c2c fftn_c2r fftn_r2c
        paddle: is_floating_point is_integer paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.tensor.creation: _complex_to_real_dtype _real_to_complex_dtype paddle.utils.decorator_utils:
        param_two_alias""",
    "paddle.framework": """paddle: XPUPinnedPlace paddle.base.dygraph.base: base= paddle.base.dygraph.math_op_patch:
        monkey_patch_math_tensor paddle.base.framework: IrGraph OpProtoHolder _apply_pass _create_tensor
        _global_flags _set_expected_place deprecate_stat_dict generate_control_dev_var_name in_pir_executor_mode
        paddle.base.layers.math_op_patch: monkey_patch_variable paddle.framework.io_utils: _clone_var_in_block_
        _load_program_scope _open_file_buffer _pack_loaded_dict _pickle_loads_mac _unpack_saved_dict
        is_belong_to_optimizer""",
    "paddle.framework.dtype": """bind_datatype bind_vartype paddle: bfloat16 bool cdouble cfloat complex128
        complex64 double dtype float float16 float32 float8_e4m3fn float8_e5m2 half int int16 int32 int8 long
        pstring raw short uint16 uint32 uint64 uint8 paddle.base.framework: framework= paddle.base.libpaddle:
        VarDesc core_finfo=finfo core_iinfo=iinfo paddle.utils.decorator_utils: ParamAliasDecorator""",
    "paddle.framework.framework": """paddle.base.data_feeder: convert_dtype paddle.base.layer_helper_base:
        LayerHelperBase""",
    "paddle.framework.io": """_build_load_path_and_config _build_saved_state_dict _contain_x _is_state_dict
        _legacy_load _legacy_save _load_dense_tensor _load_selected_rows _load_state_dict_from_save_inference_model
        _load_state_dict_from_save_params _lod_tensor2varbase _ndarray_to_tensor _parse_load_config
        _parse_load_result _parse_save_config _pickle_save _safe_save _save_binary_var _save_dense_tensor
        _save_selected_rows _transformed_from_varbase _tuple_to_tensor paddle: in_dygraph_mode=in_dynamic_mode
        paddle.base: base= paddle.base.core: core= paddle.base.framework: Program _create_tensor
        _current_expected_place _current_expected_place_ _dygraph_tracer in_pir_mode paddle.framework.io_utils:
        _is_file_path _is_memory_buffer _legacy_static_save _open_file_buffer _pack_loaded_dict _pickle_loads_mac
        _unpack_saved_dict paddle.static: Variable""",
    "paddle.framework.io_utils": """_buffer_reader _buffer_writer _clone_var_in_block_ _is_file_path
        _is_memory_buffer _legacy_static_save _load_program_scope _open_buffer _open_file_buffer _pack_loaded_dict
        _pickle_loads_mac _unpack_saved_dict get_value is_belong_to_optimizer is_pir_fetch_var set_value
        paddle.base.core: core= paddle.base.framework: Parameter in_pir_mode static_only paddle.base.log_helper:
        get_logger paddle.framework: is_parameter paddle.static: Variable global_scope is_persistable""",
    "paddle.framework.ir": """_update_grad_persistable apply_build_strategy get_data_vars paddle.base.core: core=
        paddle.base.framework: _apply_pass""",
    "paddle.framework.random": "get_random_seed_generator set_random_seed_generator paddle.base.core: core=",
    "paddle.framework.recall_error": "",
    "paddle.functional": "",
    "paddle.geometric": "",
    "paddle.geometric.math": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.geometric.message_passing": "",
    "paddle.geometric.message_passing.send_recv": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_dtype
        check_type check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.geometric: send_u_recv send_ue_recv send_uv paddle.geometric.message_passing.utils:
        convert_out_size_to_list get_out_size_tensor_inputs reshape_lhs_rhs paddle.static: Variable""",
    "paddle.geometric.message_passing.utils": """convert_out_size_to_list get_out_size_tensor_inputs reshape_lhs_rhs
        paddle.base.data_feeder: check_dtype convert_dtype paddle.static: Variable""",
    "paddle.geometric.reindex": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.static: Variable""",
    "paddle.geometric.sampling": "",
    "paddle.geometric.sampling.neighbors": """paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.geometric: sample_neighbors weighted_sample_neighbors""",
    "paddle.hapi": "",
    "paddle.hapi.callbacks": "paddle.hapi.progressbar: ProgressBar paddle.utils: try_import",
    "paddle.hapi.dynamic_flops": """count_adap_avgpool count_avgpool count_bn count_convNd count_leaky_relu
        count_linear count_zero_ops dynamic_flops paddle.hapi.static_flops: Table static_flops
        paddle.jit.dy2static.program_translator: unwrap_decorators""",
    "paddle.hapi.hub": """_check_dependencies _check_module_exists _get_cache_or_reload _get_paddle_home
        _git_archive_link _import_module _is_legacy_zip_format _legacy_zip_load _load_entry_from_hubconf _make_dirs
        _parse_repo_info _remove_if_exists device_guard paddle.utils.download: _download get_path_from_url""",
    "paddle.hapi.logger": "setup_logger",
    "paddle.hapi.model": """DynamicGraphAdapter StaticGraphAdapter StaticPIRGraphAdapter _all_gather
        _update_input_info extract_args flatten_list init_communicator prepare_distributed_context
        restore_flatten_list to_list to_numpy wait_server_ready paddle: in_dynamic_mode paddle.base: base=
        paddle.base.core: core= paddle.base.framework: _get_device=_current_expected_place_ _get_paddle_place
        in_pir_mode paddle.distributed: dist= paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.base.role_maker: role_maker= paddle.framework.io_utils: is_belong_to_optimizer
        paddle.io: DataLoader Dataset DistributedBatchSampler paddle.static: Input=InputSpec Variable global_scope""",
    "paddle.hapi.model_summary": "ModelSummary summary_string paddle: no_grad paddle.nn: nn=",
    "paddle.hapi.progressbar": "",
    "paddle.hapi.static_flops": """GraphWrapper OpWrapper VarWrapper _graph_flops count_bn count_convNd
        count_element_op count_leaky_relu count_linear count_pool2d static_flops paddle.base.framework: Program
        paddle.static: Variable""",
    "paddle.hub": "",
    "paddle.incubate": """paddle.base.incubate.checkpoint.auto_checkpoint: auto_checkpoint=
        paddle.base.layer_helper: LayerHelper paddle.distributed.fleet: fleet= paddle.incubate.framework.random:
        get_rng_state register_rng_state_as_index set_rng_state paddle.incubate.jit: inference
        paddle.incubate.optimizer: DistributedFusedLamb paddle.incubate.passes.fuse_resnet_unit_pass:
        fuse_resnet_unit_pass= paddle.incubate.tensor.manipulation: _npu_identity""",
    "paddle.incubate.asp": """add_supported_layer calculate_density decorate prune_model reset_excluded_layers
        set_excluded_layers paddle.incubate.asp.asp: ASPHelper paddle.incubate.asp.utils: CheckMethod MaskAlgo
        check_mask_1d check_mask_2d check_sparsity create_mask get_mask_1d get_mask_2d_best get_mask_2d_greedy""",
    "paddle.incubate.asp.asp": """ASPHelper OptimizerWithSparsityGuarantee ProgramASPInfo paddle.base.core: core=
        paddle.base.framework: dygraph_only program_guard paddle.incubate.asp: decorate prune_model
        reset_excluded_layers set_excluded_layers paddle.incubate.asp.supported_layer_list: _default_pruning
        paddle.incubate.asp.utils: MaskAlgo paddle.static: global_scope""",
    "paddle.incubate.asp.supported_layer_list": """_default_pruning paddle.base.log_helper: get_logger
        paddle.incubate.asp: add_supported_layer asp=""",
    "paddle.incubate.asp.utils": """CheckMethod MaskAlgo _compute_valid_2d_patterns _reshape_1d _reshape_2d
        check_mask_1d check_mask_2d check_sparsity create_mask get_mask_1d get_mask_2d_best get_mask_2d_greedy
        paddle.incubate.asp: calculate_density""",
    "paddle.incubate.autograd": """paddle.incubate.autograd.primx: prim2orig paddle.incubate.autograd.utils:
        prim_enabled""",
    "paddle.incubate.autograd.composite_rules": """_composite bernoulli paddle: add asinh assign atan
        broadcast_shape broadcast_to cast concat=cat cumprod cumsum digamma divide=div erf erfinv full gather
        greater_equal=ge lgamma logcumsumexp logit max mean min ones pow prod reshape subtract=sub tan tile uniform
        zeros zeros_like paddle.base.core: core= paddle.incubate.autograd.primreg: REGISTER_COMPOSITE
        lookup_composite paddle.special: expm1 logsumexp paddle.tensor: abs acos acosh asin atanh cos cosh exp log
        log1p maximum minimum multiply rsqrt sign sin sinh sqrt sum tanh paddle.tensor.creation: fill_constant""",
    "paddle.incubate.autograd.functional": """_Jacobian _JacobianBatchFirst _JacobianNoBatch _check_inputs
        _check_v_shape _double_backward_trick _grad _multi_index _replace_none_with_zero_tensor _separate
        _single_separate _zeros_like_with_grad paddle.base.framework: framework= paddle.incubate.autograd: Hessian
        Jacobian jvp vjp paddle.incubate.autograd.primapi: primapi= paddle.incubate.autograd.utils: utils=""",
    "paddle.incubate.autograd.generate_op_map": "ParseArguments _trans_value_type generate_code",
    "paddle.incubate.autograd.phi_ops_map": "",
    "paddle.incubate.autograd.primapi": """to_prim paddle.base.backward: backward= paddle.base.core: core=
        paddle.base.framework: framework= paddle.incubate.autograd: forward_grad grad
        paddle.incubate.autograd.primx: primx= paddle.incubate.autograd.utils: utils=""",
    "paddle.incubate.autograd.primitives": """paddle: add asinh assign atan broadcast_shape broadcast_to cast
        concat=cat cumprod cumsum digamma divide=div erf erfinv full gather greater_equal=ge lgamma logcumsumexp
        logit max mean min ones pow prod reshape subtract=sub tan tile uniform zeros zeros_like paddle.special:
        expm1 logsumexp paddle.tensor: abs acos acosh asin atanh cos cosh exp log log1p maximum minimum multiply
        rsqrt sign sin sinh sqrt sum tanh paddle.tensor.creation: fill_constant""",
    "paddle.incubate.autograd.primreg": """REGISTER_COMPOSITE REGISTER_FN REGISTER_JVP REGISTER_ORIG2PRIM
        REGISTER_PRIM2ORIG REGISTER_TRANSPOSE Registry lookup_composite lookup_fn lookup_jvp lookup_orig2prim
        lookup_prim2orig lookup_transpose op_position_inputs op_position_output""",
    "paddle.incubate.autograd.primrules": """_jvp _orig2prim _prim2orig _transpose linear_jvp
        paddle.incubate.autograd.primreg: lookup_fn lookup_jvp lookup_orig2prim lookup_prim2orig lookup_transpose""",
    "paddle.incubate.autograd.primx": """Transform VarMap _lower _lower_composite orig2prim output_vars_on_path
        prim2orig topo_path paddle.base.framework: Operator default_main_program framework=
        paddle.incubate.autograd.composite_rules: _composite paddle.incubate.autograd.primreg: lookup_composite
        lookup_orig2prim lookup_prim2orig paddle.incubate.autograd.primrules: _orig2prim _prim2orig
        paddle.incubate.autograd.utils: as_tensors flatten_and_remove_none get_input_var_list get_output_var_list
        map_output_for_composite prepare_python_api_arguments""",
    "paddle.incubate.autograd.utils": """PrimOption _get_args_values _get_attr_value _solve_arg as_tensors flatten
        flatten_and_remove_none get_input_var_list get_output_var_list get_var_block map_output_for_composite
        prepare_python_api_arguments prim_enabled paddle.base.framework: framework= paddle.framework.dtype: dtypes=
        paddle.incubate.autograd: disable_prim enable_prim""",
    "paddle.incubate.autotune": "set_config paddle.base.core: core=",
    "paddle.incubate.cc": "paddle.incubate.cc.compiler: compile",
    "paddle.incubate.cc.ap": "paddle.incubate.cc.ap.facade_op: FacadeOp",
    "paddle.incubate.cc.ap.apy_to_axpr_json": """AnfExpr AnfParseResult AtomicAnfExpr CombinedAnfExpr PyToAnfParser
        ReturnCounterConstraint convert_python_stmts_to_axpr_json""",
    "paddle.incubate.cc.ap.facade_op": "FacadeOp paddle.incubate.cc.ap.pir_attrs_serializer: PirAttrsSerializer",
    "paddle.incubate.cc.ap.pir_attrs_serializer": """BoolArrayAttributeSerializer BoolAttributeSerializer
        DTypeArrayAttributeSerializer DTypeAttributeSerializer FloatArrayAttributeSerializer
        FloatAttributeSerializer IntArrayAttributeSerializer IntAttributeSerializer PirAttributeSerializer
        PirAttrsSerializer StrArrayAttributeSerializer StrAttributeSerializer
        paddle.incubate.cc.ap.apy_to_axpr_json: convert_python_stmts_to_axpr_json paddle.incubate.cc.data_type_util:
        get_dtype_lower_case_name paddle.incubate.cc.typing: DType=DTypeVar""",
    "paddle.incubate.cc.compiler": """FuncOverloadCtx InputSpecMakeCtx OverloadedFunc _ap_envs _cartesian_product
        _cartesian_product_impl _compile _create_empty_input_spec_make_ctx _get_input_annotations _get_input_spec
        _get_input_spec_dtype _get_input_spec_lists _get_input_spec_shape _get_input_spec_shape_dim _get_input_specs
        _init_empty_input_spec_make_ctx _init_input_spec_make_ctx_name2dtype_num_candidates compile
        paddle.incubate.cc.tools.apy_to_axpr_json: apy_to_axpr_json= paddle.incubate.cc.typing: pct= paddle.static:
        InputSpec""",
    "paddle.incubate.cc.data_type_util": "get_dtype_lower_case_name",
    "paddle.incubate.cc.fuse": "by_register matmul",
    "paddle.incubate.cc.tools": "",
    "paddle.incubate.cc.tools.apy_to_axpr_json": """CollectParentIgnoreFile IsAllowed PyToAxpr ReadIgnoreRules
        paddle.incubate.cc.ap.apy_to_axpr_json: PyToAnfParser""",
    "paddle.incubate.cc.typing": "DTypeVar DimVar Tensor paddle.incubate.cc.typing: DType=DTypeVar Dim=DimVar",
    "paddle.incubate.checkpoint": "paddle.base.incubate.checkpoint.auto_checkpoint: auto_checkpoint=",
    "paddle.incubate.distributed": "",
    "paddle.incubate.distributed.fleet": "recompute_hybrid paddle.distributed.fleet.recompute: recompute_sequential",
    "paddle.incubate.distributed.fleet.base": """DistributedOptimizer Fleet Mode paddle.base: base=
        paddle.distributed.fleet.base.role_maker: RoleMakerBase paddle.optimizer: SGD paddle.static: Executor
        paddle.static.amp.decorator: OptimizerWithMixedPrecision""",
    "paddle.incubate.distributed.fleet.collective": """Collective CollectiveOpBasedOptimizer CollectiveOptimizer
        DistributedStrategy paddle.base: base= paddle.base.framework: Program
        paddle.base.incubate.checkpoint.checkpoint_saver: CheckpointSaver PaddleModel
        paddle.distributed.fleet.meta_optimizers.raw_program_optimizer: RawProgramOptimizer
        paddle.distributed.transpiler.distribute_transpiler: dist_transpiler=
        paddle.incubate.distributed.fleet.base: DistributedOptimizer Fleet Mode paddle.static: CompiledProgram
        Executor paddle.static.io: io=""",
    "paddle.incubate.distributed.fleet.fleet_util": """FleetUtil GPUPSUtil paddle.base: base=
        paddle.base.log_helper: get_logger paddle.distributed.fleet.utils: HDFSClient
        paddle.incubate.distributed.fleet.utils: utils=""",
    "paddle.incubate.distributed.fleet.parameter_server": "",
    "paddle.incubate.distributed.fleet.parameter_server.distribute_transpiler": """FleetTranspiler
        ParameterServerOptimizer paddle.base.core: core= paddle.distributed.fleet.base.private_helper_function:
        wait_server_ready paddle.distributed.transpiler.distribute_transpiler: DistributeTranspilerConfig
        paddle.incubate.distributed.fleet.base: DistributedOptimizer Fleet Mode
        paddle.incubate.distributed.fleet.parameter_server.distribute_transpiler.distributed_strategy: AsyncStrategy
        DistributedStrategy GeoStrategy HalfAsyncStrategy StrategyFactory SyncStrategy TrainerRuntimeConfig
        paddle.incubate.distributed.fleet.parameter_server.ir.pserver_pass: server=
        paddle.incubate.distributed.fleet.parameter_server.ir.public: _get_lr_ops _has_global_step
        get_sparse_tablenames public= paddle.incubate.distributed.fleet.parameter_server.ir.trainer_pass: worker=
        paddle.incubate.distributed.fleet.parameter_server.mode: PSMode
        paddle.incubate.distributed.fleet.parameter_server.pslib.optimizer_factory: DistributedAdam
        paddle.incubate.distributed.fleet.parameter_server.version: version=
        paddle.incubate.distributed.fleet.role_maker: MPISymmetricRoleMaker paddle.static: CompiledProgram Executor
        Program default_main_program default_startup_program""",
    "paddle.incubate.distributed.fleet.parameter_server.distribute_transpiler.distributed_strategy": """AsyncStrategy
        DistributedStrategy GeoStrategy HalfAsyncStrategy PSLibRuntimeConfig StrategyFactory SyncStrategy
        TrainerRuntimeConfig paddle.base: base= paddle.distributed.transpiler.distribute_transpiler:
        DistributeTranspilerConfig ServerRuntimeConfig paddle.incubate.distributed.fleet.parameter_server.mode:
        DistributedMode""",
    "paddle.incubate.distributed.fleet.parameter_server.ir": "",
    "paddle.incubate.distributed.fleet.parameter_server.ir.heter_trainer_pass": """split_heter_worker_ops_pass
        split_trainer_ops_pass paddle.incubate.distributed.fleet.parameter_server.ir.trainer_pass:
        create_heter_program create_trainer_program find_block_joints find_heter_ops union_forward_gradient_op""",
    "paddle.incubate.distributed.fleet.parameter_server.ir.ps_dispatcher": "HashName PSDispatcher RoundRobin",
    "paddle.incubate.distributed.fleet.parameter_server.ir.pserver_pass": """_append_pserver_non_opt_ops
        _append_pserver_ops _clone_var _get_input_map_from_op _get_optimizer_input_shape _get_output_map_from_op
        _is_optimizer_op _same_or_split_var add_geo_optimizer_pass add_listen_and_serv_pass add_optimizer_pass
        add_rpc_global_flags_pass build_pserver_startup_program_pass delete_unused_in_main_pass
        delete_unused_in_startup_pass get_distributed_from_listen_and_serv get_op_by_type large_scale_sparse_pass
        paddle.base.core: core= paddle.incubate.distributed.fleet.parameter_server.ir.public: _get_lr_ops
        _get_optimize_ops _get_varname_parts _orig_varname get_sparse_tablename get_sparse_tablenames
        is_distributed_sparse_op""",
    "paddle.incubate.distributed.fleet.parameter_server.ir.public": """CompileTimeStrategy MergedVariable Singleton
        _add_lr_decay_table_pass _get_lr_ops _get_lr_param_dict _get_lr_scheduler_program _get_optimize_ops
        _get_varname_parts _has_global_step _is_opt_role_op _orig_varname get_sparse_tablename get_sparse_tablenames
        is_distributed_sparse_op is_sparse_op paddle.base.core: core=
        paddle.incubate.distributed.fleet.parameter_server.ir.ps_dispatcher: RoundRobin
        paddle.incubate.distributed.fleet.parameter_server.ir.vars_metatools: vars_metatools=
        paddle.incubate.distributed.fleet.parameter_server.mode: DistributedMode""",
    "paddle.incubate.distributed.fleet.parameter_server.ir.trainer_pass": """_get_input_map_from_op
        _get_output_map_from_op add_heter_send_op add_heter_trainer_useful_vars add_vars_by_var_list
        append_send_ops_pass block_append_op check_heter_compile_time_strategy check_op_device create_backward_block
        create_heter_program create_trainer_program delete_block_useless_exit delete_extra_optimizes_pass
        delete_optimizer_pass delete_same_ops delete_trainer_useless_var distributed_ops_pass entrance_exit_check
        fake_init_ops_pass find_block_joints find_entrance_exit_private find_heter_ops
        find_need_var_from_previous_block find_op_input_output find_ops_list_input_output find_send_op
        get_communicate_var_info get_varlist_from_op_map get_vars_name_in_block init_from_server_pass
        insert_communicate_op insert_recv_slice_op insert_reshape_op insert_send_concat_op is_same_op ps_gpu_pass
        remove_trainer_send_op replace_ops_by_communicate_op screen_persistables union_forward_gradient_op
        paddle.base.core: core= paddle.distributed.transpiler.details.program_utils: delete_ops paddle.framework:
        framework= paddle.incubate.distributed.fleet.parameter_server.ir.public: _get_lr_ops _get_optimize_ops
        get_sparse_tablenames paddle.incubate.distributed.fleet.parameter_server.mode: DistributedMode""",
    "paddle.incubate.distributed.fleet.parameter_server.ir.ufind": "UnionFind",
    "paddle.incubate.distributed.fleet.parameter_server.ir.vars_metatools": """VarBlock VarDistributed VarStruct
        VarsDistributed create_var_struct paddle.base.core: core= paddle.static: Variable""",
    "paddle.incubate.distributed.fleet.parameter_server.mode": "DistributedMode PSMode",
    "paddle.incubate.distributed.fleet.parameter_server.pslib": """DownpourOptimizer PSLib _fleet_embedding_v2
        _prepare_params fleet_embedding paddle.base.core: core= paddle.base.layer_helper: LayerHelper
        paddle.incubate.distributed.fleet.base: DistributedOptimizer Fleet Mode
        paddle.incubate.distributed.fleet.parameter_server.pslib.optimizer_factory: DistributedAdam
        paddle.incubate.distributed.fleet.role_maker: HeterRoleMaker MPISymmetricRoleMaker""",
    "paddle.incubate.distributed.fleet.parameter_server.pslib.node": """DownpourServer DownpourWorker Server Worker
        paddle.incubate.distributed.fleet.parameter_server.pslib.ps_pb2: pslib=""",
    "paddle.incubate.distributed.fleet.parameter_server.pslib.optimizer_factory": """DistributedAdam
        DistributedOptimizerImplBase paddle.base.core: core=
        paddle.incubate.distributed.fleet.parameter_server.pslib.node: DownpourServer DownpourWorker
        paddle.incubate.distributed.fleet.parameter_server.pslib.ps_pb2: pslib=""",
    "paddle.incubate.distributed.fleet.parameter_server.pslib.ps_pb2": """AdamSGDParameter DenseSGDRuleParameter
        DenseTableParameter DownpourServerParameter DownpourTableAccessorParameter DownpourTrainerParameter
        DownpourWorkerParameter FsClientParameter MovingAverageRuleParameter NaiveSGDParameter PSParameter
        ProgramConfig PsRequestMessage PsResponseMessage ServerParameter ServerServiceParameter
        SparseAdagradSGDRuleParameter SparseAdamSGDParameter SparseCommonSGDRuleParameter
        SparseNaiveSGDRuleParameter SparseSGDRuleParameter SparseTableParameter SummarySGDParameter
        TableAccessorParameter TableAccessorSaveParameter TableParameter WorkerParameter""",
    "paddle.incubate.distributed.fleet.parameter_server.version": """is_transpiler
        paddle.incubate.distributed.fleet.base: Mode""",
    "paddle.incubate.distributed.fleet.role_maker": """GeneralRoleMaker HeterRoleMaker MPIRoleMaker
        MPISymmetricRoleMaker MockBarrier PaddleCloudRoleMaker Role RoleMakerBase UserDefinedCollectiveRoleMaker
        UserDefinedRoleMaker paddle.base: base=""",
    "paddle.incubate.distributed.fleet.utils": """append_load_op append_save_op check_not_expected_ops
        check_pruned_program_vars check_saved_vars_try_dump feed_gen graphviz load_program load_program_binary
        load_program_text load_var parse_program program_type_trans reader save_program save_var try_load_model_vars
        paddle.base: base= paddle.base.core: core= paddle.base.framework: Program paddle.base.proto.framework_pb2:
        framework_pb2= paddle.distributed.fleet.base.util_factory: draw_block_graphviz paddle.framework.io_utils:
        io_utils=""",
    "paddle.incubate.distributed.models": "",
    "paddle.incubate.distributed.models.moe": """paddle.incubate.distributed.models.moe.gate.base_gate: BaseGate
        paddle.incubate.distributed.models.moe.gate.gshard_gate: GShardGate
        paddle.incubate.distributed.models.moe.gate.naive_gate: NaiveGate
        paddle.incubate.distributed.models.moe.gate.switch_gate: SwitchGate
        paddle.incubate.distributed.models.moe.grad_clip: ClipGradByGlobalNorm
        ClipGradForMOEByGlobalNorm=ClipGradByGlobalNorm paddle.incubate.distributed.models.moe.moe_layer: MoELayer""",
    "paddle.incubate.distributed.models.moe.gate": """paddle.incubate.distributed.models.moe.gate.base_gate:
        BaseGate paddle.incubate.distributed.models.moe.gate.gshard_gate: GShardGate
        paddle.incubate.distributed.models.moe.gate.naive_gate: NaiveGate
        paddle.incubate.distributed.models.moe.gate.switch_gate: SwitchGate""",
    "paddle.incubate.distributed.models.moe.gate.base_gate": "BaseGate paddle.nn: nn=",
    "paddle.incubate.distributed.models.moe.gate.gshard_gate": """GShardGate
        paddle.incubate.distributed.models.moe.gate.naive_gate: NaiveGate
        paddle.incubate.distributed.models.moe.utils: limit_by_capacity paddle.nn.functional: F=""",
    "paddle.incubate.distributed.models.moe.gate.naive_gate": """NaiveGate
        paddle.incubate.distributed.models.moe.gate.base_gate: BaseGate paddle.nn: nn=""",
    "paddle.incubate.distributed.models.moe.gate.switch_gate": """SwitchGate
        paddle.incubate.distributed.models.moe.gate.naive_gate: NaiveGate
        paddle.incubate.distributed.models.moe.utils: limit_by_capacity paddle.nn.functional: F=""",
    "paddle.incubate.distributed.models.moe.grad_clip": """ClipGradByGlobalNorm paddle: no_grad paddle.base.core:
        core= paddle.distributed: dist= paddle.incubate.distributed.models.moe.grad_clip:
        ClipGradForMOEByGlobalNorm=ClipGradByGlobalNorm paddle.nn.clip: ClipGradBase _squared_l2_norm clip=""",
    "paddle.incubate.distributed.models.moe.moe_layer": """AllGather MoEGather MoELayer MoEScatter Slice _all_gather
        _local_gather _local_scatter prepare_forward paddle: in_dynamic_mode paddle.autograd: PyLayer=Function
        paddle.distributed.utils.moe_utils: global_gather global_scatter paddle.distributed.utils.nccl_utils:
        check_nccl_version_for_p2p paddle.incubate.distributed.fleet: recompute_hybrid
        paddle.incubate.distributed.models.moe.gate.base_gate: BaseGate
        paddle.incubate.distributed.models.moe.gate.gshard_gate: GShardGate
        paddle.incubate.distributed.models.moe.gate.naive_gate: NaiveGate
        paddle.incubate.distributed.models.moe.gate.switch_gate: SwitchGate
        paddle.incubate.distributed.models.moe.utils: count_by_gate paddle.nn: nn=""",
    "paddle.incubate.distributed.models.moe.utils": """_alltoall count_by_gate limit_by_capacity paddle:
        in_dynamic_mode paddle.distributed.models.moe.utils: _assign_pos _limit_by_capacity _number_count
        _prune_gate_by_capacity""",
    "paddle.incubate.distributed.utils": "",
    "paddle.incubate.distributed.utils.io": """paddle.incubate.distributed.utils.io.dist_load: load
        paddle.incubate.distributed.utils.io.dist_save: save paddle.incubate.distributed.utils.io.save_for_auto:
        save_for_auto_inference""",
    "paddle.incubate.distributed.utils.io.dist_load": """_remove_not_supported_items load load_with_place
        paddle.base.framework: dygraph_only paddle.distributed: dist= paddle.distributed.fleet: fleet=""",
    "paddle.incubate.distributed.utils.io.dist_save": """_gather_state_dict _grouped_gather_data_dict
        _parse_mem_size_to_bits _remove_not_supported_conf _same_keys _state_dict_groups all_empty save
        paddle.base.framework: dygraph_only paddle.distributed: dist= paddle.distributed.fleet: fleet=
        paddle.distributed.fleet.utils.log_util: logger paddle.incubate.distributed.utils.io.save_for_auto:
        save_for_auto_inference""",
    "paddle.incubate.distributed.utils.io.save_for_auto": """_get_abs_saved_prefix _get_all_ranks_of_pp
        _get_dims_mapping _get_wrapped_dist_state_dict _is_first_used _name_mapping_dist2single _save_param_attr
        _unset_dims_mapping save_for_auto_inference paddle.base.framework: dygraph_only paddle.distributed: dist=
        paddle.distributed.fleet: fleet= paddle.distributed.fleet.meta_parallel.sharding.group_sharded_stage3:
        GroupShardedStage3 paddle.distributed.fleet.utils.log_util: logger""",
    "paddle.incubate.framework": """paddle.incubate.framework.random: get_rng_state register_rng_state_as_index
        set_rng_state""",
    "paddle.incubate.framework.random": """get_rng_state register_rng_state_as_index set_rng_state paddle.base:
        base= paddle.base.core: core=""",
    "paddle.incubate.jit": "",
    "paddle.incubate.jit.inference_decorator": """InferenceEngine _InferenceDecorator get_d2s_spec
        get_inference_precision get_tensor is_fixed_type is_list_or_tuple register_triton_custom_ops
        paddle.base.framework: use_pir_api paddle.incubate.jit: inference is_inference_mode paddle.inference: Config
        PrecisionType create_predictor paddle.nn: Layer paddle.static: InputSpec""",
    "paddle.incubate.layers": """paddle.incubate.layers.nn: _pull_box_sparse _pull_gpups_sparse batch_fc correlation
        fused_bn_add_act fused_seqpool_cvm partial_concat partial_sum pow2_decay_with_linear_warmup rank_attention
        search_pyramid_hash shuffle_batch tdm_child tdm_sampler""",
    "paddle.incubate.layers.nn": """_pull_box_sparse _pull_gpups_sparse batch_fc correlation fused_bn_add_act
        fused_seqpool_cvm partial_concat partial_sum pow2_decay_with_linear_warmup rank_attention
        search_pyramid_hash shuffle_batch tdm_child tdm_sampler paddle: ParamAttr paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base.core: core= paddle.base.data_feeder: check_dtype check_type
        check_variable_and_dtype paddle.base.framework: convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode
        in_pir_mode paddle.base.layer_helper: LayerHelper paddle.base.unique_name: unique_name= paddle.static:
        Variable""",
    "paddle.incubate.multiprocessing": "paddle.incubate.multiprocessing.reductions: init_reductions",
    "paddle.incubate.multiprocessing.reductions": """_LRUSharedCache _cuda_from_cache _rebuild_cuda_tensor
        _rebuild_lodtensor_empty _rebuild_lodtensor_filedescriptor _rebuild_lodtensor_filename _rebuild_tensor
        _rebuild_vmm_tensor _rebuild_xpu_tensor _reduce_lodtensor _reduce_tensor _supported_check init_reductions""",
    "paddle.incubate.nn": "paddle.incubate.nn.layer.fused_dropout_nd: FusedDropout",
    "paddle.incubate.nn.attn_bias": """AttentionBias BlockDiagonalCausalMask
        BlockDiagonalCausalWithOffsetPaddedKeysMask BlockDiagonalMask PaddedSeqLenInfo SeqLenInfo""",
    "paddle.incubate.nn.functional": """paddle.incubate.nn.functional.block_multihead_attention:
        block_multihead_attention_xpu paddle.incubate.nn.functional.fused_dot_product_attention:
        cudnn_flash_attention fused_dot_product_attention paddle.incubate.nn.functional.fused_gate_attention:
        fused_gate_attention""",
    "paddle.incubate.nn.functional.batched_gemm": """paddle: Tensor paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.incubate.nn.functional: batched_gemm""",
    "paddle.incubate.nn.functional.blha_get_max_len": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: blha_get_max_len""",
    "paddle.incubate.nn.functional.block_multihead_attention": """block_multihead_attention_xpu paddle._C_ops:
        _C_ops= paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: block_multihead_attention""",
    "paddle.incubate.nn.functional.build_src_rank_and_local_expert_id": """paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: build_src_rank_and_local_expert_id""",
    "paddle.incubate.nn.functional.cal_aux_loss": """math_cal_aux_loss paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: cal_aux_loss""",
    "paddle.incubate.nn.functional.cross_entropy_with_softmax_bwd_w_downcast": """paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.incubate.nn.functional:
        cross_entropy_with_softmax_bwd_w_downcast""",
    "paddle.incubate.nn.functional.embedding_grad_add_to": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.incubate.nn.functional: embedding_grad_add_to_""",
    "paddle.incubate.nn.functional.expand_modality_expert_id": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional:
        expand_modality_expert_id""",
    "paddle.incubate.nn.functional.fast_ln": """paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode
        paddle.incubate.nn.functional: fast_ln""",
    "paddle.incubate.nn.functional.fast_rms_norm": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.incubate.nn.functional: fast_rms_norm""",
    "paddle.incubate.nn.functional.fp8": """_empty_tensor paddle: Tensor paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.incubate.nn.functional: fp8_gemm_blockwise
        fp8_quant_blockwise fused_act_dequant fused_stack_transpose_quant fused_swiglu_weighted_bwd
        fused_transpose_split_quant fused_transpose_wlch_split_quant fused_weighted_swiglu_act_quant""",
    "paddle.incubate.nn.functional.fused_bias_act": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: fused_bias_act""",
    "paddle.incubate.nn.functional.fused_dot_product_attention": """cudnn_flash_attention
        fused_dot_product_attention paddle: Tensor paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.incubate.nn.functional.fused_dropout_add": """paddle_dropout_add paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.framework: default_main_program in_dynamic_or_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: fused_dropout_add""",
    "paddle.incubate.nn.functional.fused_gate_attention": """fused_gate_attention paddle: in_dynamic_mode
        paddle._legacy_C_ops: _legacy_C_ops=""",
    "paddle.incubate.nn.functional.fused_layer_norm": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: fused_layer_norm""",
    "paddle.incubate.nn.functional.fused_matmul_bias": """paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base.framework: in_dynamic_or_pir_mode in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: fused_linear fused_linear_activation
        fused_matmul_bias paddle.linalg: matmul""",
    "paddle.incubate.nn.functional.fused_partial_rope": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.incubate.nn.functional: fused_partial_rope""",
    "paddle.incubate.nn.functional.fused_rms_norm": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: fused_rms_norm""",
    "paddle.incubate.nn.functional.fused_rms_norm_ext": """paddle._C_ops: _C_ops= paddle.base.data_feeder:
        convert_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: fused_rms_norm_ext""",
    "paddle.incubate.nn.functional.fused_rotary_position_embedding": """paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: fused_rotary_position_embedding""",
    "paddle.incubate.nn.functional.fused_transformer": """_verify_dropout_rate paddle: in_dynamic_mode
        paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops= paddle.base.core: core= paddle.base.data_feeder:
        check_dtype check_variable_and_dtype paddle.base.framework: default_main_program in_dynamic_or_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: fused_bias_dropout_residual_layer_norm
        fused_feedforward fused_multi_head_attention fused_multi_transformer""",
    "paddle.incubate.nn.functional.int_bincount": """math_int_bincount paddle._C_ops: _C_ops= paddle.base.core:
        core= paddle.base.data_feeder: convert_dtype paddle.base.framework: convert_np_dtype_to_dtype_
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: int_bincount""",
    "paddle.incubate.nn.functional.masked_multihead_attention": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional:
        masked_multihead_attention""",
    "paddle.incubate.nn.functional.moe_combine": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional: moe_combine""",
    "paddle.incubate.nn.functional.moe_combine_no_weight": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional:
        moe_combine_no_weight""",
    "paddle.incubate.nn.functional.moe_gate_dispatch": """compute_total_rows_before_expert
        initialize_moe_routing_matrix math_moe_gate_dispatch sorter_kernel topk_gating_softmax paddle._C_ops:
        _C_ops= paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: moe_gate_dispatch""",
    "paddle.incubate.nn.functional.moe_gate_dispatch_and_quant": """math_moe_gate_dispatch_and_quant paddle._C_ops:
        _C_ops= paddle.base.framework: in_dynamic_or_pir_mode paddle.incubate.nn.functional: moe_gate_dispatch
        moe_gate_dispatch_and_quant paddle.incubate.nn.functional.fp8: fp8=""",
    "paddle.incubate.nn.functional.moe_gate_dispatch_partial_nosoftmaxtopk": """paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: moe_gate_dispatch_partial_nosoftmaxtopk""",
    "paddle.incubate.nn.functional.moe_gate_dispatch_permute": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate.nn.functional:
        moe_gate_dispatch_permute""",
    "paddle.incubate.nn.functional.swiglu": """paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode
        paddle.incubate.nn.functional: swiglu paddle.utils: deprecated""",
    "paddle.incubate.nn.functional.variable_length_memory_efficient_attention": """paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.functional: variable_length_memory_efficient_attention""",
    "paddle.incubate.nn.layer": "",
    "paddle.incubate.nn.layer.fused_dropout_add": "paddle.incubate.nn.functional: F=",
    "paddle.incubate.nn.layer.fused_dropout_nd": """FusedDropout paddle: in_dynamic_mode paddle._legacy_C_ops:
        _legacy_C_ops=""",
    "paddle.incubate.nn.layer.fused_linear": "paddle.incubate.nn.functional: F=",
    "paddle.incubate.nn.layer.fused_transformer": """FusedTransformer _set_var_distributed _to_dtype paddle:
        in_dynamic_mode paddle.base.core: core= paddle.base.dygraph.base: no_grad paddle.base.framework:
        convert_np_dtype_to_dtype_ paddle.incubate.nn: FusedMultiTransformer paddle.incubate.nn.functional:
        incubate_f= paddle.nn: MultiHeadAttention""",
    "paddle.incubate.nn.layer.io": """BlockGuardServ ListenAndServ Recv Send paddle.base.core: core=
        paddle.base.layer_helper: LayerHelper paddle.static: Variable""",
    "paddle.incubate.nn.loss": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate:
        identity_loss""",
    "paddle.incubate.nn.memory_efficient_attention": """_get_seqlen_info _get_tensor_bias paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate.nn.attn_bias: BlockDiagonalCausalMask BlockDiagonalCausalWithOffsetPaddedKeysMask
        BlockDiagonalMask LowerTriangularMaskWithTensorBias""",
    "paddle.incubate.operators": """paddle.incubate: graph_khop_sampler graph_reindex graph_sample_neighbors
        graph_send_recv paddle.incubate.operators.resnet_unit: ResNetUnit""",
    "paddle.incubate.operators.graph_khop_sampler": """paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate: graph_khop_sampler""",
    "paddle.incubate.operators.graph_reindex": """paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate: graph_reindex paddle.utils: deprecated""",
    "paddle.incubate.operators.graph_sample_neighbors": """paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.incubate: graph_sample_neighbors paddle.utils: deprecated""",
    "paddle.incubate.operators.graph_send_recv": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_dtype
        check_type check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.geometric.message_passing.utils: convert_out_size_to_list get_out_size_tensor_inputs
        paddle.incubate: graph_send_recv paddle.static: Variable paddle.utils: deprecated""",
    "paddle.incubate.operators.resnet_unit": """ResNetUnit resnet_unit paddle: ParamAttr paddle.base: base=
        paddle.base.layer_helper: LayerHelper paddle.nn: Layer paddle.nn.initializer: I=""",
    "paddle.incubate.operators.softmax_mask_fuse": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate: softmax_mask_fuse""",
    "paddle.incubate.operators.softmax_mask_fuse_upper_triangle": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate:
        softmax_mask_fuse_upper_triangle""",
    "paddle.incubate.optimizer": "",
    "paddle.incubate.optimizer.distributed_fused_lamb": """broadcast_parameters init_communicator paddle.base.core:
        core= paddle.base.layer_helper: LayerHelper paddle.base.unique_name: unique_name= paddle.incubate.optimizer:
        DistributedFusedLamb paddle.nn: ClipGradByGlobalNorm paddle.optimizer: Optimizer paddle.static: Variable
        global_scope name_scope""",
    "paddle.incubate.optimizer.functional": "",
    "paddle.incubate.optimizer.functional.bfgs": """paddle.incubate.optimizer.functional: minimize_bfgs
        paddle.incubate.optimizer.functional.line_search: strong_wolfe paddle.incubate.optimizer.functional.utils:
        _value_and_gradient check_initial_inverse_hessian_estimate check_input_type""",
    "paddle.incubate.optimizer.functional.lbfgs": """paddle.incubate.optimizer.functional: minimize_lbfgs
        paddle.incubate.optimizer.functional.line_search: strong_wolfe paddle.incubate.optimizer.functional.utils:
        _value_and_gradient check_initial_inverse_hessian_estimate check_input_type""",
    "paddle.incubate.optimizer.functional.line_search": """cubic_interpolation_ strong_wolfe
        paddle.incubate.optimizer.functional.utils: _value_and_gradient""",
    "paddle.incubate.optimizer.functional.utils": """_value_and_gradient check_initial_inverse_hessian_estimate
        check_input_type paddle.base.data_feeder: check_type paddle.base.framework: in_pir_mode paddle.static:
        Variable""",
    "paddle.incubate.optimizer.gradient_merge": """paddle: in_dygraph_mode=in_dynamic_mode paddle.base.core: core=
        paddle.base.framework: default_main_program default_startup_program program_guard paddle.static: Variable
        device_guard""",
    "paddle.incubate.optimizer.lars_momentum": """paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base.framework: framework= in_pir_mode paddle.optimizer:
        Optimizer paddle.pir: pir=""",
    "paddle.incubate.optimizer.lbfgs": """paddle.incubate.optimizer: LBFGS
        paddle.incubate.optimizer.line_search_dygraph: _strong_wolfe paddle.optimizer: Optimizer paddle.utils:
        deprecated""",
    "paddle.incubate.optimizer.line_search_dygraph": "_cubic_interpolate _strong_wolfe",
    "paddle.incubate.optimizer.lookahead": """paddle.base.dygraph.base: imperative_base= paddle.base.framework:
        framework= in_pir_mode paddle.base.layer_helper: LayerHelper paddle.base.unique_name: unique_name=
        paddle.pir.core: create_parameter paddle.static: Variable""",
    "paddle.incubate.optimizer.modelaverage": """paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.dygraph.base: imperative_base= paddle.base.framework: framework= in_dynamic_or_pir_mode
        in_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.incubate.optimizer.pipeline": """paddle: in_dygraph_mode=in_dynamic_mode paddle.base.core: core=
        paddle.base.framework: Parameter Program default_startup_program paddle.base.unique_name: unique_name=
        paddle.incubate.optimizer: PipelineOptimizer""",
    "paddle.incubate.optimizer.recompute": """paddle: in_dygraph_mode=in_dynamic_mode paddle.base.core: core=
        paddle.base.framework: framework= program_guard paddle.base.unique_name: unique_name=
        paddle.incubate.optimizer: RecomputeOptimizer paddle.optimizer: Optimizer paddle.static: Variable
        append_backward""",
    "paddle.incubate.passes": "",
    "paddle.incubate.passes.fuse_resnet_unit_pass": """fuse_resnet_unit set_resnet_unit_attrs
        set_resnet_unit_outputs paddle.incubate.passes.ir: ir=""",
    "paddle.incubate.passes.ir": """PassDesc RegisterPass RegisterPassHelper paddle.base.core: core=
        paddle.base.framework: OpProtoHolder paddle.base.proto.framework_pb2: framework_pb2=
        paddle.base.proto.pass_desc_pb2: pass_desc_pb2= paddle.base.unique_name: unique_name=""",
    "paddle.incubate.tensor": """paddle.incubate: segment_max segment_mean segment_min segment_sum
        paddle.incubate.tensor.manipulation: _npu_identity""",
    "paddle.incubate.tensor.manipulation": """_NoopAsyncTask _load_reload_impl _npu_identity async_offload
        async_offload_with_offset async_reload create_xpu_async_load enable_activation_offload paddle._C_ops:
        _C_ops= paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.nn: EagerParamBase=Parameter""",
    "paddle.incubate.tensor.math": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.incubate:
        segment_max segment_mean segment_min segment_sum paddle.utils: deprecated""",
    "paddle.incubate.xpu": "paddle.incubate.xpu.resnet_block: ResNetBasicBlock",
    "paddle.incubate.xpu.resnet_block": """ResNetBasicBlock resnet_basic_block paddle: ParamAttr
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base: base= paddle.base.layer_helper: LayerHelper paddle.nn:
        Layer paddle.nn.initializer: I=""",
    "paddle.inference": "",
    "paddle.inference.contrib": "",
    "paddle.inference.contrib.utils": "",
    "paddle.inference.wrapper": """tensor_copy_from_cpu tensor_share_external_data
        tensor_share_external_data_by_ptr_name paddle.base.core: core= paddle.base.log_helper: get_logger
        paddle.inference: AnalysisConfig=Config Config DataType PaddleDType=DataType PaddleInferPredictor=Predictor
        PaddleInferTensor=Tensor PaddlePlace=PlaceType PlaceType PrecisionType Predictor Tensor
        convert_to_mixed_precision""",
    "paddle.io": "",
    "paddle.io.dataloader": "",
    "paddle.io.dataloader.batch_sampler": "_InfiniteIterableSampler",
    "paddle.io.dataloader.collate": "paddle.base.core: core=",
    "paddle.io.dataloader.dataloader_iter": """_DataLoaderIterMultiProcess _DataLoaderIterSingleProcess
        _clear_loader paddle: in_dynamic_mode paddle.base.core: core= paddle.base.framework: _current_expected_place
        _set_expected_place in_pir_mode paddle.io.dataloader.batch_sampler: _InfiniteIterableSampler
        paddle.io.dataloader.collate: default_convert_fn paddle.io.dataloader.flat: _flatten_batch _restore_batch
        paddle.io.dataloader.worker: _DatasetKind _IterableDatasetStopIteration _ResumeIteration _WorkerException
        _worker_loop paddle.io.multiprocess_utils: CleanupFuncRegistrar _set_SIGCHLD_handler paddle.profiler:
        profiler= paddle.profiler.timer: benchmark paddle.profiler.utils: in_profiler_mode""",
    "paddle.io.dataloader.dataset": "_accumulate to_list paddle.framework: framework=",
    "paddle.io.dataloader.fetcher": "_DatasetFetcher _IterableDatasetFetcher _MapDatasetFetcher",
    "paddle.io.dataloader.flat": "_flatten_batch _restore_batch",
    "paddle.io.dataloader.sampler": "_weighted_sample paddle: randperm paddle.base.core: core=",
    "paddle.io.dataloader.worker": """ParentWatchDog _DatasetKind _IterableDatasetStopIteration _ResumeIteration
        _WorkerException _generate_states _worker_loop paddle.base.core: core= paddle.io.dataloader.fetcher:
        _IterableDatasetFetcher _MapDatasetFetcher paddle.io.dataloader.flat: _flatten_batch
        paddle.io.multiprocess_utils: CleanupFuncRegistrar _cleanup_mmap""",
    "paddle.io.multiprocess_utils": """CleanupFuncRegistrar _cleanup _cleanup_mmap _clear_multiprocess_queue_set
        _set_SIGCHLD_handler paddle.base.core: core=""",
    "paddle.io.reader": """AuToTune _convert_places set_autotune_config use_pinned_memory paddle: in_dynamic_mode
        paddle.base.core: core= paddle.base.framework: _current_expected_place _get_paddle_place
        _get_paddle_place_list paddle.io: DistributedBatchSampler Subset paddle.io.dataloader.batch_sampler:
        _InfiniteIterableSampler paddle.io.dataloader.dataloader_iter: _DataLoaderIterMultiProcess
        _DataLoaderIterSingleProcess paddle.io.dataloader.worker: _DatasetKind""",
    "paddle.jit": "paddle.jit.api: json_to_pdmodel",
    "paddle.jit.api": """HookRemoveHelper _SaveFunction _SaveLoadConfig _ToStaticDecorator _ToStaticOptions
        _build_load_path_and_config _clear_save_pre_hooks _contains_dict _get_function_names_from_layer
        _get_input_var_and_names _get_output_vars _parse_load_config _parse_save_configs _register_save_pre_hook
        _remove_save_pre_hook _run_save_pre_hooks _save_property copy_decorator_attrs get_ast_static_function
        json_to_pdmodel set_dynamic_shape sot_mode_guard paddle.base.core: core= paddle.base.dygraph: dygraph=
        paddle.base.dygraph.base: switch_to_static_graph paddle.base.framework: Parameter _current_expected_place
        dygraph_only use_pir_api paddle.base.wrapped_decorator: wrap_decorator
        paddle.jit.dy2static.convert_call_func: add_ignore_module paddle.jit.dy2static.logging_utils: logging_utils=
        paddle.jit.dy2static.program_translator: ASTStaticFunction ProgramTranslator SymbolicStaticFunction
        unwrap_decorators paddle.jit.dy2static.utils: Backend infer_use_cinn_backend
        paddle.jit.pir_translated_layer: PirTranslatedLayer paddle.nn: EagerParamBase=Parameter paddle.static:
        BuildStrategy Executor Variable save_inference_model scope_guard paddle.utils.environments:
        EnvironmentVariableGuard""",
    "paddle.jit.dy2static": """paddle.jit.dy2static.ast_utils: ast_to_source_code
        paddle.jit.dy2static.convert_call_func: Call=convert_call paddle.jit.dy2static.convert_operators:
        And=convert_logical_and AsDtype=convert_var_dtype Assert=convert_assert Attr=convert_attr
        IfElse=convert_ifelse Indexable=indexable Ld=convert_load Len=convert_len Not=convert_logical_not
        Or=convert_logical_or Shape=convert_shape Unpack=unpack_by_structure While=convert_while_loop
        WrapSuper=convert_super create_bool_as_type to_static_variable paddle.jit.dy2static.program_translator:
        convert_to_static paddle.jit.dy2static.transformers.transform: DygraphToStaticAst
        paddle.jit.dy2static.utils: UndefinedVar saw""",
    "paddle.jit.dy2static.ast_utils": "ast_to_source_code paddle.utils.gast: gast=",
    "paddle.jit.dy2static.convert_call_func": """StaticLayerWrapper add_ignore_module builtin_modules convert_call
        get_module_defining_path get_module_functions is_unsupported paddle.jit.api: StaticFunction
        paddle.jit.dy2static.convert_operators: convert_enumerate convert_len convert_print convert_range
        convert_zip paddle.jit.dy2static.logging_utils: TranslatorLogger paddle.jit.dy2static.program_translator:
        convert_to_static unwrap_decorators paddle.jit.dy2static.utils: TransformOptions is_builtin is_paddle_func
        patch_method_guard paddle.nn: Layer""",
    "paddle.jit.dy2static.convert_operators": """VariableTuple _check_no_undefined_var
        _convert_tensor_array_if_necessary _recover_args_state _remove_no_value_return_var _run_paddle_cond
        _run_paddle_logical_and _run_paddle_logical_not _run_paddle_logical_or _run_paddle_while _run_py_ifelse
        _run_py_logical_and _run_py_logical_not _run_py_logical_or _run_py_while _unpack_by_structure_paddle
        _unpack_by_structure_python cast_bool_if_necessary convert_assert convert_attr convert_auto_cast
        convert_enumerate convert_ifelse convert_len convert_load convert_logical_and convert_logical_not
        convert_logical_or convert_print convert_range convert_shape convert_super convert_var_dtype
        convert_while_loop convert_zip create_bool_as_type indexable to_static_variable unpack_by_structure
        paddle.autograd.py_layer: PyLayerMeta paddle.base.core: core= paddle.base.data_feeder: convert_dtype
        paddle.base.dygraph.base: _convert_into_variable paddle.base.framework: default_main_program use_pir_api
        paddle.base.libpaddle.pir: Value paddle.jit.dy2static.py_layer: StaticPyLayer paddle.jit.dy2static.utils:
        Dygraph2StaticException GetterSetterHelper UndefinedVar create_undefined_variable paddle.jit.utils:
        OrderedSet paddle.nn.layer.layers: in_to_static_mode=in_declarative_mode paddle.static: Variable
        paddle.static.amp.fp16_utils: AmpOptions paddle.utils.layers_utils: is_sequence map_structure""",
    "paddle.jit.dy2static.error": """Dy2StKeyError ErrorData SuggestionDict TraceBackFrame TraceBackFrameRange
        attach_error_data paddle.jit.dy2static.origin_info: Location OriginInfo paddle.jit.dy2static.utils:
        is_api_in_module_helper""",
    "paddle.jit.dy2static.function_spec": """FunctionSpec _hash_spec_names _replace_spec_name
        _replace_to_input_spec_with_new_name _replace_value_with_input_spec convert_to_input_spec get_buffers
        get_parameters replace_spec_empty_name spec_greater paddle.base.core: core= paddle.base.data_feeder:
        convert_dtype paddle.base.dygraph.base: switch_to_static_graph paddle.jit: TranslatedLayer
        paddle.jit.dy2static.logging_utils: logging_utils= paddle.jit.dy2static.utils: func_to_source_code
        parse_arg_and_kwargs parse_varargs_name type_name paddle.jit.pir_translated_layer: PirTranslatedLayer
        paddle.nn.layer.layers: layers= paddle.pir.core: ir_static=""",
    "paddle.jit.dy2static.logging_utils": """TranslatorLogger error get_code_level get_verbosity log
        log_transformed_code synchronized warn paddle.base.log_helper: log_helper= paddle.jit.dy2static.ast_utils:
        ast_to_source_code""",
    "paddle.jit.dy2static.origin_info": """Location OriginInfo OriginInfoAttacher ast_walk attach_origin_info
        create_and_update_origin_info_map update_op_callstack_with_origin_info paddle.base.core: core=
        paddle.base.framework: use_pir_api paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.parameter_recorder": """InplaceMap ParametersRecorder append_op_in_top_block
        paddle.autograd.backward_utils: ValueDict paddle.base.core: core= paddle.jit.dy2static.program_translator:
        _program_hash synchronized""",
    "paddle.jit.dy2static.partial_program": """LazyInitialized NestSequence PartialProgramLayer
        PartialProgramLayerHook ProgramInfo add_build_strategy_for partial_program_from paddle: get_flags
        paddle._legacy_C_ops: _legacy_C_ops= paddle.amp.auto_cast: _in_amp_guard _in_pure_fp16_guard
        paddle.base.backward: backward= paddle.base.core: core= paddle.base.data_feeder: check_type convert_dtype
        paddle.base.dygraph.base: switch_to_static_graph paddle.base.framework: framework= program_guard
        paddle.jit.dy2static.logging_utils: logging_utils= paddle.jit.dy2static.utils: backend_guard
        construct_grad_names paddle.optimizer.lr: LRScheduler paddle.static: BuildStrategy""",
    "paddle.jit.dy2static.pir_partial_program": """FullGraphPreProcessPass IndicesPreservePass NestSequence
        OperatorIndexPreservePass PartialProgramLayer PartialProgramLayerHook RunnableProgram ValuePreservePass
        apply_general_passes get_value_name partial_program_from replace_run_impl_guard paddle._C_ops: _C_ops=
        paddle.autograd.backward_utils: ValueDict paddle.autograd.ir_backward: grad paddle.base.core: core=
        paddle.base.data_feeder: check_type paddle.base.dygraph.base: switch_to_static_graph paddle.base.framework:
        framework= paddle.base.libpaddle.pir: Value paddle.jit.dy2static.logging_utils: TranslatorLogger
        paddle.jit.dy2static.utils: Backend CUDAGraphState TimeCounter auto_layout_is_enabled backend_guard
        cse_is_enabled maybe_dynamic_shape_tensor use_specialized_device paddle.jit.profiler: event_register
        paddle.pir.core: ir_static= paddle.static: BuildStrategy""",
    "paddle.jit.dy2static.program_translator": """ASTStaticFunction CacheKey ConcreteProgram FunctionCache
        HookHelper InplaceMap ParametersRecorder PirAutoRecomputeHooker PirPrimHooker PrimHooker ProgramCache
        ProgramTranslator SymbolicStaticFunction _program_hash _to_prim _verify_init_in_dynamic_mode
        check_view_api_used_by_inplace convert_to_static raise_error_template show_op_callstack synchronized
        unwrap_decorators paddle: get_flags in_dynamic_mode paddle.base.core: core= paddle.base.data_feeder:
        check_type paddle.base.dygraph.base: param_guard switch_to_static_graph to_static_mode_guard
        paddle.base.framework: framework= use_pir_api paddle.base.libpaddle.pir: Value paddle.decomposition:
        decomposition= paddle.jit.api: StaticFunction paddle.jit.dy2static.error: error=
        paddle.jit.dy2static.function_spec: FunctionSpec _hash_spec_names get_buffers get_parameters
        paddle.jit.dy2static.logging_utils: logging_utils= paddle.jit.dy2static.origin_info: attach_origin_info
        create_and_update_origin_info_map update_op_callstack_with_origin_info paddle.jit.dy2static.partial_program:
        PartialProgramLayer PartialProgramLayerHook paddle.jit.dy2static.pir_partial_program:
        PirPartialProgramLayer=PartialProgramLayer PirPartialProgramLayerHook=PartialProgramLayerHook
        paddle.jit.dy2static.transformers.transform: DygraphToStaticAst paddle.jit.dy2static.utils: TransformOptions
        ast_to_func backend_guard cuda_pinned_tensors_move_to_excepted_place func_to_source_code graph_tracing_guard
        input_specs_compatible is_paddle_func make_hashable prim_or_cinn_is_enabled type_name use_specialized_device
        paddle.nn.layer.layers: layers= paddle.pir.core: ir_static= paddle.utils.gast: gast=
        paddle.utils.layers_utils: flatten""",
    "paddle.jit.dy2static.py_layer": """StaticPyLayer StaticPyLayerContext paddle.base.framework: in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.jit.dy2static.program_translator: convert_to_static
        unwrap_decorators paddle.pir: pir= paddle.static: Variable paddle.static.nn: static_pylayer
        paddle.utils.layers_utils: flatten pack_sequence_as""",
    "paddle.jit.dy2static.transformers": "paddle.jit.dy2static.transformers.transform: DygraphToStaticAst",
    "paddle.jit.dy2static.transformers.assert_transformer": """AssertTransformer paddle.jit.dy2static.ast_utils:
        ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.base": """BaseTransformer ForLoopTuplePreTransformer ForNodeVisitor
        NameNodeReplaceTransformer paddle.base.unique_name: unique_name= paddle.jit.dy2static.ast_utils:
        ast_to_source_code paddle.jit.dy2static.transformers.utils: create_assign_node paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.break_continue_transformer": """BreakContinueTransformer
        BreakTransformOptimizer ForToWhileTransformer _find_ancestor_function_def_index _find_ancestor_loop_index
        paddle.base.unique_name: unique_name= paddle.jit.dy2static.transformers.base: BaseTransformer ForNodeVisitor
        paddle.jit.dy2static.transformers.utils: BaseNodeVisitor create_bool_node index_in_list paddle.utils.gast:
        gast=""",
    "paddle.jit.dy2static.transformers.call_transformer": """CallTransformer paddle.jit.dy2static.ast_utils:
        ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.jit.dy2static.transformers.utils: is_paddle_api paddle.jit.dy2static.utils: is_builtin
        paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.cast_transformer": """CastTransformer paddle.jit.dy2static.ast_utils:
        ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.create_variable_transformer": """CreateVariableTransformer
        paddle.jit.dy2static.transformers.base: BaseTransformer paddle.jit.dy2static.transformers.utils:
        FunctionNameLivenessAnalysis create_undefined_var""",
    "paddle.jit.dy2static.transformers.decorator_transformer": """DecoratorTransformer
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.early_return_transformer": """EarlyReturnTransformer
        paddle.jit.dy2static.transformers.base: BaseTransformer paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.ifelse_transformer": """IfElseTransformer NameVisitor _valid_nonlocal_names
        create_convert_ifelse_node transform_if_else paddle.base.unique_name: unique_name=
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.jit.dy2static.transformers.utils: FunctionNameLivenessAnalysis create_function_def_node
        create_get_args_node create_name_str create_nonlocal_stmt_nodes create_set_args_node
        paddle.jit.dy2static.utils: GetterSetterHelper paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.logical_transformer": """LogicalTransformer cmpop_node_to_str
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.loop_transformer": """LoopTransformer NameVisitor create_while_nodes
        paddle.base.unique_name: unique_name= paddle.jit.dy2static.ast_utils: ast_to_source_code
        paddle.jit.dy2static.transformers.base: BaseTransformer ForLoopTuplePreTransformer ForNodeVisitor
        paddle.jit.dy2static.transformers.utils: FunctionNameLivenessAnalysis create_get_args_node create_name_str
        create_nonlocal_stmt_nodes create_set_args_node get_attribute_full_name get_parent_mapping
        paddle.jit.dy2static.utils: GetterSetterHelper paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.name_load_transformer": """AttributeJstTransformer NameloadJstTransformer
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.return_transformer": """ReplaceReturnNoneTransformer ReturnAnalysisVisitor
        ReturnTransformer SingleReturnTransformer get_return_size paddle.base.unique_name: unique_name=
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.jit.dy2static.transformers.break_continue_transformer: ForToWhileTransformer
        paddle.jit.dy2static.transformers.utils: create_bool_node index_in_list paddle.jit.dy2static.utils:
        Dygraph2StaticException paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.super_transformer": """SuperTransformer
        paddle.jit.dy2static.transformers.base: BaseTransformer paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.tensor_shape_transformer": """TensorShapeTransformer
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.tensorhook_transformer": """RegisterHookTransformer get_loads
        paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.transform": """DygraphToStaticAst apply_optimization paddle.base.framework:
        use_pir_api paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.dy2static.logging_utils:
        logging_utils= paddle.jit.dy2static.transformers.assert_transformer: AssertTransformer
        paddle.jit.dy2static.transformers.base: BaseTransformer
        paddle.jit.dy2static.transformers.break_continue_transformer: BreakContinueTransformer
        BreakTransformOptimizer paddle.jit.dy2static.transformers.call_transformer: CallTransformer
        paddle.jit.dy2static.transformers.cast_transformer: CastTransformer
        paddle.jit.dy2static.transformers.create_variable_transformer: CreateVariableTransformer
        paddle.jit.dy2static.transformers.decorator_transformer: DecoratorTransformer
        paddle.jit.dy2static.transformers.early_return_transformer: EarlyReturnTransformer
        paddle.jit.dy2static.transformers.ifelse_transformer: IfElseTransformer
        paddle.jit.dy2static.transformers.logical_transformer: LogicalTransformer
        paddle.jit.dy2static.transformers.loop_transformer: LoopTransformer
        paddle.jit.dy2static.transformers.name_load_transformer: AttributeJstTransformer NameloadJstTransformer
        paddle.jit.dy2static.transformers.return_transformer: ReturnTransformer
        paddle.jit.dy2static.transformers.super_transformer: SuperTransformer
        paddle.jit.dy2static.transformers.tensor_shape_transformer: TensorShapeTransformer
        paddle.jit.dy2static.transformers.tensorhook_transformer: RegisterHookTransformer
        paddle.jit.dy2static.transformers.typehint_transformer: TypeHintTransformer""",
    "paddle.jit.dy2static.transformers.typehint_transformer": """TypeHintTransformer
        paddle.jit.dy2static.transformers.base: BaseTransformer paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.transformers.utils": """BaseNodeVisitor FunctionNameLivenessAnalysis NameScope
        create_assign_node create_bool_node create_function_def_node create_get_args_node create_name_str
        create_nonlocal_stmt_nodes create_set_args_node create_undefined_var generate_name_node
        get_attribute_full_name get_parent_mapping index_in_list is_api_in_module is_paddle_api
        paddle.base.unique_name: unique_name= paddle.jit.dy2static.ast_utils: ast_to_source_code
        paddle.jit.dy2static.utils: is_api_in_module_helper paddle.utils.gast: gast=""",
    "paddle.jit.dy2static.utils": """Backend CUDAGraphState Dygraph2StaticException GetterSetterHelper
        GraphTracingContext TimeCounter TransformOptions UndefinedVar _compatible_non_tensor_spec
        _compatible_tensor_spec _inject_import_statements as_not_paddle_func ast_to_func auto_layout_is_enabled
        backend_guard cinn_is_available cinn_is_enabled compose_guards construct_grad_names
        create_undefined_variable cse_is_enabled cuda_pinned_tensors_move_to_excepted_place data_layer_not_check
        dataclass_as_dict dataclass_from_dict extract_tensor_dynamic_dims func_to_source_code get_temp_dir
        graph_tracing_guard infer_use_cinn_backend input_specs_compatible is_api_in_module_helper is_builtin
        is_dataclass_instance is_dataclass_type is_paddle_func is_plain_dataclass_type make_hashable
        maybe_dynamic_shape_tensor parameters_persistent_mode_is_enabled parse_arg_and_kwargs parse_varargs_name
        patch_method patch_method_guard prim_guard prim_is_enabled prim_or_cinn_is_enabled saw tensor_name_guard
        type_name use_specialized_device wrap_as_closure wrap_cell paddle: CUDAPinnedPlace paddle.base.backward:
        backward= paddle.base.core: core= paddle.base.data_feeder: convert_dtype paddle.base.dygraph.base:
        to_static_mode_guard paddle.base.framework: framework= paddle.base.layer_helper: LayerHelper
        paddle.base.unique_name: unique_name= paddle.jit.dy2static.ast_utils: ast_to_source_code paddle.jit.utils:
        OrderedSet paddle.pir.core: _convert_into_value static_op_arg_cast_guard paddle.utils.environments:
        BooleanEnvironmentVariable IntegerEnvironmentVariable paddle.utils.gast: gast= paddle.utils.layers_utils:
        flatten""",
    "paddle.jit.layer": "Function FunctionInfo Layer paddle.base.core: core=",
    "paddle.jit.marker": "_NotToStaticDecorator dynamic_dims paddle.jit.dy2static.utils: TransformOptions",
    "paddle.jit.pir_translated_layer": """PirTranslatedLayer _PirProgramHolder _collect_current_and_parent_var
        _construct_params_and_buffers _construct_program_holders _generate_unique_var_name
        _get_pir_parameters_var_names _load_pir_parameter_vars _load_pir_program _run_dygraph _run_static_graph
        paddle: in_dynamic_mode paddle.base.core: core= paddle.base.dygraph.base: switch_to_static_graph
        paddle.base.framework: framework= paddle.base.unique_name: unique_name= paddle.nn.layer.layers: layers=
        paddle.static.pir_io: get_pir_parameters""",
    "paddle.jit.profiler": "EventGuard SotProfiler event_register paddle.base.core: core=",
    "paddle.jit.sot": """paddle.jit.sot.opcode_translator.breakpoint: add_breakpoint add_event
        paddle.jit.sot.translate: symbolic_translate""",
    "paddle.jit.sot.infer_meta": """ConstrainedInputSpec DistInfo InferMetaCache LayerInferMetaCache MetaInfo
        MetaInfoOrNull SpecialInferMeta VariableCreator ast_infer_meta convert_meta_to_input_spec
        convert_meta_to_variable convert_variable_to_meta_info infer_meta infer_meta_for_layer
        paddle.base.data_feeder: convert_dtype paddle.base.framework: convert_np_dtype_to_dtype_
        paddle.base.unique_name: UniqueNameGenerator paddle.distributed.auto_parallel.placement_type: get_shard_spec
        to_placements paddle.distributed.auto_parallel.static.dist_input_spec: DistributedInputSpec
        paddle.distributed.auto_parallel.static.utils: convert_to_dims_mapping paddle.jit.dy2static.utils:
        extract_tensor_dynamic_dims graph_tracing_guard paddle.jit.sot.symbolic_shape.symbolic_value: SymbolicInt
        paddle.jit.sot.utils.exceptions: BreakGraphError NullMetaBreak paddle.jit.sot.utils.utils: Cache Singleton
        get_min_non_specialized_number map_if_extend meta_str paddle.static: InputSpec paddle.utils.layers_utils:
        flatten is_sequence paddle.utils.unique_name: UniqueNameGuard=guard""",
    "paddle.jit.sot.opcode_translator": """paddle.jit.sot.opcode_translator.eval_frame_callback: eval_frame_callback
        paddle.jit.sot.opcode_translator.skip_files: setup_skip_files""",
    "paddle.jit.sot.opcode_translator.breakpoint": """Breakpoint BreakpointManager add_breakpoint add_event
        paddle.jit.sot.opcode_translator.executor.opcode_executor: OpcodeExecutorBase
        paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: instrs_info
        paddle.jit.sot.utils.utils: Singleton log""",
    "paddle.jit.sot.opcode_translator.custom_code": "CustomCode",
    "paddle.jit.sot.opcode_translator.eval_frame_callback": """eval_frame_callback print_locals paddle.jit.profiler:
        EventGuard paddle.jit.sot.opcode_translator.executor.executor_cache: OpcodeExecutorCache
        paddle.jit.sot.utils.utils: log_do log_enabled log_format""",
    "paddle.jit.sot.opcode_translator.executor": "",
    "paddle.jit.sot.opcode_translator.executor.dispatch_functions": """create_raise_break_graph_handler
        generator_send operator_BAD operator_exception_match operator_in operator_is_none operator_is_not_none
        operator_not_in place_get_device_id place_get_device_type raise_not_implement_fn tensor_dim
        paddle.jit.sot.utils.exceptions: BreakGraphError BreakGraphReasonBase FallbackError""",
    "paddle.jit.sot.opcode_translator.executor.dispatcher": """Dispatcher Parameter Pattern
        convert_annotation_to_type format_param format_type optional paddle.jit.sot.utils.exceptions: InnerError
        paddle.jit.sot.utils.utils: NameGenerator hashable""",
    "paddle.jit.sot.opcode_translator.executor.exception_stack": """ExceptionStack
        paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable ExceptionVariable
        paddle.jit.sot.utils.exceptions: InnerError""",
    "paddle.jit.sot.opcode_translator.executor.executor_cache": """OpcodeExecutorCache dummy_guard start_translate
        paddle.jit.profiler: EventGuard event_register paddle.jit.sot.opcode_translator.custom_code: CustomCode
        paddle.jit.sot.opcode_translator.executor.function_graph: FunctionGraph
        paddle.jit.sot.opcode_translator.executor.opcode_executor: OpcodeExecutor OpcodeExecutorBase
        paddle.jit.sot.opcode_translator.executor.virtual_frame: VirtualFrame paddle.jit.sot.utils.exceptions:
        BreakGraphError ConditionalFallbackError FallbackError InnerError SotCapturedException
        paddle.jit.sot.utils.info_collector: CompileCountInfo InfoCollector paddle.jit.sot.utils.utils: Singleton
        is_strict_mode log log_do log_once""",
    "paddle.jit.sot.opcode_translator.executor.function_graph": """APIType FunctionGraph NoGradContext
        VariableLoader convert_to_meta convert_to_py_value convert_to_symbol get_params_and_non_param_symbol
        record_symbols replace_symbolic_var_with_constant_var paddle.jit.profiler: EventGuard event_register
        paddle.jit.sot.infer_meta: InferMetaCache LayerInferMetaCache MetaInfoOrNull ast_infer_meta
        paddle.jit.sot.opcode_translator.executor.guard: StringifiedExpression make_guard
        paddle.jit.sot.opcode_translator.executor.mutable_data: MutationDel MutationNew MutationSet
        paddle.jit.sot.opcode_translator.executor.pycode_generator: PyCodeGen
        paddle.jit.sot.opcode_translator.executor.side_effects: DictSideEffectRestorer GlobalDelSideEffectRestorer
        GlobalSetSideEffectRestorer ListSideEffectRestorer ObjDelSideEffectRestorer ObjSetSideEffectRestorer
        SideEffectRestorer SideEffects paddle.jit.sot.opcode_translator.executor.tracker: DummyTracker
        SymbolicOperationTracker paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase
        VariableFactory find_traceable_vars map_variables paddle.jit.sot.opcode_translator.executor.variables.basic:
        GlobalVariable NullVariable NumPyArrayVariable ParameterVariable SymbolicVariable TensorVariable
        paddle.jit.sot.opcode_translator.executor.variables.callable: PaddleLayerVariable
        paddle.jit.sot.opcode_translator.executor.variables.container: DictVariable ListVariable
        paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: get_instructions
        paddle.jit.sot.symbolic.builder: StatementIRBuilder paddle.jit.sot.symbolic.statement_ir: ParametersHolder
        Reference StatementContext StatementContextRegistry StatementIR Symbol paddle.jit.sot.utils.exceptions:
        BreakGraphError DygraphInconsistentWithStaticBreak InferMetaBreak SotExtraInfo inner_error_default_handler
        paddle.jit.sot.utils.paddle_api_config: is_inplace_api paddle.jit.sot.utils.utils: NameGenerator
        SIRToCodeMap SotUndefinedVar already_unified_in_dynamic_and_static_graph log log_do map_if
        switch_symbol_registry paddle.jit.utils: OrderedSet paddle.utils.layers_utils:
        NotSupportedTensorArgumentError flatten map_structure""",
    "paddle.jit.sot.opcode_translator.executor.guard": """FasterStringifiedExpression StringifiedExpression
        check_faster_guard check_guard gen_faster_guard_expr_template make_guard object_equal_faster_guard
        object_equal_stringified_guard stringify_pyobject support_weak_ref union_free_vars paddle.jit.profiler:
        EventGuard paddle.jit.sot.utils.utils: current_symbol_registry log log_do""",
    "paddle.jit.sot.opcode_translator.executor.instr_flag": """CALL_FUNCTION_EX_FLAG CONVERT_VALUE_FLAG
        FORMAT_VALUE_FLAG IntrinsicsUnaryFunctions MAKE_FUNCTION_FLAG""",
    "paddle.jit.sot.opcode_translator.executor.mutable_data": """MutableData MutableDictLikeData MutableListLikeData
        Mutation MutationDel MutationInsert MutationNew MutationPermutate MutationSet record_mutation""",
    "paddle.jit.sot.opcode_translator.executor.opcode_executor": """OpcodeExecutor OpcodeExecutorBase Stop
        call_break_graph_decorator fallback_if_python_version_unsupported fallback_when_occur_error
        if_break_graph_decorator need_fallback parse_force_fallback_sir_ids pop_jump_if_op_wrapper
        tos_inplace_op_wrapper tos_op_wrapper paddle.jit.profiler: EventGuard
        paddle.jit.sot.opcode_translator.custom_code: CustomCode
        paddle.jit.sot.opcode_translator.executor.dispatch_functions: operator_BAD operator_exception_match
        operator_in operator_is_none operator_is_not_none operator_not_in
        paddle.jit.sot.opcode_translator.executor.dispatcher: Dispatcher
        paddle.jit.sot.opcode_translator.executor.exception_stack: ExceptionStack
        paddle.jit.sot.opcode_translator.executor.instr_flag: CFE=CALL_FUNCTION_EX_FLAG CV=CONVERT_VALUE_FLAG
        FV=FORMAT_VALUE_FLAG IntrinsicsUnaryFunctions MF=MAKE_FUNCTION_FLAG
        paddle.jit.sot.opcode_translator.executor.pycode_generator: ResumeFunctionCreator ResumeFunctionType
        paddle.jit.sot.opcode_translator.executor.tracker: ConstTracker DanglingTracker DummyTracker GetAttrTracker
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase VariableFactory
        paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable ExceptionVariable NullVariable
        NumPyArrayVariable SliceVariable SymbolicVariable TensorVariable
        paddle.jit.sot.opcode_translator.executor.variables.callable: BuiltinVariable MethodVariable
        UserCodeVariable UserDefinedFunctionVariable UserDefinedGeneratorFunctionVariable
        paddle.jit.sot.opcode_translator.executor.variables.container: ContainerVariable DictVariable ListVariable
        TupleVariable paddle.jit.sot.opcode_translator.executor.variables.iter: IterVariable SequenceIterVariable
        UserDefinedIterVariable paddle.jit.sot.opcode_translator.executor.virtual_frame: BlockStackItem
        paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: Instruction Space calc_stack_effect
        get_instructions paddle.jit.sot.opcode_translator.instruction_utils.opcode_analysis: analysis_used_names
        paddle.jit.sot.opcode_translator.instruction_utils.opcode_info: ExceptionHandler JumpDirection
        paddle.jit.sot.symbolic_shape.constraints: LogicalNotConstraintNode paddle.jit.sot.utils.call_ast_utils:
        get_static_function paddle.jit.sot.utils.exceptions: BreakGraphError DataDependencyDynamicShapeBreak
        FallbackError InnerError SotCapturedException SotCapturedExceptionFactory UnsupportedIteratorBreak
        UnsupportedOperationBreak paddle.jit.sot.utils.utils: SotUndefinedVar log log_do paddle.jit.utils:
        OrderedSet""",
    "paddle.jit.sot.opcode_translator.executor.opcode_inline_executor": """OpcodeInlineExecutor
        OpcodeInlineGeneratorExecutor inline_for_iter_impl
        paddle.jit.sot.opcode_translator.executor.dispatch_functions: generator_send
        paddle.jit.sot.opcode_translator.executor.opcode_executor: OpcodeExecutorBase Stop
        paddle.jit.sot.opcode_translator.executor.tracker: DanglingTracker
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase
        paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable ObjectVariable
        paddle.jit.sot.opcode_translator.executor.variables.callable: BuiltinVariable
        paddle.jit.sot.opcode_translator.executor.variables.iter: GeneratorVariable IterVariable
        UserDefinedIterVariable paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: Instruction
        paddle.jit.sot.utils.exceptions: BreakGraphError DataDependencyControlFlowBreak FallbackError
        SotCapturedStopIteration UnsupportedIteratorBreak""",
    "paddle.jit.sot.opcode_translator.executor.pycode_generator": """PyCodeGen ResumeFunctionCreator
        ResumeFunctionType assemble compile_exception_table create_linetable_calculator gen_code_options
        gen_new_opcode get_pycode_attributes stacksize to_byte paddle.jit.sot.opcode_translator.executor.instr_flag:
        CALL_FUNCTION_EX_FLAG paddle.jit.sot.opcode_translator.instruction_utils.instruction_pass: apply_instr_pass
        paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: calc_stack_effect gen_instr
        get_instruction_size instrs_info modify_instrs modify_vars
        paddle.jit.sot.opcode_translator.instruction_utils.opcode_info: JumpDirection PopJumpCond
        paddle.jit.sot.utils.exceptions: FallbackError InnerError paddle.jit.sot.utils.utils: ResumeFnNameFactory
        list_contain_by_id list_find_index_by_id no_eval_frame paddle.jit.utils: OrderedSet""",
    "paddle.jit.sot.opcode_translator.executor.side_effects": """DictSideEffectRestorer GlobalDelSideEffectRestorer
        GlobalSetSideEffectRestorer ListSideEffectRestorer ObjDelSideEffectRestorer ObjSetSideEffectRestorer
        SideEffectRestorer SideEffects SideEffectsState""",
    "paddle.jit.sot.opcode_translator.executor.tracker": """BuiltinTracker CellTracker ConstTracker
        CreateLayerTracker DanglingTracker DummyTracker FunctionClosureTracker FunctionGlobalTracker GetAttrTracker
        GetItemTracker GetIterTracker GlobalTracker LocalTracker SymbolicOperationTracker Tracker
        paddle.jit.sot.opcode_translator.executor.guard: StringifiedExpression stringify_pyobject union_free_vars
        paddle.jit.sot.utils.exceptions: InnerError paddle.jit.sot.utils.utils: NameGenerator""",
    "paddle.jit.sot.opcode_translator.executor.variable_dispatch": """add_guard apply_op_with_zero_division_check
        constant_numpy_equal data_variable_binary_dispatcher data_variable_unary_dispatcher exception_variable_equal
        get_math_unary_functions raise_err_handle register_exception
        paddle.jit.sot.opcode_translator.executor.dispatch_functions: create_raise_break_graph_handler
        generator_send operator_exception_match operator_in operator_is_none operator_is_not_none operator_not_in
        place_get_device_id place_get_device_type tensor_dim paddle.jit.sot.opcode_translator.executor.dispatcher:
        Dispatcher optional paddle.jit.sot.opcode_translator.executor.tracker: ConstTracker DanglingTracker
        DummyTracker GetAttrTracker paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase
        VariableFactory paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable
        DataClassInstanceVariable EnumVariable ExceptionVariable NumPyArrayVariable NumPyVariable SliceVariable
        SuperVariable SymbolicVariable paddle.jit.sot.opcode_translator.executor.variables.callable: BuiltinVariable
        CallableVariable paddle.jit.sot.opcode_translator.executor.variables.container: ContainerVariable
        DictVariable ListVariable RangeVariable TupleVariable
        paddle.jit.sot.opcode_translator.executor.variables.iter: EnumerateVariable IterVariable MapVariable
        ZipVariable paddle.jit.sot.symbolic_shape.operators: symbolic_not symbolic_to_bool symbolic_truediv
        paddle.jit.sot.utils.exceptions: BreakGraphError BuiltinFunctionBreak FallbackError InnerError
        SotCapturedStopIteration UnsupportedIteratorBreak UnsupportedOperationBreak
        paddle.jit.sot.utils.magic_methods: magic_method_builtin_dispatch non_inplace_op_to_inplace_op
        paddle.jit.sot.utils.utils: do_until_stop_iteration""",
    "paddle.jit.sot.opcode_translator.executor.variable_stack": "VariableStack",
    "paddle.jit.sot.opcode_translator.executor.variables": """paddle.jit.sot.opcode_translator.executor.variables.base:
        VariableBase VariableFactory find_traceable_vars map_variables
        paddle.jit.sot.opcode_translator.executor.variables.basic: CellVariable ConstantVariable
        DataClassInstanceVariable DataVariable DygraphTracerVariable EnumVariable ExceptionVariable
        FunctionGlobalVariable GlobalVariable ModuleVariable NullVariable NumPyArrayVariable NumPyNumberVariable
        NumPyVariable ObjectVariable ParameterVariable PlaceVariable SliceVariable SuperVariable SymbolicVariable
        TensorVariable paddle.jit.sot.opcode_translator.executor.variables.callable: BuiltinVariable
        CallableVariable ClassVariable ContainerLayerVariable DataClassVariable FunctionVariable LayerVariable
        MethodVariable NumPyApiVariable PaddleApiVariable PaddleLayerVariable PartialVariable UserCodeVariable
        UserDefinedFunctionVariable UserDefinedGeneratorFunctionVariable UserDefinedLayerVariable
        paddle.jit.sot.opcode_translator.executor.variables.container: ContainerVariable DictVariable ListVariable
        RangeVariable TupleVariable paddle.jit.sot.opcode_translator.executor.variables.iter: EnumerateVariable
        GeneratorVariable IterVariable MapVariable SequenceIterVariable UserDefinedIterVariable ZipVariable""",
    "paddle.jit.sot.opcode_translator.executor.variables.base": """VariableBase VariableFactory find_traceable_vars
        fn_bind_inputs infer_debug_name_from_tracker map_variables signature_clear_guard paddle.jit.dy2static.utils:
        dataclass_from_dict paddle.jit.profiler: event_register
        paddle.jit.sot.opcode_translator.executor.dispatcher: Dispatcher
        paddle.jit.sot.opcode_translator.executor.guard: FasterStringifiedExpression StringifiedExpression
        check_faster_guard check_guard union_free_vars paddle.jit.sot.opcode_translator.executor.mutable_data:
        MutableDictLikeData paddle.jit.sot.opcode_translator.executor.tracker: BuiltinTracker ConstTracker
        DummyTracker GetAttrTracker GetItemTracker GetIterTracker GlobalTracker LocalTracker Tracker
        paddle.jit.sot.utils.exceptions: FallbackError HasNoAttributeError paddle.jit.sot.utils.utils: NameGenerator
        get_unbound_method log""",
    "paddle.jit.sot.opcode_translator.executor.variables.basic": """CellVariable ConstantVariable
        DataClassInstanceVariable DataVariable DygraphTracerVariable EnumVariable ExceptionVariable
        FunctionGlobalVariable GlobalVariable ModuleVariable NullVariable NumPyArrayVariable NumPyBoolVariable
        NumPyNumberVariable NumPyVariable ObjectVariable ParameterVariable PlaceVariable PrintStmtVariable
        SliceVariable SuperVariable SymbolicVariable TensorDtypeVariable TensorVariable get_symbolic_from_meta
        tensor_property paddle._typing.basic: unreached paddle.base.core: core= paddle.jit.dy2static.utils:
        dataclass_as_dict dataclass_from_dict is_plain_dataclass_type parameters_persistent_mode_is_enabled
        paddle.jit.sot.infer_meta: DistInfo MetaInfo MetaInfoOrNull
        paddle.jit.sot.opcode_translator.executor.dispatch_functions: place_get_device_id place_get_device_type
        tensor_dim paddle.jit.sot.opcode_translator.executor.guard: FasterStringifiedExpression
        StringifiedExpression check_faster_guard check_guard object_equal_faster_guard
        object_equal_stringified_guard stringify_pyobject union_free_vars
        paddle.jit.sot.opcode_translator.executor.mutable_data: MutableDictLikeData
        paddle.jit.sot.opcode_translator.executor.pycode_generator: PyCodeGen
        paddle.jit.sot.opcode_translator.executor.tracker: ConstTracker DanglingTracker DummyTracker GetAttrTracker
        GetItemTracker GetIterTracker GlobalTracker LocalTracker SymbolicOperationTracker Tracker
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase VariableFactory
        paddle.jit.sot.symbolic.statement_ir: Symbol paddle.jit.sot.symbolic_shape.constraints: AddConstraintNode
        BitwiseAndConstraintNode BitwiseLShiftConstraintNode BitwiseNotConstraintNode BitwiseOrConstraintNode
        BitwiseRShiftConstraintNode BitwiseXorConstraintNode ConstantConstraintNode ConstraintNode
        EqualConstraintNode FloorDivConstraintNode GreaterEqualConstraintNode GreaterThanConstraintNode
        LessEqualConstraintNode LessThanConstraintNode LogicalNotConstraintNode LogicalToBoolConstraintNode
        ModConstraintNode MulConstraintNode NegativeConstraintNode NotEqualConstraintNode PowConstraintNode
        SubConstraintNode SymbolicConstraintNode TrueDivConstraintNode paddle.jit.sot.symbolic_shape.operators:
        symbolic_not symbolic_to_bool symbolic_truediv paddle.jit.sot.symbolic_shape.symbolic_value: SymbolicBool
        SymbolicFloat SymbolicInt SymbolicValue paddle.jit.sot.utils.exceptions: BreakGraphError
        BuiltinFunctionBreak ConditionalFallbackError DataDependencyDynamicShapeBreak DataDependencyOperationBreak
        FallbackError InnerError SotCapturedExceptionFactory UnsupportedOperationBreak UnsupportedPaddleAPIBreak
        paddle.jit.sot.utils.paddle_api_config: get_tensor_methods paddle.jit.sot.utils.utils: NameGenerator
        get_min_non_specialized_number log printable""",
    "paddle.jit.sot.opcode_translator.executor.variables.callable": """BuiltinVariable CallableVariable
        ClassVariable ContainerLayerVariable DataClassVariable ForceBreakCallableVariable FunctionVariable
        FunctoolsLruCacheWrapperVariable LayerVariable MethodVariable NamedTupleClassVariable NoGradFunctionVariable
        NumPyApiVariable PaddleApiVariable PaddleLayerClassVariable PaddleLayerVariable PartialVariable
        PureClassVariable TensorFunctionVariable UserCodeVariable UserDefinedFunctionVariable
        UserDefinedGeneratorFunctionVariable UserDefinedLayerVariable paddle.base.dygraph.base:
        _DecoratorContextManager in_sot_simulation_mode paddle.jit.dy2static.utils: TransformOptions
        is_plain_dataclass_type paddle.jit.profiler: EventGuard
        paddle.jit.sot.opcode_translator.executor.dispatcher: Dispatcher
        paddle.jit.sot.opcode_translator.executor.guard: FasterStringifiedExpression StringifiedExpression
        check_faster_guard check_guard object_equal_faster_guard object_equal_stringified_guard union_free_vars
        paddle.jit.sot.opcode_translator.executor.tracker: ConstTracker CreateLayerTracker DanglingTracker
        DummyTracker GetAttrTracker GetItemTracker GetIterTracker Tracker
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase VariableFactory fn_bind_inputs
        paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable DataClassInstanceVariable
        NumPyNumberVariable ObjectVariable PrintStmtVariable SliceVariable
        paddle.jit.sot.opcode_translator.executor.virtual_frame: VirtualFrame paddle.jit.sot.psdb: psdb=
        paddle.jit.sot.utils.call_ast_utils: get_static_function paddle.jit.sot.utils.exceptions: BreakGraphError
        BreakGraphInlineCallBreak BuiltinFunctionBreak ConditionalFallbackError DataDependencyOperationBreak
        FallbackError FallbackInlineCallBreak ForceBreak InnerError OtherInlineCallBreak PsdbBreakReason
        SotCapturedException SotCapturedExceptionFactory SotCapturedStopIteration SotErrorBase
        UnsupportedNumPyAPIBreak UnsupportedOperationBreak UnsupportedRandomAPIBreak
        paddle.jit.sot.utils.magic_methods: magic_method_builtin_dispatch paddle.jit.sot.utils.paddle_api_config:
        is_break_graph_tensor_methods is_directly_run_api is_not_supported_paddle_layer paddle.jit.sot.utils.utils:
        already_unified_in_dynamic_and_static_graph get_numpy_ufuncs get_obj_stable_repr hashable is_builtin_fn
        is_namedtuple_class log log_do map_if need_capture_control_flow""",
    "paddle.jit.sot.opcode_translator.executor.variables.container": """ContainerVariable DictVariable ListVariable
        NamedTupleVariable RangeVariable SizeVariable TupleVariable
        paddle.jit.sot.opcode_translator.executor.dispatcher: Dispatcher
        paddle.jit.sot.opcode_translator.executor.guard: FasterStringifiedExpression StringifiedExpression
        check_faster_guard check_guard paddle.jit.sot.opcode_translator.executor.mutable_data: MutableDictLikeData
        MutableListLikeData paddle.jit.sot.opcode_translator.executor.tracker: ConstTracker DanglingTracker
        DummyTracker GetAttrTracker GetItemTracker GetIterTracker Tracker
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase VariableFactory
        paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable
        paddle.jit.sot.opcode_translator.executor.variables.callable: BuiltinVariable UserDefinedFunctionVariable
        paddle.jit.sot.utils.exceptions: FallbackError InnerError paddle.jit.sot.utils.utils: is_namedtuple_class""",
    "paddle.jit.sot.opcode_translator.executor.variables.iter": """EnumerateVariable GeneratorVariable IterVariable
        MapVariable SequenceIterVariable UserDefinedIterVariable ZipVariable paddle._typing.basic: unreached
        paddle.jit.profiler: EventGuard paddle.jit.sot.opcode_translator.executor.guard: check_faster_guard
        paddle.jit.sot.opcode_translator.executor.tracker: ConstTracker DanglingTracker DummyTracker
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase VariableFactory
        paddle.jit.sot.opcode_translator.executor.variables.basic: ConstantVariable
        paddle.jit.sot.opcode_translator.executor.variables.callable: BuiltinVariable
        paddle.jit.sot.opcode_translator.executor.variables.container: TupleVariable
        paddle.jit.sot.utils.exceptions: BreakGraphError BreakGraphInlineCallBreak FallbackError
        FallbackInlineCallBreak OtherInlineCallBreak SotCapturedExceptionFactory SotCapturedStopIteration
        SotErrorBase UnsupportedOperationBreak paddle.jit.sot.utils.utils: do_until_stop_iteration""",
    "paddle.jit.sot.opcode_translator.executor.virtual_frame": """BlockStackItem VirtualFrame VirtualFrameState
        validate_value paddle.jit.sot.opcode_translator.executor.tracker: BuiltinTracker CellTracker ConstTracker
        DanglingTracker FunctionClosureTracker LocalTracker
        paddle.jit.sot.opcode_translator.executor.variable_stack: VariableStack
        paddle.jit.sot.opcode_translator.executor.variables.base: VariableBase VariableFactory fn_bind_inputs
        paddle.jit.sot.opcode_translator.executor.variables.basic: CellVariable FunctionGlobalVariable
        GlobalVariable NullVariable paddle.jit.sot.utils.utils: log""",
    "paddle.jit.sot.opcode_translator.instruction_utils": """paddle.jit.sot.opcode_translator.instruction_utils.instruction_pass:
        apply_instr_pass paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: Instruction Space
        calc_offset_from_bytecode_offset calc_stack_effect convert_instruction gen_instr get_instruction_size
        get_instructions instrs_info modify_extended_args modify_instrs modify_vars relocate_jump_target
        replace_instr reset_offset paddle.jit.sot.opcode_translator.instruction_utils.opcode_analysis:
        analysis_used_names""",
    "paddle.jit.sot.opcode_translator.instruction_utils.instruction_pass": """apply_instr_pass
        check_for_iter_jump_to check_precall_followed_by_call find_loaded_once_local_vars find_related_local_opcodes
        find_stored_once_local_vars fuse_double_super_instrs remove_duplicate_resume remove_load_store_pass
        paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils: instrs_info
        paddle.jit.sot.opcode_translator.instruction_utils.stack_analyse: StackAnalyser
        paddle.jit.sot.utils.exceptions: InnerError paddle.jit.sot.utils.utils: log log_do""",
    "paddle.jit.sot.opcode_translator.instruction_utils.instruction_utils": """Instruction Space
        calc_offset_from_bytecode_offset calc_stack_effect convert_instruction correct_jump_direction
        expand_super_instrs gen_instr get_instruction_size get_instructions instrs_info modify_extended_args
        modify_instrs modify_vars relocate_jump_target replace_instr reset_offset paddle.jit.sot.utils.exceptions:
        InnerError""",
    "paddle.jit.sot.opcode_translator.instruction_utils.opcode_analysis": """NameRecorder analysis_used_names
        is_read_opcode is_write_opcode paddle.jit.utils: OrderedSet""",
    "paddle.jit.sot.opcode_translator.instruction_utils.opcode_info": """ExceptionHandler JumpDirection PopJumpCond
        _get_binary_op_arg_map _get_pyopcode_cache_size""",
    "paddle.jit.sot.opcode_translator.instruction_utils.stack_analyse": """StackAnalyser paddle.jit.sot.utils.utils:
        Singleton""",
    "paddle.jit.sot.opcode_translator.skip_files": """_extend_skip_modules_if_exists _module_dir _strip_init_py
        setup_skip_files""",
    "paddle.jit.sot.profiler": """paddle.jit.profiler: EventGuard SotProfiler event_register
        paddle.jit.sot.profiler.kernel_stats: SotStepProfilerGuard""",
    "paddle.jit.sot.profiler.kernel_stats": """CudaKernelInfo EventVisitor KernelInfo KernelRunMode
        KernelStatsVisitor SotStepProfilerGuard safe_divide paddle.profiler: profiler=""",
    "paddle.jit.sot.psdb": """assert_true breakgraph breakpoint check_no_breakgraph check_no_fallback fallback
        in_sot print""",
    "paddle.jit.sot.symbolic": "",
    "paddle.jit.sot.symbolic.builder": """StatementIRBuilder paddle.jit.sot.symbolic.compile_cache: CompileSIRCache
        paddle.jit.sot.symbolic.statement_ir: ASTStatement ApiStatement CallStatement LayerStatement MethodStatement
        ParametersHolder StatementContext StatementIR StatementIRFactory Symbol paddle.jit.sot.utils.utils: log""",
    "paddle.jit.sot.symbolic.compile_cache": """CompileSIRCache FallbackWrapper TensorIdAllocator UniqueIdGenerator
        _is_builtin_op _is_computation_op clear_eager_tensor_name trace_back_frames paddle.jit.profiler: EventGuard
        event_register paddle.jit.sot.infer_meta: convert_meta_to_input_spec paddle.jit.sot.symbolic.export: export
        paddle.jit.sot.symbolic.interpreter: compile_sir paddle.jit.sot.utils.info_collector: InfoCollector
        NewSymbolHitRateInfo SubGraphInfo SubGraphRelationInfo paddle.jit.sot.utils.utils: Cache SIRToCodeMap
        Singleton StepInfoManager log_do""",
    "paddle.jit.sot.symbolic.export": """NameGener PyFileGen PyStatement export
        paddle.jit.sot.symbolic.statement_ir: Symbol paddle.jit.sot.utils.exceptions: ExportError
        paddle.jit.sot.utils.utils: NameGenerator get_api_fullname paddle.utils.layers_utils: flatten""",
    "paddle.jit.sot.symbolic.interpreter": """Interpreter _append_opstack_between compile_sir create_context_guard
        for_each_ops_between opnum_in_program prepare_state replace_symbol paddle.jit.dy2static.utils:
        compose_guards paddle.jit.sot.symbolic.statement_ir: ParametersHolder StatementContext
        StatementContextRegistry Symbol paddle.jit.sot.utils.exceptions: InnerError paddle.jit.sot.utils.utils:
        log_do map_if map_if_extend paddle.utils.layers_utils: to_sequence""",
    "paddle.jit.sot.symbolic.statement_ir": """ASTStatement ApiStatement CallStatement LayerStatement
        MethodStatement ParametersHolder Reference Statement StatementContext StatementContextRegistry StatementIR
        StatementIRFactory Symbol paddle.jit.dy2static.utils: parameters_persistent_mode_is_enabled
        paddle.jit.sot.utils.exceptions: InnerError paddle.jit.sot.utils.utils: NameGenerator Singleton
        flatten_extend get_api_fullname paddle.jit.utils: OrderedSet paddle.utils.layers_utils: flatten
        map_structure""",
    "paddle.jit.sot.symbolic_shape": "",
    "paddle.jit.sot.symbolic_shape.constraints": """AddConstraintNode BinaryConstraintNode BitwiseAndConstraintNode
        BitwiseLShiftConstraintNode BitwiseNotConstraintNode BitwiseOrConstraintNode BitwiseRShiftConstraintNode
        BitwiseXorConstraintNode ConstantConstraintNode ConstraintNode EqualConstraintNode FloorDivConstraintNode
        GreaterEqualConstraintNode GreaterThanConstraintNode LeafConstraintNode LessEqualConstraintNode
        LessThanConstraintNode LogicalNotConstraintNode LogicalToBoolConstraintNode ModConstraintNode
        MulConstraintNode NegativeConstraintNode NotEqualConstraintNode PowConstraintNode SubConstraintNode
        SymbolicConstraintNode TrueDivConstraintNode UnaryConstraintNode paddle.jit.sot.utils.exceptions: InnerError""",
    "paddle.jit.sot.symbolic_shape.operators": "symbolic_not symbolic_to_bool symbolic_truediv",
    "paddle.jit.sot.symbolic_shape.symbolic_value": "SymbolicBool SymbolicFloat SymbolicInt SymbolicValue",
    "paddle.jit.sot.translate": """symbolic_translate paddle.jit.sot.opcode_translator.eval_frame_callback:
        eval_frame_callback paddle.jit.sot.profiler.kernel_stats: SotStepProfilerGuard
        paddle.jit.sot.utils.info_collector: InfoCollector paddle.jit.sot.utils.utils: StepInfoManager""",
    "paddle.jit.sot.utils": """paddle.jit.sot.utils.call_ast_utils: get_static_function try_ast_func
        paddle.jit.sot.utils.envs: PEP508LikeEnvironmentVariable allow_dynamic_shape_guard
        enable_0_size_fallback_guard export_guard faster_guard_guard guard_tree_guard min_graph_size_guard
        sot_step_profiler_guard specialized_dim_numbers_guard strict_mode_guard with_control_flow_guard
        paddle.jit.sot.utils.exceptions: BreakGraphError BreakGraphReasonBase BuiltinFunctionBreak
        ConditionalFallbackError DataDependencyControlFlowBreak DataDependencyDynamicShapeBreak
        DataDependencyOperationBreak ExportError FallbackError InnerError PsdbBreakReason SotCapturedException
        SotCapturedExceptionFactory SotErrorBase UnsupportedIteratorBreak UnsupportedOperationBreak
        inner_error_default_handler paddle.jit.sot.utils.info_collector: BreakGraphReasonInfo CompileCountInfo
        InfoCollector NewSymbolHitRateInfo SubGraphInfo SubGraphRelationInfo paddle.jit.sot.utils.magic_methods:
        magic_method_builtin_dispatch paddle.jit.sot.utils.paddle_api_config: get_tensor_methods
        is_break_graph_tensor_methods is_directly_run_api is_inplace_api is_not_supported_paddle_layer
        paddle.jit.sot.utils.utils: Cache NameGenerator ResumeFnNameFactory SIRToCodeMap Singleton SotUndefinedVar
        StepInfoManager already_unified_in_dynamic_and_static_graph count_if current_symbol_registry
        do_until_stop_iteration execute_time flatten_extend get_api_fullname get_min_non_specialized_number
        get_numpy_ufuncs get_obj_stable_repr get_unbound_method hashable in_paddle_module is_break_graph_api
        is_builtin_fn is_comprehensive_name is_namedtuple_class is_paddle_api is_strict_mode list_contain_by_id
        list_find_index_by_id log log_do log_enabled log_format log_once map_if map_if_extend meta_str
        need_capture_control_flow no_eval_frame printable switch_symbol_registry update_list_inplace
        paddle.utils.layers_utils: flatten""",
    "paddle.jit.sot.utils.call_ast_utils": """StaticFunctionManager get_static_function try_ast_func
        paddle.jit.sot.utils.exceptions: InnerError paddle.jit.sot.utils.utils: Singleton""",
    "paddle.jit.sot.utils.envs": """PEP508LikeEnvironmentVariable allow_dynamic_shape_guard
        enable_0_size_fallback_guard export_guard faster_guard_guard guard_tree_guard min_graph_size_guard
        sot_step_profiler_guard specialized_dim_numbers_guard strict_mode_guard update_ce_flags
        with_control_flow_guard paddle.utils.environments: BooleanEnvironmentVariable EnvironmentVariable
        EnvironmentVariableGuard IntegerEnvironmentVariable StringEnvironmentVariable""",
    "paddle.jit.sot.utils.exceptions": """BreakGraphError BreakGraphInlineCallBreak BreakGraphReasonBase
        BuiltinFunctionBreak ConditionalFallbackError DataDependencyBreak DataDependencyControlFlowBreak
        DataDependencyDynamicShapeBreak DataDependencyOperationBreak DygraphInconsistentWithStaticBreak ExportError
        FallbackError FallbackInlineCallBreak ForceBreak HasNoAttributeError InferMetaBreak InlineCallBreak
        InnerError NullMetaBreak OtherInlineCallBreak PsdbBreakReason SideEffectBreak SotCapturedArithmeticError
        SotCapturedException SotCapturedExceptionFactory SotCapturedFileExistsError SotCapturedFileNotFoundError
        SotCapturedFloatingPointError SotCapturedImportError SotCapturedIndentationError SotCapturedIndexError
        SotCapturedIsADirectoryError SotCapturedKeyError SotCapturedLookupError SotCapturedModuleNotFoundError
        SotCapturedNameError SotCapturedNotADirectoryError SotCapturedNotImplementedError SotCapturedOSError
        SotCapturedOverflowError SotCapturedPermissionError SotCapturedRecursionError SotCapturedRuntimeError
        SotCapturedStopIteration SotCapturedSyntaxError SotCapturedTabError SotCapturedTimeoutError
        SotCapturedUnboundLocalError SotCapturedZeroDivisionError SotErrorBase SotExtraInfo UnsupportedIteratorBreak
        UnsupportedNumPyAPIBreak UnsupportedOperationBreak UnsupportedPaddleAPIBreak UnsupportedRandomAPIBreak
        inner_error_default_handler paddle.jit.sot.utils.info_collector: BreakGraphReasonInfo""",
    "paddle.jit.sot.utils.info_collector": """BreakGraphReasonInfo CompileCountInfo InfoBase InfoCollector InfoType
        NewSymbolHitRateInfo SubGraphInfo SubGraphRelationInfo try_import_graphviz paddle.jit.sot.utils.utils:
        Singleton""",
    "paddle.jit.sot.utils.magic_methods": """MagicMethod magic_method_builtin_dispatch non_inplace_op_to_inplace_op
        paddle.jit.sot.utils.utils: hashable""",
    "paddle.jit.sot.utils.numpy_utils": "",
    "paddle.jit.sot.utils.paddle_api_config": """add_break_graph_function add_break_graph_layer_class get_paddle_api
        get_tensor_methods is_break_graph_tensor_methods is_directly_run_api is_inplace_api
        is_not_supported_paddle_layer""",
    "paddle.jit.sot.utils.utils": """Cache NameGenerator ResumeFnNameFactory SIRToCodeMap Singleton SotUndefinedVar
        StepInfo StepInfoManager SymbolRegistry already_unified_in_dynamic_and_static_graph count_if
        current_symbol_registry do_until_stop_iteration execute_time flatten_extend get_api_fullname
        get_min_non_specialized_number get_numpy_ufuncs get_obj_stable_repr get_unbound_method hashable
        in_paddle_module is_break_graph_api is_builtin_fn is_comprehensive_name is_namedtuple_class is_paddle_api
        is_strict_mode list_contain_by_id list_find_index_by_id log log_do log_enabled log_format log_once map_if
        map_if_extend meta_str need_capture_control_flow no_eval_frame printable switch_symbol_registry
        update_list_inplace paddle.jit.dy2static.utils: TransformOptions dataclass_as_dict dataclass_from_dict
        paddle.utils.layers_utils: flatten map_structure""",
    "paddle.jit.translated_layer": """_ProgramHolder _append_block _append_loaded_suffix
        _append_loaded_suffix_to_var _build_program_by_desc _change_is_test_status _collect_current_and_parent_var
        _construct_params_and_buffers _construct_program_holders _generate_unique_var_name
        _generate_unique_var_name_sync_with_main_program _get_all_var_names _get_loaded_var_new_old
        _get_output_from_program _get_persistable_var_names _get_persistable_vars _is_parameter _is_persistable
        _load_persistable_vars _load_persistable_vars_by_program _load_program_desc _remove_varname_suffix
        _rename_var_program_desc _run_dygraph _run_static_graph _valid_vars append_op_from_block_desc_static
        append_op_from_desc_static append_var_from_block_desc_static paddle: in_dynamic_mode paddle._legacy_C_ops:
        _legacy_C_ops= paddle.base.backward: backward= paddle.base.core: core= paddle.base.data_feeder: check_type
        paddle.base.dygraph.base: switch_to_static_graph paddle.base.framework: OpProtoHolder framework=
        paddle.base.unique_name: unique_name= paddle.jit.dy2static.partial_program: LazyInitialized
        add_build_strategy_for paddle.jit.dy2static.utils: construct_grad_names paddle.nn.layer.layers: layers=""",
    "paddle.jit.utils": "OrderedSet",
    "paddle.library": "CustomOpDef Tag custom_op register_fake warn_about_unimplemented_torch_features",
    "paddle.linalg": "",
    "paddle.metric": "",
    "paddle.metric.metrics": """_is_numpy_ paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle._legacy_C_ops:
        _legacy_C_ops= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework: _create_tensor
        in_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.nn": "",
    "paddle.nn.attention": "",
    "paddle.nn.attention.sdpa": """_get_backend_priority _get_enabled_backends _sdpa_kernel _set_backend_priority
        _set_enabled_backends _validate_backends""",
    "paddle.nn.clip": """BaseErrorClipAttr ErrorClipByValue _allow_pure_bf16_global_norm_clip
        _allow_pure_fp16_global_norm_clip _can_inplace_clip_grad _cast_to_mp_type_if_enabled
        _clip_by_global_norm_using_mp_type _correct_clip_op_role_var append_gradient_clip_ops error_clip_callback
        get_tensor_from_selected_rows merge_selected_rows set_gradient_clip paddle: DataType=dtype in_dynamic_mode
        paddle._C_ops: _C_ops= paddle.autograd: imperative_base= paddle.base.core: core= paddle.base.data_feeder:
        check_type check_variable_and_dtype paddle.base.framework: default_main_program framework=
        in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper: LayerHelper paddle.base.unique_name:
        unique_name= paddle.distributed: dist= paddle.distributed.utils.moe_utils: get_complete_pp_mesh
        paddle.static: Variable""",
    "paddle.nn.decode": """ArrayWrapper _dynamic_decode_declarative _dynamic_decode_imperative
        _dynamic_decode_pir_declarative paddle: in_dynamic_mode paddle.base.data_feeder: convert_dtype
        paddle.base.framework: default_main_program""",
    "paddle.nn.functional": "",
    "paddle.nn.functional.activation": """paddle: chunk in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core:
        core= paddle.base.data_feeder: check_dtype check_variable_and_dtype paddle.base.framework:
        convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.utils.decorator_utils: param_one_alias param_two_alias softmax_param_alias
        paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.nn.functional.common": """_feature_alpha_dropout_impl _interpolate_wrapper paddle: clip=clamp concat=cat
        full in_dynamic_mode squeeze unsqueeze zeros paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.data_feeder: check_dtype check_type check_variable_and_dtype paddle.base.framework:
        default_main_program in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper: LayerHelper paddle.pir:
        pir= paddle.static: Variable paddle.tensor: sqrt sum paddle.utils: deprecated paddle.utils.decorator_utils:
        ParamAliasDecorator param_one_alias paddle.utils.layers_utils: NotSupportedTensorArgumentError""",
    "paddle.nn.functional.conv": """_conv_nd _exclude_padding_in_batch_and_channel _is_list_or_tuple
        _update_padding_nd _zero_padding_in_batch_and_channel paddle: get_flags in_dynamic_mode no_grad reshape
        squeeze unsqueeze paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops= paddle.base.data_feeder:
        check_dtype check_variable_and_dtype paddle.base.framework: _global_flags in_dynamic_or_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.device: get_all_custom_device_type get_cudnn_version
        is_compiled_with_cuda is_compiled_with_rocm paddle.pir: pir= paddle.static: Variable paddle.tensor.math:
        _add_with_axis paddle.utils.decorator_utils: ParamAliasDecorator paddle.utils.layers_utils: _contain_var
        _convert_to_tensor_list _is_symmetric_padding convert_to_list""",
    "paddle.nn.functional.distance": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_type
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.utils.decorator_utils: ParamAliasDecorator""",
    "paddle.nn.functional.extension": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.data_feeder:
        check_dtype check_type check_variable_and_dtype paddle.base.framework: convert_np_dtype_to_dtype_
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.static: Variable paddle.tensor: tensor=
        paddle.utils: deprecated""",
    "paddle.nn.functional.flash_attention": """_math_attention _select_sdp _select_sdp_cuda get_triangle_upper_mask
        paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.nn.attention: SDPBackend sdpa_kernel paddle.nn.attention.sdpa: _get_enabled_backends
        paddle.nn.functional: F=""",
    "paddle.nn.functional.input": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.static: Variable
        paddle.utils.decorator_utils: param_one_alias""",
    "paddle.nn.functional.loss": """base_softmax_with_cross_entropy edit_distance paddle: in_dynamic_mode reshape
        paddle._C_ops: _C_ops= paddle.base: base= paddle.base.core: core= paddle.base.data_feeder: check_type
        check_variable_and_dtype paddle.base.framework: _current_expected_place in_dynamic_or_pir_mode in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.static: Variable paddle.static.nn.control_flow: Assert
        paddle.utils: deprecated paddle.utils.decorator_utils: ParamAliasDecorator""",
    "paddle.nn.functional.moe_permute": """paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode
        paddle.nn.functional: moe_permute""",
    "paddle.nn.functional.moe_unpermute": """paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode
        paddle.nn.functional: moe_unpermute""",
    "paddle.nn.functional.norm": """_group_norm_wrapper paddle: in_dygraph_mode=in_dynamic_mode in_dynamic_mode
        paddle._C_ops: _C_ops= paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework:
        in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper: LayerHelper paddle.utils.decorator_utils:
        ParamAliasDecorator param_two_alias""",
    "paddle.nn.functional.pooling": """_channel_last _check_input _check_instance _check_value_limitation
        _exclude_padding_in_batch_and_channel _expand_low_nd_padding _is_list_or_tuple _unpool_output_size
        _update_padding_nd _zero_padding_in_batch_and_channel paddle: in_dygraph_mode=in_dynamic_mode
        in_dynamic_mode squeeze unsqueeze paddle._C_ops: _C_ops= paddle.base.data_feeder: check_type
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.static: Variable paddle.utils.decorator_utils: lp_pool_function_decorator param_one_alias
        param_two_alias paddle.utils.layers_utils: _contain_var _convert_to_tensor_list _is_symmetric_padding
        convert_to_list""",
    "paddle.nn.functional.sdpa": """SDPParams _repeat_kv can_use_flash_attention can_use_mem_efficient_attention
        check_all_tensors_on_device check_attn_mask_alignment check_cuda_is_available check_dtypes_low_precision_fa
        check_dtypes_low_precision_mem_efficient_attn check_flash_attention_hardware_support
        check_flash_causal_non_square_seqlens check_head_dim_size_flash check_head_dim_size_mem_efficient
        check_mem_efficient_hardware_support check_scale_is_None check_sm_version get_device_capability init_config
        minimum_gemm_alignment select_sdp_for_sdpa use_tensor_cores paddle._C_ops: _C_ops= paddle.base.log_helper:
        get_logger paddle.nn.attention: SDPBackend paddle.nn.attention.sdpa: _get_backend_priority
        _get_enabled_backends paddle.nn.functional.flash_attention: _math_attention""",
    "paddle.nn.functional.sparse_attention": "paddle._C_ops: _C_ops= paddle.base.layer_helper: LayerHelper",
    "paddle.nn.functional.transformer": "",
    "paddle.nn.functional.vision": """paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.device: get_cudnn_version is_compiled_with_rocm paddle.static: Variable""",
    "paddle.nn.init": """paddle: in_dygraph_mode=in_dynamic_mode paddle.base.framework: in_pir_mode
        paddle.nn.initializer: Constant Dirac KaimingNormal KaimingUniform Normal Orthogonal TruncatedNormal Uniform
        XavierNormal XavierUniform""",
    "paddle.nn.initializer": "",
    "paddle.nn.initializer.assign": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.data_feeder: check_type paddle.base.framework: _current_expected_place
        framework= in_pir_mode paddle.base.unique_name: unique_name=""",
    "paddle.nn.initializer.bilinear": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.framework: _current_expected_place framework= in_pir_mode
        paddle.base.unique_name: unique_name= paddle.pir: pir=""",
    "paddle.nn.initializer.constant": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.framework: _current_expected_place framework= in_dynamic_or_pir_mode""",
    "paddle.nn.initializer.dirac": """paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle.base: base=
        paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework:
        _current_expected_place framework= paddle.base.libpaddle: VarDesc paddle.pir: pir= paddle.utils.unique_name:
        unique_name=""",
    "paddle.nn.initializer.initializer": """paddle: in_dygraph_mode=in_dynamic_mode paddle.base.framework:
        default_main_program use_pir_api paddle.nn: EagerParamBase=Parameter paddle.nn.initializer.lazy_init:
        lazy_init_helper""",
    "paddle.nn.initializer.kaiming": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.framework: _current_expected_place framework= in_pir_mode
        paddle.base.unique_name: unique_name=""",
    "paddle.nn.initializer.lazy_init": "LazyInitHelper paddle.base.framework: framework=",
    "paddle.nn.initializer.normal": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework:
        _current_expected_place framework= in_pir_mode paddle.base.unique_name: unique_name=
        paddle.nn.initializer.lazy_init: lazy_init_helper paddle.pir: pir=""",
    "paddle.nn.initializer.orthogonal": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.dygraph.base: no_grad paddle.base.framework: framework= paddle.pir: pir=
        paddle.utils.unique_name: unique_name=""",
    "paddle.nn.initializer.uniform": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework:
        _current_expected_place framework= in_pir_mode paddle.base.unique_name: unique_name= paddle.pir: pir=""",
    "paddle.nn.initializer.xavier": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework:
        _current_expected_place framework= in_pir_mode paddle.base.unique_name: unique_name=""",
    "paddle.nn.layer": "",
    "paddle.nn.layer.activation": "paddle: get_default_dtype paddle.utils.decorator_utils: param_one_alias",
    "paddle.nn.layer.common": """_PadnD _npairs paddle: in_dynamic_mode paddle.utils.decorator_utils:
        ForbidKeywordsDecorator ParamAliasDecorator param_one_alias""",
    "paddle.nn.layer.container": "paddle.base.dygraph.base: param_guard paddle.utils.decorator_utils: param_one_alias",
    "paddle.nn.layer.conv": """_get_default_param_initializer _reverse_repeat_list paddle: get_flags
        in_dygraph_mode=in_dynamic_mode paddle.device: get_cudnn_version is_compiled_with_cuda is_compiled_with_rocm
        paddle.nn.functional.conv: _update_padding_nd paddle.utils.decorator_utils: param_one_alias
        paddle.utils.layers_utils: convert_to_list""",
    "paddle.nn.layer.distance": "paddle.utils.decorator_utils: param_one_alias param_two_alias",
    "paddle.nn.layer.layers": """LayerObjectHelper LayerOpsRecorder _IncompatibleKeys _addindent
        _convert_camel_to_snake _layer_trans_dtype _scope_dist2single record_program_ops_pre_hook
        set_op_customized_attrs_post_hook paddle: ParamAttr dtype in_dygraph_mode=in_dynamic_mode
        paddle.autograd.backward_utils: ValueSet paddle.base.core: core= paddle.base.dygraph.base:
        _convert_into_variable in_sot_simulation_mode no_grad paddle.base.dygraph_utils:
        _append_activation_in_dygraph paddle.base.framework: Parameter Program _get_device=_current_expected_place
        convert_np_dtype_to_dtype_ default_main_program framework= in_pir_mode name_struct paddle_type_to_proto_type
        paddle.base.layer_helper_base: LayerHelperBase paddle.base.libpaddle: VarDesc paddle.base.unique_name:
        unique_name= paddle.distributed: build_sharded_state_dict paddle.nn: nn= paddle.nn.layer.layers:
        in_to_static_mode=in_declarative_mode paddle.profiler: profiler= paddle.profiler.utils: in_profiler_mode
        paddle.static: Executor global_scope paddle.utils: deprecated paddle.utils.decorator_utils: param_one_alias""",
    "paddle.nn.layer.loss": """paddle: in_dynamic_mode paddle.base: base= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.utils.decorator_utils: ParamAliasDecorator legacy_reduction_decorator
        legacy_reduction_special_decorator param_one_alias""",
    "paddle.nn.layer.norm": """paddle: ParamAttr get_default_dtype group_norm in_dynamic_mode layer_norm no_grad
        paddle._C_ops: _C_ops= paddle.base.data_feeder: check_variable_and_dtype paddle.base.dygraph_utils:
        dygraph_utils= paddle.base.framework: _global_flags in_dynamic_or_pir_mode in_pir_mode paddle.device:
        get_all_custom_device_type paddle.nn: Layer paddle.nn.functional: F= batch_norm instance_norm
        paddle.nn.initializer: Constant Normal paddle.pir_utils: pir_utils= paddle.utils.decorator_utils:
        param_one_alias""",
    "paddle.nn.layer.pooling": """paddle.nn: Layer paddle.nn.functional: F= paddle.utils.decorator_utils:
        lp_pool_layer_decorator param_one_alias""",
    "paddle.nn.layer.rnn": """ArrayWrapper _maybe_copy _rnn_dynamic_graph _rnn_static_graph _transpose_batch_time
        concat_states split_states paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle._legacy_C_ops:
        _legacy_C_ops= paddle.base.core: core= paddle.base.data_feeder: check_type check_variable_and_dtype
        paddle.base.framework: default_startup_program in_dynamic_or_pir_mode in_pir_mode program_guard
        paddle.framework: framework= paddle.nn.functional: F= paddle.nn.initializer: I= paddle.static: Variable
        paddle.tensor.manipulation: tensor_array_to_tensor""",
    "paddle.nn.layer.transformer": "paddle.base.data_feeder: convert_dtype paddle.tensor: tensor=",
    "paddle.nn.layer.vision": "paddle.nn.functional: functional=",
    "paddle.nn.modules": "paddle.nn: Module=Layer",
    "paddle.nn.modules.container": "paddle.nn: LayerDict LayerList ModuleDict=LayerDict ModuleList=LayerList",
    "paddle.nn.modules.module": "paddle.nn: Layer Module=Layer",
    "paddle.nn.parameter": "paddle.nn: EagerParamBase=Parameter",
    "paddle.nn.quant": "",
    "paddle.nn.quant.format": """fake_fp8_dequant fake_fp8_quant paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base.framework: in_pir_mode paddle.base.unique_name:
        unique_name=""",
    "paddle.nn.quant.functional_layers": """paddle.tensor.linalg: linalg= paddle.tensor.manipulation: manipulation=
        paddle.tensor.math: math=""",
    "paddle.nn.quant.lsq": """FakeQuantActLSQPlus FakeQuantWeightLSQPlus LsqFunc LsqPlusActFunc round paddle:
        ParamAttr paddle.autograd: PyLayer=Function paddle.nn: Layer paddle.nn.initializer: Constant
        paddle.utils.unique_name: unique_name=""",
    "paddle.nn.quant.qat": "",
    "paddle.nn.quant.qat.conv": """paddle.nn: Layer paddle.nn.functional: F= paddle.nn.quant.format:
        ConvertibleQuantedLayer paddle.nn.quant.qat: QuantedConv2D""",
    "paddle.nn.quant.qat.linear": """paddle.nn: Layer paddle.nn.functional: F= paddle.nn.quant.format:
        ConvertibleQuantedLayer paddle.nn.quant.qat: QuantedLinear""",
    "paddle.nn.quant.quant_layers": """_get_fake_quant_type paddle: ParamAttr in_dynamic_mode paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base.core: core= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: _create_tensor paddle.base.log_helper: get_logger
        paddle.nn.initializer: Constant paddle.nn.quant.lsq: FakeQuantActLSQPlus FakeQuantWeightLSQPlus
        paddle.utils.unique_name: unique_name=""",
    "paddle.nn.quant.quantized_linear": """_get_arch_info paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.device: is_compiled_with_cuda paddle.device.cuda: get_device_capability""",
    "paddle.nn.quant.stub": "",
    "paddle.nn.utils": "paddle.nn.utils.transform_parameters: _stride_column",
    "paddle.nn.utils.clip_grad_norm_": "paddle.nn.utils: clip_grad_norm_",
    "paddle.nn.utils.clip_grad_value_": "paddle.nn.utils: clip_grad_value_",
    "paddle.nn.utils.dygraph_utils": """_append_bias_in_dygraph paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.framework: dygraph_only""",
    "paddle.nn.utils.spectral_norm_hook": """normal_ paddle.nn: Conv1DTranspose Conv2DTranspose Conv3DTranspose
        Linear paddle.nn.functional: F=""",
    "paddle.nn.utils.transform_parameters": """_inplace_reshape_dygraph _stride_column paddle:
        in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.framework: _create_tensor _dygraph_tracer
        dygraph_only""",
    "paddle.nn.utils.weight_norm_hook": """l2_norm norm_except_dim paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.onnx": "",
    "paddle.onnx.export": "paddle.onnx: export paddle.utils: try_import",
    "paddle.optimizer": "",
    "paddle.optimizer.adadelta": """paddle._C_ops: _C_ops= paddle.base.dygraph.base: no_grad paddle.base.framework:
        framework= in_dynamic_or_pir_mode paddle.optimizer: Optimizer""",
    "paddle.optimizer.adagrad": """paddle._C_ops: _C_ops= paddle.base.framework: framework= in_dynamic_or_pir_mode
        paddle.optimizer: Optimizer paddle.pir: pir=""",
    "paddle.optimizer.adam": """paddle: DataType=dtype in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.core: core= paddle.base.dygraph.base: imperative_base= paddle.base.framework: framework=
        in_dynamic_or_pir_mode in_pir_mode paddle.base.libpaddle.pir: Value paddle.optimizer: Optimizer paddle.pir:
        pir= paddle.static: Variable""",
    "paddle.optimizer.adamax": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.dygraph.base: no_grad
        paddle.base.framework: framework= paddle.optimizer: Optimizer paddle.pir: pir= paddle.static: name_scope""",
    "paddle.optimizer.adamw": """paddle: DataType=dtype paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.dygraph.base: imperative_base= paddle.base.framework: Parameter framework=
        in_dynamic_or_pir_mode in_pir_mode paddle.base.libpaddle.pir: Value paddle.distributed: ShardedWeight
        paddle.nn.clip: GradientClipBase=ClipGradBase paddle.optimizer: Optimizer paddle.optimizer.lr: LRScheduler
        paddle.pir: pir= paddle.static: Variable""",
    "paddle.optimizer.asgd": """paddle: in_dygraph_mode=in_dynamic_mode to_tensor paddle._C_ops: _C_ops=
        paddle.base.dygraph.base: no_grad paddle.base.framework: framework= in_pir_mode paddle.optimizer: Optimizer
        paddle.pir: pir=""",
    "paddle.optimizer.fusion_utils": """FusionStorage FusionStorageHelper _share_tensor_ipc_meta get_align
        get_current_device_type paddle.autograd: imperative_base= paddle.base.framework: _current_expected_place_
        paddle.incubate.tensor.manipulation: async_offload_with_offset create_async_load""",
    "paddle.optimizer.lamb": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.framework: framework=
        paddle.optimizer: Optimizer paddle.pir: pir= paddle.static: Variable global_scope""",
    "paddle.optimizer.lbfgs": """_LbfgsState _LbfgsStateDict _cubic_interpolate _strong_wolfe check_tf32_override
        paddle.base.framework: framework=""",
    "paddle.optimizer.lr": """_LRStateDict _decay_step_counter autoincreased_step_counter cosine_decay
        exponential_decay inverse_time_decay linear_lr_warmup natural_exp_decay noam_decay piecewise_decay
        polynomial_decay paddle: Tensor in_dygraph_mode=in_dynamic_mode paddle.base.core: core=
        paddle.base.data_feeder: check_type paddle.base.framework: default_main_program paddle.base.layer_helper:
        LayerHelper paddle.static: Variable""",
    "paddle.optimizer.momentum": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.framework: framework=
        in_dynamic_or_pir_mode paddle.optimizer: Optimizer paddle.pir: pir= paddle.regularizer: L2Decay""",
    "paddle.optimizer.nadam": """paddle: DataType=dtype paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.framework: framework= in_dynamic_or_pir_mode in_pir_mode paddle.optimizer: Optimizer paddle.pir:
        pir=""",
    "paddle.optimizer.optimizer": """append_backward_new paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops:
        _C_ops= paddle.autograd: imperative_base= paddle.autograd.backward_utils: ValueDict paddle.base.backward:
        _get_no_grad_set_name _get_no_grad_set_value paddle.base.core: core= paddle.base.framework: Parameter
        _current_expected_place default_main_program framework= in_dynamic_or_pir_mode in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.base.layer_helper_base: LayerHelperBase paddle.base.log_helper:
        get_logger paddle.base.unique_name: unique_name= paddle.static: Variable append_backward device_guard
        name_scope""",
    "paddle.optimizer.radam": """paddle: DataType=dtype paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.framework: framework= in_dynamic_or_pir_mode in_pir_mode paddle.optimizer: Optimizer paddle.pir:
        pir=""",
    "paddle.optimizer.rmsprop": """paddle._C_ops: _C_ops= paddle.base.framework: framework= in_dynamic_or_pir_mode
        paddle.optimizer: Optimizer paddle.pir: pir=""",
    "paddle.optimizer.rprop": """paddle: to_tensor paddle._C_ops: _C_ops= paddle.base.dygraph.base: no_grad
        paddle.base.framework: framework= in_dynamic_or_pir_mode paddle.optimizer: Optimizer paddle.pir: pir=""",
    "paddle.optimizer.sgd": """paddle._C_ops: _C_ops= paddle.base.dygraph.base: no_grad paddle.base.framework:
        framework= in_dynamic_or_pir_mode paddle.optimizer: Optimizer paddle.pir: pir=""",
    "paddle.pir": """_optimized_guard paddle.pir.dtype_patch: monkey_patch_dtype paddle.pir.math_op_patch:
        monkey_patch_value paddle.pir.program_patch: monkey_patch_program""",
    "paddle.pir.core": """ParameterMeta _convert_into_value _get_parameter _get_persistable_value
        create_persistable_value set_state_dict static_op_arg_cast_guard paddle.base.unique_name: unique_name=""",
    "paddle.pir.dtype_patch": "monkey_patch_dtype paddle: DataType=dtype",
    "paddle.pir.generated_methods_patch": "monkey_patch_generated_methods_for_value paddle.base.libpaddle.pir: Value",
    "paddle.pir.math_op_patch": """_fake_interface_only_ create_tensor_with_batchsize fake_interface_only
        monkey_patch_value paddle: DataType=dtype paddle._C_ops: _C_ops= paddle.base.libpaddle.pir: Value
        paddle.base.wrapped_decorator: wrap_decorator paddle.utils.decorator_utils: size_args_decorator_patch""",
    "paddle.pir.program_patch": "monkey_patch_program paddle.static: Program",
    "paddle.pir_utils": """DygraphOldIrGuard DygraphPirGuard OldIrGuard _switch_to_old_ir_ _switch_to_pir_
        analysis_io append_activation_in_pir get_memory paddle.framework.dtype: bind_datatype bind_vartype""",
    "paddle.profiler": "",
    "paddle.profiler.profiler": """_default_state_scheduler _get_supported_targets get_profiler paddle.profiler:
        RecordEvent export_protobuf paddle.profiler.profiler_statistic: StatisticData _build_table gen_layer_flops
        paddle.profiler.timer: benchmark paddle.profiler.utils: utils= wrap_optimizers""",
    "paddle.profiler.profiler_statistic": """DistributedSummary EventSummary HostStatisticNode MemorySummary
        StatisticData TimeRangeSummary _build_layer_from_tree _build_table _format_large_number _format_time
        _gen_layer_flops _nodename2opname gen_layer_flops get_device_nodes traverse_tree wrap_tree
        paddle.profiler.statistic_helper: intersection_ranges merge_ranges merge_self_ranges sum_ranges
        paddle.utils.flops: flops""",
    "paddle.profiler.statistic_helper": "intersection_ranges merge_ranges merge_self_ranges subtract_ranges sum_ranges",
    "paddle.profiler.timer": "Benchmark Event Hook Stack TimeAverager TimerHook benchmark",
    "paddle.profiler.utils": """_nvprof_range in_profiler_mode job_schedule_profiler_range
        switch_job_schedule_profiler wrap_optimizers paddle.base.core: core=""",
    "paddle.quantization": """paddle.quantization.imperative.ptq: ImperativePTQ
        paddle.quantization.imperative.ptq_config: PTQConfig paddle.quantization.imperative.ptq_quantizer:
        AbsmaxQuantizer BaseQuantizer HistQuantizer KLQuantizer PerChannelAbsmaxQuantizer
        paddle.quantization.imperative.ptq_registry: PTQRegistry paddle.quantization.imperative.qat:
        ImperativeQuantAware""",
    "paddle.quantization.base_observer": "paddle.quantization: BaseObserver BaseQuanter",
    "paddle.quantization.base_quanter": "",
    "paddle.quantization.config": "paddle.nn: nn=",
    "paddle.quantization.factory": "ClassWithArguments",
    "paddle.quantization.imperative": """paddle.quantization: SUPPORT_ACT_QUANTIZERS SUPPORT_WT_QUANTIZERS
        paddle.quantization.imperative.ptq: ImperativePTQ paddle.quantization.imperative.ptq_config: PTQConfig
        paddle.quantization.imperative.ptq_quantizer: AbsmaxQuantizer BaseQuantizer HistQuantizer KLQuantizer
        PerChannelAbsmaxQuantizer paddle.quantization.imperative.ptq_registry: PTQRegistry
        paddle.quantization.imperative.qat: ImperativeQuantAware""",
    "paddle.quantization.imperative.fuse_utils": """Identity _fuse_conv_bn _fuse_conv_bn_eval _fuse_conv_bn_weights
        _fuse_func _fuse_layers _fuse_linear_bn _fuse_linear_bn_eval _fuse_linear_bn_weights fuse_conv_bn
        fuse_layers paddle.nn: nn= paddle.quantization.imperative.utils: utils=""",
    "paddle.quantization.imperative.ptq": """ImperativePTQ paddle.nn.quant.quant_layers: quant_layers=
        paddle.quantization.imperative.fuse_utils: fuse_utils= paddle.quantization.imperative.ptq_config:
        ptq_config= paddle.quantization.imperative.ptq_hooks: ptq_hooks=
        paddle.quantization.imperative.ptq_quantizer: ptq_quantizer= paddle.quantization.imperative.ptq_registry:
        PTQRegistry paddle.quantization.imperative.utils: utils= paddle.static.log_helper: get_logger
        paddle.static.quantization.utils: _get_input_name_index _get_op_input_var_names _get_op_output_var_names
        _get_output_name_index""",
    "paddle.quantization.imperative.ptq_config": """PTQConfig paddle.quantization: SUPPORT_ACT_QUANTIZERS
        SUPPORT_WT_QUANTIZERS paddle.quantization.imperative.ptq_quantizer: KLQuantizer PerChannelAbsmaxQuantizer""",
    "paddle.quantization.imperative.ptq_hooks": "quant_forward_post_hook",
    "paddle.quantization.imperative.ptq_quantizer": """AbsmaxQuantizer BaseHistQuantizer BaseQuantizer HistQuantizer
        KLQuantizer PerChannelAbsmaxQuantizer abs_max_value combine_abs_max_and_hist merge_max_value
        paddle.quantization: SUPPORT_ACT_QUANTIZERS SUPPORT_WT_QUANTIZERS paddle.quantization.imperative.utils:
        utils= paddle.static.quantization.cal_kl_threshold: cal_kl_threshold""",
    "paddle.quantization.imperative.ptq_registry": "LayerInfo PTQRegistry",
    "paddle.quantization.imperative.qat": """ImperativeQuantAware ImperativeQuantizeInputs ImperativeQuantizeOutputs
        lazy_import_fleet paddle.base.core: core= paddle.base.framework: IrGraph paddle.nn.quant.quant_layers:
        quant_layers= paddle.quantization.imperative.fuse_utils: fuse_utils= paddle.quantization.imperative.utils:
        utils= paddle.static.quantization.quantization_pass: QuantWeightPass ReplaceFakeQuantDequantPass
        paddle.static.quantization.utils: _get_input_name_index _get_op_input_var_names _get_output_name_index
        move_persistable_var_to_global_block""",
    "paddle.quantization.imperative.utils": """find_next_ops find_parent_layer_and_sub_name find_previous_op
        fp_numpy_to_naive is_leaf_layer load_variable_data program_all_ops paddle.nn.quant.quant_layers:
        quant_layers=""",
    "paddle.quantization.observers": "",
    "paddle.quantization.observers.abs_max": "",
    "paddle.quantization.observers.groupwise": "",
    "paddle.quantization.ptq": """paddle.distributed.fleet: fleet= paddle.quantization: PTQ
        paddle.quantization.quantize: Quantization""",
    "paddle.quantization.qat": "paddle.quantization: QAT paddle.quantization.quantize: Quantization",
    "paddle.quantization.quanters": "",
    "paddle.quantization.quanters.abs_max": """paddle: ParamAttr paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework: _create_tensor
        paddle.nn.initializer: Constant paddle.utils.unique_name: unique_name=""",
    "paddle.quantization.quantize": "",
    "paddle.quantization.wrapper": "paddle.quantization: BaseQuanter",
    "paddle.random": "initial_seed paddle.base.core: core=",
    "paddle.reader": """paddle.reader.decorator: ComposeNotAligned buffered cache chain compose firstn map_readers
        multiprocess_reader shuffle xmap_readers""",
    "paddle.reader.decorator": """ComposeNotAligned XmapEndSignal buffered cache chain compose firstn map_readers
        multiprocess_reader shuffle xmap_readers""",
    "paddle.regularizer": """paddle._C_ops: _C_ops= paddle.base.framework: framework= in_dynamic_or_pir_mode
        paddle.pir: pir=""",
    "paddle.signal": """paddle: in_dynamic_mode is_complex paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.fft: fft_c2c fft_c2r fft_r2c""",
    "paddle.sparse": "",
    "paddle.sparse.binary": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core:
        core= paddle.base.framework: dygraph_only in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper:
        LayerHelper""",
    "paddle.sparse.creation": """_check_indices_dtype _get_place _handle_dtype _infer_dense_csr_shape
        _infer_dense_shape paddle: in_dynamic_mode max to_tensor paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.data_feeder: convert_dtype paddle.base.framework: _current_expected_place _get_paddle_place
        dygraph_only in_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.sparse.multiary": "paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode",
    "paddle.sparse.nn": "",
    "paddle.sparse.nn.functional": "",
    "paddle.sparse.nn.functional.activation": """paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper""",
    "paddle.sparse.nn.functional.conv": """_conv2d _conv2d_igemm _conv3d _conv3d_igemm paddle._C_ops: _C_ops=
        paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.nn.functional.conv: _update_padding_nd paddle.sparse: add paddle.utils.layers_utils: convert_to_list""",
    "paddle.sparse.nn.functional.pooling": """paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode
        paddle.nn.functional.pooling: _update_padding_nd paddle.utils.layers_utils: convert_to_list""",
    "paddle.sparse.nn.functional.transformer": "paddle._C_ops: _C_ops= paddle.base.framework: in_dynamic_or_pir_mode",
    "paddle.sparse.nn.layer": "",
    "paddle.sparse.nn.layer.activation": "",
    "paddle.sparse.nn.layer.conv": """_Conv2D _Conv3D paddle.nn.functional.conv: _update_padding_nd
        paddle.utils.layers_utils: convert_to_list""",
    "paddle.sparse.nn.layer.norm": """paddle: no_grad paddle._C_ops: _C_ops= paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.nn.layer.norm: _BatchNormBase""",
    "paddle.sparse.nn.layer.pooling": "",
    "paddle.sparse.unary": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.data_feeder: check_type
        check_variable_and_dtype paddle.base.framework: convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.static: Variable paddle.utils.decorator_utils: param_one_alias""",
    "paddle.special": "",
    "paddle.static": "paddle.static.io: load_vars save_vars",
    "paddle.static.amp": """decorate paddle.static.amp.fp16_lists: AutoMixedPrecisionLists
        CustomOpLists=AutoMixedPrecisionLists paddle.static.amp.fp16_utils: cast_model_to_fp16
        cast_parameters_to_fp16""",
    "paddle.static.amp.amp_nn": """check_finite_and_unscale update_loss_scaling paddle._C_ops: _C_ops=
        paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.static: Variable""",
    "paddle.static.amp.bf16": """paddle.static.amp.bf16.amp_lists: AutoMixedPrecisionListsBF16
        paddle.static.amp.bf16.amp_utils: bf16_guard cast_model_to_bf16 cast_parameters_to_bf16
        convert_float_to_uint16 rewrite_program_bf16 paddle.static.amp.bf16.decorator: decorate_bf16""",
    "paddle.static.amp.bf16.amp_lists": "AutoMixedPrecisionListsBF16 paddle.base.core: core=",
    "paddle.static.amp.bf16.amp_utils": """_dtype_to_str _insert_cast_op _insert_cast_post_op _is_in_fp32_varnames
        _need_keep_fp32 are_post_ops_bf16 bf16_guard cast_initializers_to_bf16 cast_model_to_bf16
        cast_parameters_to_bf16 convert_float_to_uint16 rewrite_program_bf16 paddle.base.core: core=
        paddle.base.framework: framework= paddle.base.log_helper: get_logger paddle.static: global_scope
        paddle.static.amp.bf16.amp_lists: AutoMixedPrecisionListsBF16 paddle.static.amp.fp16_utils: _rename_arg
        _rename_op_input find_true_post_op find_true_prev_op""",
    "paddle.static.amp.bf16.decorator": """OptimizerWithMixedPrecision decorate_bf16 paddle.base.core: core=
        paddle.base.framework: default_main_program program_guard paddle.base.unique_name: unique_name=
        paddle.static.amp.bf16.amp_lists: AutoMixedPrecisionListsBF16 paddle.static.amp.bf16.amp_utils:
        cast_model_to_bf16 cast_parameters_to_bf16 rewrite_program_bf16""",
    "paddle.static.amp.debugging": """OperatorStatsUnit _extract_compute_dtype _get_op_stats_list
        _get_var_dtype_from_block _is_floating_point _merge_op_stats collect_operator_stats paddle.base.log_helper:
        get_logger""",
    "paddle.static.amp.decorator": """OptimizerWithMixedPrecision _set_multi_precision paddle.base.core: core=
        paddle.base.framework: auto_complete_op_role default_main_program default_startup_program in_pir_mode
        program_guard paddle.base.unique_name: unique_name= paddle.static.amp: decorate paddle.static.amp.amp_nn:
        check_finite_and_unscale update_loss_scaling paddle.static.amp.fp16_lists: AutoMixedPrecisionLists
        check_amp_dtype paddle.static.amp.fp16_utils: cast_model_to_fp16 cast_parameters_to_fp16
        update_role_var_grad paddle.static.amp.function_overload: FunctionType overload""",
    "paddle.static.amp.fp16_lists": """AutoMixedPrecisionLists _get_black_list _get_sys_unsupported_list
        _get_unsupported_list _get_white_list check_amp_dtype get_low_precision_dtypestr get_low_precision_vartype
        paddle.base.core: core= paddle.base.log_helper: get_logger paddle.static.amp.fp16_lists:
        CustomOpLists=AutoMixedPrecisionLists""",
    "paddle.static.amp.fp16_utils": """AmpOptions _convert_float_to_bfloat16 _convert_to_float _dtype_to_str
        _insert_cast_op _is_in_black_varnames _keep_fp32_input _keep_fp32_output _keep_layer_norm_scale_bias_to_fp32
        _need_keep_fp32 _rename_arg _rename_op_input cast_model_to_fp16 cast_parameters_to_fp16 find_op_index
        find_true_post_op find_true_prev_op get_amp_dst_dtype get_promote_dtype map_block op_need_keep_fp32
        prepare_op_amp_options process_op_input_and_outputs set_param_dtype set_var_dst_dtype update_role_var_grad
        paddle.base.core: core= paddle.base.framework: framework= in_pir_mode paddle.base.log_helper: get_logger
        paddle.static: global_scope paddle.static.amp: fp16_guard paddle.static.amp.fp16_lists:
        AutoMixedPrecisionLists get_low_precision_dtypestr""",
    "paddle.static.amp.function_overload": """Function FunctionType Namespace overload paddle.base.log_helper:
        get_logger""",
    "paddle.static.input": """evaluate_flag paddle: DataType=dtype paddle.base.core: core= paddle.base.data_feeder:
        check_type paddle.base.framework: convert_np_dtype_to_dtype_ in_pir_mode static_only
        paddle.base.layer_helper: LayerHelper paddle.base.variable_index: _setitem_static paddle.static: Variable""",
    "paddle.static.io": """_clone_var_in_block _serialize_persistables _serialize_program append_fetch_ops
        get_program_persistable_vars load_vars prepend_feed_ops save_vars paddle.base.core: core=
        paddle.base.framework: dygraph_not_support in_pir_mode process_type_promotion static_only
        paddle.base.log_helper: get_logger paddle.base.unique_name: unique_name= paddle.framework: is_parameter
        paddle.framework.io_utils: _clone_var_in_block_ _load_program_scope _pack_loaded_dict _pickle_loads_mac
        _unpack_saved_dict is_belong_to_optimizer paddle.static.io_utils: _check_args _check_vars _get_valid_program
        _normalize_path_prefix _safe_load_pickle paddle.static.pir_io: get_pir_parameters load_inference_model_pir
        load_pir load_vars_pir normalize_pir_program save_inference_model_pir save_pir save_vars_pir""",
    "paddle.static.io_utils": """_check_args _check_vars _get_valid_program _normalize_path_prefix _safe_load_pickle
        paddle.pir: pir= paddle.static: CompiledProgram Variable""",
    "paddle.static.log_helper": "get_logger",
    "paddle.static.nn": "paddle.static.nn.common: continuous_value_model",
    "paddle.static.nn.common": """PyFuncRegistry continuous_value_model deformable_conv paddle:
        in_dygraph_mode=in_dynamic_mode paddle.base.core: core= paddle.base.data_feeder: check_dtype check_type
        check_variable_and_dtype paddle.base.framework: Program default_main_program in_dynamic_or_pir_mode
        in_pir_mode program_guard static_only paddle.base.layer_helper: LayerHelper paddle.base.unique_name:
        unique_name= paddle.static: ExponentialMovingAverage Variable name_scope py_func paddle.static.nn: row_conv
        sparse_embedding paddle.utils: deprecated""",
    "paddle.static.nn.control_flow": """BlockGuard ConditionalBlock ConditionalBlockGuard If LoopVar OutputSelector
        Switch While WhileGuard _deal_with_undefined_var _error_message _is_sequence_except_dict
        _select_input_infer_shape _to_sequence_except_dict assign_skip_lod_tensor_array change_none_to_undefinedvar
        copy_var_to_parent_block create_container_by_items_and_indices create_fake_value_for_undefined_var
        expand_undefined_var get_indices_by_discriminator get_inputs_outputs_in_block run_with_block
        select_by_indices select_input select_input_with_buildin_type select_output paddle:
        in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.backward: _infer_var_data_type_shape_
        paddle.base.core: core= paddle.base.data_feeder: check_type check_variable_and_dtype convert_dtype
        paddle.base.framework: Operator Program in_pir_mode static_only use_pir_api paddle.base.layer_helper:
        LayerHelper paddle.static: Print Variable paddle.utils.layers_utils: assert_same_structure copy_mutable_vars
        flatten hold_mutable_vars is_sequence map_structure pack_sequence_as to_sequence""",
    "paddle.static.nn.loss": """paddle: ParamAttr paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: static_only paddle.base.layer_helper: LayerHelper paddle.nn.initializer: Assign
        paddle.static.nn: nce""",
    "paddle.static.nn.metric": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops=
        paddle._legacy_C_ops: _legacy_C_ops= paddle.base.data_feeder: check_variable_and_dtype
        paddle.base.framework: _create_tensor in_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.nn.initializer.constant: ConstantInitializer""",
    "paddle.static.nn.sequence_lod": """sequence_mask paddle: in_dygraph_mode=in_dynamic_mode
        paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework: in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.static.nn: sequence_conv sequence_expand sequence_first_step
        sequence_last_step sequence_pool sequence_softmax paddle.utils: deprecated""",
    "paddle.static.nn.static_pylayer": """PyLayerBackwardFunction StaticPyLayerBlock StaticPyLayerBlockGuard
        _get_ctx_from_func_ _rename_var_recursively_ copy_var_from_parent_block paddle:
        in_dygraph_mode=in_dynamic_mode paddle.base.backward: _append_grad_suffix_ paddle.base.core: core=
        paddle.base.data_feeder: check_type paddle.base.framework: in_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.static: Variable paddle.static.nn: static_pylayer paddle.static.nn.control_flow: BlockGuard
        copy_var_to_parent_block paddle.utils.layers_utils: flatten map_structure""",
    "paddle.static.pir_io": """_inference_optimize append_pir_feed_ops append_pir_fetch_ops get_pir_feed_and_fetch
        get_pir_parameters load_inference_model_pir load_pir load_vars_pir normalize_pir_program
        pir_prune_with_input save_inference_model_pir save_pir save_vars_pir set_var paddle.autograd.backward_utils:
        ValueSet get_real_op_inputs get_real_op_outputs some_in_set paddle.base.core: core= paddle.base.framework:
        default_main_program dygraph_not_support static_only paddle.base.log_helper: get_logger
        paddle.framework.io_utils: _pack_loaded_dict _pickle_loads_mac _unpack_saved_dict paddle.pir: pir=
        paddle.static: Executor global_scope paddle.static.io_utils: _check_args _check_vars _get_valid_program
        _normalize_path_prefix _safe_load_pickle""",
    "paddle.static.python_op": """MissingArgument bind_constants custom_hash eliminate_positional_or_keyword_only
        extract_default get_fn_defaults_params run_in_dynamic_mode paddle._C_ops: _C_ops=""",
    "paddle.static.quantization": """paddle.static.quantization.post_training_quantization: PostTrainingQuantization
        PostTrainingQuantizationProgram WeightQuantization paddle.static.quantization.quant2_int8_onednn_pass:
        Quant2Int8MkldnnPass Quant2Int8OnednnPass paddle.static.quantization.quant_int8_onednn_pass:
        QuantInt8MkldnnPass QuantInt8OnednnPass paddle.static.quantization.quanter: convert quant_aware
        paddle.static.quantization.quantization_pass: AddQuantDequantForInferencePass AddQuantDequantPass
        AddQuantDequantPassV2 ConvertToInt8Pass OutScaleForInferencePass OutScaleForTrainingPass QuantWeightPass
        QuantizationFreezePass QuantizationTransformPass QuantizationTransformPassV2 ReplaceFakeQuantDequantPass
        TransformForMobilePass""",
    "paddle.static.quantization.adaround": """AdaRound AdaRoundLoss compute_soft_rounding compute_soft_rounding_np
        run_adaround paddle.static: static= paddle.static.log_helper: get_logger paddle.static.quantization.utils:
        bias_correction_w calculate_quant_cos_error dequant_tensor load_variable_data quant_tensor set_variable_data
        stable_sigmoid""",
    "paddle.static.quantization.cal_kl_threshold": """cal_kl_threshold expand_quantized_bins safe_entropy
        paddle.static.log_helper: get_logger""",
    "paddle.static.quantization.post_training_quantization": """PostTrainingQuantization
        PostTrainingQuantizationProgram WeightQuantization _all_persistable_var_names _apply_pass _remove_ctrl_vars
        _remove_unused_var_nodes paddle.base.core: core= paddle.base.framework: IrGraph _get_var paddle.static:
        static= paddle.static.log_helper: get_logger paddle.static.quantization.adaround: run_adaround
        paddle.static.quantization.cal_kl_threshold: cal_kl_threshold paddle.static.quantization.quant_config:
        ARMCPUQuantizer BaseQuantizer TensorRTQuantizer paddle.static.quantization.quantization_pass:
        AddQuantDequantForInferencePass AddQuantDequantPass AddQuantDequantPassV2 QuantWeightPass
        QuantizationFreezePass QuantizationTransformPass QuantizationTransformPassV2
        paddle.static.quantization.utils: tqdm utils= paddle.utils.unique_name: unique_name=""",
    "paddle.static.quantization.quant2_int8_onednn_pass": """Quant2Int8MkldnnPass Quant2Int8OnednnPass
        paddle.base.core: core= paddle.base.framework: IrGraph _get_paddle_place paddle.utils: deprecated""",
    "paddle.static.quantization.quant_config": "ARMCPUQuantizer BaseQuantizer TensorRTQuantizer",
    "paddle.static.quantization.quant_int8_onednn_pass": """QuantInt8MkldnnPass QuantInt8OnednnPass
        paddle.base.framework: IrGraph _get_paddle_place paddle.utils: deprecated""",
    "paddle.static.quantization.quanter": """_parse_configs convert load_dict quant_aware save_dict
        paddle.base.core: core= paddle.base.framework: IrGraph paddle.static.log_helper: get_logger
        paddle.static.quantization.post_training_quantization: PostTrainingQuantizationProgram
        paddle.static.quantization.quant_config: quant_config= paddle.static.quantization.quantization_pass:
        AddQuantDequantForInferencePass AddQuantDequantForResidual AddQuantDequantPass AddQuantDequantPassV2
        ConvertToInt8Pass OutScaleForInferencePass OutScaleForTrainingPass QuantWeightPass QuantizationFreezePass
        QuantizationTransformPass QuantizationTransformPassV2""",
    "paddle.static.quantization.quantization_pass": """AddQuantDequantForInferencePass AddQuantDequantForResidual
        AddQuantDequantPass AddQuantDequantPassV2 ConvertToInt8Pass InsertQuantizeLinear OutScaleForInferencePass
        OutScaleForTrainingPass QuantWeightPass QuantizationFreezePass QuantizationTransformPass
        QuantizationTransformPassV2 ReplaceFakeQuantDequantPass TransformForMobilePass _init_var_node
        _is_input_all_not_persistable paddle.base.core: core= paddle.base.framework: IrGraph IrNode Program
        _get_paddle_place program_guard paddle.static: data scope_guard paddle.static.log_helper: get_logger
        paddle.static.quantization.quant_config: SUPPORT_ACT_QUANTIZATION_OP_DICT
        SUPPORT_WEIGHT_QUANTIZATION_OP_DICT paddle.static.quantization.utils: tqdm utils= paddle.utils.unique_name:
        unique_name=""",
    "paddle.static.quantization.utils": """_get_input_name_index _get_op_input_var_names _get_op_output_var_names
        _get_output_name_index bias_correction_w calculate_quant_cos_error dequant_tensor l2_loss load_variable_data
        move_persistable_var_to_global_block quant_tensor set_variable_data stable_sigmoid tqdm
        paddle.base.framework: IrNode Operator""",
    "paddle.sysconfig": "get_include get_lib",
    "paddle.tensor": "",
    "paddle.tensor.array": """paddle: in_dynamic_mode paddle._typing: _typing= paddle.base.core: core=
        paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework: in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.static: Variable""",
    "paddle.tensor.attribute": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.data_feeder: check_type
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode use_pir_api paddle.base.layer_helper:
        LayerHelper paddle.static: Variable paddle.tensor.creation: _complex_to_real_dtype
        paddle.utils.decorator_utils: ParamAliasDecorator param_one_alias""",
    "paddle.tensor.compat_softmax": """paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.framework:
        convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode paddle.utils.decorator_utils:
        ForbidKeywordsIgnoreOneParamDecorator""",
    "paddle.tensor.creation": """_complex_to_real_dtype _memcpy _real_to_complex_dtype _to_tensor_non_static
        _to_tensor_static _tril_triu_op dtype_tensor_factory paddle: in_dynamic_mode tensor=as_tensor paddle._C_ops:
        _C_ops= paddle.base.core: core= paddle.base.data_feeder: check_dtype check_type check_variable_and_dtype
        convert_dtype paddle.base.framework: _current_expected_place _current_expected_place_ _get_paddle_place
        convert_np_dtype_to_dtype_ dygraph_only in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.utils: deprecated paddle.utils.decorator_utils: ParamAliasDecorator param_one_alias
        param_two_alias size_args_decorator paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.tensor.einsum": """Plan Shaped build_global_shape build_global_view build_view diagonalize einsum_v2
        gen_einsum_op gen_equation_for_opteinsum has_duplicated_labels parse_fake_shape parse_labels parse_op_labels
        plan_broadcast plan_einsum plan_matmul plan_reduce plan_scalar_prod plan_summation preprocess rearrange
        replace_ellipsis rhs_inference validate_rhs paddle: einsum reshape squeeze transpose=swapaxes unsqueeze
        paddle._C_ops: _C_ops= paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework:
        in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.linalg: matmul paddle.tensor: multiply
        paddle_sum=sum""",
    "paddle.tensor.layer_function_generator": """_convert_ generate_activation_fn generate_inplace_fn
        generate_layer_fn paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle._legacy_C_ops: _legacy_C_ops=
        paddle.base.core: core= paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework:
        OpProtoHolder convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.static: Variable""",
    "paddle.tensor.linalg": """_check_right_solve_shape _conjugate _get_approximate_basis _matrix_exp_pade13
        _matrix_exp_pade3 _matrix_exp_pade5 _matrix_exp_pade7 _matrix_exp_pade9 _matrix_mats _matrix_uv_float32
        _matrix_uv_float64 _matrix_uv_where _transjugate _transpose _transpose_last_2dim paddle: in_dynamic_mode
        paddle._C_ops: _C_ops= paddle.base.data_feeder: check_dtype check_type check_variable_and_dtype
        convert_dtype paddle.base.framework: in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.base.libpaddle: VarDesc paddle.static: Variable paddle.tensor.math: _get_reduce_axis
        paddle.utils.decorator_utils: ParamAliasDecorator VariableArgsDecorator param_two_alias transpose_decorator
        paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.tensor.logic": """_bitwise_op _logical_op paddle: in_dynamic_mode paddle._C_ops: _C_ops=
        paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode
        in_pir_mode paddle.base.layer_helper: LayerHelper paddle.static: Variable paddle.utils.decorator_utils:
        ParamAliasDecorator param_one_alias param_two_alias paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.tensor.manipulation": """_fill_diagonal_tensor_impl _gather_wrapper _index_fill_impl
        _put_along_axis_inplace_wrapper _put_along_axis_wrapper _scatter_inplace_wrapper _scatter_wrapper
        _take_along_axis_wrapper fill_ infer_broadcast_shape infer_dynamic_broadcast_shape non_negative_axis zero_
        paddle: func=tolist in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.data_feeder:
        check_dtype check_type check_variable_and_dtype convert_dtype paddle.base.framework:
        convert_np_dtype_to_dtype_ dygraph_only in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper:
        LayerHelper paddle.static: Variable paddle.tensor.creation: _complex_to_real_dtype _real_to_complex_dtype
        paddle.utils.decorator_utils: ForbidKeywordsDecorator ParamAliasDecorator VariableArgsDecorator
        expand_decorator index_add_decorator param_one_alias param_two_alias reshape_decorator
        tensor_split_decorator view_decorator paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.tensor.math": """_add_with_axis _bitwise_op _divide_with_axis _elementwise_op _elementwise_op_with_axis
        _get_reduce_axis _get_reduce_axis_with_tensor _multiply_with_axis _subtract_with_axis _trapezoid paddle:
        in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.data_feeder: check_dtype
        check_type check_variable_and_dtype convert_dtype paddle.base.dygraph_utils: dygraph_utils=
        paddle.base.framework: convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.base.libpaddle: VarDesc paddle.base.libpaddle.pir: Value
        paddle.static: Variable paddle.tensor.creation: _complex_to_real_dtype
        paddle.tensor.layer_function_generator: generate_layer_fn paddle.utils.decorator_utils:
        ForbidKeywordsDecorator ParamAliasDecorator floor_divide_decorator param_one_alias param_two_alias
        paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.tensor.ops": """_scale func paddle: _func=erf_ paddle._C_ops: _C_ops= paddle.base.data_feeder:
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.tensor.layer_function_generator: generate_inplace_fn generate_layer_fn paddle.utils.inplace_utils:
        inplace_apis_in_dygraph_only""",
    "paddle.tensor.random": """gaussian_ uniform_random_batch_size_like paddle: DataType=dtype check_shape
        in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core: core= paddle.base.data_feeder: check_dtype
        check_type check_variable_and_dtype paddle.base.framework: _current_expected_place _get_paddle_place
        convert_np_dtype_to_dtype_ dygraph_only in_dynamic_or_pir_mode in_pir_mode use_pir_api
        paddle.base.layer_helper: LayerHelper paddle.static: Variable paddle.utils.decorator_utils: param_one_alias
        param_two_alias size_args_decorator""",
    "paddle.tensor.search": """TopKRetType paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.data_feeder: check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode in_pir_mode
        paddle.base.layer_helper: LayerHelper paddle.base.libpaddle: VarDesc paddle.static: Variable
        paddle.utils.decorator_utils: ForbidKeywordsDecorator ParamAliasDecorator index_select_decorator
        param_one_alias param_two_alias paddle.utils.inplace_utils: inplace_apis_in_dygraph_only""",
    "paddle.tensor.stat": """_compute_quantile paddle: in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core:
        core= paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework:
        convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper paddle.static:
        Variable paddle.tensor.math: _get_reduce_axis_with_tensor paddle.utils.decorator_utils: ParamAliasDecorator
        param_two_alias param_two_alias_one_default""",
    "paddle.tensor.tensor": "",
    "paddle.tensor.to_string": """PrintOptions _format_dense_tensor _format_item _format_tensor _get_max_width
        _to_summary dist_tensor_to_string mask_xpu_bf16_tensor selected_rows_tensor_to_string
        sparse_tensor_to_string tensor_to_string paddle.base.core: core= paddle.base.data_feeder: check_type
        convert_dtype""",
    "paddle.text": "",
    "paddle.text.datasets": "",
    "paddle.text.datasets.conll05": "paddle.dataset.common: _check_exists_and_download",
    "paddle.text.datasets.imdb": "paddle.dataset.common: _check_exists_and_download",
    "paddle.text.datasets.imikolov": "paddle.dataset.common: _check_exists_and_download",
    "paddle.text.datasets.movielens": "paddle.dataset.common: _check_exists_and_download",
    "paddle.text.datasets.uci_housing": "paddle.dataset.common: _check_exists_and_download",
    "paddle.text.datasets.wmt14": """paddle.dataset.common: _check_exists_and_download paddle.io: Dataset
        paddle.text: WMT14""",
    "paddle.text.datasets.wmt16": """paddle.dataset.common: _check_exists_and_download paddle.io: Dataset
        paddle.text: WMT16""",
    "paddle.text.viterbi_decode": """paddle._C_ops: _C_ops= paddle.base.data_feeder: check_type
        check_variable_and_dtype paddle.base.framework: in_dynamic_or_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.nn: Layer paddle.text: ViterbiDecoder viterbi_decode""",
    "paddle.utils": """paddle.utils.bwd_graph_utils: capture_backward_subgraph_guard paddle.utils.environments:
        strtobool paddle.utils.fwd_graph_utils: capture_forward_subgraph_guard paddle.utils.layers_utils:
        _contain_var _convert_to_tensor_list _hash_with_id _is_symmetric_padding _packed_nest_with_indices
        _recursive_assert_same_structure _sequence_like _yield_flat_nest _yield_value copy_mutable_vars
        get_inputs_outputs_in_block get_int_tensor_list get_shape_tensor_inputs hold_mutable_vars is_same_shape
        padding_to_same_structure try_get_constant_shape_from_tensor paddle.utils.op_version:
        OpLastCheckpointChecker""",
    "paddle.utils.bwd_graph_utils": "capture_backward_subgraph_guard paddle.utils.download: check_and_create_dir",
    "paddle.utils.cpp_extension": """paddle.utils.cpp_extension.cpp_extension: _compute_worker_number
        _get_cuda_arch_flags _get_num_workers _get_pybind11_abi_build_flags
        paddle.utils.cpp_extension.extension_utils: parse_op_info""",
    "paddle.utils.cpp_extension.cpp_extension": """BuildCommand EasyInstallCommand InstallCommand
        _compute_worker_number _generate_extension_name _get_cuda_arch_flags _get_num_workers
        _get_pybind11_abi_build_flags paddle.base.core: core= paddle.utils.cpp_extension.extension_utils:
        CustomOpInfo _reset_so_rpath _write_setup_file add_compile_flag add_std_without_repeat
        check_abi_compatibility clean_object_if_change_cflags custom_write_stub define_paddle_extension_name
        find_ccache_home find_cuda_home find_rocm_home is_cuda_file log_v normalize_extension_kwargs
        parse_op_name_from prepare_unix_cudaflags prepare_win_cudaflags""",
    "paddle.utils.cpp_extension.extension_utils": """CustomOpInfo OpInfo VersionFields VersionManager
        _custom_api_content _expected_compiler_current_platform _gen_output_content _generate_python_module
        _get_all_paddle_includes_from_include_root _get_api_inputs_str _get_base_path _get_core_name
        _get_dll_core_path _get_include_dirs_when_compiling _get_lib_core_path _load_module_from_file
        _reset_so_rpath _write_setup_file add_compile_flag add_std_without_repeat check_abi_compatibility
        clean_object_if_change_cflags combine_hash create_sym_link_if_not_exist custom_write_stub
        define_paddle_extension_name find_ccache_home find_clang_cpp_include find_cuda_home find_cuda_includes
        find_cuda_libraries find_paddle_custom_device_includes find_paddle_includes find_paddle_libraries
        find_python_includes find_rocm_home find_rocm_includes find_rocm_libraries get_cuda_arch_flags
        get_rocm_arch_flags is_cuda_file list2str log_v normalize_extension_kwargs parse_op_info parse_op_name_from
        prepare_unix_cudaflags prepare_win_cudaflags run_cmd paddle.base.core: core= paddle.base.framework:
        OpProtoHolder paddle.sysconfig: get_include get_lib""",
    "paddle.utils.decorator_utils": """DecoratorBase ForbidKeywordsDecorator ForbidKeywordsIgnoreOneParamDecorator
        ParamAliasDecorator SetDefaultParaAliasDecorator SizeArgsDecorator VariableArgsDecorator
        _is_int_or_scalar_tensor compute_legacy_reduction expand_decorator floor_divide_decorator
        get_legacy_reduce_and_size_average index_add_decorator index_select_decorator legacy_reduction_decorator
        legacy_reduction_special_decorator lp_pool_function_decorator lp_pool_layer_decorator param_one_alias
        param_two_alias param_two_alias_one_default raise_deprecated_error reshape_decorator size_args_decorator
        size_args_decorator_patch softmax_param_alias sum_decorator tensor_split_decorator transpose_decorator
        view_decorator""",
    "paddle.utils.deprecated": "VisibleDeprecationWarning paddle.utils: deprecated",
    "paddle.utils.dlpack": """DLDeviceType SupportDLPack paddle: in_dygraph_mode=in_dynamic_mode
        paddle.base.data_feeder: check_type paddle.base.libpaddle: DenseTensor""",
    "paddle.utils.download": """_download _get_download _is_a_single_dir _is_a_single_file _is_within_directory
        _safe_extract _uncompress_file_tar _uncompress_file_zip _validate_tar_member_name check_and_create_dir tqdm""",
    "paddle.utils.environments": """BooleanEnvironmentVariable EnvironmentVariable EnvironmentVariableGuard
        IntegerEnvironmentVariable StringEnvironmentVariable StringListEnvironmentVariable strtobool""",
    "paddle.utils.flops": """_c_embedding_flops _conv2d_flops _dropout_flops _elementwise_add_flops
        _elementwise_div_flops _elementwise_flops_compute _elementwise_mul_flops _elu_flops _gelu_flops
        _layer_norm_flops _leaky_relu_flops _matmul_flops _matmul_v2_flops _pool_flops _prelu_flops _relu6_flops
        _relu_class_flops _relu_flops _reshape2_flops _silu_flops _softmax_flops _transpose2_flops flops prod
        register_flops""",
    "paddle.utils.fwd_graph_utils": """Edge Graph GraphBuilder _parse_api_name _parse_input_tensors
        _parse_output_tensors _parse_tensor_info _parse_tensors _split_list_elements capture_forward_subgraph_guard
        capture_stderr parse_debug_info""",
    "paddle.utils.gast": """paddle.utils.gast.ast3: ast_to_gast gast_to_ast paddle.utils.gast.gast: Add And
        AnnAssign Assert Assign AsyncFor AsyncFunctionDef AsyncWith Attribute AugAssign AugLoad AugStore Await BinOp
        BitAnd BitOr BitXor BoolOp Break Call ClassDef Compare Constant Continue Del Delete Dict DictComp Div Eq
        ExceptHandler Exec Expr Expression FloorDiv For FormattedValue FunctionDef FunctionType GeneratorExp Global
        Gt GtE If IfExp Import ImportFrom In Interactive Invert Is IsNot JoinedStr LShift Lambda List ListComp Load
        Lt LtE MatMult Match MatchAs MatchClass MatchMapping MatchOr MatchSequence MatchSingleton MatchStar
        MatchValue Mod Module Mult Name NamedExpr Nonlocal Not NotEq NotIn Or Param ParamSpec Pass Pow Print RShift
        Raise Repr Return Set SetComp Slice Starred Store Sub Subscript Suite Try TryStar Tuple TypeAlias TypeVar
        TypeVarTuple UAdd USub UnaryOp While With Yield YieldFrom alias arguments comprehension copy_location
        fix_missing_locations get_docstring increment_lineno keyword literal_eval match_case parse type_ignore
        type_param unparse withitem""",
    "paddle.utils.gast.ast3": """Ast3ToGAst GAstToAst3 ast_to_gast gast_to_ast paddle.utils.gast.astn: AstToGAst
        GAstToAst paddle.utils.gast.gast: gast=""",
    "paddle.utils.gast.astn": "AstToGAst GAstToAst _generate_translators paddle.utils.gast.gast: gast=",
    "paddle.utils.gast.gast": """Add And AnnAssign Assert Assign AsyncFor AsyncFunctionDef AsyncWith Attribute
        AugAssign AugLoad AugStore Await BinOp BitAnd BitOr BitXor BoolOp Break Call ClassDef Compare Constant
        Continue Del Delete Dict DictComp Div Eq ExceptHandler Exec Expr Expression FloorDiv For FormattedValue
        FunctionDef FunctionType GeneratorExp Global Gt GtE If IfExp Import ImportFrom In Interactive Invert Is
        IsNot JoinedStr LShift Lambda List ListComp Load Lt LtE MatMult Match MatchAs MatchClass MatchMapping
        MatchOr MatchSequence MatchSingleton MatchStar MatchValue Mod Module Mult Name NamedExpr Nonlocal Not NotEq
        NotIn Or Param ParamSpec Pass Pow Print RShift Raise Repr Return Set SetComp Slice Starred Store Sub
        Subscript Suite Try TryStar Tuple TypeAlias TypeVar TypeVarTuple UAdd USub UnaryOp While With Yield
        YieldFrom _make_node alias arguments comprehension copy_location dump fix_missing_locations get_docstring
        increment_lineno keyword literal_eval match_case parse type_ignore type_param unparse withitem
        paddle.utils.gast.ast3: ast_to_gast gast_to_ast""",
    "paddle.utils.image_util": """ImageTransformer crop_img decode_jpeg flip load_image load_meta oversample
        preprocess_img resize_image""",
    "paddle.utils.inplace_utils": """_inplace_apis_in_dygraph_only_ check_view_value inplace_apis_in_dygraph_only
        paddle: in_dynamic_mode paddle.base.framework: in_pir_mode paddle.base.wrapped_decorator: wrap_decorator""",
    "paddle.utils.install_check": """_is_cuda_available _is_xpu_available _prepare_data _run_dygraph_single
        _run_parallel _run_static_single _simple_network train_for_run_parallel""",
    "paddle.utils.layers_utils": """NotSupportedTensorArgumentError UniqueIdMap _contain_var _convert_to_tensor_list
        _hash_with_id _is_symmetric_padding _packed_nest_with_indices _recursive_assert_same_structure
        _sequence_like _sorted _yield_flat_nest _yield_value copy_mutable_vars get_inputs_outputs_in_block
        get_int_tensor_list get_shape_tensor_inputs hold_mutable_vars is_same_shape padding_to_same_structure
        try_get_constant_shape_from_tensor uniqueid paddle: in_dygraph_mode=in_dynamic_mode paddle.base.data_feeder:
        check_dtype convert_dtype paddle.base.framework: Block paddle.base.libpaddle.pir: Value paddle.pir.core:
        convert_np_dtype_to_dtype_ paddle.static: Variable paddle.utils: check_shape""",
    "paddle.utils.lazy_import": "",
    "paddle.utils.op_version": "OpLastCheckpointChecker OpUpdateInfoHelper Singleton paddle.base.core: core=",
    "paddle.utils.unique_name": "paddle.base.unique_name: generate_with_ignorable_key",
    "paddle.version": "CudaVersion hml",
    "paddle.vision": "paddle.nn: nn=",
    "paddle.vision.datasets": "",
    "paddle.vision.datasets.cifar": "paddle.dataset.common: _check_exists_and_download paddle.io: Dataset",
    "paddle.vision.datasets.flowers": """paddle.dataset.common: _check_exists_and_download paddle.io: Dataset
        paddle.utils: try_import""",
    "paddle.vision.datasets.folder": "cv2_loader make_dataset paddle.utils: try_import",
    "paddle.vision.datasets.mnist": "paddle.dataset.common: _check_exists_and_download paddle.io: Dataset",
    "paddle.vision.datasets.voc2012": "paddle.dataset.common: _check_exists_and_download paddle.io: Dataset",
    "paddle.vision.image": "paddle.utils: try_import",
    "paddle.vision.models": "",
    "paddle.vision.models._utils": "",
    "paddle.vision.models.alexnet": """ConvPoolLayer _alexnet paddle: ParamAttr paddle.nn: Conv2D Dropout Linear
        MaxPool2D ReLU paddle.nn.initializer: Uniform paddle.utils.download: get_weights_path_from_url""",
    "paddle.vision.models.densenet": """BNACConvLayer ConvBNLayer DenseBlock DenseLayer TransitionLayer _densenet
        paddle: ParamAttr paddle.nn: AdaptiveAvgPool2D AvgPool2D BatchNorm Conv2D Dropout Linear MaxPool2D
        paddle.nn.initializer: Uniform paddle.utils.download: get_weights_path_from_url""",
    "paddle.vision.models.googlenet": """ConvLayer Inception xavier paddle: ParamAttr paddle.nn: AdaptiveAvgPool2D
        AvgPool2D Conv2D Dropout Linear MaxPool2D paddle.nn.initializer: Uniform paddle.utils.download:
        get_weights_path_from_url""",
    "paddle.vision.models.inceptionv3": """InceptionA InceptionB InceptionC InceptionD InceptionE InceptionStem
        paddle: ParamAttr paddle.nn: AdaptiveAvgPool2D AvgPool2D Dropout Linear MaxPool2D paddle.nn.initializer:
        Uniform paddle.utils.download: get_weights_path_from_url""",
    "paddle.vision.models.lenet": "",
    "paddle.vision.models.mobilenetv1": """DepthwiseSeparable _mobilenet paddle.utils.download:
        get_weights_path_from_url""",
    "paddle.vision.models.mobilenetv2": "_mobilenet paddle.utils.download: get_weights_path_from_url",
    "paddle.vision.models.mobilenetv3": """InvertedResidual InvertedResidualConfig MobileNetV3 SqueezeExcitation
        _mobilenet_v3 paddle.utils.download: get_weights_path_from_url""",
    "paddle.vision.models.resnet": "_resnet paddle.utils.download: get_weights_path_from_url",
    "paddle.vision.models.shufflenetv2": """InvertedResidual InvertedResidualDS _shufflenet_v2 channel_shuffle
        create_activation_layer paddle.nn: AdaptiveAvgPool2D Linear MaxPool2D paddle.utils.download:
        get_weights_path_from_url""",
    "paddle.vision.models.squeezenet": """MakeFire MakeFireConv _squeezenet paddle: ParamAttr paddle.nn:
        AdaptiveAvgPool2D Conv2D Dropout MaxPool2D paddle.utils.download: get_weights_path_from_url""",
    "paddle.vision.models.vgg": "_vgg paddle.utils.download: get_weights_path_from_url",
    "paddle.vision.ops": """paddle: in_dygraph_mode=in_dynamic_mode paddle._C_ops: _C_ops= paddle.base.core: core=
        paddle.base.data_feeder: check_type check_variable_and_dtype paddle.base.framework: _current_expected_place
        convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode in_pir_mode paddle.base.layer_helper: LayerHelper
        paddle.nn: BatchNorm2D Conv2D Layer ReLU Sequential paddle.nn.initializer: Normal paddle.static: Variable
        paddle.tensor.math: _add_with_axis paddle.utils.layers_utils: convert_to_list""",
    "paddle.vision.transforms": "",
    "paddle.vision.transforms.functional": """_get_affine_matrix _get_perspective_coeffs paddle._typing.basic:
        unreached paddle.base.libpaddle.pir: Value paddle.static: Variable paddle.vision.transforms.functional_cv2:
        F_cv2= paddle.vision.transforms.functional_pil: F_pil= paddle.vision.transforms.functional_tensor: F_t=""",
    "paddle.vision.transforms.functional_cv2": """adjust_brightness adjust_contrast adjust_hue adjust_saturation
        affine center_crop crop erase hflip normalize pad perspective resize rotate to_grayscale to_tensor vflip
        paddle.utils: try_import""",
    "paddle.vision.transforms.functional_pil": "affine center_crop crop erase hflip perspective to_tensor vflip",
    "paddle.vision.transforms.functional_tensor": """_affine_grid _assert_image_tensor _blend_images
        _get_image_c_axis _get_image_h_axis _get_image_n_axis _get_image_num_batches _get_image_num_channels
        _get_image_size _get_image_w_axis _grid_transform _hsv_to_rgb _is_channel_first _is_channel_last
        _perspective_grid _rgb_to_hsv affine center_crop crop erase hflip perspective rotate vflip
        paddle.base.libpaddle.pir: Value paddle.static: Variable""",
    "paddle.vision.transforms.transforms": "_Transform _check_sequence_input _get_image_size _setup_angle",
}
