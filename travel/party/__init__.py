"""A party's people and animals: their rolls, loads and health."""
