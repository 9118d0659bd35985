"""One model of a page, and its writers: terminal text, HTML and Markdown."""
