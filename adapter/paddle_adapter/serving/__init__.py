"""The predictor of `paddle.inference`, and the engines that it runs on."""
