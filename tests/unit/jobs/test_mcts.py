"""Monte Carlo tree search: the textbook's rounds, and the board's view of them."""

import json
import re
from fractions import Fraction
from math import log, sqrt
from random import Random

import pytest

from minimax_core import read_tree
from minimax_core.analysis.rounds import Rounds
from minimax_core.engine.analyse import analyse
from minimax_core.engine.verdicts import Budget, Verdict
from minimax_core.games.registry import GAMES
from minimax_core.jobs import board_mcts
from minimax_core.jobs.board import evaluate
from minimax_core.jobs.board_mcts import Uct, mcts
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.dispatch import run_job
from minimax_core.jobs.menus import game_facts
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX, Game
from minimax_core.textbook.algorithms import monte_carlo
from tests.support.lessons import Lesson


class Lottery(Game):
    """One throw, which Max wins with probability 1/100."""

    def start(self):
        return ""

    def player(self, state):
        return MAX if state else CHANCE

    def moves(self, state):
        return [] if state else ["win", "loss"]

    def play(self, state, move):
        return move

    def probability(self, state, move):
        return Fraction(1 if move == "win" else 99, 100)

    def score(self, state):
        return 50 if state == "win" else -1


def view(board, *uct, is_proved=False):
    valued = evaluate(board, False, Budget(nodes=30_000), lambda _: None) if is_proved else {}
    return mcts(board, Uct(*uct), valued.get("findings"))


def by_name(shown, key):
    return {curve["name"]: curve[key] for curve in shown["curves"]}


def counts(node):
    return node.wins, node.visits, {move: counts(child) for move, child in node.children.items()}


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_chance_is_unbiased_from_the_first_round(rounds):
    wins = 0
    for seed in range(2000):
        search = Rounds(Lottery(), "", 1.4, seed)
        search.run_to(rounds)
        wins += search.root.wins
    assert wins / (2000 * rounds) == pytest.approx(0.01, abs=0.007)


@pytest.mark.parametrize("game", GAMES)
def test_the_shown_code_grows_the_same_tree_in_every_game(game):
    board = Board(game)
    shown, scope = view(board, 30), dict(vars(monte_carlo))
    exec(shown["source"], scope)
    search, dice = Rounds(board.rules, board.state, 1.4, 1), Random(1)
    root = monte_carlo.Tally(board.state, mover=search.root.mover)
    for _ in range(30):
        scope["one_round"](board.rules, root, 1.4, dice)
    search.run_to(30)
    assert counts(root) == counts(search.root)
    assert sum(child.visits for child in root.children.values()) == 30
    assert ("CHANCE" in shown["source"]) == board.rules.has_chance


@pytest.mark.parametrize("board", [Board("tic-tac-toe", "XO..X...O"), Board("die-race")])
def test_the_steps_tell_what_the_round_did(board):
    rules, search = board.rules, Rounds(board.rules, board.state, 1.4, 1)
    for rounds in range(1, 80):
        search.run_to(rounds)
        state = search.last.child.state
        for played_in, move in search.last.playout:
            assert played_in == state
            state = rules.play(state, move)
        assert not rules.moves(state) and 2 * search.last.result - 1 == rules.score(state)
        steps = view(board, rounds)["steps"]
        assert [s["say"].split(".")[0] for s in steps[-3:]] == [
            "Expansion",
            "Playout",
            "Backing up",
        ]
        for step in steps:
            if sums := {
                name: total
                for total, name in re.findall(r"= (\d+\.\d+) for (.+?)(?:;|\. So)", step["say"])
            }:
                chosen = step["say"].rpartition("So the search goes to ")[2][:-1]
                assert float(sums[chosen]) == max(map(float, sums.values()))


def test_going_on_gives_what_starting_anew_gives():
    board = Board("connect-four")
    view(board, 37)
    further = view(board, 120)
    board_mcts._kept.cache_clear()
    assert view(board, 120) == further != view(board, 120, 1.4, 2)


def test_proved_values_are_the_movers():
    shown = view(Board("tic-tac-toe", "X...O...X"), 100, is_proved=True)
    assert by_name(shown, "proof")["3"] == "proved: loss" and by_name(shown, "provedY")["3"] == 100
    assert by_name(shown, "proof")["2"] == "proved: draw" and shown["legend"].startswith("O’s")
    assert set(by_name(view(Board("othello"), 9, is_proved=True), "proof").values()) == {""}


def test_a_share_nears_the_proved_probability_in_a_game_with_chance():
    shown = view(Board("die-race"), 3000, is_proved=True)
    curve = max(shown["curves"], key=lambda curve: curve["isChosen"])
    assert int(curve["share"][:-1]) == pytest.approx(100 - curve["provedY"], abs=10)


def test_a_game_for_points_states_its_rule():
    assert "of any size" in view(Board("kalah"), 5)["note"]


def test_a_readers_rules_take_the_same_path_as_slices_of_ours():
    board = {"game": "own", "source": game_facts()["hexapawn"]["source"]}
    reply = run_job("board.mcts", json.dumps({"board": board, "uct": {"seed": 7}, "known": None}))
    slices = [mcts(Board("hexapawn"), Uct(seed=7), None, seconds=0) for _ in range(4)]
    assert [shown["rounds"] for shown in slices] == [25, 50, 75, 100]
    assert json.loads(reply)["result"]["curves"] == slices[-1]["curves"]


@pytest.mark.parametrize("uct", [(0,), (10_001,), (5, -1)])
def test_settings_out_of_range_are_refused(uct):
    with pytest.raises(InputError, match="Choose 1 to 10,000 rounds"):
        view(Board("tic-tac-toe"), *uct)


def test_the_lessons_sums():
    lesson = Lesson("monte-carlo")
    for number, (c, *tallies) in enumerate(
        [(3, (6, 10), (4, 6), (1, 4)), (1, (6, 8), (1, 3), (0, 1))]
    ):
        total = sum(n for _, n in tallies)
        leaves = read_tree(lesson.figure("ask=highest hidden", number)).root.children
        sums = [round(w / n + c * sqrt(log(total) / n), 3) for w, n in tallies]
        assert [float(leaf.value) for leaf in leaves] == sums


def test_the_lessons_search_finds_the_winning_moves():
    lesson = Lesson("monte-carlo")
    board = Board("tic-tac-toe", lesson.figure("rounds=10").strip())

    def visits(c):
        shown = by_name(view(board, 1000, c), "visits")
        return {name: int(count.split()[0]) for name, count in shown.items()}

    assert {name for name, count in visits(1.4).items() if count > 300} == {"4", "7"}
    assert max(visits(0).values()) > 900 and max(visits(5).values()) < 300
    shown = view(board, 10_000, is_proved=True)
    shares, proofs = by_name(shown, "share"), by_name(shown, "proof")
    assert [name for name in proofs if proofs[name] != "proved: draw"] == ["4", "7"]
    assert shares["4"] == shares["7"]
    lesson.says("reached {}. But 6, which only draws, still shows {}", shares["4"], shares["6"])


def test_the_lessons_search_misses_what_alpha_beta_sees():
    lesson = Lesson("monte-carlo")
    board = Board("connect-four", lesson.figure("rounds=1000").strip())
    found = analyse(board.rules, board.state, Budget(5), board.estimate)
    assert found.verdict == Verdict(1, True, 5) and found.best_move == 2
    lesson.says("proves that in {} nodes", found.nodes)
    shown = view(board, 1000, is_proved=True)
    shares, proofs = by_name(shown, "share"), by_name(shown, "proof")
    assert [name for name in proofs if proofs[name] != "proved: loss"] == ["3"]
    assert shown["headline"].endswith("most visited: 1")
    lesson.says("share of {}, and give the one winning move {}", shares["1"], shares["3"])
    assert view(board, 10_000)["headline"].endswith("most visited: 3")
