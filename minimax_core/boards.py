"""The board games and their engine. The names listed here are public.

Examples:
    >>> game = make_game("tic-tac-toe")
    >>> state = game.read("XX.OO....")
    >>> found = analyse(game, state)
    >>> game.move_name(state, found.best_move), found.verdict
    ('3', Verdict(value=1, proved=True, plies=1))
"""

from minimax_core.engine.analyse import analyse
from minimax_core.engine.findings import Analysis, Budget, Verdict
from minimax_core.games.catalogue import make_game

__all__ = ["Analysis", "Budget", "Verdict", "analyse", "make_game"]
