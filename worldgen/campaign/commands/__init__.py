"""Every command, each with its record and its handler, and the one way to carry them out."""
