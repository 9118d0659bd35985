"""Bare plans: chambers on a grid of five-foot squares, and the joins between them."""
