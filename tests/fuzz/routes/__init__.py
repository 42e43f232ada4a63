"""Every route of the NumPy and torch backends, against the portable forms in float64."""
