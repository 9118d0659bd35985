"""Names and prose for the land, from editable tables."""
