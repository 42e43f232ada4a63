"""Paddle's inner module paths that are no natural layout here, each with the modules whose names it offers.

Paths leave out `paddle.`. A real module keeps its own names, and its row adds those that Paddle files there too.
The packages above a path, and those that hold unsupported names, exist without a row.
"""


def _offering(source: str, paths: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(paths.split(), (source,))


INNER_PATHS: dict[str, tuple[str, ...]] = {
    "base.layer_helper": ("framework",),
    "common_ops_import": ("base.data_feeder", "framework", "base", "base.core"),
    "core": ("base.core",),
    "distributed.collective": ("distributed.groups", "distributed.collectives", "distributed.fleet.mp_ops"),
    "distributed.communication": (
        "distributed.collectives",
        "distributed.objects",
        "distributed.point_to_point",
        "distributed.groups",
        "distributed.wire",
    ),
    "distributed.communication.group": ("distributed.groups", "distributed.collectives", "distributed.point_to_point"),
    "distributed.communication.reduce": ("distributed.collectives", "distributed.wire"),
    "distributed.communication.stream": ("distributed.stream",),
    "distributed.fleet.auto": ("distributed.placements",),
    "distributed.fleet.base.distributed_strategy": ("distributed.fleet.strategy",),
    "distributed.fleet.base.role_maker": ("distributed.fleet.facade",),
    "distributed.fleet.base.topology": ("distributed.fleet.topology",),
    "distributed.fleet.layers.mpu": ("distributed.fleet.mp_layers", "distributed.fleet.rng_tracker"),
    "distributed.fleet.layers.mpu.mp_layers": ("distributed.fleet.mp_layers",),
    "distributed.fleet.layers.mpu.mp_ops": ("distributed.fleet.mp_ops",),
    "distributed.fleet.layers.mpu.random": ("distributed.fleet.rng_tracker",),
    "distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer": (
        "distributed.fleet.hybrid_utils",
    ),
    "distributed.fleet.meta_parallel": (
        "distributed.fleet.mp_layers",
        "distributed.fleet.pp_layers",
        "distributed.fleet.rng_tracker",
    ),
    "distributed.fleet.meta_parallel.parallel_layers": ("distributed.fleet.meta_parallel",),
    "distributed.fleet.meta_parallel.parallel_layers.pp_layers": ("distributed.fleet.pp_layers",),
    "distributed.fleet.meta_parallel.parallel_layers.random": ("distributed.fleet.rng_tracker",),
    "distributed.fleet.model": ("distributed.fleet",),
    "distributed.fleet.utils": ("distributed.fleet.recompute",),
    "distributed.fleet.utils.hybrid_parallel_util": ("distributed.fleet.hybrid_utils",),
    "distributed.fleet.utils.log_util": ("distributed.fleet.logs",),
    "distributed.fleet.utils.mix_precision_utils": ("distributed.fleet.main_grad",),
    "distributed.fleet.utils.sequence_parallel_utils": ("distributed.fleet.mp_ops", "distributed.fleet.mp_layers"),
    "distributed.fleet.utils.timer_helper": ("distributed.fleet.logs",),
    "distributed.flex_checkpoint.dcp.full_param": ("sharded.rearranging",),
    "distributed.flex_checkpoint.dcp.metadata": ("sharded.metadata",),
    "distributed.flex_checkpoint.dcp.save_state_dict": ("distributed.flex_checkpoint",),
    **_offering(
        "sharded.weights", "distributed.flex_checkpoint.dcp.sharded_weight distributed.flex_checkpoint.dcp.utils"
    ),
    "distributed.parallel": (
        "distributed.environment",
        "distributed.groups",
        "distributed.data_parallel",
        "distributed.gradients",
    ),
    "distributed.parallel.parallel_helper": ("distributed.groups",),
    "distributed.parallel_helper": ("distributed.groups",),
    "io.dataloader.dataloader_iter": ("io.dataloader", "io.reader"),
    "utils.cpp_extension.cpp_extension": ("utils.cpp_extension",),
    "utils.cpp_extension.extension_utils": ("utils.cpp_extension",),
    "amp.auto_cast": ("amp",),
    "base.framework": ("framework", "static", "device", "utils"),
    "base.initializer": ("nn.initializer",),
    "base.libpaddle": ("base.core", "tensor", "inference"),
    "base.libpaddle.pir": ("pir",),
    "base.param_attr": ("static", "nn.parameter"),
    **_offering("base.helpers", "device nn.clip"),
    "tensor.search": ("tensor", "base.helpers"),
    "vision.transforms.transforms": ("vision.transforms.transforms.colour",),
    "device.cpu": ("device",),
    "functional": ("compat", "tensor"),
    "jit.api": ("jit",),
    "metric.metrics": ("metric",),
    "nn.initializer.lazy_init": ("nn.parameter",),
    "pir.core": ("framework", "base.core", "static"),
    "special": ("tensor",),
    "autograd.ir_backward": ("autograd", "static"),
    "tensor": (
        "linalg",
        "signal",
        *[f"tensor.manipulation.{name}" for name in ("diagonals", "memory", "repeating", "scattering", "splitting")],
        "tensor.search.sampling",
        "nn.parameter",
        "static.arrays",
    ),
    "tensor.array": ("static.arrays",),
    "tensor.creation": ("tensor", "nn.parameter", "static"),
    **_offering("autograd", "autograd.autograd autograd.backward_mode"),
    "base.dygraph.base": ("base.dygraph", "autograd"),
    **_offering("jit", "jit.translated_layer jit.dy2static.logging_utils jit.dy2static.program_translator"),
    **_offering("nn", "nn.layer.common nn.layer.loss"),
    **_offering("nn.functional", "nn.functional.common nn.functional.extension nn.functional.norm"),
    **_offering(
        "nn.initializer",
        """nn.initializer.assign nn.initializer.bilinear nn.initializer.constant nn.initializer.dirac
        nn.initializer.kaiming nn.initializer.normal nn.initializer.orthogonal nn.initializer.uniform
        nn.initializer.xavier""",
    ),
    **_offering("profiler", "profiler.profiler_statistic profiler.utils"),
    **_offering("sparse", "sparse.binary sparse.multiary sparse.unary"),
    **_offering("quantization.observers", "quantization.observers.abs_max quantization.observers.groupwise"),
    "quantization.quanters.abs_max": ("quantization.quanters",),
    **_offering("static", "base.backward base.compiler base.executor static.io static.nn.metric"),
    **_offering(
        "tensor",
        """framework.dtype framework.framework tensor.attribute tensor.compat_softmax tensor.linalg tensor.logic
        tensor.manipulation tensor.math tensor.ops tensor.stat tensor.to_string""",
    ),
    **_offering("utils", "utils.install_check utils.lazy_import"),
}
