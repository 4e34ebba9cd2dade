"""A reader's Python function as a player of a match."""

from random import Random
from typing import Any

from minimax_core.analysis.match import Contestant
from minimax_core.checker.own_game import TRIAL_LINES
from minimax_core.checker.sandbox import Program, seeded
from minimax_core.games.board import BoardGame
from minimax_core.model.errors import InputError, quote
from minimax_core.model.game import CHANCE, MAX, MIN


def own_player(game: BoardGame[Any], source: str) -> Contestant:
    """The player whose moves are those of `choose(game, state)` in the source."""
    program = Program(source)
    with program.running(lines=TRIAL_LINES):
        program.load({"MAX": MAX, "MIN": MIN, "CHANCE": CHANCE})
        function = program.get("choose")

    def choose(state: Any, dice: Random) -> int:
        legal = list(game.moves(state))
        with seeded(dice.getrandbits(32)), program.running(lines=None):
            move = function(game, state)
            if move not in legal:
                raise InputError(
                    f"In {quote(game.write(state) or 'the start')}, choose returned "
                    f"{quote(repr(move))}, which is not in game.moves(state)."
                )
            return legal[legal.index(move)]

    return Contestant("Your program", choose)
