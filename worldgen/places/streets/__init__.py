"""Lays out the streets and buildings of a settlement."""
