"""Shared machinery of the tests. It imports only `paddle`, so it also runs on PaddlePaddle itself."""
