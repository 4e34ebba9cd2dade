"""Tic-tac-toe beside OpenSpiel and easyAI, and Hex natively and in the browser."""

from minimax_core.engine.analyse import analyse
from minimax_core.games.hex import Hex
from minimax_core.games.tic_tac_toe import TicTacToe
from tests.benchmarks.measuring import hosted_site, report, seconds
from tests.support.pages import browser_core

RUNS = 5


def best_seconds(work):
    return min(seconds(work) for _ in range(RUNS))


def solve(game, every_move=False):
    found = analyse(game, game.start(), every_move=every_move)
    assert found.verdict.proved
    return found


def open_spiel_seconds():
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("tic_tac_toe")
    return best_seconds(lambda: alpha_beta_search(game))


def easy_ai_seconds():
    """With its table, which is its faster setting."""
    from easyAI import AI_Player, Negamax, TranspositionTable
    from easyAI.games import TicTacToe as EasyTicTacToe

    class KeyedTicTacToe(EasyTicTacToe):
        def ttentry(self):
            return tuple(self.board)

    def solve_with_table():
        search = Negamax(9, tt=TranspositionTable())
        search(KeyedTicTacToe([AI_Player(search), AI_Player(search)]))

    return best_seconds(solve_with_table)


def tic_tac_toe():
    ours = best_seconds(lambda: solve(TicTacToe()))
    report(
        "Tic-tac-toe from cold tables", f"{ours * 1000:.1f} ms, {solve(TicTacToe()).nodes} nodes"
    )
    try:
        rivals = {"OpenSpiel": open_spiel_seconds(), "easyAI": easy_ai_seconds()}
    except ImportError:
        report("  beside OpenSpiel and easyAI", "skipped: install the bench extra")
        return
    for name, theirs in rivals.items():
        figure = f"{theirs * 1000:.0f} ms; ours is {theirs / ours:.0f}× faster"
        report(f"  {name}", figure, "10×", theirs >= 10 * ours)


def hex_natively():
    for size, every_move in [(4, False), (4, True), (5, False)]:
        game = Hex(size, size)
        taken = seconds(lambda game=game, every_move=every_move: solve(game, every_move))
        report(f"Hex {size}×{size} solved{', every move' * every_move}", f"{taken:.3f} s")


def hex_in_the_browser():
    with hosted_site() as (browser, site):
        run = browser_core(browser.new_page(), site)
        job = {"game": "hex", "position": "", "seconds": 10, "depth": None}
        run("board.solve", job | {"size": "2x2"})  # waits for Python to start
        replies = []
        taken = seconds(lambda: replies.append(run("board.solve", job | {"size": "4x4"})))
        met = replies[0]["result"]["proved"] and taken <= 10
        report("Hex 4×4 solved in the browser", f"{taken:.3f} s", "10 s", met)


def main():
    tic_tac_toe()
    hex_natively()
    hex_in_the_browser()
