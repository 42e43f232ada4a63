"""The members that Paddle's main classes have and ours lack. `nox -s record_exports` writes this file."""

LACKING_MEMBERS: dict[str, str] = {
    "paddle.Tensor": """_apply_backward_hook _bump_inplace_version _clear_dataptr _clear_to_zero_allocation
        _copy_gradient_from _get_tensor_from_selected_rows _getitem_dygraph _getitem_from_offset _grad_name
        _grad_value _holder_size _inplace_assign _inplace_version _is_dense_tensor_hold_allocation
        _is_shared_underline_tensor_with _local_shape _local_value _new_shared_tensor _place_str _placements_str
        _register_backward_hook _register_grad_hook _remove_grad_hook _reset_grad_inplace_version _set_grad_ivar
        _set_grad_type _set_impl _setitem_dygraph _share_memory _tensor_use_gpudnn _to_dist_ _to_static_var
        _unsafe_share_buffer_to _unset_fake_empty _use_gpudnn _zero_grads get_map_tensor get_selected_rows
        set_string_list set_vocab""",
    "paddle.nn.Parameter": "_create_init_op _init_op_creator _is_param",
    "paddle.nn.Layer": """_build_once _customized_attrs _dygraph_call_func _forward_post_hooks_always_called
        _forward_post_hooks_with_kwargs_flag _forward_pre_hooks_with_kwargs_flag _init_in_dynamic_mode
        _loaddict_holder _obtain_parameters_buffers _op_recorder _original_funcs _set_op_attrs _startup_program
        back_var h_0""",
    "paddle.optimizer.Optimizer": """_append_optimize_multi_tensor_op _create_global_learning_rate
        _create_master_grad _create_master_grad_states _create_multi_tensor_dict _create_optimization_pass
        _declarative_step _fuse_buffer_version _gen_master_weight_var_name _get_device_for_param _get_no_grad_set
        _global_learning_rate _learning_rate_map _master_grad _master_grads _maybe_refuse _multi_tensor_init
        _need_refuse _opti_name_list _param_device_map _param_dict _pir_create_optimization_pass
        _update_param_device_map _use_fusion_storage fused_buffer_version fused_states_accumulators_meta
        fused_states_buffer fused_states_buffer_ipc_meta fused_states_master_weights_meta fusion_storage
        get_opti_var_name_list merged_model_params need_refuse reset_need_refuse set_merged_model_params
        use_fusion_storage""",
    "paddle.optimizer.AdamW": "_params_name _use_lowprecision_moment",
    "paddle.optimizer.Momentum": """_master_weight_dict _regularization_coeff _regularization_coeff_dict
        _regularization_method _regularization_method_dict _update_regularization _velocity_dict""",
    "paddle.amp.GradScaler": """_temp_found_inf_bf16 _temp_found_inf_fp16 _temp_found_inf_fp32
        _temp_found_inf_value_false""",
    "paddle.nn.ClipGradByGlobalNorm": """_async_add_n _create_operators _pir_clip _process_context _static_clip
        fsdp_group has_dist_param has_not_dist_param mp_group sharding_group should_comm_on_shard_dim""",
    "paddle.autograd.PyLayerContext": "grad_in_dtype_consistent",
    "paddle.io.DataLoader": "auto_collate_batch dataset_kind num_samples reader_buffer_size",
    "paddle.DataParallel": "_find_tensor group_indices init_reducer last_comm_buffer_size var_dtype",
    "paddle.distributed.collective.Group": "_rank_in_group _world_size process_group",
    "paddle.distributed.fleet.HybridCommunicateGroup": """_check_comm_group _check_group _check_sep_exist
        _check_valid_topo _data_parallel_id _dp_comm_group _dp_degree _dp_group _dp_sep_comm_group _dp_sep_group
        _get_data_parallel_id _get_model_parallel_id _get_p2p_next_rank _get_p2p_prev_rank _get_pipe_parallel_id
        _get_sep_parallel_id _get_sharding_parallel_id _model_parallel_id _mp_comm_group _mp_degree _mp_group
        _pp_comm_group _pp_degree _pp_group _pp_mp_comm_group _pp_mp_group _sep_comm_group _sep_degree _sep_group
        _sep_parallel_id _set_check_group _set_comm_group _set_four_directions_p2p_group _set_p2p_prev_next
        _sharding_comm_group _sharding_degree _sharding_group _sharding_parallel_id create_fuse_group
        get_check_parallel_group get_dp_sep_parallel_group get_moe_sharding_parallel_world_size get_p2p_groups
        get_pp_mp_parallel_group next_rank prev_rank recv_next_group recv_prev_group send_next_group send_prev_group
        sharding_check_comm_group sharding_check_group stage_id""",
    "paddle.inference.Config": """_pybind11_conduit_v1_ enable_custom_passes enable_low_precision_io
        enable_openvino_engine enable_tensorrt_dla enable_tensorrt_explicit_quantization enable_tensorrt_inspector
        enable_tensorrt_varseqlen exp_disable_tensorrt_dynamic_shape_ops exp_disable_tensorrt_subgraph
        exp_enable_mixed_precision_ops exp_enable_use_cutlass exp_sparse_conv_using_buffer
        exp_specify_tensorrt_subgraph_precision fraction_of_gpu_memory_for_pool load_ipu_config
        mark_trt_engine_outputs memory_pool_init_size_mb mkldnn_int8_enabled onednn_int8_enabled
        openvino_engine_enabled pass_builder set_ipu_config set_ipu_custom_info set_tensorrt_optimization_level
        set_xpu_config set_xpu_device_id shape_range_info_collected shape_range_info_path specify_input_name
        tensorrt_dla_enabled tensorrt_dynamic_shape_enabled tensorrt_explicit_quantization_enabled
        tensorrt_inspector_enabled tensorrt_optimization_level tensorrt_precision_mode tensorrt_varseqlen_enabled
        to_native_config trt_allow_build_at_runtime tuned_tensorrt_dynamic_shape use_feed_fetch_ops_enabled
        use_optimized_model xpu_config xpu_device_id""",
    "paddle.inference.Predictor": "register_input_hook register_output_hook",
    "paddle.inference.Tensor": """_copy_from_cpu_bind _share_external_data_bind
        _share_external_data_by_ptr_name_bind _share_external_data_paddle_tensor_bind
        share_external_data_by_ptr_name""",
    "paddle.static.Program": """_list_named_vars _lr_schedule_guard _optimized_guard _prune_with_input _state_dict
        _sync_with_cpp copy_to_block get_all_parameter_values get_output_value_by_name get_parameter_value_by_name
        get_value_by_op_id global_seed parameters_num set_is_test_attr set_parameters_from""",
    "paddle.static.Executor": """_add_ctx_cache _add_feed_ops _add_fetch_ops _add_micro_scopes_cache
        _add_program_cache _add_pruned_program_cache _add_pruned_program_scope_cache _add_scope_cache
        _add_trainer_cache _adjust_pipeline_resource _auto_checkpoint_name _check_fetch_list _default_executor
        _dump_debug_info _executor_cache _feed_data _fetch_data _get_ctx_cache _get_micro_scopes_cache
        _get_program_cache _get_pruned_program_cache _get_pruned_program_scope_cache _get_scope_cache
        _get_trainer_cache _is_optimizer_op _log_force_set_program_cache _pir_feed_data _prepare_pipeline_ctx
        _prepare_to_run_called _prepare_trainer _prune_program _remove_fetch_ops _run_from_dataset _run_impl
        _run_inference _run_pipeline _run_pir_impl _set_plan _split_optimize_ops_in_fetch_list _update_feed
        ctx_caches enable_job_schedule_profiler infer_from_dataset micro_scope_cache op_role_key program_caches
        pruned_program_caches pruned_program_scope_caches scope_caches split_program_by_device start_heter_trainer
        train_from_dataset trainer_caches var_caches""",
}
