"""A campaign as a text file that plays again."""
