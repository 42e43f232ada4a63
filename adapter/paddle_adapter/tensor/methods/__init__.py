"""The methods of Tensor, by topic. `tensor` puts them together."""
