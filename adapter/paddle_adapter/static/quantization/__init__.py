"""Paddle 2's passes that quantise a program. They import, and raise when used."""
