"""The opponent that the page uses, against brute force, and what it keeps of longer searches."""

import json
from dataclasses import asdict, astuple, replace
from math import inf

import pytest

from minimax_core import Budget, analyse
from minimax_core.engine.verdicts import Analysis, Verdict
from minimax_core.games.registry import GAMES
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_view import board_view
from minimax_core.jobs.dispatch import run_job
from tests.support.boards import plain_move_ranks, reachable

THE_LABS = {"depth": None, "nodes": None, "seconds": 1}
SMALL_GAMES = [
    Board("tic-tac-toe"),
    Board("tic-tac-toe", "O........"),
    Board("hex", size="2x2"),
    Board("hex", size="3x2"),
    Board("connect-four", "123443211", "4x4"),
    Board("nim", "1,3,5"),
    Board("nim", "1,3,5", misere=True),
    Board("nim", "4,5,8", misere=True),
    Board("nim", "16", take="1,4,5", misere=True),
    Board("nim", "5,7", take="2,3"),
    Board("kalah", size="3x1"),
    Board("othello", "b1 a1 a2 c1 d1 a3", "4x4"),
    Board("hexapawn"),
    Board("chomp", size="3x2"),
    Board("splitting-heaps"),
    Board("mnk", size="3x1"),
    Board("dots-and-boxes", size="1x1"),
]


def job(name, board, **arguments):
    reply = json.loads(run_job(f"board.{name}", json.dumps({"board": asdict(board), **arguments})))
    return reply["result"]


def at(board, position):
    return replace(board, position=position)


def verdicts(view):
    return {move["name"]: move["verdict"] for move in view["moves"]}


def test_every_game_without_loops_is_tried():
    assert {board.game for board in SMALL_GAMES} == set(GAMES) - {"die-race", "token-game"}


@pytest.mark.parametrize("board", SMALL_GAMES, ids=lambda board: " ".join(map(str, astuple(board))))
def test_the_opponent_plays_a_best_move_in_every_position(board):
    game, known = board.rules, {}
    for state in reachable(game, board.state):
        if ranks := plain_move_ranks(game, state, inf, None, known):
            best = (max if game.player(state).sign > 0 else min)(ranks.values())
            wanted = [game.write(game.play(state, m)) for m in ranks if ranks[m] == best]
            reply = job("reply", at(board, game.write(state)), budget=THE_LABS)
            assert reply["position"] in wanted, game.write(state)
            assert reply["say"].endswith(
                "passed." if reply["played"]["move"] == "pass" else "(proved)."
            )


def test_what_a_longer_search_proved_is_played_and_handed_on():
    board = Board("connect-four", "256533337772331447")
    brief = THE_LABS | {"nodes": 300, "seconds": None}
    guessed = job("evaluate", board, lines=False, budget=brief)
    assert not guessed["findings"]["verdict"]["proved"]
    assert not guessed["isComplete"]
    longer = THE_LABS | {"seconds": None, "nodes": 40_000}
    known = job("evaluate", board, lines=False, budget=longer, known=guessed["findings"])[
        "findings"
    ]
    reply = job("reply", board, budget=brief, known=known)
    assert reply["say"].startswith("X played 2 (proved")
    after = job(
        "evaluate", at(board, reply["position"]), lines=False, budget=brief, known=reply["known"]
    )
    assert after["summary"] == ["O to move", "A draw", "proved before the last move"]
    assert not any(move["best"] for move in after["moves"])


def test_a_known_loss_makes_every_move_a_loss_and_the_winner_finds_the_way():
    board = Board("hex", "b3", "4x4")
    won = job("evaluate", Board("hex", "", "4x4"), lines=False, budget=THE_LABS | {"seconds": None})
    played = job("select", Board("hex", "", "4x4"), cell=9, setup=False, known=won["findings"])
    nothing = THE_LABS | {"nodes": 0}
    lost = job("evaluate", board, lines=False, budget=nothing, known=played["known"])
    assert set(verdicts(lost).values()) == {"loses"}
    answered = job("select", board, cell=0, setup=False, known=lost["findings"])
    hurried = THE_LABS | {"seconds": 0}
    reply = job("reply", at(board, answered["position"]), budget=hurried, known=answered["known"])
    assert "(proved" in reply["say"]
    assert reply["known"]["verdict"]["value"] == "1"


def test_a_proved_position_may_still_have_moves_to_search_on():
    view = job(
        "evaluate", Board("connect-four", "4455"), lines=False, budget=THE_LABS | {"nodes": 5000}
    )
    assert (view["summary"][1], view["isComplete"]) == ("X wins in 3", False)


def test_perfect_play_is_only_promised_where_every_position_is_proved():
    def promised(*given, **variant):
        return job("view", Board(*given, **variant), lines=False, setup=False)["isAlwaysSolved"]

    assert [promised("tic-tac-toe"), promised("nim"), promised("hex", "", "4x4")] == [True] * 3
    assert not any(
        [promised("connect-four"), promised("hex", "", "5x5"), promised("nim", take="2")]
    )


def test_a_win_whose_margin_is_open_is_not_called_an_estimate():
    board = Board("kalah", "0 0 0 1 1 9 / 0 30 / 0 3 0 0 1 0 South to move")
    truth = analyse(board.rules, board.state).verdict.value
    for depth in range(1, 30):
        found = analyse(board.rules, board.state, Budget(depth)).verdict
        if found.is_forced:
            assert 0 < found.value <= truth
            view = job("evaluate", board, lines=False, budget=THE_LABS | {"depth": depth})
            assert view["summary"][1] == f"South wins by {found.value}+"
            return
    pytest.fail("No depth finds the win before its margin.")


def test_moves_stay_proved_beside_a_verdict_that_came_with_the_last_move():
    board = Board("connect-four", "256533337772331447")
    draw = {"value": "0", "proved": True, "plies": None, "isForced": False}
    draw |= {"isAverage": False, "winProbability": None}
    known = {"verdict": draw, "bestMove": None, "depth": 0, "nodes": 0, "moves": []}
    first = job("evaluate", board, lines=False, budget=THE_LABS | {"depth": 8}, known=known)
    proved = {move: words for move, words in verdicts(first).items() if "≈" not in words}
    assert proved
    assert first["summary"][2] == "proved before the last move"
    nothing = THE_LABS | {"nodes": 0}
    second = job("evaluate", board, lines=False, budget=nothing, known=first["findings"])
    assert proved.items() <= verdicts(second).items()
    assert second["summary"] == first["summary"]


def test_an_estimate_is_not_underlined_with_a_win_by_the_same_number():
    win, guess = Verdict(4, False, is_forced=True), Verdict(4, False)
    found = Analysis(win, 0, 5, 100, {0: win, 1: guess, 2: Verdict(1, False)})
    view = board_view(Board("kalah", size="3x3"), found)
    assert [move["verdict"] for move in view["moves"] if move["best"]] == ["wins by 4+"]
