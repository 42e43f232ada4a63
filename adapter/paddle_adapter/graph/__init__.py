"""Programs as graphs of primitives, with sizes that are expressions.

Public calls are recorded (`programs`), lowered to primitives (`lowering`), simplified (`folding`, `algebra`, `fusion`)
and replayed (`running`). `tracing.trace` gives the primitives of any function, for a writer.
"""
