"""The job of the board lab's Match panel."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TypedDict

from minimax_core.analysis.match import PLAYERS, Match, built_in_player
from minimax_core.engine.budget import SECONDS_BETWEEN_REPORTS
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_view import PlayedMove, played_move
from minimax_core.model.errors import InputError
from minimax_core.model.game import MIN
from minimax_core.views.board.match import describe_match

_MOST_OFFERED_GAMES = 8


class LostGame(TypedDict):
    """A game that the first player lost. `line` has its moves, which lead on from `start`."""

    name: str
    start: str
    line: list[PlayedMove]


class MatchView(TypedDict):
    """A match so far: how many games are over, sentences on them, and the first that were lost."""

    played: int
    say: list[str]
    lost: list[LostGame]


def match(
    board: Board,
    first: str,
    second: str,
    games: int,
    seed: int,
    report: Callable[[MatchView], None],
) -> MatchView:
    """Plays a match from the board's position."""
    rules, reported = board.rules, perf_counter()
    one, other = built_in_player(rules, first), built_in_player(rules, second)
    if not one or not other:
        raise InputError(f"A player is {PLAYERS}.")
    contest, lost = Match(rules, board.state, one, other, seed), list[LostGame]()

    def view() -> MatchView:
        for game in contest.with_result(-1)[len(lost) : _MOST_OFFERED_GAMES]:
            line = list(map(partial(played_move, rules), contest.states(game), game.moves))
            name = f"Game {game.number}, as {rules.sides[game.side is MIN]}"
            lost.append({"name": name, "start": rules.write(board.state), "line": line})
        say = describe_match(contest, "Player A")
        return {"played": len(contest.played), "say": say, "lost": lost}

    def tell() -> None:
        nonlocal reported
        if perf_counter() > reported + SECONDS_BETWEEN_REPORTS:
            report(view())
            reported = perf_counter()

    contest.play(games, tell)
    return view()
