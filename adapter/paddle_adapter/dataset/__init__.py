"""What remains in use of the older data-set package."""

from paddle_adapter.dataset import common
