"""The older home of the functions on the random state."""

from paddle_adapter.graph.programs.program import default_main_program, default_startup_program
from paddle_adapter.tensor.random.state import *  # noqa: F403


def _manual_program_seed(seed: int) -> None:
    default_main_program().random_seed = default_startup_program().random_seed = seed
