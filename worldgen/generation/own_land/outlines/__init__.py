"""Land as polygons: GeoJSON, the formats of GIS programs, and Azgaar's cells."""
