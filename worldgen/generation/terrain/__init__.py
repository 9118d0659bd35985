"""Heights, climate, water and biomes."""
