"""`paddle-adapter run` puts this folder first on the path, ahead of an installed PaddlePaddle."""


def __getattr__(name: str) -> object:
    """A thread that imports `paddle` while another does is handed this module, not its replacement."""
    import paddle_adapter

    paddle_adapter.install()
    return getattr(paddle_adapter, name)


__getattr__("install")  # the first use installs the alias
