"""The drop-in name: importing it makes `paddle` another name for `paddle_adapter`."""

import paddle_adapter

paddle_adapter.install()
