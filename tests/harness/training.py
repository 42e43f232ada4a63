"""Short training runs, written to give the same numbers on real Paddle and here."""

import numpy as np

import paddle

SHAPES = [(3, 2), (2,), (), (1, 2)]


def parameters(shapes=SHAPES, dtype="float32", attrs={}):
    """Seeded parameters named w0, w1, ...; `attrs` maps a position to arguments of ParamAttr."""
    made = []
    for position, shape in enumerate(shapes):
        attr = paddle.ParamAttr(name=f"w{position}", **attrs.get(position, {}))
        param = paddle.create_parameter(list(shape), dtype, attr=attr)
        values = np.random.default_rng(position).uniform(-1, 1, shape)
        param.set_value(paddle.to_tensor(np.asarray(values)).astype(dtype))
        made.append(param)
    return made


def loss_at(step, params):
    """A loss whose gradients change in size and sign from step to step."""
    rng = np.random.default_rng(step)
    targets = [paddle.to_tensor(np.asarray(rng.normal(size=tuple(p.shape)))).astype(p.dtype) for p in params]
    return sum(((p - target) * (p - target)).sum() for p, target in zip(params, targets))


def advance(optimizer, params, steps):
    for step in steps:
        loss_at(step, params).backward()
        optimizer.step()
        optimizer.clear_grad()
        if isinstance(optimizer._learning_rate, paddle.optimizer.lr.LRScheduler):
            optimizer._learning_rate.step()


def trained(kind, *args, groups=None, steps=12, dtype="float32", attrs={}, **settings):
    """The parameters and the optimizer's state after some steps. `groups` has the settings of two groups."""
    with paddle.utils.unique_name.guard():
        params = parameters(dtype=dtype, attrs=attrs)
        given = params if groups is None else [{"params": params[:2]} | groups[0], {"params": params[2:]} | groups[1]]
        optimizer = getattr(paddle.optimizer, kind)(*args, parameters=given, **settings)
        advance(optimizer, params, range(steps))
    state = optimizer.state_dict()
    return params, sorted(state), [state[key] for key in sorted(state) if key.startswith("w1")]


def rates(name, *args, at=(None,) * 14, **settings):
    """A schedule's rate at first and after each `step(at[i])`, and the keys of its state."""
    schedule = getattr(paddle.optimizer.lr, name)(*args, **settings)
    seen = [schedule()]
    for argument in at:
        schedule.step(argument)
        seen.append(schedule())
    return np.array(seen, "float64") * 1000, sorted(schedule.state_dict())


def descended(steps=2, **settings):
    """The losses, the final point and the count of evaluations of LBFGS on Rosenbrock's function."""
    with paddle.utils.unique_name.guard():
        x, y = parameters([(2,), (2,)], "float64")
    optimizer = paddle.optimizer.LBFGS(parameters=[x, y], **settings)

    def closure():
        optimizer.clear_grad()
        loss = ((1 - x) ** 2 + 100 * (y - x * x) ** 2).sum()
        loss.backward()
        return loss

    return [optimizer.step(closure) for _ in range(steps)], x, y, optimizer.state_dict()["state"]["func_evals"]


def looked_ahead(kind, *args, **settings):
    """The parameters after 12 steps of LookAhead around an optimizer."""
    with paddle.utils.unique_name.guard():
        params = parameters(SHAPES[:2])  # Paddle gives a 0-D parameter an axis
    inner = getattr(paddle.optimizer, kind)(0.1, parameters=params, weight_decay=0.1)
    advance(paddle.incubate.LookAhead(inner, *args, **settings), params, range(12))
    return params


def by_lars(*args, **settings):
    with paddle.utils.unique_name.guard():
        params = parameters()
    advance(paddle.incubate.optimizer.LarsMomentumOptimizer(*args, parameter_list=params, **settings), params, range(6))
    return params


def averaged(rate, steps=17, **settings):
    """The parameters under ModelAverage's `apply` and after it, and its state for one of them."""
    with paddle.utils.unique_name.guard():
        params = parameters(SHAPES[:2])
        descent, average = paddle.optimizer.SGD(0.1, params), paddle.incubate.ModelAverage(rate, params, **settings)
        for step in range(steps):
            loss_at(step, params).backward()
            descent.step()
            average.step()
            descent.clear_grad()
    with average.apply():
        means = [param.clone() for param in params]
    state = average.state_dict()
    return means, params, sorted(state), [state[key] for key in sorted(state) if key.startswith("w1")]
