"""What surrounds a map: its frame, title and legend."""
