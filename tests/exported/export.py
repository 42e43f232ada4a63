"""On real Paddle: `python -m exported.export FOLDER PATTERN` exports the zoo's models that FOLDER lacks.

Beside each goes NAME.npz, with inputs and what Paddle's own predictor gives for them.
"""

import multiprocessing
import re
import sys
from pathlib import Path

import numpy as np

import paddle
from exported.networks import ZOO


def enliven(layer, inputs, rng):
    """Move the weights off their constant starts, and give each BatchNorm the statistics of what it sees."""
    for weight in layer.parameters():
        values = weight.numpy()
        if values.dtype.kind == "f" and values.min() == values.max():
            reach = 0.1 / np.prod(values.shape[1:]) ** 0.25
            weight.set_value(values + rng.uniform(-reach, reach, values.shape).astype(values.dtype))

    def calibrate(norm, arguments):
        values = arguments[0].numpy().swapaxes(0, 1).reshape(len(norm._mean), -1)
        norm._mean.set_value(values.mean(1))
        # The floor keeps a channel that barely varies from magnifying rounding errors.
        norm._variance.set_value(values.var(1) + 0.1 * np.square(values).mean())

    layer.eval()
    hooks = [part.register_forward_pre_hook(calibrate) for part in layer.sublayers() if hasattr(part, "_variance")]
    with paddle.no_grad():
        layer(*map(paddle.to_tensor, inputs))
    for hook in hooks:
        hook.remove()


def record(prefix, inputs):
    """Write PREFIX.npz, from the predictor with none of its optimisations."""
    suffix = ".pdmodel" if Path(f"{prefix}.pdmodel").exists() else ".json"
    config = paddle.inference.Config(f"{prefix}{suffix}", f"{prefix}.pdiparams")
    config.switch_ir_optim(False)
    config.disable_mkldnn()
    config.disable_glog_info()
    predictor = paddle.inference.create_predictor(config)
    for name, values in zip(predictor.get_input_names(), inputs):
        predictor.get_input_handle(name).copy_from_cpu(values)
    predictor.run()
    outputs = [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]
    np.savez(f"{prefix}.npz", *inputs, **{f"out_{at}": values for at, values in enumerate(outputs)})


def export(name, prefix):
    paddle.seed(0)
    rng = np.random.default_rng(0)
    layer, specs, make_inputs = ZOO[name]()
    enliven(layer, make_inputs(rng, 3), rng)
    paddle.jit.save(paddle.jit.to_static(layer, specs, full_graph=True), str(prefix))
    record(prefix, make_inputs(rng, 2))


def succeeds(seconds, function, *args):
    """Call in a process of its own, since Paddle crashes or hangs on some programs."""
    process = multiprocessing.get_context("fork").Process(target=function, args=args)
    process.start()
    process.join(seconds)
    process.kill()
    return process.exitcode == 0


def main(folder, pattern):
    names = [name for name in ZOO if re.search(pattern, name) and not Path(folder, f"{name}.npz").exists()]
    failed = [name for name in names if not succeeds(300, export, name, Path(folder, name))]
    return f"Paddle could not export {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
