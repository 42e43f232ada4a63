"""Paddle's exception types. Its messages open with a tag that callers match on."""


class ArgumentTypeError(ValueError, TypeError):
    """An argument of the wrong type: a ValueError in Paddle's C++ ops, a TypeError in its Python ones."""


class Requirement(AssertionError, ValueError):
    """A bad argument that Paddle's Python side asserts on, where its C++ side would raise ValueError."""


class AxisError(Requirement, IndexError):
    """An axis out of range, for which Paddle's ops raise any of the three."""


class EnforceNotMet(Exception):
    """Paddle's error for a failure inside a kernel, such as an integer division by zero."""


def is_tagged(error: Exception) -> bool:
    """Whether one of our checks has worded it."""
    text = str(error)
    return text[:1] == "(" and text[1:2].isupper()


def invalid(message: str) -> ValueError:
    return ValueError(f"(InvalidArgument) {message}")


def asserted(message: str) -> Requirement:
    return Requirement(f"(InvalidArgument) {message}")


def wrong_type(message: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"(InvalidArgument) {message}")


def out_of_range(message: str) -> IndexError:
    return IndexError(f"(OutOfRange) {message}")


def no_kernel(op: str, dtype: object) -> RuntimeError:
    return RuntimeError(f"(NotFound) {op} is not defined for {dtype}")


def unsupported(message: str) -> NotImplementedError:
    return NotImplementedError(f"(Unimplemented) {message}")
