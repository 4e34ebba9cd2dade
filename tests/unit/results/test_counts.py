"""A tree of wins/visits: how it is recognised, and its next round against a plain calculation."""

import json
from math import inf, log, sqrt
from random import Random

import pytest

from minimax_core import draw, read_tree, solve
from minimax_core.cli import main
from minimax_core.model.counts import CountsTextError
from minimax_core.model.errors import AmbiguousError, InputError
from minimax_core.results.counts import CountsReport
from minimax_core.results.document import view
from tests.support.commands import minimax

EXAM = "Root 11/20\n  A 6/10\n  B 4/6\n  C 1/4"


def answer(text, format=None, **settings):
    with pytest.raises(CountsTextError) as raised:
        read_tree(text, format=format)
    return CountsReport(raised.value.tree, settings).json()


def test_the_exam_s_question_on_the_command_line(tmp_path, capsys):
    file = tmp_path / "exam.txt"
    file.write_text(EXAM)
    assert main(["mcts", str(file), "--c", "1", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["selected"] == ["B"]
    assert [round(child["value"], 3) for child in found["ucb1"][0]] == [1.147, 1.373, 1.115]
    assert [(n["wins"], n["visits"]) for n in found["after"]["loss"]] == [(11, 21), (4, 7)]
    assert found["ranges"][-1] == {"node": "C", "from": pytest.approx(2.624, abs=5e-4), "to": None}
    assert main(["tree", str(file)]) == 2
    assert "minimax mcts" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        "Root (11/20)\n  A (6/10)\n  B: 4/6\n  C = 1 / 4",
        "Root has 20 visits\n  A 6/10\n  B 4/6\n  C 1/4",
        "Root (N=20)\n  A 6/10\n  B 4/6\n  C 1/4",
        "11/20\n  A 6/10\n  B 4/6\n  C 1/4",
        "Wins/visits:\n{A: 6/10, B: 4/6, C: 1/4}",
        "R: A B C\nR = 11/20\nA = 6/10\nB = 4/6\nC = 1/4",
        'digraph { R [label="11/20"]; A [label="6/10"]; B [label="B\\n4/6"]; C [label="1/4"]\n'
        "R -> A; R -> B; R -> C }",
        'graph TD\n R["R 11/20"] --> A["A: 6/10"]\n R --> B((4/6))\n R --> C[1/4]',
    ],
)
def test_every_notation_gives_the_same_sums(text):
    assert answer(text)["ucb1"] == answer(EXAM)["ucb1"]


@pytest.mark.parametrize("text", ["[7/10, 5/8]", "[[4/6,1/2],[1/3,2/4]]"])
def test_counts_on_leaves_alone_are_asked_about_unless_stored(text):
    with pytest.raises(AmbiguousError) as raised:
        read_tree(text)
    assert [offer.format for offer in raised.value.offers] == ["fractions", "wins-visits"]
    assert solve(text, format="stored").value == solve(text, format="fractions").value
    assert answer(text, "wins-visits")["selected"]


@pytest.mark.parametrize(
    "text",
    [
        "[[1/2, 1/3], [3/4, 2/3]]",
        "[4/6, 3]",
        "R = 2\n  A 1/2",
        "R = 1/3\n  A 1/2",
        "R CHANCE\n  (2/6) 3\n  (4/6) 5",
        "R = 1/2\n  A 1/3\n  B 3/4",
        "# Which nodes alpha-beta visits\n[1/2, 1/3]",
    ],
)
def test_ordinary_fractions_stay_scores(text):
    assert not read_tree(text).ambiguities


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (EXAM.replace("4/6", "7/6"), 3, "more wins than visits"),
        (EXAM.replace("1/4", "1/9"), 1, "its children have 25 visits"),
        (EXAM.replace("1/4", "4"), 4, "needs one count"),
    ],
)
def test_bad_counts_get_their_place_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_tree(text)
    assert raised.value.line == line


@pytest.mark.parametrize("setting", [{"c": "-1"}, {"c": "1/0"}, {"log": "lg"}, {"wins": "all"}])
def test_bad_settings_are_refused(setting):
    with pytest.raises(InputError):
        view(EXAM, setting, {})


def test_ties_unvisited_children_and_the_text_s_own_c_are_told():
    tied = answer("MCTS, c = 0.5\nA 2/4\nB 0/0\nC 0/0")
    assert (tied["selected"], tied["settings"]["c"]) == (["B"], 0.5)
    assert "B and C tie, and the leftmost is taken." in tied["notes"]
    assert view("# UCB\n[0/0, 0/0]", {}, {})["summary"][-1] == "L1 has no visit yet"


def test_a_bare_count_over_indented_ones_is_their_root():
    assert len(answer("11/20\n  6/10\n  5/10")["ucb1"][0]) == 2


def test_scores_that_look_like_counts_are_offered_and_exported():
    text = "R = 1/7\n  A 1/3\n  B 2/3"
    assert "--format fractions" in answer(text)["notes"][0]
    assert "digraph" in draw(solve(text, format="fractions"), "dot")


def drawn(dice, name, depth):
    """A name, the root player's wins, the visits and the children."""
    width = dice.randint(2, 3) if depth == 0 or (depth < 3 and dice.random() < 0.6) else 0
    children = [drawn(dice, name + "abc"[n], depth + 1) for n in range(width)]
    visits = 1 if children else dice.randint(0, 9)
    wins = dice.randint(0, visits) + sum(child[1] for child in children)
    return name, wins, visits + sum(child[2] for child in children), children


def selected(node, c, logarithm, depth=0):
    def ucb1(child):
        _, wins, visits, _ = child
        own = visits - wins if depth % 2 else wins
        return round(own / visits + c * sqrt(logarithm(node[2]) / visits), 11) if visits else inf

    if not node[3]:
        return []
    best = max(node[3], key=ucb1)
    return [best, *selected(best, c, logarithm, depth + 1)]


def shown_wins(wins, visits, depth, rule):
    is_roots = {"root": True, "mover": depth % 2 == 1, "turn": depth % 2 == 0}[rule]
    return wins if is_roots else visits - wins


def outline(node, rule, depth=0):
    name, wins, visits, children = node
    line = f"{'  ' * depth}{name} {shown_wins(wins, visits, depth, rule)}/{visits}\n"
    return line + "".join(outline(child, rule, depth + 1) for child in children)


@pytest.mark.parametrize("rule", ["root", "mover", "turn"])
def test_random_trees_against_a_plain_calculation(rule):
    logs = {"ln": log, "2ln": lambda n: 2 * log(n), "log2": lambda n: log(n, 2)}
    for seed in range(100):
        dice = Random(seed)
        root, c, name = drawn(dice, "R", 0), dice.choice([0, 0.5, 1, 3]), dice.choice(list(logs))
        found = answer(outline(root, rule), c=str(c), log=name, wins=rule)
        path = selected(root, c, logs[name])
        assert found["selected"] == [node[0] for node in path]
        assert not any("do not follow" in note for note in found["notes"])
        won = [shown_wins(n[1] + 1, n[2] + 1, d, rule) for d, n in enumerate([root, *path])]
        assert [node["wins"] for node in found["after"]["win"]] == won
        for other in [dice.expovariate(0.5) for _ in range(20)]:
            holding = [r["node"] for r in found["ranges"] if r["from"] < other < (r["to"] or inf)]
            assert holding == [selected(root, other, logs[name])[0][0]]


@pytest.mark.parametrize(
    ("text", "selected"),
    [
        (f"MCTS, c = 1/2\n{EXAM}", "B"),
        (f"MCTS with exploration constant 3\n{EXAM}", "C"),
        (f"# constant C = 3\n{EXAM}", "C"),
        (f"{EXAM}  # use c=3", "C"),
    ],
)
def test_c_is_taken_from_a_caption_or_a_comment(text, selected):
    assert answer(text)["selected"] == [selected]


@pytest.mark.parametrize(
    "text",
    [
        f"MCTS: a node counts the wins of the player to move\n{EXAM}",
        f"MCTS, c = 2 sqrt(2)\n{EXAM}",
        "# not MCTS\n[[1/2, 3/4], [1/3, 1/4]]",
        "root\n  A = 7/10\n    1/2\n    3/4\n  B = 4/10\n    1/4\n    1/3",
        "root\n  a\n    X win\n    O win\n  b\n    draw",
    ],
)
def test_words_or_counts_that_leave_a_doubt_give_no_result(text):
    with pytest.raises(AmbiguousError):
        read_tree(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("# UCB CS188\n[[1/2, 3/4], [1/3, 1/4]]", 0.5),
        ("# MCTS quiz, 4/10 points\n[[3, 12], [2, 4]]", 3),
        ("root -> door, window\ndoor: 1, 2\nwindow: 3, 4", 3),
    ],
)
def test_a_passing_word_changes_no_tree(text, value):
    assert solve(text).value == value


def test_a_lettered_root_has_that_name_in_every_table():
    text = minimax("mcts", "-", text="9/16\n  5/8\n    2/4\n    1/4\n  2/8").stdout
    assert "Selection at A," in text
    assert "\nA     9/16" in text
    assert "Root" not in text
