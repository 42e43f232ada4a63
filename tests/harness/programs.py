"""Building and running static programs in tests."""

from contextlib import contextmanager

import paddle


@contextmanager
def building(startup=None):
    """Record into a new program."""
    program = paddle.static.Program()
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program, startup or paddle.static.Program()):
            yield program
    finally:
        paddle.disable_static()


def fetch(program, feed=None, values=None, **options):
    return paddle.static.Executor().run(program, feed, values, **options)
