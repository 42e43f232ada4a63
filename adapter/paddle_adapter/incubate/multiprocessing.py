"""Python's `multiprocessing`. A tensor sent to another process arrives as a copy."""

from multiprocessing import *  # noqa: F403
