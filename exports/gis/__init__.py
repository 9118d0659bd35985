"""Map layers for GIS programs: GeoJSON, GeoParquet and QGIS styles."""
