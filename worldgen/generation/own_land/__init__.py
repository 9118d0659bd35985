"""Reads a GM's own coast from a file."""
