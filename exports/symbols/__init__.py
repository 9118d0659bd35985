"""The small drawings of sites and scenery."""
