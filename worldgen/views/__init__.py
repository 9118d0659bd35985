"""What the exports are handed: the GM's view, and the players'."""
