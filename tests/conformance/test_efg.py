from fractions import Fraction

import pytest

from minimax_core import InputError, solve

VALUES = {
    "centcs6": Fraction(8, 5),
    "nim7": -1,
    "ttt": 0,
    "perfect_info_with_chance": -1,
    "two_player_perfect_info_win_lose_with_nonterm_outcomes": 1,
}
REASONS = {
    "three-players": "exactly two players",
    "hidden-information": "hidden information",
    "not-constant-sum": "not constant-sum",
}


@pytest.mark.parametrize("algorithm", ["minimax", "negamax", "alphabeta"])
@pytest.mark.parametrize("name", VALUES)
def test_gambits_games_have_their_values(conformance, name, algorithm):
    file = (conformance / f"efg/solvable/{name}.efg").read_bytes()
    assert solve(file, algorithm=algorithm).value == VALUES[name]


@pytest.mark.parametrize("name", REASONS)
def test_other_games_are_refused_for_their_reason(conformance, name):
    with pytest.raises(InputError, match=REASONS[name]):
        solve((conformance / f"efg/refused/{name}.efg").read_bytes())
