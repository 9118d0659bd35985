"""Reads the GM's own land from GeoJSON or a sketch."""
