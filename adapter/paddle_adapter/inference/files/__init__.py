"""Reading the two files of an exported model. Both are untrusted data."""
