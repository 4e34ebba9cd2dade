"""End games of Kalah and Othello beside OpenSpiel's `alpha_beta_search`, and their heuristics
against a plain count.

Ours are timed as the board lab asks for them, from empty tables. They prove the margin, the
length and the first best move, where OpenSpiel proves only who wins.
"""

from random import Random
from time import perf_counter

from minimax_core.analysis.match import Match, built_in_player
from minimax_core.engine.verdicts import is_exact
from minimax_core.games.kalah import Kalah
from minimax_core.games.othello import Othello
from tests.benchmarks.boards import as_the_lab_does
from tests.benchmarks.measuring import report
from tests.support.margin_games import end_game, open_spiel_state

POSITIONS = 10
MATCH_OPENINGS = 50
# The seeds left in the pits, or the empty cells.
END_GAMES = [(Kalah(), "seeds", (10, 12, 14)), (Othello(), "empty cells", (8, 10, 12, 13))]


def compare(game, unit, left):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    dice, ours, theirs, finished = Random(left), 0, 0, 0
    for _ in range(POSITIONS):
        state, moves = end_game(game, left, dice)
        rival = open_spiel_state(game, moves)
        start = perf_counter()
        verdict = as_the_lab_does(game, state).verdict
        middle = perf_counter()
        winner, _ = alpha_beta_search(rival.get_game(), rival, None, 500, 0)
        ours, theirs = ours + middle - start, theirs + perf_counter() - middle
        finished += is_exact(verdict)
        assert not verdict.proved or winner == (verdict.value > 0) - (verdict.value < 0)
    figure = f"{ours:.2f} s against {theirs:.2f} s: {theirs / ours:.1f}×"
    title = f"{game.title}, {left} {unit}: {finished} of {POSITIONS} solved"
    report(title, figure)


def heuristics():
    for game, depth in [(Kalah(), 2), (Kalah(), 4), (Othello(), 2)]:
        players = [built_in_player(game, f"depth:{depth}:{name}") for name in game.heuristics]
        match = Match(game, game.start(), *players, opening_plies=4)
        match.play(2 * MATCH_OPENINGS)
        wins, draws, losses = [len(match.with_result(result)) for result in (1, 0, -1)]
        title = f"{game.title} at depth {depth}, {' against '.join(game.heuristics)}"
        report(title, f"{wins} won, {draws} drawn, {losses} lost")


def main():
    heuristics()
    try:
        for game, unit, sizes in END_GAMES:
            for left in sizes:
                compare(game, unit, left)
    except ImportError:
        report("End games beside OpenSpiel", "skipped: install the bench extra")
