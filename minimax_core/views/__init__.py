"""A search as words and pictures."""
