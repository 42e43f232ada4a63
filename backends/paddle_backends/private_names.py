"""Using a library's private names, which any release may drop."""

import pkgutil
from typing import Any


def private_or(name: str, public: Any) -> Any:
    """What `name`, as "module:attribute", refers to; or `public`, if the library has no such thing."""
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return public
