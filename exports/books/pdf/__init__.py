"""The book: a PDF that Typst sets from the same pages as the key."""
