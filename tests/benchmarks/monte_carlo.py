"""The Monte Carlo player beside OpenSpiel's Python `MCTSBot`, on OpenSpiel's own C++ rules.

Both have c = 2, one random playout a round, and hand certain results up the tree. Times are CPU
times, since the machine may be busy.
"""

from random import Random
from time import process_time

from minimax_core.analysis.match import Contestant, Match, built_in_player
from minimax_core.engine.monte_carlo import monte_carlo_move
from minimax_core.games.registry import make_game
from tests.benchmarks.measuring import report

# With the playouts a move and the games of each match.
GAMES = [("tic-tac-toe", "tic_tac_toe", 30, 600), ("connect-four", "connect_four", 50, 200)]
TIMED_PLAYOUTS = 1000  # too few to solve either game, which would end a search early
RUNS = 5
TIMES_FASTER = 3


def rival_bot(rules, playouts):
    from numpy.random import RandomState
    from open_spiel.python.algorithms import mcts

    dice = RandomState(0)
    return mcts.MCTSBot(rules, 2, playouts, mcts.RandomRolloutEvaluator(1, dice), random_state=dice)


def cpu_seconds(work):
    start = process_time()
    work()
    return process_time() - start


def speed(game, rules):
    bot, dice, ours, theirs = rival_bot(rules, TIMED_PLAYOUTS), Random(0), [], []
    for _ in range(RUNS):
        ours.append(cpu_seconds(lambda: monte_carlo_move(game, game.start(), TIMED_PLAYOUTS, dice)))
        theirs.append(cpu_seconds(lambda: bot.step(rules.new_initial_state())))
    ratio = min(theirs) / min(ours)
    figure = f"{TIMED_PLAYOUTS / min(ours):,.0f} against {TIMED_PLAYOUTS / min(theirs):,.0f}"
    title = f"{game.title}: playouts a second"
    report(title, f"{figure}: {ratio:.1f}×", f"{TIMES_FASTER}×", ratio >= TIMES_FASTER)


def strength(game, rules, playouts, games):
    bot, start = rival_bot(rules, playouts), game.start()
    lines, play = {start: ()}, game.play

    def recording_play(state, move):  # as OpenSpiel's state is made from the moves
        after = play(state, move)
        lines.setdefault(after, (*lines[state], move))
        return after

    def choose(state, _):
        rival = rules.new_initial_state()
        for move in lines[state]:
            rival.apply_action(move)
        return int(bot.step(rival))

    recorded = make_game(game.name)
    recorded.play = recording_play
    ours = built_in_player(game, f"mcts:{playouts}")
    match = Match(recorded, start, ours, Contestant("OpenSpiel", choose), opening_plies=0)
    match.play(games)
    score, margin = match.score()
    title = f"{game.title}: score in {games} games at {playouts} playouts"
    report(title, f"{score:.1%} ± {100 * margin:.1f}", "no weaker", score + margin >= 0.5)


def main():
    try:
        import pyspiel
    except ImportError:
        report("Monte Carlo beside OpenSpiel", "skipped: install the bench extra")
        return
    for name, rivals_name, playouts, games in GAMES:
        game, rules = make_game(name), pyspiel.load_game(rivals_name)
        speed(game, rules)
        strength(game, rules, playouts, games)
