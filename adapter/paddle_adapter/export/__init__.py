"""Writing graphs out. `writing` follows a graph's primitives through the table of one format, such as `pir`."""
