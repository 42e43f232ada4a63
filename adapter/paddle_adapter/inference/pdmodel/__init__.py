"""Reading .pdmodel, the format of Paddle 1 and 2, as the PIR program that Paddle 3 would have written."""
