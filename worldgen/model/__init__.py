"""A world as plain data: its settings, its tables, and looking things up in them."""
