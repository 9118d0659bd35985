"""H3 cells, their neighbours, and the columns and rows that a map gives them."""
