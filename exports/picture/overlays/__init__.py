"""What is drawn over the land: sites, names, trails and the grid."""
