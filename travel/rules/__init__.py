"""The typed form of the tables."""
