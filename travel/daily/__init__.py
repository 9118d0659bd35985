"""One day of travel."""
