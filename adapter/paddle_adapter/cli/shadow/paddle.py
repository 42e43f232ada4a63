"""`paddle-adapter run` puts this folder first on the path, ahead of an installed PaddlePaddle."""

import paddle_adapter

paddle_adapter.install()
