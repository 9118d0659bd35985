"""The odds of a trip, from playing it many times."""
