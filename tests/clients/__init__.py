"""Real Paddle libraries, run unchanged on us and on PaddlePaddle. See docs/clients.md."""
