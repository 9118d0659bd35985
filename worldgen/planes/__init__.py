"""The planes: the same grid under other tables."""
