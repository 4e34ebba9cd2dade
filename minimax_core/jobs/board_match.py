"""The job of the board lab's Match panel."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TypedDict

from minimax_core.analysis.match import PLAYERS, Contestant, Match, built_in_player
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
    losses: int
    lost: list[LostGame]


def match(
    board: Board,
    first: str,
    second: str,
    games: int,
    seed: int,
    program: str,
    report: Callable[[MatchView], None],
) -> MatchView:
    """Plays a match from the board's position. A player named `program` is the reader's own."""
    rules, reported = board.rules, perf_counter()
    one, other = [_player(board, name, program) for name in (first, second)]
    contest, lost = Match(rules, board.state, one, other, seed), list[LostGame]()

    def view() -> MatchView:
        for game in contest.with_result(-1)[len(lost) : _MOST_OFFERED_GAMES]:
            line = list(map(partial(played_move, rules), contest.states(game), game.moves))
            name = f"Game {game.number}, as {rules.sides[game.side is MIN]}"
            lost.append({"name": name, "start": rules.write(board.state), "line": line})
        say = describe_match(contest, "Player A")
        losses = len(contest.with_result(-1))
        return {"played": len(contest.played), "say": say, "losses": losses, "lost": lost}

    def tell() -> None:
        nonlocal reported
        if perf_counter() > reported + SECONDS_BETWEEN_REPORTS:
            report(view())
            reported = perf_counter()

    report(view())  # from here on, the page takes a long silence for a player that stalls
    contest.play(games, tell)
    return view()


def _player(board: Board, name: str, program: str) -> Contestant:
    if name == "program":
        from minimax_core.checker.own_player import own_player  # late, as few boards need it

        return own_player(board.rules, program)
    if player := built_in_player(board.rules, name):
        return player
    raise InputError(f"A player is {PLAYERS}.")
