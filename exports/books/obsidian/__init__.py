"""An Obsidian vault of linked notes, which the GM may write in."""
