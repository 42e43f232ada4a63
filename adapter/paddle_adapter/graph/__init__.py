"""Programs as graphs of primitives, with sizes that are expressions."""
