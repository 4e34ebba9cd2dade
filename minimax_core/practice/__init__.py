"""Problems for a student to solve: made from a seed or a tree, graded, and printed."""
