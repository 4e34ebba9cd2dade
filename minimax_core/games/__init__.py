"""The board games: their rules, positions as text, symmetries and heuristics."""
