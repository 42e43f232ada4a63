import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import paddle
from exported.comparing import predicted, predictor_on, recorded
from exported.op_cases import INPUTS
from harness.scripts import run_python
from paddle import inference
from paddle_backends import cores

X = INPUTS["x"]


def check(predictor, prefix):
    np.testing.assert_allclose(predicted(predictor, [X])[0], recorded(f"{prefix}.npz")[0][0], rtol=1e-4, atol=1e-6)


@pytest.fixture
def predictor(classifier):
    return inference.create_predictor(inference.Config(f"{classifier}.json", f"{classifier}.pdiparams"))


def test_each_way_to_name_a_model(classifier):
    program, parameters = f"{classifier}.json", f"{classifier}.pdiparams"
    by_setters, by_model, by_buffers = inference.Config(), inference.Config(), inference.Config()
    by_setters.set_prog_file(program)
    by_setters.set_params_file(parameters)
    by_model.set_model(f"{classifier}.pdmodel", parameters)
    text, data = Path(program).read_bytes(), Path(parameters).read_bytes()
    by_buffers.set_model_buffer(text, len(text), data, len(data))
    by_folder, by_prefix = (
        inference.Config(str(classifier.parent)),
        inference.Config(classifier.parent, classifier.name),
    )
    assert (by_prefix.prog_file(), by_prefix.params_file()) == (program, parameters)
    assert by_folder.model_dir() in by_folder.summary()
    assert (by_buffers.model_from_memory(), by_folder.model_from_memory()) == (True, False)
    for config in (by_setters, by_model, by_buffers, by_folder, by_prefix, inference.Config(by_prefix)):
        check(inference.Predictor(config), classifier)
    with pytest.raises(ValueError, match="names no model"):
        inference.create_predictor(inference.Config())


def test_switches_that_tune_the_engine_change_no_result(classifier):
    config = inference.Config(classifier.parent)
    config.switch_ir_optim(False)
    config.enable_mkldnn()
    config.disable_glog_info()
    config.set_cpu_math_library_num_threads(4)
    config.enable_memory_optim()
    config.delete_pass("matmul_transpose_reshape_fuse_pass")
    config.enable_tensorrt_engine(precision_mode=inference.PrecisionType.Half)
    assert (config.ir_optim(), config.onednn_enabled(), config.glog_info_disabled()) == (False, True, True)
    assert (config.cpu_math_library_num_threads(), config.tensorrt_engine_enabled()) == (4, False)
    with pytest.warns(UserWarning, match="no GPU 99"):
        config.enable_use_gpu(100, 99)
    assert not config.use_gpu()
    check(inference.create_predictor(config), classifier)
    with pytest.raises(NotImplementedError, match="XPU"):
        config.enable_xpu()


def test_handles(predictor):
    source, result = predictor.get_input_handle("x"), predictor.get_output_handle("fetch_name_0")
    with pytest.raises(RuntimeError, match="x has no values"):
        predictor.run()
    source.reshape([1, 4, 2, 2])
    assert (source.shape(), source.type()) == ([1, 4, 2, 2], inference.DataType.FLOAT32)
    given = X.copy()
    source.copy_from_cpu(given.reshape(-1))
    given[:] = 0
    source.reshape(X.shape)
    predictor.run()
    first = result.copy_to_cpu()
    result.copy_to_cpu()[:] = 0
    assert result.shape() == [3, 3]
    np.testing.assert_array_equal(result.copy_to_cpu(), first)
    np.testing.assert_array_equal(predictor.run([paddle.to_tensor(X)])[0].numpy(), first)
    np.testing.assert_allclose(predicted(predictor, [X[::-1][:2]])[0], first[::-1][:2], rtol=1e-4, atol=1e-6)
    with pytest.raises(RuntimeError, match="no input named 'image'"):
        predictor.get_input_handle("image")


@pytest.mark.parametrize(
    ("bad", "message"),
    [(X.astype("float64"), "needs the input x: float32"), (X[0], r"got float32\[4, 6, 8\]"), (X[:, :3], "3 channels")],
)
def test_a_wrong_input_is_named_and_leaves_no_stale_output(predictor, bad, message):
    predicted(predictor, [X])
    with pytest.raises(ValueError, match=message):
        predicted(predictor, [bad])
    with pytest.raises(RuntimeError, match="has no values"):
        predictor.get_output_handle("fetch_name_0").copy_to_cpu()


def test_convolution_norm_and_activation_are_one_node_with_one_weight_for_all_sizes(classifier):
    predictor, graphs = predictor_on(paddle.get_backend(), classifier.parent), []
    for x in (X, X[:1, :, 1:]):
        predicted(predictor, [x])
        graphs.append(predictor._runner.runners[False].first.versions[-1].graph.nodes)
    first, second = graphs
    for nodes in (first, second):
        assert [node.type for node in nodes] == ["frozen_conv", "reduce_mean", "reshape", "frozen_linear"]
    assert first[0].args[1] is second[0].args[1]


def test_a_run_keeps_to_its_number_of_threads(classifier, monkeypatch):
    config, seen = inference.Config(classifier.parent), []
    config.set_cpu_math_library_num_threads(1)
    predictor = inference.create_predictor(config)

    def counts():
        return cores.own_limit.threads, *([sys.modules["torch"].get_num_threads()] if is_torch else [])

    is_torch = paddle.get_backend() == "torch"
    before = counts()
    monkeypatch.setattr(predictor, "_runner", lambda *_, **__: seen.extend(counts()) or [])
    predictor.run([paddle.to_tensor(X)])
    assert (set(seen), counts()) == ({1}, before)


def test_a_pool_serves_threads(classifier):
    pool = inference.PredictorPool(inference.Config(classifier.parent), 3)
    with ThreadPoolExecutor(3) as threads:
        results = list(threads.map(lambda at: predicted(pool.retrieve(at), [X[at : at + 1]])[0], range(3)))
    np.testing.assert_allclose(np.concatenate(results), recorded(f"{classifier}.npz")[0][0], rtol=1e-4, atol=1e-6)
    with pytest.raises(IndexError, match="none at 3"):
        pool.retrieve(3)


def test_a_predictor_runs_in_static_mode_and_records_nothing(classifier):
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program := paddle.static.Program()):
            check(inference.create_predictor(inference.Config(classifier.parent)), classifier)
    finally:
        paddle.disable_static()
    assert program.num_ops() == 0


def test_facts_about_the_build():
    assert inference.get_version().startswith("version: 3.3.1\n")
    assert inference.get_trt_compile_version() == inference.get_trt_runtime_version() == (0, 0, 0)
    assert inference.get_num_bytes_of_data_type(inference.DataType.INT64) == 8
    assert (inference.PlaceType.GPU.value, inference.Config.Precision.Half.value) == (1, 2)


def test_the_example_needs_only_numpy(classifier):
    example = Path(__file__).parents[2] / "docs" / "examples" / "deploy.py"
    np.save(batch := classifier.with_name("batch.npy"), X)
    script = "import runpy, sys; sys.modules.update(torch=None); runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    shown = run_python("-c", script, example, classifier, batch, PADDLE_BACKEND="numpy")
    best = recorded(f"{classifier}.npz")[0][0].argmax(-1).tolist()
    assert shown == f"fetch_name_0: float32[3, 3], largest at {best}"
