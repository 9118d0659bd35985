"""What parties and the GM do to the factions."""
