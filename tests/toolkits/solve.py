"""Laplace's equation on a square, as a user of PaddleScience writes it: `solve.py ACTION [WEIGHTS]`."""

import sys

import numpy as np
import ppsci

import paddle

action, weights = sys.argv[1], sys.argv[2] if sys.argv[2:] else None
ppsci.utils.misc.set_random_seed(1)
ppsci.utils.logger.init_logger()
points = dict(zip("xy", np.random.default_rng(0).random((2, 20, 1), "float32")))


def exact(at):
    return np.cos(at["x"]) * np.cosh(at["y"])


def solver(optimizer=None, epochs=1):
    square, laplace = ppsci.geometry.Rectangle((0, 0), (1, 1)), ppsci.equation.Laplace(dim=2)
    batches = {"dataset": "IterableNamedArrayDataset", "iters_per_epoch": 1, "batch_size": 64}
    value, loss = {"u": lambda out: out["u"]}, ppsci.loss.MSELoss()
    constraints = {
        "inside": ppsci.constraint.InteriorConstraint(laplace.equations, {"laplace": 0}, square, batches, loss),
        "edge": ppsci.constraint.BoundaryConstraint(value, {"u": exact}, square, batches, loss),
    }
    sampling = {"dataset": "IterableNamedArrayDataset", "total_size": 49}
    metric = {"MSE": ppsci.metric.MSE(), "L2Rel": ppsci.metric.L2Rel()}
    check = ppsci.validate.GeometryValidator(value, {"u": exact}, square, sampling, loss, evenly=True, metric=metric)
    return ppsci.solver.Solver(
        model,
        constraints,
        optimizer=optimizer,
        epochs=epochs,
        iters_per_epoch=1,
        log_freq=1,
        equation={"laplace": laplace},
        validator={"check": check},
        pretrained_model_path=weights,
    )


model = ppsci.arch.MLP(("x", "y"), ("u",), 3, 16)
if action == "train":
    solver(ppsci.optimizer.Adam(0.002)(model), 10).train()
    weights = None
    solver(ppsci.optimizer.LBFGS(max_iter=3)(model), 1).train()
elif action == "use":
    trained = solver()
    trained.eval()
    np.save("predicted.npy", trained.predict(points, return_numpy=True)["u"])
    trained.export([{key: paddle.static.InputSpec([None, 1], "float32", key) for key in points}], "exported/model")
else:
    predictor = paddle.inference.create_predictor(paddle.inference.Config("exported", "model"))
    for key, values in points.items():
        predictor.get_input_handle(key).copy_from_cpu(values)
    predictor.run()
    np.save("deployed.npy", predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu())
