"""A lesson's questions are graded by the game itself."""

from itertools import combinations, product

import pytest

from minimax_core import InputError, solve
from minimax_core.analysis.generate import random_tree
from minimax_core.formats.nested import write_nested
from minimax_core.lessons.catalogue import question_of
from minimax_core.lessons.on_leaves import IMPOSSIBLE
from minimax_core.lessons.question import NumberQuestion, QuestionSpec
from minimax_site.figures import render
from tests.support.trees import HOSTILE

BAIT = "[[2, 10], [4, 6]]"
TABLE = "11 1\n3 5"
MATRIX = {"format": "matrix"}
PRUNING = {"algorithm": "alphabeta"}
PATHS = ["1.1", "1.2", "2.1", "2.2"]


def respond(spec, answer, leaves=None):
    return question_of(spec).respond(answer, leaves or {})


@pytest.mark.parametrize(
    ("spec", "right", "wrong", "words"),
    [
        (QuestionSpec("value", BAIT), "4", "10", "Min is helping Max"),
        (QuestionSpec("value", BAIT, of="1", player="min"), "−2", "2", "Max's score"),
        (QuestionSpec("value", "chance\n  (1/4) 8\n  (3/4) 0"), "2.0", "4", "equally likely"),
        (QuestionSpec("value", BAIT, {"opponent": "random"}), "6", "4", "at random"),
        (QuestionSpec("move", BAIT), "2", "1", "gives 2"),
        (QuestionSpec("move", "[[5, 6], [5, 1]]", PRUNING), "1", "2", "gives 1"),
        (QuestionSpec("probability", "chance\n  1/8: 1\n  7/8: 0"), "1/8", "3/4", "Multiply"),
        (QuestionSpec("highest", "root\n  A = 1.5\n  B = 2"), "B", "A", "A scores 1.5"),
        (QuestionSpec("outcome", BAIT), "2.1", "1.2", "at A, Max"),
        (QuestionSpec("outcome", BAIT), "2.1", "2.2", "Min has a better"),
        (QuestionSpec("first-valued", BAIT), "1", "", "wait for"),
        (QuestionSpec("pruned", "[[5, 6], [4, 7]]", PRUNING), "2.2", "1.2", "still open"),
        (QuestionSpec("leaves-read", "[[5, 6], [5, 1], [4, 9]]", PRUNING), "4", "5", "equals"),
        (QuestionSpec("strategies", "[[[1, 2]], [[3, 4]]]"), "8", "4", "Here they count"),
        (QuestionSpec("nodes", "", {"branching": 10, "depth": 3}), "1,111", "1 000", "the leaves"),
        (QuestionSpec("safest", TABLE, MATRIX), "2", "1", "hold Max to 1"),
        (QuestionSpec("better", "3 4\n1 4", MATRIX), "1", "It depends", "never worse"),
        (QuestionSpec("value", TABLE, MATRIX), "4.33", "4.3", "close"),
        (QuestionSpec("value", TABLE, MATRIX), "4 1/3", "1 3/3", "Find the mix"),
        (QuestionSpec("probability", "1 0\n0 1", MATRIX), "50 %", "1", "foresee"),
        (QuestionSpec("value", "[[1, 2], 3]", {"scores": "mover"}), "1", "3", "its sign"),
        (QuestionSpec("probability", TABLE, MATRIX), "2/12", "5/6", "other row"),
        (QuestionSpec("winner", "1,1", game="nim"), "P2", "Neither", "force a win"),
        (QuestionSpec("move", "XX.OO....", game="tic-tac-toe"), "3", "9", "a win for O"),
        (QuestionSpec("estimate", "....X....", game="tic-tac-toe"), "4", "-4", "sign"),
        (QuestionSpec("proof-size", "1,2", game="nim"), "2", "5", "every game"),
    ],
)
def test_a_right_answer_passes_and_a_usual_wrong_one_is_answered(spec, right, wrong, words):
    assert respond(spec, right).is_right
    is_right, say = respond(spec, wrong)
    assert is_right is False and words in say


def test_every_move_that_ties_is_right():
    assert all(respond(QuestionSpec("move", "[[5, 6], [7, 5]]", PRUNING), m).is_right for m in "12")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("settings", [{}, {"root": "min"}, {"root": "min", "scores": "mover"}])
def test_it_cannot_be_done_exactly_when_no_number_changes_the_move(seed, settings):
    text = write_nested(random_tree(2, 2, seed))
    if len(solve(text, **settings).best_moves) == 1:
        for path in PATHS:
            spec = QuestionSpec("change", text, settings, of=path)
            can = any(respond(spec, "", {path: str(n)}).is_right for n in (-1000, 1000))
            assert respond(spec, IMPOSSIBLE).is_right is not can


def test_a_tie_or_a_leaf_that_is_not_offered_changes_no_mind():
    spec = QuestionSpec("change", BAIT, of="1.1")
    assert "tie" in respond(spec, "", {"1.1": "4"}).say
    assert respond(spec, "", {"1.1": "4.5"}).is_right
    assert not respond(spec, "", {"2.1": "0"}).is_right


def test_a_move_is_sure_exactly_when_no_hidden_values_could_beat_it():
    values = dict(zip(PATHS, (5, 6, 4, 7), strict=True))
    question = question_of(QuestionSpec("face-down", "[[5, 6], [4, 7]]"))
    for turned in [paths for count in range(4) for paths in combinations(PATHS, count)]:
        worlds = list(product(*[[values[p]] if p in turned else [-99, 99] for p in PATHS]))
        for move, sign in (("1", 1), ("2", -1)):
            is_sure = all(sign * (min(a, b) - min(c, d)) >= 0 for a, b, c, d in worlds)
            assert question.respond(move, dict.fromkeys(turned, "")).is_right is is_sure
    from_left, from_right = ({p: str(n) for n, p in enumerate(o)} for o in (PATHS, PATHS[::-1]))
    assert "L4 (7), it could no longer matter" in question.respond("1", from_left).say
    assert question.respond("1", from_right) == (
        True,
        "You were sure after 4 leaves, and wasted none. In a luckier order, 3 are enough.",
    )
    shown = [mark.value for mark in question.picture({"2.1": ""}).marks]
    assert shown == ["", "", "?", "?", "≤ 4", "4", "?"]


@pytest.mark.parametrize(("answer", "words"), [("", "Type a number"), ("four", "not a number")])
def test_what_is_no_number_is_no_wrong_answer(answer, words):
    with pytest.raises(InputError, match=words):
        respond(QuestionSpec("value", BAIT), answer)


@pytest.mark.parametrize(
    ("options", "body", "words"),
    [
        ("ask=value", f"What?\n{BAIT}", "a line of ---"),
        ("ask=colour", f"What?\n---\n{BAIT}\n---", "Set ask to one of value, move"),
        ("ask=value of=z", f"What?\n---\n{BAIT}\n---", "must name one node"),
        ("ask=pruned", f"What?\n---\n{BAIT}\n---", "algorithm that prunes"),
        ("ask=outcome hidden", f"What?\n---\n{BAIT}\n---", "cannot be hidden"),
        ("ask=value example=lecture", f"What?\n---\n{BAIT}\n---", "not both"),
        ("ask=probability format=matrix player=min", f"What?\n---\n{TABLE}\n---", "player has no"),
        ("ask=move game=tic-tac-toe depth=1", "What?\n---\nX...O...X\n---", "depth has no"),
        ("ask=outcome of=1", f"What?\n---\n{BAIT}\n---", "of has no"),
        ("ask=change", "What?\n---\n[1, 1]\n---", "one of several moves"),
        ("ask=move game=connect-four", "What?\n---\n4\n---", "too large"),
    ],
)
def test_a_question_that_has_no_answer_fails_the_build(options, body, words):
    with pytest.raises(InputError, match=words):
        render(f"minimax-question {options}", body, "")


def test_labels_stay_text():
    tree = f'"{HOSTILE.replace(chr(34), "")}" -> 2'
    html = "".join(render("minimax-question ask=move", f"Which?\n---\nMAX\n  {tree}\n  1\n---", ""))
    assert "&lt;img" in html and "<img" not in html


@pytest.mark.parametrize("ask", ["move", "outcome"])
def test_no_verdict_rests_on_how_a_tie_between_tuples_is_broken(ask):
    text = "P1\n  a -> (1, 4)\n  b -> P2\n    c -> (0, 1)\n    d -> (2, 1)"
    with pytest.raises(InputError, match="at b tie"):
        question_of(QuestionSpec(ask, text))
    assert "(0, 1) or (2, 1)" in question_of(QuestionSpec("move", text, of="b")).solution


@pytest.mark.parametrize(
    ("spec", "answer", "words"),
    [
        (QuestionSpec("value", "[[1, 2], 4]", {"scores": "mover"}, of="2"), "4", "is Min's score"),
        (QuestionSpec("value", "A\n  B = 8\n    1", {"depth": 1}, of="B"), "5", "the estimate"),
        (QuestionSpec("probability", "0 1 -1\n-1 0 1\n1 -1 0", MATRIX), "1/2", "Call it p"),
        (QuestionSpec("first-valued", "[5, [1, [2, 3]]]", PRUNING), "2.2", "never goes below"),
    ],
)
def test_a_hint_is_true_under_the_question_s_settings(spec, answer, words):
    assert words in respond(spec, answer).say


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (QuestionSpec("face-down", BAIT, {"order": "right"}), "From the right, 4 of"),
        (QuestionSpec("pruned", "[[5, 7], [4, 7]]", PRUNING), "skips L4 (7)."),
        (QuestionSpec("strategies", "P1\n  (0, 4)\n  P2\n    (1, 1)"), "P1 has 2 full"),
        (QuestionSpec("strategies", "[[1, 2]]"), "Max has 1 full strategy."),
    ],
)
def test_a_solution_says_what_is_meant(spec, words):
    assert words in question_of(spec).solution


@pytest.mark.parametrize(
    "spec",
    [
        QuestionSpec("first-valued", "A = 3\n  1\n  2", {"depth": 0}),
        QuestionSpec("strategies", "A\n  B = 8\n    1\n    2", {"depth": 1}),
        QuestionSpec("strategies", BAIT, {"opponent": "random"}, player="min"),
        QuestionSpec("face-down", "[1, [5, 6]]", {"scores": "mover"}),
    ],
)
def test_settings_that_leave_a_question_no_sense_are_refused(spec):
    with pytest.raises(InputError):
        question_of(spec)


def test_numbers_are_taken_as_they_are_shown_and_rounded_the_right_way():
    assert respond(QuestionSpec("value", "[-1000, -2000]"), "−1,000").is_right
    sixth = QuestionSpec("probability", TABLE, MATRIX)
    assert respond(sixth, "0.17").is_right and respond(sixth, "0.166").is_right
    assert not respond(QuestionSpec("value", TABLE, MATRIX), "4.34").is_right


def test_a_change_is_possible_however_large_the_other_leaves_are():
    spec = QuestionSpec("change", "[[2, 1e40], [1e35, 1e36]]", of="1.1")
    assert respond(spec, "", {"1.1": "1e38"}).is_right
    assert not respond(spec, IMPOSSIBLE).is_right


@pytest.mark.parametrize("word", ["draw", "A draw.", "tie"])
def test_a_draw_is_worth_0(word):
    assert NumberQuestion(0, "{}", "").respond(word, {}).is_right
    assert not NumberQuestion(1, "{}", "").respond(word, {}).is_right


@pytest.mark.parametrize("ask", ["value", "move"])
def test_a_depth_limited_answer_is_not_called_the_games_worth(ask):
    spec = QuestionSpec(ask, "A\n B = 6\n  1\n C = 2\n  4", {"depth": 1})
    assert "is estimated at 6" in question_of(spec).solution
