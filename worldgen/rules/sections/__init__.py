"""The typed form of the tables, one section for each part of the program that reads them."""
