import pytest

import paddle
from harness.programs import building


@pytest.fixture
def program():
    """Static mode, with new default programs and a new scope."""
    with paddle.static.scope_guard(paddle.static.Scope()), building() as main:
        yield main
