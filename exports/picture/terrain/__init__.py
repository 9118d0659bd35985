"""The land, water and ways of a map."""
