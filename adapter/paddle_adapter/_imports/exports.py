"""What a star import gives in each module of PaddlePaddle 3.3.1. `nox -s record_exports` writes this file."""

# Each module's `__all__`. An empty one marks a module as internal; those are listed only where we have the path too.
EXPORTS: dict[str, str] = {
    "paddle": """BFloat16Tensor BoolTensor ByteTensor CPUPlace CUDAPinnedPlace CUDAPlace CharTensor DataParallel
        DoubleTensor FloatTensor Generator HalfTensor IntTensor LazyGuard LongTensor MmapStorage Model ParamAttr
        ShortTensor Size Tensor XPUPinnedPlace abs abs_ acos acos_ acosh adaptive_avg_pool1d add add_n addmm addmm_
        all allclose amax amin angle any arange argmax argmin argsort argwhere as_complex as_real as_strided
        as_tensor asarray asin asinh assign atan atan2 atan_ atanh atleast_1d atleast_2d atleast_3d autocast baddbmm
        baddbmm_ batch bernoulli bernoulli_ bfloat16 bincount binomial bitwise_and bitwise_and_ bitwise_invert
        bitwise_invert_ bitwise_left_shift bitwise_left_shift_ bitwise_not bitwise_not_ bitwise_or bitwise_or_
        bitwise_right_shift bitwise_right_shift_ bitwise_xor bitwise_xor_ block_diag bmm bool broadcast_shape
        broadcast_shapes broadcast_tensors broadcast_to bucketize cartesian_prod cast cast_ cat cauchy_ cdist
        cdouble ceil cfloat check_shape chunk clamp clip clone column_stack combinations complex complex128
        complex64 concat concatenate conj conv1d conv2d conv3d copysign copysign_ cos cos_ cosh count_nonzero
        create_parameter crop cross cummax cummin cumprod cumprod_ cumsum cumsum_ cumulative_trapezoid deg2rad diag
        diag_embed diagflat diagonal diagonal_scatter diff digamma digamma_ disable_compat disable_signal_handler
        disable_static dist div div_ divide divide_ dot double dsplit dstack dtype e einsum empty empty_like
        enable_compat enable_grad enable_static eq equal equal_ equal_all erf erf_ erfinv exp expand expand_as expm1
        expm1_ eye finfo flatten flatten_ flip float float16 float32 float64 float8_e4m3fn float8_e5m2 floor
        floor_divide floor_divide_ floor_mod floor_mod_ flops fmax fmin frac frac_ frexp from_dlpack from_numpy full
        full_like gammainc gammainc_ gammaincc gammaincc_ gammaln gammaln_ gather gather_nd gcd gcd_ ge geometric_
        ger get_autocast_cpu_dtype get_autocast_dtype get_autocast_gpu_dtype get_cuda_rng_state get_default_dtype
        get_flags get_rng_state grad greater greater_equal greater_equal_ greater_than greater_than_ group_norm gt
        half heaviside histogram histogram_bin_edges histogramdd hsplit hstack hypot hypot_ i0 i0_ i0e i1 i1e iinfo
        imag in_dynamic_mode increment index_add index_add_ index_fill index_fill_ index_put index_put_ index_sample
        index_select inf inner int16 int32 int64 int8 is_autocast_enabled is_complex is_empty is_floating_point
        is_grad_enabled is_integer is_tensor isclose isfinite isin isinf isnan isneginf isposinf isreal kron
        kthvalue layer_norm lcm lcm_ ldexp ldexp_ le lerp less less_ less_equal less_equal_ less_than less_than_
        lgamma lgamma_ linspace load log log10 log10_ log1p log2 log2_ log_ log_normal log_normal_ logaddexp
        logcumsumexp logical_and logical_and_ logical_not logical_not_ logical_or logical_or_ logical_xor logit
        logit_ logspace logsumexp lt manual_seed masked_fill masked_fill_ masked_scatter masked_scatter_
        masked_select matmul matrix_transpose max maximum mean median meshgrid min minimum mm mod mod_ mode moveaxis
        msort mul multigammaln multigammaln_ multinomial multiplex multiply multiply_ mv nan nan_to_num nan_to_num_
        nanmean nanmedian nanquantile nansum narrow ne neg neg_ negative newaxis nextafter no_grad nonzero normal
        normal_ not_equal numel ones ones_like outer pdist permute pi poisson polar polygamma polygamma_ positive
        pow pow_ prod pstring put_along_axis quantile rad2deg rand rand_like randint randint_like randn randn_like
        randperm range rank ravel raw real reciprocal reduce_as remainder remainder_ renorm renorm_
        repeat_interleave reshape reshape_ reverse roll rot90 round row_stack rsqrt save scale scatter scatter_
        scatter_add scatter_add_ scatter_nd scatter_nd_add scatter_reduce searchsorted seed select_scatter
        set_cuda_rng_state set_default_dtype set_flags set_grad_enabled set_printoptions set_rng_state sgn shape
        shard_index sign signbit sin sin_ sinc sinc_ sinh sinh_ slice slice_scatter softmax sort split sqrt square
        square_ squeeze squeeze_ stack standard_gamma standard_normal stanh std strided_slice sub sub_ subtract
        subtract_ sum summary swapaxes swapdims t t_ take take_along_axis take_along_dim tan tan_ tanh tanh_
        tensor_split tensordot tile to_dlpack to_tensor tolist topk trace transpose transpose_ trapezoid tril tril_
        tril_indices triu triu_ triu_indices true_divide trunc trunc_ uint16 uint32 uint64 uint8 unbind unflatten
        unfold uniform unique unique_consecutive unsqueeze unsqueeze_ unstack vander var vecdot view view_as
        view_as_complex view_as_real vsplit vstack where where_ zeros zeros_like""",
    "paddle.amp": """GradScaler auto_cast decorate get_autocast_cpu_dtype get_autocast_dtype get_autocast_gpu_dtype
        is_autocast_enabled is_bfloat16_supported is_float16_supported""",
    "paddle.amp.debugging": """DebugMode TensorCheckerConfig check_layer_numerics check_numerics
        collect_operator_stats compare_accuracy disable_operator_stats_collection disable_tensor_checker
        enable_operator_stats_collection enable_tensor_checker""",
    "paddle.api_tracer": "api_tracer start_api_tracer",
    "paddle.audio": "backends datasets features functional info load save",
    "paddle.audio.backends": "get_current_backend list_available_backends set_backend",
    "paddle.audio.datasets": "ESC50 TESS",
    "paddle.audio.features": "LogMelSpectrogram MFCC MelSpectrogram Spectrogram",
    "paddle.audio.functional": """compute_fbank_matrix create_dct fft_frequencies get_window hz_to_mel
        mel_frequencies mel_to_hz power_to_db""",
    "paddle.autograd": "Function PyLayer PyLayerContext backward hessian jacobian saved_tensors_hooks",
    "paddle.autograd.ir_backward": "calc_gradient calc_gradient_helper grad",
    "paddle.callbacks": """Callback EarlyStopping LRScheduler ModelCheckpoint ProgBarLogger ReduceLROnPlateau
        VisualDL WandbCallback""",
    "paddle.compat": "equal max median min nanmedian seed slogdet sort split unique",
    "paddle.compat.nn": """AvgPool1D AvgPool1d AvgPool2D AvgPool2d AvgPool3D AvgPool3d Linear MultiheadAttention
        Softmax Unfold""",
    "paddle.compat.nn.functional": "linear pad scaled_dot_product_attention softmax unfold",
    "paddle.cost_model": "CostModel",
    "paddle.cuda": """BFloat16Tensor BoolTensor ByteTensor CharTensor DoubleTensor Event FloatTensor HalfTensor
        IntTensor LongTensor ShortTensor Stream StreamContext check_error cudart current_device current_stream
        device device_count empty_cache get_device_capability get_device_name get_device_properties get_rng_state
        get_stream_from_external ipc_collect is_available is_bf16_supported is_initialized manual_seed
        manual_seed_all max_memory_allocated mem_get_info memory_allocated memory_reserved reset_peak_memory_stats
        set_device set_rng_state set_stream stream synchronize""",
    "paddle.device": """BFloat16Tensor BoolTensor ByteTensor CharTensor DoubleTensor Event FloatTensor HalfTensor
        IPUPlace IntTensor LongTensor ShortTensor Stream StreamContext XPUPlace current_stream device device_count
        device_guard empty_cache get_all_custom_device_type get_all_device_type get_available_custom_device
        get_available_device get_cudnn_version get_device get_device_capability get_device_name
        get_device_properties get_rng_state get_stream_from_external ipc_collect is_available is_bf16_supported
        is_compiled_with_cinn is_compiled_with_cuda is_compiled_with_custom_device is_compiled_with_distribute
        is_compiled_with_ipu is_compiled_with_rocm is_compiled_with_xpu is_current_stream_capturing manual_seed
        max_memory_allocated max_memory_reserved memory_allocated memory_reserved reset_max_memory_allocated
        reset_max_memory_reserved reset_peak_memory_stats set_device set_rng_state set_stream stream_guard
        synchronize""",
    "paddle.device.cuda": """Event Stream current_stream device_count empty_cache get_device_capability
        get_device_name get_device_properties max_memory_allocated max_memory_reserved memory_allocated
        memory_reserved memory_summary reset_max_memory_allocated reset_max_memory_reserved stream_guard synchronize
        vmm_compact""",
    "paddle.device.custom_device": """Event Stream current_stream device_count empty_cache get_device_properties
        max_memory_allocated max_memory_reserved memory_allocated memory_reserved reset_max_memory_allocated
        reset_max_memory_reserved synchronize""",
    "paddle.device.default_backend": "get_device_properties",
    "paddle.device.gpgpu_backend": "get_device_properties",
    "paddle.device.xpu": """Event Stream device_count empty_cache max_memory_allocated max_memory_reserved
        memory_allocated memory_reserved memory_total memory_used reset_max_memory_allocated
        reset_max_memory_reserved set_debug_level synchronize""",
    "paddle.distributed": """ColWiseParallel ContextParallel ConvParallel CountFilterEntry DistAttr DistModel
        InMemoryDataset LocalLayer ParallelEnv ParallelMode Partial Placement PrepareContextParallel
        PrepareLayerInput PrepareLayerOutput ProbabilityEntry ProcessMesh QueueDataset ReduceOp ReduceType Replicate
        RowWiseParallel SequenceParallelBegin SequenceParallelDisable SequenceParallelEnable SequenceParallelEnd
        Shard ShardedStateDict ShardedWeight ShardingStage1 ShardingStage2 ShardingStage3 ShowClickEntry SplitPoint
        Strategy all_gather all_gather_object all_reduce alltoall alltoall_single barrier broadcast
        broadcast_object_list build_sharded_state_dict create_nccl_config destroy_process_group dtensor_from_fn
        gather get_backend get_group get_mesh get_rank get_world_size gloo_barrier gloo_init_parallel_env
        gloo_release init_parallel_env io irecv is_available is_initialized isend launch load_merged_state_dict
        load_state_dict local_map new_group parallelize recv recv_object_list reduce reduce_scatter reshard
        restart_process_group save_state_dict scatter scatter_object_list send send_object_list set_mesh
        shard_dataloader shard_layer shard_optimizer shard_scaler shard_tensor shard_weight shutdown_process_group
        spawn split to_distributed to_static unshard_dtensor wait""",
    "paddle.distributed.communication.stream": """all_gather all_reduce alltoall alltoall_single broadcast gather
        recv reduce reduce_scatter scatter send""",
    "paddle.distributed.fleet": """CommunicateTopology DistributedStrategy Fleet HybridCommunicateGroup
        MultiSlotDataGenerator MultiSlotStringDataGenerator PaddleCloudRoleMaker Role UserDefinedRoleMaker UtilBase""",
    "paddle.distributed.fleet.base.topology": "CommunicateTopology HybridCommunicateGroup",
    "paddle.distributed.fleet.utils": "DistributedInfer HDFSClient LocalFS recompute",
    "paddle.distributed.fsdp": "fully_shard",
    "paddle.distributed.passes": "PassContext PassManager new_pass",
    "paddle.distributed.ps.the_one_ps": "BarrierTable DenseTable GeoSparseTable SparseTable Table TensorTable",
    "paddle.distributed.ps.utils.ps_factory": """CpuAsyncPsProgramBuilder CpuSyncPsProgramBuilder FlPsProgramBuilder
        GeoPsProgramBuilder GpuPsProgramBuilder HeterAsyncPsProgramBuilder NuPsProgramBuilder PsProgramBuilder""",
    "paddle.distributed.rpc": """get_all_worker_infos get_current_worker_info get_worker_info init_rpc rpc_async
        rpc_sync shutdown""",
    "paddle.distributed.sharding": "group_sharded_parallel save_group_sharded_model",
    "paddle.distribution": """AbsTransform AffineTransform Bernoulli Beta Binomial Categorical Cauchy ChainTransform
        Chi2 ContinuousBernoulli Dirichlet Distribution ExpTransform Exponential ExponentialFamily Gamma Geometric
        Gumbel Independent IndependentTransform LKJCholesky Laplace LogNormal Multinomial MultivariateNormal Normal
        Poisson PowerTransform ReshapeTransform SigmoidTransform SoftmaxTransform StackTransform
        StickBreakingTransform StudentT TanhTransform Transform TransformedDistribution Uniform kl_divergence
        register_kl""",
    "paddle.distribution.chi2": "Chi2",
    "paddle.distribution.kl": "kl_divergence register_kl",
    "paddle.distribution.lkj_cholesky": "LKJCholesky",
    "paddle.distribution.transform": """AbsTransform AffineTransform ChainTransform ExpTransform
        IndependentTransform PowerTransform ReshapeTransform SigmoidTransform SoftmaxTransform StackTransform
        StickBreakingTransform TanhTransform Transform""",
    "paddle.fft": """fft fft2 fftfreq fftn fftshift hfft hfft2 hfftn ifft ifft2 ifftn ifftshift ihfft ihfft2 ihfftn
        irfft irfft2 irfftn rfft rfft2 rfftfreq rfftn""",
    "paddle.functional": """atleast_1d atleast_2d atleast_3d broadcast_shapes einsum meshgrid norm split
        unique_consecutive""",
    "paddle.geometric": """reindex_graph reindex_heter_graph sample_neighbors segment_max segment_mean segment_min
        segment_sum send_u_recv send_ue_recv send_uv weighted_sample_neighbors""",
    "paddle.hub": "help list load load_state_dict_from_url",
    "paddle.incubate": """LookAhead ModelAverage cc graph_khop_sampler graph_reindex graph_sample_neighbors
        graph_send_recv identity_loss inference segment_max segment_mean segment_min segment_sum softmax_mask_fuse
        softmax_mask_fuse_upper_triangle""",
    "paddle.incubate.asp": """add_supported_layer calculate_density decorate prune_model reset_excluded_layers
        set_excluded_layers""",
    "paddle.incubate.autograd": "Hessian Jacobian disable_prim enable_prim forward_grad grad jvp vjp",
    "paddle.incubate.autotune": "set_config",
    "paddle.incubate.cc": "compile fuse",
    "paddle.incubate.cc.compiler": "compile",
    "paddle.incubate.cc.fuse": "by_register matmul",
    "paddle.incubate.cc.typing": "DTypeVar DimVar Tensor",
    "paddle.incubate.distributed.fleet": "recompute_hybrid recompute_sequential",
    "paddle.incubate.distributed.fleet.fleet_util": "FleetUtil GPUPSUtil",
    "paddle.incubate.distributed.fleet.utils": """check_pruned_program_vars check_saved_vars_try_dump graphviz
        load_program parse_program program_type_trans save_program""",
    "paddle.incubate.distributed.utils.io.dist_save": "save save_for_auto_inference",
    "paddle.incubate.distributed.utils.io.save_for_auto": "save_for_auto_inference",
    "paddle.incubate.nn": """FusedBiasDropoutResidualLayerNorm FusedDropoutAdd FusedFeedForward FusedLinear
        FusedMultiHeadAttention FusedMultiTransformer FusedTransformerEncoderLayer""",
    "paddle.incubate.nn.functional": """blha_get_max_len block_multihead_attention
        build_src_rank_and_local_expert_id cal_aux_loss cross_entropy_with_softmax_bwd_w_downcast
        embedding_grad_add_to_ expand_modality_expert_id fast_ln fast_rms_norm fp8_gemm_blockwise
        fp8_quant_blockwise fused_act_dequant fused_bias_act fused_bias_dropout_residual_layer_norm
        fused_dropout_add fused_feedforward fused_layer_norm fused_linear fused_linear_activation fused_matmul_bias
        fused_multi_head_attention fused_multi_transformer fused_rms_norm fused_rms_norm_ext
        fused_rotary_position_embedding fused_stack_transpose_quant fused_swiglu_weighted_bwd
        fused_transpose_split_quant fused_transpose_wlch_split_quant fused_weighted_swiglu_act_quant int_bincount
        masked_multihead_attention moe_combine moe_gate_dispatch moe_gate_dispatch_and_quant
        moe_gate_dispatch_partial_nosoftmaxtopk moe_gate_dispatch_permute variable_length_memory_efficient_attention""",
    "paddle.incubate.optimizer": "LBFGS",
    "paddle.incubate.optimizer.functional": "minimize_bfgs minimize_lbfgs",
    "paddle.incubate.xpu.resnet_block": "ResNetBasicBlock resnet_basic_block",
    "paddle.inference": """Config DataType PlaceType PrecisionType Predictor PredictorPool Tensor XpuConfig
        _get_phi_kernel_name convert_to_mixed_precision create_predictor get_num_bytes_of_data_type
        get_trt_compile_version get_trt_runtime_version get_version""",
    "paddle.io": """BatchSampler ChainDataset ComposeDataset ConcatDataset DataLoader Dataset
        DistributedBatchSampler IterableDataset RandomSampler Sampler SequenceSampler Subset SubsetRandomSampler
        TensorDataset WeightedRandomSampler get_worker_info random_split""",
    "paddle.jit": """TranslatedLayer enable_to_static ignore_module load not_to_static save set_code_level
        set_verbosity to_static""",
    "paddle.linalg": """cholesky cholesky_inverse cholesky_solve cond corrcoef cov cross det diagonal eig eigh
        eigvals eigvalsh fp8_fp8_half_gemm_fused householder_product inv lstsq lu lu_solve lu_unpack matmul
        matrix_exp matrix_norm matrix_power matrix_rank matrix_transpose multi_dot norm ormqr pca_lowrank pinv qr
        slogdet solve svd svd_lowrank svdvals triangular_solve vecdot vector_norm""",
    "paddle.metric": "Accuracy Auc Metric Precision Recall accuracy",
    "paddle.nn": """AdaptiveAvgPool1D AdaptiveAvgPool2D AdaptiveAvgPool3D AdaptiveLogSoftmaxWithLoss
        AdaptiveMaxPool1D AdaptiveMaxPool1d AdaptiveMaxPool2D AdaptiveMaxPool2d AdaptiveMaxPool3D AdaptiveMaxPool3d
        AlphaDropout AvgPool1D AvgPool2D AvgPool3D BCELoss BCEWithLogitsLoss BatchNorm BatchNorm1D BatchNorm2D
        BatchNorm3D BeamSearchDecoder BiRNN Bilinear CELU CTCLoss ChannelShuffle CircularPad1D CircularPad1d
        CircularPad2D CircularPad2d CircularPad3D CircularPad3d ClipGradByGlobalNorm ClipGradByNorm ClipGradByValue
        ConstantPad1D ConstantPad1d ConstantPad2D ConstantPad2d ConstantPad3D ConstantPad3d Conv1D Conv1DTranspose
        Conv1d Conv2D Conv2DTranspose Conv2d Conv3D Conv3DTranspose Conv3d CosineEmbeddingLoss CosineSimilarity
        CrossEntropyLoss Dropout Dropout2D Dropout3D ELU Embedding FeatureAlphaDropout Flatten Fold
        FractionalMaxPool2D FractionalMaxPool3D GELU GLU GRU GRUCell GaussianNLLLoss GroupNorm HSigmoidLoss
        Hardshrink Hardsigmoid Hardswish Hardtanh HingeEmbeddingLoss Identity InstanceNorm1D InstanceNorm2D
        InstanceNorm3D KLDivLoss L1Loss LPPool1D LPPool1d LPPool2D LPPool2d LSTM LSTMCell Layer LayerDict LayerList
        LayerNorm LeakyReLU Linear LocalResponseNorm LogSigmoid LogSoftmax MSELoss MarginRankingLoss MaxPool1D
        MaxPool2D MaxPool3D MaxUnPool1D MaxUnPool2D MaxUnPool3D Maxout Mish Module ModuleDict ModuleList
        MultiHeadAttention MultiLabelMarginLoss MultiLabelSoftMarginLoss MultiMarginLoss NLLLoss PReLU Pad1D Pad2D
        Pad3D PairwiseDistance Parameter ParameterDict ParameterList PixelShuffle PixelUnshuffle PoissonNLLLoss RNN
        RNNCellBase RNNTLoss RReLU ReLU ReLU6 ReflectionPad1D ReflectionPad1d ReflectionPad2D ReflectionPad2d
        ReflectionPad3D ReflectionPad3d ReplicationPad1D ReplicationPad1d ReplicationPad2D ReplicationPad2d
        ReplicationPad3D ReplicationPad3d SELU Sequential SiLU Sigmoid Silu SimpleRNN SimpleRNNCell SmoothL1Loss
        SoftMarginLoss Softmax Softmax2D Softplus Softshrink Softsign SpectralNorm Swish SyncBatchNorm Tanh
        Tanhshrink ThresholdedReLU Transformer TransformerDecoder TransformerDecoderLayer TransformerEncoder
        TransformerEncoderLayer TripletMarginLoss TripletMarginWithDistanceLoss Unflatten Unfold Upsample
        UpsamplingBilinear2D UpsamplingNearest2D ZeroPad1D ZeroPad2D ZeroPad3D dynamic_decode""",
    "paddle.nn.attention": "SDPBackend sdpa_kernel",
    "paddle.nn.functional": """adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d
        adaptive_log_softmax_with_loss adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d affine_grid
        alpha_dropout avg_pool1d avg_pool2d avg_pool3d batch_norm bilinear binary_cross_entropy
        binary_cross_entropy_with_logits celu channel_shuffle class_center_sample conv1d conv1d_transpose conv2d
        conv2d_transpose conv3d conv3d_transpose cosine_embedding_loss cosine_similarity cross_entropy ctc_loss
        dice_loss dropout dropout1d dropout2d dropout3d elu elu_ embedding feature_alpha_dropout
        flash_attention_v3_varlen flash_attn_qkvpacked flash_attn_varlen_qkvpacked flashmask_attention fold
        fractional_max_pool2d fractional_max_pool3d gather_tree gaussian_nll_loss gelu glu grid_sample group_norm
        gumbel_softmax hardshrink hardsigmoid hardswish hardtanh hardtanh_ hinge_embedding_loss hsigmoid_loss
        instance_norm interpolate kl_div l1_loss label_smooth layer_norm leaky_relu leaky_relu_ linear
        local_response_norm log_loss log_sigmoid log_softmax logsigmoid lp_pool1d lp_pool2d margin_cross_entropy
        margin_ranking_loss max_pool1d max_pool2d max_pool3d max_unpool1d max_unpool2d max_unpool3d maxout mish
        moe_permute moe_unpermute mse_loss multi_label_margin_loss multi_label_soft_margin_loss multi_margin_loss
        nll_loss normalize npair_loss one_hot pad pairwise_distance pixel_shuffle pixel_unshuffle poisson_nll_loss
        prelu relu relu6 relu_ rms_norm rnnt_loss rrelu scaled_dot_product_attention selu sequence_mask sigmoid
        sigmoid_focal_loss silu smooth_l1_loss soft_margin_loss softmax softmax_ softmax_with_cross_entropy softplus
        softshrink softsign sparse_attention square_error_cost swiglu swish tanh tanh_ tanhshrink temporal_shift
        thresholded_relu thresholded_relu_ triplet_margin_loss triplet_margin_with_distance_loss unfold upsample
        zeropad2d""",
    "paddle.nn.initializer": """Assign Bilinear Constant Dirac KaimingNormal KaimingUniform Normal Orthogonal
        TruncatedNormal Uniform XavierNormal XavierUniform calculate_gain set_global_initializer""",
    "paddle.nn.initializer.lazy_init": "LazyGuard",
    "paddle.nn.quant": "Stub llm_int8_linear weight_dequantize weight_only_linear weight_quantize",
    "paddle.nn.quant.quant_layers": """FakeQuantAbsMax FakeQuantChannelWiseAbsMax FakeQuantMAOutputScaleLayer
        FakeQuantMovingAverageAbsMax MAOutputScaleLayer MovingAverageAbsMaxScale QuantStub
        QuantizedColumnParallelLinear QuantizedConv2D QuantizedConv2DTranspose QuantizedLinear QuantizedMatmul
        QuantizedRowParallelLinear""",
    "paddle.nn.utils": """clip_grad_norm_ clip_grad_value_ parameters_to_vector remove_weight_norm spectral_norm
        vector_to_parameters weight_norm""",
    "paddle.onnx": "export",
    "paddle.optimizer": """ASGD Adadelta Adagrad Adam AdamW Adamax LBFGS Lamb Momentum NAdam Optimizer RAdam RMSProp
        Rprop SGD""",
    "paddle.optimizer.lr": """CosineAnnealingDecay CosineAnnealingWarmRestarts CyclicLR ExponentialDecay
        InverseTimeDecay LRScheduler LambdaDecay LinearLR LinearWarmup MultiStepDecay MultiplicativeDecay
        NaturalExpDecay NoamDecay OneCycleLR PiecewiseDecay PolynomialDecay ReduceOnPlateau StepDecay""",
    "paddle.profiler": """Profiler ProfilerState ProfilerTarget RecordEvent SortedKeys SummaryView
        export_chrome_tracing export_protobuf load_profiler_result make_scheduler""",
    "paddle.quantization": "BaseObserver BaseQuanter PTQ QAT QuantConfig quanter",
    "paddle.quantization.observers": "AbsmaxObserver GroupWiseWeightObserver",
    "paddle.quantization.quanters": "FakeQuanterWithAbsMaxObserver",
    "paddle.random": "initial_seed",
    "paddle.regularizer": "L1Decay L2Decay",
    "paddle.signal": "istft stft",
    "paddle.sparse": """abs add addmm asin asinh atan atanh cast coalesce deg2rad divide expm1 is_same_shape isnan
        log1p mask_as masked_matmul matmul multiply mv neg pca_lowrank pow rad2deg reshape sin sinh slice
        sparse_coo_tensor sparse_csr_tensor sqrt square subtract sum tan tanh transpose""",
    "paddle.sparse.creation": "sparse_coo_tensor sparse_csr_tensor",
    "paddle.sparse.nn": """BatchNorm Conv2D Conv3D LeakyReLU MaxPool3D ReLU ReLU6 Softmax SubmConv2D SubmConv3D
        SyncBatchNorm""",
    "paddle.sparse.nn.functional": """attention conv2d conv3d leaky_relu max_pool3d relu relu6 softmax subm_conv2d
        subm_conv2d_igemm subm_conv3d subm_conv3d_igemm""",
    "paddle.special": "expm1 logsumexp softmax",
    "paddle.static": """BuildStrategy CompiledProgram Executor ExponentialMovingAverage InputSpec IpuCompiledProgram
        IpuStrategy Print Program Variable WeightNormParamAttr accuracy append_backward auc cpu_places
        create_global_var create_parameter ctr_metric_bundle cuda_places data default_main_program
        default_startup_program deserialize_persistables deserialize_program device_guard global_scope gradients
        ipu_shard_guard load load_from_file load_inference_model load_program_state name_scope normalize_program
        program_guard py_func save save_inference_model save_to_file scope_guard serialize_persistables
        serialize_program set_ipu_shard set_program_state xpu_places""",
    "paddle.static.nn": """batch_norm bilinear_tensor_product case cond conv2d conv2d_transpose conv3d
        conv3d_transpose deform_conv2d embedding fc group_norm instance_norm layer_norm nce prelu py_func row_conv
        sequence_conv sequence_expand sequence_first_step sequence_last_step sequence_pool sequence_softmax
        sparse_embedding spectral_norm static_pylayer switch_case while_loop""",
    "paddle.sysconfig": "get_include get_lib",
    "paddle.text": "Conll05st Imdb Imikolov Movielens UCIHousing ViterbiDecoder WMT14 WMT16 viterbi_decode",
    "paddle.text.viterbi_decode": "ViterbiDecoder viterbi_decode",
    "paddle.utils": "deprecated require_version run_check try_import",
    "paddle.utils.cpp_extension": "CUDAExtension CppExtension get_build_directory load setup",
    "paddle.utils.dlpack": "from_dlpack to_dlpack",
    "paddle.utils.download": "get_weights_path_from_url",
    "paddle.utils.unique_name": "generate guard switch",
    "paddle.version": "cuda cuda_archs cudnn hip nccl show tensorrt xpu xpu_xccl xpu_xhpc xpu_xre",
    "paddle.vision": "get_image_backend image_load set_image_backend",
    "paddle.vision.datasets": "Cifar10 Cifar100 DatasetFolder FashionMNIST Flowers ImageFolder MNIST VOC2012",
    "paddle.vision.models": """AlexNet DenseNet GoogLeNet InceptionV3 LeNet MobileNetV1 MobileNetV2 MobileNetV3Large
        MobileNetV3Small ResNet ShuffleNetV2 SqueezeNet VGG alexnet densenet121 densenet161 densenet169 densenet201
        densenet264 googlenet inception_v3 mobilenet_v1 mobilenet_v2 mobilenet_v3_large mobilenet_v3_small resnet101
        resnet152 resnet18 resnet34 resnet50 resnext101_32x4d resnext101_64x4d resnext152_32x4d resnext152_64x4d
        resnext50_32x4d resnext50_64x4d shufflenet_v2_swish shufflenet_v2_x0_25 shufflenet_v2_x0_33
        shufflenet_v2_x0_5 shufflenet_v2_x1_0 shufflenet_v2_x1_5 shufflenet_v2_x2_0 squeezenet1_0 squeezenet1_1
        vgg11 vgg13 vgg16 vgg19 wide_resnet101_2 wide_resnet50_2""",
    "paddle.vision.ops": """DeformConv2D PSRoIPool RoIAlign RoIPool box_coder decode_jpeg deform_conv2d
        distribute_fpn_proposals generate_proposals matrix_nms nms prior_box psroi_pool read_file roi_align roi_pool
        yolo_box yolo_loss""",
    "paddle.vision.transforms": """BaseTransform BrightnessTransform CenterCrop ColorJitter Compose
        ContrastTransform Grayscale HueTransform Normalize Pad RandomAffine RandomCrop RandomErasing
        RandomHorizontalFlip RandomPerspective RandomResizedCrop RandomRotation RandomVerticalFlip Resize
        SaturationTransform ToTensor Transpose adjust_brightness adjust_contrast adjust_hue affine center_crop crop
        erase hflip normalize pad perspective resize rotate to_grayscale to_tensor vflip""",
    **dict.fromkeys(
        """paddle.audio.datasets.esc50 paddle.audio.datasets.tess
        paddle.autograd.backward_mode paddle.autograd.py_layer paddle.base
        paddle.base.backward paddle.base.compiler paddle.base.data_feeder
        paddle.base.dygraph paddle.base.dygraph.base paddle.base.executor
        paddle.base.framework paddle.base.initializer paddle.base.param_attr
        paddle.base.wrapped_decorator paddle.dataset paddle.dataset.common
        paddle.distributed.collective paddle.distributed.fleet.base.distributed_strategy
        paddle.distributed.fleet.base.role_maker
        paddle.distributed.fleet.layers.mpu.mp_layers
        paddle.distributed.fleet.layers.mpu.random
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer
        paddle.distributed.fleet.meta_parallel
        paddle.distributed.fleet.meta_parallel.parallel_layers
        paddle.distributed.fleet.meta_parallel.parallel_layers.pp_layers
        paddle.distributed.fleet.meta_parallel.parallel_layers.random
        paddle.distributed.fleet.recompute
        paddle.distributed.fleet.utils.hybrid_parallel_util paddle.distributed.launch
        paddle.distributed.parallel paddle.distributed.spawn paddle.framework
        paddle.framework.framework paddle.framework.io paddle.framework.random
        paddle.geometric.math paddle.geometric.message_passing paddle.geometric.reindex
        paddle.geometric.sampling paddle.hapi paddle.hapi.callbacks
        paddle.hapi.dynamic_flops paddle.hapi.hub paddle.hapi.model
        paddle.hapi.model_summary paddle.hapi.progressbar paddle.hapi.static_flops
        paddle.incubate.jit paddle.incubate.multiprocessing
        paddle.incubate.optimizer.gradient_merge paddle.incubate.optimizer.lookahead
        paddle.incubate.optimizer.modelaverage paddle.incubate.tensor
        paddle.incubate.tensor.manipulation paddle.jit.dy2static
        paddle.jit.dy2static.logging_utils paddle.jit.dy2static.program_translator
        paddle.jit.translated_layer paddle.metric.metrics paddle.nn.clip paddle.nn.decode
        paddle.nn.functional.common paddle.nn.functional.conv paddle.nn.functional.distance
        paddle.nn.functional.extension paddle.nn.functional.input paddle.nn.functional.loss
        paddle.nn.functional.norm paddle.nn.functional.pooling paddle.nn.functional.vision
        paddle.nn.initializer.assign paddle.nn.initializer.bilinear
        paddle.nn.initializer.constant paddle.nn.initializer.dirac
        paddle.nn.initializer.initializer paddle.nn.initializer.kaiming
        paddle.nn.initializer.normal paddle.nn.initializer.orthogonal
        paddle.nn.initializer.uniform paddle.nn.initializer.xavier paddle.nn.layer
        paddle.nn.layer.activation paddle.nn.layer.common paddle.nn.layer.container
        paddle.nn.layer.conv paddle.nn.layer.distance paddle.nn.layer.layers
        paddle.nn.layer.loss paddle.nn.layer.norm paddle.nn.layer.pooling
        paddle.nn.layer.rnn paddle.nn.layer.transformer paddle.nn.layer.vision
        paddle.nn.quant.functional_layers paddle.nn.utils.spectral_norm_hook
        paddle.nn.utils.weight_norm_hook paddle.optimizer.adadelta paddle.optimizer.adagrad
        paddle.optimizer.adam paddle.optimizer.adamax paddle.optimizer.adamw
        paddle.optimizer.asgd paddle.optimizer.lamb paddle.optimizer.lbfgs
        paddle.optimizer.momentum paddle.optimizer.nadam paddle.optimizer.optimizer
        paddle.optimizer.radam paddle.optimizer.rmsprop paddle.optimizer.rprop
        paddle.optimizer.sgd paddle.pir paddle.sparse.binary paddle.sparse.multiary
        paddle.sparse.nn.functional.activation paddle.sparse.nn.functional.conv
        paddle.sparse.nn.functional.pooling paddle.sparse.nn.functional.transformer
        paddle.sparse.nn.layer.activation paddle.sparse.nn.layer.conv paddle.sparse.unary
        paddle.static.input paddle.static.io paddle.static.nn.common paddle.static.nn.metric
        paddle.tensor.array paddle.tensor.attribute paddle.tensor.creation
        paddle.tensor.linalg paddle.tensor.logic paddle.tensor.manipulation
        paddle.tensor.math paddle.tensor.ops paddle.tensor.random paddle.tensor.search
        paddle.tensor.stat paddle.tensor.to_string paddle.text.datasets
        paddle.text.datasets.conll05 paddle.text.datasets.imdb paddle.text.datasets.imikolov
        paddle.text.datasets.movielens paddle.text.datasets.uci_housing
        paddle.utils.install_check paddle.utils.lazy_import paddle.vision.datasets.cifar
        paddle.vision.datasets.flowers paddle.vision.datasets.folder
        paddle.vision.datasets.mnist paddle.vision.datasets.voc2012 paddle.vision.image
        paddle.vision.models.alexnet paddle.vision.models.densenet
        paddle.vision.models.googlenet paddle.vision.models.inceptionv3
        paddle.vision.models.lenet paddle.vision.models.mobilenetv1
        paddle.vision.models.mobilenetv2 paddle.vision.models.mobilenetv3
        paddle.vision.models.resnet paddle.vision.models.shufflenetv2
        paddle.vision.models.squeezenet paddle.vision.models.vgg
        paddle.vision.transforms.functional paddle.vision.transforms.functional_pil
        paddle.vision.transforms.functional_tensor paddle.vision.transforms.transforms""".split(),  # noqa: SIM905
        "",
    ),
}

# The modules that have no `__all__`. One that is a row of the inner paths comes with the names that Paddle's holds.
UNDECLARED: dict[str, str] = {
    "paddle.amp.auto_cast": """AMPGlobalState AMP_LEVEL AMP_RELATED_FLAGS AMP_RELATED_FLAGS_SETTING Any Callable
        Literal OptimizerWithMixedPrecision Protocol StateDictHook TYPE_CHECKING TypeVar Union amp_decorate
        amp_global_state amp_guard amp_initialize amp_state annotations auto_cast autocast black_list check_models
        check_optimizers decorate dygraph_only get_autocast_dtype in_dynamic_or_pir_mode in_pir_mode
        is_autocast_enabled need_keep_fp32 overload set_excluded_layers signature_safe_contextmanager white_list""",
    "paddle.autograd.autograd": """Hessian Jacobian Sequence TYPE_CHECKING annotations as_tensors hessian jacobian
        overload""",
    "paddle.base.layer_helper": """Any LayerHelper LayerHelperBase ParamAttr Parameter TYPE_CHECKING annotations
        dtype_is_floating in_dygraph_mode in_pir_mode""",
    "paddle.common_ops_import": """LayerHelper OpProtoHolder ParamAttr VarDesc Variable check_dtype check_type
        check_variable_and_dtype convert_dtype convert_np_dtype_to_dtype_ default_main_program device_guard
        dygraph_only in_dygraph_mode""",
    "paddle.device.cpu": """Event Stream TYPE_CHECKING TypeAlias Union annotations create_event create_stream
        device_count get_rng_state manual_seed max_memory_allocated max_memory_reserved reset_max_memory_allocated
        reset_max_memory_reserved set_rng_state""",
    "paddle.distributed.communication": """P2POp ReduceOp all_gather all_gather_object all_reduce alltoall
        alltoall_single barrier batch_isend_irecv broadcast broadcast_object_list destroy_process_group gather
        get_backend get_group irecv is_initialized isend recv recv_object_list reduce reduce_scatter scatter
        scatter_object_list send send_object_list wait""",
    "paddle.distributed.communication.group": """Group Literal TYPE_CHECKING annotations barrier
        destroy_process_group get_backend get_group is_initialized wait""",
    "paddle.distributed.communication.reduce": """ClassVar Literal ReduceOp TYPE_CHECKING annotations
        is_avg_reduce_op_supported reduce""",
    "paddle.distributed.fleet.layers.mpu": """ColumnParallelLinear ParallelCrossEntropy RNGStatesTracker
        RowParallelLinear VocabParallelEmbedding dropout get_rng_state_tracker model_parallel_random_seed""",
    "paddle.distributed.fleet.layers.mpu.mp_ops": """Layer LayerHelper Literal PyLayer ReduceOp TYPE_CHECKING
        annotations c_identity_eager c_split_eager check_dtype check_variable_and_dtype in_dynamic_mode
        in_dynamic_or_pir_mode in_pir_mode mp_allreduce_eager split unified""",
    "paddle.distributed.fleet.model": """DualPipeVParallel NoPipelineParallel ParallelMode PipelineLayer
        PipelineParallel PipelineParallelWithInterleave PipelineParallelWithInterleaveFthenB SegmentParallel
        ShardingParallel TensorParallel VPPFhenBInBalancedMemory distributed_model""",
    "paddle.distributed.fleet.utils.log_util": """DistributedLogger RotatingFileHandler check_memory_usage
        g_sync_rotate_logger get_log_level_code get_log_level_name get_logger get_rotate_file_logger get_sync_logger
        layer_to_str logger set_log_level sync_rotate_logger""",
    "paddle.distributed.fleet.utils.mix_precision_utils": """MethodType MixPrecisionLayer MixPrecisionOptimizer
        MixPrecisionScaler defaultdict deprecated obtain_optimizer_parameters_list unscale_method""",
    "paddle.distributed.fleet.utils.sequence_parallel_utils": """AllGatherOp ColumnSequenceParallelLinear GatherOp
        Layer MPScale PyLayer ReduceScatterOp RowSequenceParallelLinear SPInnerOverlapLinear ScatterOp all_gather
        build_sharded_state_dict create_fused_allreduce_gradient_hook create_non_fused_allreduce_gradient_hook
        fused_allreduce_gradients_with_group get_rng_state_tracker is_fused_linear_param_grad_add_supported
        is_fused_matmul_bias_supported is_sequence_parallel_parameter logger mark_as_sequence_parallel_parameter
        reduce_scatter register_sequence_parallel_allreduce_hooks scatter""",
    "paddle.distributed.fleet.utils.timer_helper": "Timers get_timers is_timer_initialized set_timers",
    "paddle.distributed.flex_checkpoint.dcp.full_param": """AOAEngine BaseAssembler Enum ExtendReadItem
        HVCommGroupFullParamAssembler INTERNAL_PADDING_TENSOR_NAME OperationType ReadItem SUPPORTED_DTYPES
        ShardedWeight ShardedWeightDesc SingleCommGroupFullParamAssembler TYPE_CHECKING annotations
        assign_sharded_slice build_shard_desc dataclass deepcopy defaultdict full_param merge_shard_info_list
        recover_shard_tensor_from_shards""",
    "paddle.distributed.flex_checkpoint.dcp.metadata": """LocalTensorIndex LocalTensorMetadata Metadata annotations
        dataclass""",
    "paddle.distributed.flex_checkpoint.dcp.save_state_dict": """LocalTensorIndex Metadata ShardedWeight
        TYPE_CHECKING annotations async_save_queue balanced_dedup_key_in_dict check_exitcode check_unique_id
        clear_async_save_task_queue copy_dict_to_cpu dedup_key_in_dict dedup_tensor defaultdict
        extract_tensor_metadata flatten_state_dict get_max_id is_initialized logger merge_state_dict_metadata
        replace save_state_dict write_to_file_if_empty""",
    "paddle.distributed.flex_checkpoint.dcp.sharded_weight": """OrderedDict ShardedStateDict ShardedWeight
        ShardedWeightDesc TYPE_CHECKING Union annotations build_sharded_state_dict
        create_sharded_weight_with_new_local dataclass deepcopy make_replicated_sharded_weight
        make_tp_sharded_weight_for_checkpoint shard_weight""",
    "paddle.distributed.flex_checkpoint.dcp.utils": """LocalTensorIndex LocalTensorMetadata Metadata ShardedWeight
        ShardedWeightDesc TYPE_CHECKING annotations assign_sharded_slice balanced_split
        build_global_state_shard_info build_shard_desc check_resumable_locally check_unique_id
        compute_local_shape_and_global_offset create_hf_ckpt_metadata defaultdict extract_tensor_metadata
        flat_range_in_min_slice flatten_state_dict get_coordinator get_max_id get_overlap_region get_target_tensor
        is_list_string is_sharded_state_dict logger merge_shard_info_list merge_state_dict_metadata minimal_nd_slice
        postprocess_transpose ravel_index recover_shard_tensor_from_shards replace safe_open slice_tensor
        unflatten_state_dict unravel_index write_to_file_if_empty""",
    "paddle.distributed.parallel_helper": "Parameter",
    "paddle.framework.dtype": """DataType ParamAliasDecorator TYPE_CHECKING VarDesc annotations bfloat16
        bind_datatype bind_vartype bool cdouble cfloat complex128 complex64 core_finfo core_iinfo double dtype
        enable_pir_api finfo float float16 float32 float64 float8_e4m3fn float8_e5m2 half iinfo int int16 int32
        int64 int8 long pstring raw short uint16 uint32 uint64 uint8""",
    "paddle.io.dataloader.dataloader_iter": """CleanupFuncRegistrar MP_STATUS_CHECK_INTERVAL benchmark
        datatype_to_vartype default_collate_fn default_convert_fn in_dynamic_mode in_pir_mode in_profiler_mode""",
    "paddle.jit.api": """ASTStaticFunction Any Backend Backends BuildStrategy Callable ENV_ENABLE_SOT EagerParamBase
        EnvironmentVariableGuard Executor HookRemoveHelper INFER_MODEL_SUFFIX INFER_PARAMS_INFO_SUFFIX
        INFER_PARAMS_SUFFIX INFER_PROPERTY_SUFFIX Layer Literal ModuleType NotRequired OrderedDict
        PIR_INFER_MODEL_SUFFIX ParamSpec Parameter PirTranslatedLayer ProgramTranslator Protocol Sequence
        StaticFunction SymbolicStaticFunction TYPE_CHECKING TranslatedLayer TypeAlias TypeVar TypedDict Unpack
        Variable add_ignore_module annotations contextmanager copy_decorator_attrs dygraph_only
        get_ast_static_function ignore_module infer_use_cinn_backend json_to_pdmodel load overload save
        save_inference_model scope_guard set_dynamic_shape sot_mode_guard switch_to_static_graph to_static
        unwrap_decorators use_pir_api wrap_decorator""",
    "paddle.pir.core": """DataType ParameterMeta Place Program VarDesc annotations convert_np_dtype_to_dtype_
        create_parameter create_persistable_value data datatype_to_vartype default_main_program
        default_startup_program get_current_insertion_point np_type_to_paddle_type parameter program_guard
        reset_insertion_point_to_start set_insertion_point set_insertion_point_to_block_end set_parameter
        set_persistable_value set_state_dict set_static_op_arg_pre_cast_hook signature_safe_contextmanager
        static_op_arg_cast_guard str_to_paddle_type switch_main_program switch_startup_program vartype_to_datatype""",
    "paddle.profiler.profiler_statistic": """DistributedSummary Enum EventSummary HostStatisticNode MemorySummary
        SortedKeys StatisticData TimeRangeSummary TracerEventType TracerMemEventType flops gen_layer_flops
        get_device_nodes intersection_ranges merge_ranges merge_self_ranges sum_ranges traverse_tree wrap_tree""",
    "paddle.profiler.utils": """ContextDecorator RecordEvent TYPE_CHECKING TracerEventType annotations
        contextmanager in_profiler_mode job_schedule_profiler_range load_profiler_result
        switch_job_schedule_profiler warn wrap_optimizers""",
    "paddle.quantization.observers.abs_max": "AbsmaxObserver AbsmaxObserverLayer BaseObserver ObserverFactory",
    "paddle.quantization.observers.groupwise": """BaseObserver GroupWiseWeightObserver GroupWiseWeightObserverLayer
        ObserverFactory""",
    "paddle.quantization.quanters.abs_max": """BaseQuanter Constant FakeQuanterWithAbsMaxObserver
        FakeQuanterWithAbsMaxObserverLayer ParamAttr QuanterFactory check_variable_and_dtype""",
    "paddle.tensor": """MmapStorage abs abs_ acos acos_ acosh acosh_ add add_ add_n addmm addmm_ all allclose amax
        amin angle any arange argmax argmin argsort argwhere array_length array_read array_write as_complex as_real
        as_strided asin asin_ asinh asinh_ atan atan2 atan_ atanh atanh_ atleast_1d atleast_2d atleast_3d baddbmm
        baddbmm_ bernoulli_ bincount binomial bitwise_and bitwise_and_ bitwise_invert bitwise_invert_
        bitwise_left_shift bitwise_left_shift_ bitwise_not bitwise_not_ bitwise_or bitwise_or_ bitwise_right_shift
        bitwise_right_shift_ bitwise_xor bitwise_xor_ block_diag bmm broadcast_shape broadcast_shapes
        broadcast_tensors broadcast_to bucketize cartesian_prod cast cast_ cauchy_ cdist ceil ceil_ cholesky
        cholesky_inverse cholesky_solve chunk clamp clamp_ clip clip_ column_stack combinations complex concat cond
        conj copysign copysign_ corrcoef cos cos_ cosh cosh_ count_nonzero cov create_array create_parameter
        create_tensor cross cummax cummin cumprod cumprod_ cumsum cumsum_ cumulative_trapezoid deg2rad diag
        diag_embed diagflat diagonal diagonal_scatter diff digamma digamma_ dist div div_ divide divide_ dot dsplit
        dstack eig eigh eigvals eigvalsh einsum empty empty_like eq equal equal_ equal_all erf erfinv erfinv_ exp
        exp_ expand expand_as expm1 exponential_ eye fill_constant flatten flatten_ flip floor floor_ floor_divide
        floor_divide_ floor_mod floor_mod_ fmax fmin frac frac_ frexp full full_like gammainc gammainc_ gammaincc
        gammaincc_ gammaln gammaln_ gather gather_nd gcd gcd_ ge geometric_ greater greater_equal greater_equal_
        greater_than greater_than_ gt heaviside histogram histogram_bin_edges histogramdd householder_product hsplit
        hstack hypot hypot_ i0 i0_ i0e i1 i1e imag increment index_add index_add_ index_fill index_fill_ index_put
        index_put_ index_sample index_select inner inverse is_complex is_empty is_floating_point is_integer
        is_tensor isclose isfinite isin isinf isnan isneginf isposinf isreal istft kron kthvalue lcm lcm_ ldexp
        ldexp_ le lerp lerp_ less less_ less_equal less_equal_ less_than less_than_ lgamma lgamma_ linspace log
        log10 log10_ log1p log1p_ log2 log2_ log_ log_normal log_normal_ logaddexp logcumsumexp logical_and
        logical_and_ logical_not logical_not_ logical_or logical_or_ logical_xor logical_xor_ logit logit_ logsumexp
        lstsq lt lu lu_solve lu_unpack magic_method_func masked_fill masked_fill_ masked_scatter masked_scatter_
        masked_select matmul matrix_power matrix_transpose max maximum mean median meshgrid min minimum mm mod mod_
        mode moveaxis msort mul mul_ multi_dot multigammaln multigammaln_ multinomial multiplex multiply multiply_
        mv nan_to_num nan_to_num_ nanmean nanmedian nanquantile nansum narrow ne neg neg_ negative nextafter nonzero
        norm normal normal_ not_equal not_equal_ numel ones ones_like ormqr outer pca_lowrank permute pinv poisson
        polar polygamma polygamma_ positive pow pow_ prod put_along_axis put_along_axis_ qr quantile rad2deg rand
        rand_like randint randint_like randn randn_like random_ randperm range rank ravel real reciprocal
        reciprocal_ reduce_as remainder remainder_ renorm renorm_ repeat repeat_interleave reshape reshape_ resize_
        reverse roll rot90 round round_ row_stack rsqrt rsqrt_ scale scale_ scatter scatter_ scatter_add
        scatter_add_ scatter_nd scatter_nd_add scatter_reduce searchsorted select_scatter set_ set_printoptions sgn
        shape shard_index sigmoid sigmoid_ sign signbit sin sin_ sinc sinc_ sinh sinh_ slice slice_scatter slogdet
        softmax solve sort split split_with_sizes sqrt sqrt_ square square_ squeeze squeeze_ stack standard_normal
        stanh std stft strided_slice sub sub_ subtract subtract_ sum svd svd_lowrank svdvals swapaxes swapdims t t_
        take take_along_axis take_along_dim tan tan_ tanh tanh_ tensor_method_func tensor_split tensordot tile
        to_tensor top_p_sampling topk trace transpose transpose_ trapezoid tril tril_ triu triu_ true_divide trunc
        trunc_ unbind unflatten unfold uniform uniform_ unique unique_consecutive unsqueeze unsqueeze_ unstack
        vander var vecdot view view_as view_as_complex view_as_real vsplit vstack where where_ zeros zeros_like""",
    "paddle.tensor.compat_softmax": """ForbidKeywordsIgnoreOneParamDecorator TYPE_CHECKING annotations
        convert_np_dtype_to_dtype_ in_dynamic_or_pir_mode softmax""",
    "paddle.utils.cpp_extension.cpp_extension": """Any BuildCommand BuildExtension CCACHE_HOME CLANG_COMPILE_FLAGS
        CLANG_LINK_FLAGS CUDAExtension CUDA_HOME CppExtension CustomOpInfo DistutilsExecError EasyInstallCommand
        IS_WINDOWS InstallCommand LinkError MSVC_COMPILE_FLAGS OS_NAME TYPE_CHECKING ThreadPoolExecutor
        add_compile_flag add_std_without_repeat annotations build build_ext check_abi_compatibility
        clean_object_if_change_cflags custom_write_stub define_paddle_extension_name easy_install find_ccache_home
        find_cuda_home find_rocm_home get_build_directory install is_cuda_file load log_v normalize_extension_kwargs
        parse_op_name_from prepare_unix_cudaflags prepare_win_cudaflags setup""",
    "paddle.utils.cpp_extension.extension_utils": """ABI_INCOMPATIBILITY_WARNING CLANG_COMPILE_FLAGS
        CLANG_LINK_FLAGS COMMON_NVCC_FLAGS CustomOpInfo DEFAULT_OP_ATTR_NAMES DEVNULL GCC_MINI_VERSION IS_WINDOWS
        MSVC_COMPILE_FLAGS MSVC_LINK_FLAGS MSVC_MINI_VERSION OS_NAME OpInfo OpProtoHolder VersionFields
        VersionManager WRONG_COMPILER_WARNING add_compile_flag add_std_without_repeat annotations ch
        check_abi_compatibility clean_object_if_change_cflags combine_hash create_sym_link_if_not_exist
        custom_write_stub define_paddle_extension_name find_ccache_home find_clang_cpp_include find_cuda_home
        find_cuda_includes find_cuda_libraries find_paddle_custom_device_includes find_paddle_includes
        find_paddle_libraries find_python_includes find_rocm_home find_rocm_includes find_rocm_libraries formatter
        get_build_directory get_cuda_arch_flags get_include get_lib get_rocm_arch_flags is_cuda_file list2str
        load_op_meta_info_and_register_op log_v logger normalize_extension_kwargs parse_op_info parse_op_name_from
        prepare_unix_cudaflags prepare_win_cudaflags run_cmd""",
    **dict.fromkeys(
        """paddle.amp.amp_lists paddle.amp.grad_scaler paddle.audio.backends.wave_backend
        paddle.audio.datasets.dataset paddle.audio.features.layers
        paddle.audio.functional.functional paddle.audio.functional.window paddle.base.core
        paddle.compat.nn.transformer paddle.compat.proxy paddle.distributed.fleet.base
        paddle.distributed.fleet.meta_optimizers
        paddle.distributed.fleet.meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer
        paddle.distributed.fleet.meta_parallel.sharding
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_optimizer_stage2
        paddle.distributed.fleet.meta_parallel.sharding.group_sharded_utils
        paddle.distributed.flex_checkpoint paddle.distributed.flex_checkpoint.dcp
        paddle.distribution.bernoulli paddle.distribution.beta paddle.distribution.binomial
        paddle.distribution.categorical paddle.distribution.cauchy
        paddle.distribution.constraint paddle.distribution.continuous_bernoulli
        paddle.distribution.dirichlet paddle.distribution.distribution
        paddle.distribution.exponential paddle.distribution.exponential_family
        paddle.distribution.gamma paddle.distribution.geometric paddle.distribution.gumbel
        paddle.distribution.independent paddle.distribution.laplace
        paddle.distribution.lognormal paddle.distribution.multinomial
        paddle.distribution.multivariate_normal paddle.distribution.normal
        paddle.distribution.poisson paddle.distribution.student_t
        paddle.distribution.transformed_distribution paddle.distribution.uniform
        paddle.distribution.variable paddle.framework.recall_error
        paddle.incubate.nn.attn_bias paddle.incubate.nn.layer.fused_dropout_add
        paddle.incubate.nn.layer.fused_linear paddle.incubate.nn.layer.fused_transformer
        paddle.incubate.nn.memory_efficient_attention paddle.incubate.operators
        paddle.incubate.optimizer.lars_momentum paddle.io.dataloader
        paddle.io.dataloader.batch_sampler paddle.io.dataloader.collate
        paddle.io.dataloader.dataset paddle.io.dataloader.fetcher
        paddle.io.dataloader.sampler paddle.io.dataloader.worker paddle.io.reader
        paddle.jit.marker paddle.nn.attention.sdpa paddle.nn.functional.activation
        paddle.nn.functional.flash_attention paddle.nn.functional.sdpa
        paddle.nn.functional.sparse_attention paddle.nn.init paddle.nn.parameter
        paddle.nn.quant.format paddle.nn.quant.qat paddle.nn.quant.quantized_linear
        paddle.nn.quant.stub paddle.nn.utils.transform_parameters paddle.pir_utils
        paddle.profiler.profiler paddle.quantization.base_quanter paddle.quantization.config
        paddle.quantization.factory paddle.quantization.quantize paddle.quantization.wrapper
        paddle.sparse.nn.layer.norm paddle.sparse.nn.layer.pooling paddle.static.amp
        paddle.static.nn.control_flow paddle.static.python_op paddle.static.quantization
        paddle.static.quantization.quant_config paddle.utils.layers_utils""".split(),  # noqa: SIM905
        "",
    ),
}
