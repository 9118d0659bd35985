"""What stands on the terrain: sites, roads, realms and regions."""
