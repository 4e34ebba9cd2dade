"""Questions about a tree that take more than one search."""
