"""What each call shares with its inputs, and what its gradient needs of them, compared with real Paddle."""
