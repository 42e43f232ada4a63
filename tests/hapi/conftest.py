import numpy as np
import pytest

import paddle


class Points(paddle.io.Dataset):
    """Ten points, labelled by their larger coordinate."""

    x = np.random.default_rng(0).normal(size=(10, 2)).astype("float32")
    y = x.argmax(1)[:, None]

    def __getitem__(self, index):
        return self.x[index], self.y[index]

    def __len__(self):
        return len(self.x)


@pytest.fixture
def points():
    return Points()


@pytest.fixture
def make_model():
    def make(rate=0.1, optimizer=paddle.optimizer.Adam, **prepared):
        with paddle.utils.unique_name.guard():
            net = paddle.nn.Linear(2, 2, paddle.nn.initializer.Assign(np.float32([[0.1, 0.3], [0.2, -0.4]])))
        if paddle.in_dynamic_mode():
            model, stepper = paddle.Model(net), optimizer(rate, parameters=net.parameters())
        else:
            model, stepper = paddle.Model(net, paddle.static.InputSpec([None, 2], name="x")), optimizer(rate)
        model.prepare(stepper, paddle.nn.CrossEntropyLoss(), **{"metrics": paddle.metric.Accuracy()} | prepared)
        return model

    return make
