"""The architecture page's recipe for a game: one file, and one line in the registry."""

import json
from xml.etree import ElementTree

import pytest

from minimax_core import draw, search
from minimax_core.boards import analyse, make_game
from minimax_core.cli import main
from minimax_core.games.registry import GAMES
from minimax_core.jobs.dispatch import run_job
from minimax_core.jobs.menus import code_tasks, game_facts
from minimax_site.figures.board import board_figure
from minimax_site.figures.fence import Fence
from tests.extensions.game import Purses

BUDGET = {"depth": None, "nodes": None, "seconds": None}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, Purses.name, Purses)


def job(name, position="", **arguments):
    board = {"game": "purses", "position": position}
    return json.loads(run_job(f"board.{name}", json.dumps({"board": board, **arguments})))["result"]


def test_the_engine_and_the_textbook_agree():
    game = make_game("purses")
    # Ann takes the 1, and on her extra turn the 5. Bob is left the 2.
    assert (analyse(game, game.start()).verdict.value, search(game).value) == (4, 4)
    assert search(game, algorithm="alphabeta", depth=9).value == 4


def test_the_shell(capsys):
    assert main(["board", "purses", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["value"], report["margin"], report["best_move"]) == (1, 4, "1")
    assert main(["board", "purses", "0 5 2 -9 max none"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(". 5 2\n")
    assert "Value −1: Bob wins by 6" in printed
    assert main(["board", "purses", "nonsense"]) == 2
    assert main(["board", "purses", "--size", "3x3"]) == 2
    assert main(["board", "purses", "--size", "3x1"]) == 0  # which the lab's New game sends


def test_the_board_shows_counts_and_margins():
    view = job("evaluate", lines=False, budget=BUDGET)
    assert view["summary"][:2] == ["Ann to move", "Ann wins by 4"]
    assert [move["verdict"] for move in view["moves"]] == ["wins by 4", "wins by 2", "loses by 4"]
    titles = [e.text for e in ElementTree.fromstring(view["svg"]).findall(".//{*}title")]
    assert titles[1] == "Cell 2, 5, wins by 2"
    ended = job("view", "0 0 0 -3 max none", lines=False, setup=False)
    assert ended["summary"] == ["Bob has won by 3"]


def test_an_extra_turn_and_a_pass():
    assert job("select", cell=0, setup=False)["position"] == "0 5 2 1 max none"
    stuck = "1 0 0 3 max max"
    assert job("view", stuck, lines=False, setup=False)["canPass"]
    assert job("select", stuck, cell=0, setup=False)["position"] == stuck
    assert job("select", stuck, cell=None, setup=False)["position"] == "1 0 0 3 min none"
    assert job("reply", stuck, budget=BUDGET)["say"] == "Ann had no move, and passed."


def test_its_tree_has_boards():
    tree = job("tree", choice={"depth": 4, "algorithm": "alphabeta"}, folds={})
    assert tree["summary"][:2] == ["Value 4", "best move 1"]
    assert "board 1 5 2" in tree["svg"]
    assert "board 1 5 2" in draw(search(make_game("purses")))
    assert len(job("comparison", depth=None)["bars"]) == 5


def test_the_widgets_and_fences_learn_of_it():
    assert game_facts()["purses"]["title"] == "Purses"
    assert code_tasks()["purses"]["kind"] == "heuristic"
    figure = board_figure(Fence("minimax-board game=purses show=board,values,tree", "", ""))
    assert "Ann wins by 4" in figure


def test_a_readers_heuristic_takes_extra_turns_and_lets_them_pass():
    source = "def heuristic(board):\n    return 0\n"
    given = {"game": "purses", "position": "", "depth": 9, "engine": "max", "cell": None}
    match = json.loads(run_job("own.heuristic", json.dumps({"source": source, **given})))["result"]
    assert match["position"] == "0 0 2 6 min max"
    given |= {"position": "1 0 0 3 max max", "engine": "min"}
    match = json.loads(run_job("own.heuristic", json.dumps({"source": source, **given})))["result"]
    assert match["say"].startswith("Ann had to pass. Your heuristic played 1")
