"""Factions, and what they do to a district week by week."""
