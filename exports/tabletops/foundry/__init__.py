"""A module for Foundry VTT: one adventure, which holds the scenes and the journal that their pins open."""
