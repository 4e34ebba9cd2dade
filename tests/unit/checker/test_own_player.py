"""A reader's function as a player of a match."""

import pytest

from minimax_core.analysis.match import Match, built_in_player
from minimax_core.checker.own_player import own_player
from minimax_core.games.registry import make_game
from minimax_core.model.errors import InputError

MINIMAX = """
from functools import cache

def choose(game, state):
    pick = max if game.player(state) is MAX else min
    return pick(game.moves(state), key=lambda move: value(game, game.play(state, move)))

@cache
def value(game, state):
    if not game.moves(state):
        return game.score(state)
    return value(game, game.play(state, choose(game, state)))
"""
AT_RANDOM = "import random\ndef choose(game, state): return random.choice(game.moves(state))"


def played(source, opponent="random"):
    game = make_game("tic-tac-toe")
    match = Match(game, game.start(), own_player(game, source), built_in_player(game, opponent))
    match.play(10)
    return match.played


def test_a_right_minimax_draws_every_game_against_perfect_play():
    assert [game.result for game in played(MINIMAX, "perfect")] == [0] * 10


def test_the_seed_fixes_a_random_programs_games():
    assert played(AT_RANDOM) == played(AT_RANDOM)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(game, state): return 99", "returned “99”, which is not in game.moves"),
        ("def choose(game, state):\n    return 1 // 0", "Line 2.*ZeroDivisionError"),
        ("def move(game, state): pass", "does not define choose"),
    ],
)
def test_a_fault_is_told(source, message):
    with pytest.raises(InputError, match=message):
        played(source)
