"""The gazetteer: its entries, and the ways to set them down."""
