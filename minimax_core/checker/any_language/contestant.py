"""A program in any language as a player of a match."""

from functools import cached_property
from random import Random
from typing import Any

from minimax_core.analysis.match import PLAYERS
from minimax_core.checker.any_language.player import (
    NUMBERINGS,
    CommandPlayer,
    Numbering,
    ProtocolError,
)
from minimax_core.checker.parts import Deadline
from minimax_core.games.board import BoardGame
from minimax_core.games.rules import RulesGame
from minimax_core.model.errors import quote
from minimax_core.views.narration.words import join_words

_GAMES_TO_TELL_NUMBERINGS_APART = 30


class ProgramFault(Exception):
    """A program gave no legal move in a position. That ends the match, and counts as no loss."""

    def __init__(self, program: "ProgramContestant", state: Any, say: str) -> None:
        self.program, self.state, self.say = program, state, say


class ProgramContestant:
    """Asks a program for its moves as the checker does, and gives it `seconds` for each."""

    def __init__(self, game: BoardGame[Any], start: Any, command: str, seconds: float) -> None:
        self.game, self.start, self.command, self.seconds = game, start, command, seconds
        self.player = CommandPlayer(command, Deadline(seconds))

    def choose(self, state: Any, dice: Random) -> int:
        game = self.game
        legal = {game.move_name(state, move): move for move in game.moves(state)}
        if [*legal] == ["pass"]:  # which the checker never sends either
            return legal["pass"]
        reply = self._ask(state)
        if isinstance(game, RulesGame):
            move = legal.get(reply)
        else:
            move = self.numbering.move_meant(game, state, reply)
        if move is None:
            say = f"The program answered {quote(reply)}, which is no legal move here."
            raise ProgramFault(self, state, f"{say} It could play {join_words([*legal], 'or')}.")
        return move

    def _ask(self, state: Any) -> str:
        self.player.deadline = Deadline(self.seconds)
        try:
            reply = self.player.ask(self.game.write(state))
        except ProtocolError as error:
            others = (
                f" The built-in players are {PLAYERS}." if error.mistake == "not-started" else ""
            )
            raise ProgramFault(self, state, error.say + others) from None
        if reply is None:
            say = (
                f"The program gave no answer in {self.seconds:g} s. It may be in an endless loop, "
                "or not flush its output, or only be slow: then raise --seconds."
            )
            raise ProgramFault(self, state, say)
        return reply

    @cached_property
    def numbering(self) -> Numbering:
        """The numbering that makes the most answers legal, and then the most of them end the game.
        The last positions of random games tell best, as they have few moves and often a win."""
        game, dice = self.game, Random(0)
        merits = {numbering: [0, 0] for numbering in NUMBERINGS}
        for _ in range(_GAMES_TO_TELL_NUMBERINGS_APART):
            state = self.start
            while game.moves(after := game.play(state, dice.choice(game.moves(state)))):
                state = after
            reply = self._ask(state)
            for numbering, merit in merits.items():
                if (move := numbering.move_meant(game, state, reply)) is not None:
                    merit[0] += 1
                    merit[1] += not game.moves(game.play(state, move))
        return max(NUMBERINGS, key=merits.__getitem__)
