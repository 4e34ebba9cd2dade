"""The Monte Carlo player, against proved values and against the textbook's search."""

from random import Random

import pytest

from minimax_core.analysis.match import Contestant, Match, built_in_player
from minimax_core.engine.analyse import analyse
from minimax_core.engine.monte_carlo import monte_carlo_move
from minimax_core.games.registry import make_game
from minimax_core.textbook.algorithms.monte_carlo import Tally, one_round
from tests.support.margin_games import random_game


@pytest.mark.parametrize(
    ("name", "size"), [("tic-tac-toe", None), ("hexapawn", "3x3"), ("dots-and-boxes", "2x1")]
)
def test_enough_playouts_keep_the_proved_outcome(name, size):
    game, dice = make_game(name, size), Random(1)
    for _ in range(8):
        for state, _ in list(random_game(game, dice))[2:-1]:
            after = game.play(state, monte_carlo_move(game, state, 20_000, dice))
            due, got = [analyse(game, at).verdict.value for at in (state, after)]
            assert (got > 0, got < 0) == (due > 0, due < 0), game.write(state)


def test_one_playout_gives_a_legal_move():
    game = make_game("die-race")
    assert monte_carlo_move(game, game.start(), 1, Random(0)) in game.moves(game.start())


@pytest.mark.parametrize("name", ["tic-tac-toe", "die-race"])
def test_it_is_no_weaker_than_the_textbook(name):
    game = make_game(name)

    def textbook(state, dice):
        root = Tally(state)
        for _ in range(40):
            one_round(game, root, 1, dice)
        return max(root.children, key=lambda move: root.children[move].visits)

    match = Match(game, game.start(), built_in_player(game, "mcts:40"), Contestant("", textbook))
    match.play(200)
    score, margin = match.score()
    assert score + margin > 0.5
