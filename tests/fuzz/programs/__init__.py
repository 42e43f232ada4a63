"""Random programs of views, writes, hooks and gradients, each compared with a form that mutates nothing."""
