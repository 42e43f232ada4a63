"""Recording calls into Programs, and the state that those keep. `paddle.static` gives it its public names."""
