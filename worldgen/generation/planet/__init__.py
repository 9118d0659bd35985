"""The whole planet, as tiles of GeoParquet or as one picture."""
