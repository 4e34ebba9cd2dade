"""The job that runs Monte Carlo tree search on a board, and sets it against the proved values."""

from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter
from typing import TypedDict

from minimax_core.analysis.rounds import Rounds
from minimax_core.engine.verdicts import Verdict, is_certain
from minimax_core.jobs.analysis_json import AnalysisJson, read_analysis
from minimax_core.jobs.board_position import Board
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MIN
from minimax_core.textbook.algorithms.monte_carlo import FUNCTIONS, Tally
from minimax_core.textbook.listing import source_of
from minimax_core.views.board.rounds import LEAST_SHARE, MOST_MOVES, RoundPicture, most_visited
from minimax_core.views.narration.words import count_of, join_words
from minimax_core.views.tree.as_json import Drawing, drawing

_MOST_ROUNDS, _LARGEST_C = 10_000, 5
_ROUNDS_AT_A_TIME = 25
_POINTS_IN_A_CURVE = 60


@dataclass(frozen=True)
class Uct:
    """How many rounds to run, UCB1's weight on exploring, and the seed of the random moves."""

    rounds: int = 100
    c: float = 1.4
    seed: int = 1


class MoveCurve(TypedDict):
    """A root move's share of wins over the rounds, in a square of 100 with y downwards."""

    name: str
    share: str
    visits: str
    isChosen: bool
    path: str
    proof: str  # what the engine has proved, in words
    provedY: float | None


class MctsView(Drawing):
    """A search's tree with its last round, its code, and a curve for each of the root's moves."""

    rounds: int
    headline: str
    note: str
    source: str
    curves: list[MoveCurve]
    legend: str


@lru_cache(maxsize=4)
def _kept(board: Board, c: float, seed: int, loaded_rules: object) -> list[Rounds]:
    """Holds the last search while none is running, so that a further round costs only itself."""
    return []


def mcts(
    board: Board, uct: Uct, known: AnalysisJson | None, seconds: float | None = None
) -> MctsView:
    """Runs the rounds, or as many as `seconds` allow. Asked again, it goes on from there."""
    if not (1 <= uct.rounds <= _MOST_ROUNDS and 0 <= uct.c <= _LARGEST_C):
        raise InputError(f"Choose 1 to {_MOST_ROUNDS:,} rounds, and c from 0 to {_LARGEST_C}.")
    game, _ = board.searched
    if not game.moves(board.state):
        raise InputError("The game is over, so there is nothing to search.")
    kept = _kept(board, uct.c, uct.seed, board.source and board.readers_game)
    rounds = kept.pop() if kept else None
    if not rounds or rounds.root.visits > uct.rounds:
        rounds = Rounds(game, board.state, uct.c, uct.seed)
    began = perf_counter()
    while rounds.root.visits < uct.rounds:
        rounds.run_to(min(uct.rounds, rounds.root.visits + _ROUNDS_AT_A_TIME))
        if seconds is not None and perf_counter() >= began + seconds:
            break
    kept.append(rounds)
    analysis = read_analysis(known)
    return _view(board, rounds, analysis.moves if analysis else {})


def _view(board: Board, rounds: Rounds, verdicts: dict[int, Verdict]) -> MctsView:
    rules, root = board.rules, rounds.root
    has_chance = rules.has_chance or bool(board.random)
    source = source_of(FUNCTIONS, has_chance)
    tried = [child for child in most_visited(root) if child.visits]
    curves = [
        _curve(board, rounds, move, _proved_share(verdicts.get(move), child, has_chance))
        for move, child in sorted(root.children.items())
        if child in tried
    ]
    headline = f"After {count_of(root.visits, 'round')}"
    if chosen := [curve["name"] for curve in curves if curve["isChosen"]]:
        leaders = "several moves" if chosen[3:] else join_words(chosen, "and")
        headline += f", most visited: {leaders}"
    first, second = rules.sides
    note = (
        "A box holds wins/visits for the side that moved last. The bold line is this round’s path, "
        f"and the ring a most visited move. Shown are up to {MOST_MOVES} first moves, and nodes "
        f"with at least {LEAST_SHARE:.0%} of all visits."
    )
    if has_chance:
        note += f" After a move of chance or a random one, it holds the wins of {first}."
    if rules.has_margin or not rules.is_won_or_lost:
        note += f" A score of any size above 0 counts as a win for {first}, one below 0 for "
        note += f"{second}, and 0 as a draw."
    which = "each move" if len(root.children) == len(tried) else "the most visited moves"
    legend = (
        f"{rules.sides[tried[0].mover is MIN]}’s share of wins after {which}, from round 1 to "
        f"{root.visits:,}. A draw is half a win."
    )
    if any(curve["proof"] for curve in curves):
        legend += (
            " The dashed line is the proved result of best play, on that scale. A share averages "
            "over poor play too, so it nears the line only where visits pile up."
        )
    drawn = drawing(RoundPicture(rules, rounds, source).animation)
    return {
        **drawn,
        "rounds": root.visits,
        "headline": headline,
        "note": note,
        "source": source,
        "curves": curves,
        "legend": legend,
    }


def _proved_share(verdict: Verdict | None, child: Tally, has_chance: bool) -> float | None:
    """The mover's share of wins with best play. An average of points does not tell that."""
    if not verdict or not is_certain(verdict):
        return None
    if not (has_chance or verdict.is_average):
        share = 1 if verdict.value > 0 else 0 if verdict.value < 0 else 0.5
    elif verdict.win_probability is None:
        return None
    else:
        share = float(verdict.win_probability)
    return 1 - share if child.mover is MIN else share


def _curve(board: Board, rounds: Rounds, move: int, proved: float | None) -> MoveCurve:
    root, child = rounds.root, rounds.root.children[move]
    shares = rounds.shares[child]
    points = [*shares[:: len(shares) // _POINTS_IN_A_CURVE + 1], shares[-1]]
    stairs = [f"{100 * (at - 1) / root.visits:.1f}V{100 - 100 * y:.1f}" for at, y in points]
    is_choice = rounds.game.player(root.state) is not CHANCE
    words = {1: "win", 0.5: "draw", 0: "loss"}
    if board.rules.has_chance or board.random:
        words = {}
    return {
        "name": board.rules.move_name(root.state, move),
        "share": f"{child.wins / child.visits:.0%}",
        "visits": count_of(child.visits, "visit"),
        "isChosen": is_choice and child.visits == most_visited(root)[0].visits,
        "path": f"M{stairs[0].replace('V', ' ')}H{'H'.join(stairs)}H100",
        "proof": "" if proved is None else f"proved: {words.get(proved, f'{proved:.0%}')}",
        "provedY": None if proved is None else 100 - 100 * proved,
    }
