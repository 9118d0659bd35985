"""A world in play: its parties, its history and its save."""
