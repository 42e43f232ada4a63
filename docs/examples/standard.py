"""Differentiate through SciPy, and fit a scikit-learn estimator, on Tensors."""

import os

os.environ["SCIPY_ARRAY_API"] = "1"  # both libraries read it as they load

import sklearn
from scipy import special, stats
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import paddle

x = paddle.to_tensor([0.0, 1.0, 3.0], stop_gradient=False)
special.logsumexp(x).backward()
print("the gradient of logsumexp is softmax:", bool(paddle.allclose(x.grad, paddle.nn.functional.softmax(x))))

(slope,) = paddle.grad(stats.skew(x), x)
print("the gradient of the skew:", [round(value, 3) for value in slope.tolist()])

images, labels = map(paddle.to_tensor, load_digits(return_X_y=True))
with sklearn.config_context(array_api_dispatch=True):
    model = LinearDiscriminantAnalysis().fit(images[:1200], labels[:1200])
    print("the model holds a", type(model.coef_).__name__)
    print(f"accuracy: {model.score(images[1200:], labels[1200:]):.2f}")
