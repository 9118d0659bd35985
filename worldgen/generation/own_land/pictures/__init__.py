"""Land as a picture: a coloured map, a sketch, a photograph or a heightmap."""
