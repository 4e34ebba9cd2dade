import json
from fractions import Fraction

import pytest

from minimax_core import InputError, Node, Tree, draw, read_tree, solve
from minimax_core.cli import main
from minimax_core.jobs import tree as jobs

PAIRS = "[[(1,1),(-2,0)],[(-1,2),(0,-2)],[(0,1),(-1,3)]]"
UP_DOWN = "A\n  Up -> (2,2)\n  Down -> B\n    Left -> (0,0)\n    Right -> (3,1)\n"
TIED = "[(2, 2), [(0, 1), (3, 1)]]"


def remarks(text, **settings):
    return jobs.view(text, settings, {})["remarks"]


def test_the_pairs_of_an_exam():
    solution = solve(PAIRS)
    assert (solution.value, str(solution.best_move)) == ((1, 1), "1")
    assert [visit.value for visit in solution.root.children] == [(1, 1), (-1, 2), (-1, 3)]


@pytest.mark.parametrize(
    "source",
    [
        UP_DOWN,
        "[(2,2),[(0,0),(3,1)]]",
        [(2, 2), [(0, 0), (3, 1)]],
        "A\n├── (2, 2)\n└── B\n    ├── (0, 0)\n    └── (3, 1)",
        "    A\n   /  \\\n(2,2)  B\n      /  \\\n  (0,0)  (3,1)",
        r"\begin{forest}[1 [{$(2,2)$}] [2 [{(0,0)}] [{(3,1)}]]]\end{forest}",
        r"\Tree [.1 (2,2) [.2 (0,0) (3,1) ] ]",
        'graph TD\nA --> U["(2, 2)"]\nA --> B\nB --> L["(0, 0)"]\nB --> R["(3, 1)"]',
        '{"children": [{"payoffs": [2,2]}, {"children": [{"payoffs":[0,0]}, {"payoffs":[3,1]}]}]}',
    ],
)
def test_each_notation_gives_the_ragged_game(source):
    solution = solve(source)
    assert solution.value == (3, 1)
    assert [node.index for node in solution.principal_variation] == [1, 1]


def test_tuples_under_names_are_children_until_the_offer_is_taken():
    text = '{"Up": (2, 2), "Down": {"Left": (0, 0), "Right": (3, 1)}}'
    (offer,) = read_tree(text).ambiguities[0].offers
    assert (solve(text).value, solve(text, format=offer.format).value) == (2, (3, 1))


def test_players_take_turns_after_the_one_named_and_chance_takes_none():
    text = "# Players: Ann, Bo, Cy\nP3\n  CHANCE\n    x\n      y\n        (1,2,3)\n    (0,0,0)"
    solution = solve(text)
    assert [n.seat for n in solution.tree.root.walk() if n.name] == [0, 1]
    assert solution.value == (Fraction(1, 2), 1, Fraction(3, 2))
    assert solve(draw(solution, "tree")).tree.players == ("Ann", "Bo", "Cy")
    assert solve(UP_DOWN, root="min").value == (2, 2)


def test_p2_is_only_a_name_without_tuples_or_between_quotes():
    assert solve("P2\n  1\n  0").value == 1
    assert solve('"P2"\n  (1, 2)\n  (0, 5)').value == (1, 2)
    assert solve("P2\n  (1, 2)\n  (0, 5)").value == (0, 5)
    zero_sum = "P2\n  (1, -1)\n  (0, 0)"
    with pytest.raises(InputError, match="may be only a name") as asked:
        solve(zero_sum)
    assert [solve(zero_sum, format=offer.format).value for offer in asked.value.offers] == [1, 0]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("[[(1,1),(2,0,3)],[(1,2)]]", (1, 9), "differ in length"),
        ("[[(1,1),(3,)],[(1,2)]]", (1, 9), "one number among"),
        ("A\n  (0, 5, 1)\n  (1, 2)\n  (1, 1)", (2, 3), "differ in length"),
        ("A\n  (1, 2)\n  4", (3, 3), "one number among"),
        ("A\n  P3\n    (1, 2)\n  (1, 1)", (2, 3), "no “P3”"),
        ("P2 MAX\n  (1, 2)\n  (1, 1)", (1, 1), "two players"),
        ("A\n  B = (1, 2)\n    3\n  4", (2, 3), "no leaf is"),
        ("CHANCE\n  (1, inf)\n  (2, -inf)", (1, 1), "no average"),
        (f"[[{tuple(range(21))}]]", (1, 3), "more than 20 players"),
    ],
)
def test_bad_tuples_get_their_place_and_cause(text, place, cause):
    with pytest.raises(InputError, match=cause) as caught:
        solve(text)
    assert (caught.value.line, caught.value.column) == place


def test_round_brackets_beside_plain_numbers_stay_children():
    text = "[[5], [(9, 4), (7, 12)]]"
    (ambiguity,) = solve(text).tree.ambiguities
    assert solve(text).value == 9
    with pytest.raises(InputError, match="one number among"):
        solve(text, format=ambiguity.offers[0].format)


def test_a_tree_made_by_hand():
    leaves = [Node(payoffs=(1, 5)), Node(payoffs=(2, 0))]
    assert solve(Tree(Node(children=leaves)), root="min").value == (1, 5)
    with pytest.raises(InputError, match="not a tuple of numbers"):
        solve(Tree(Node(children=[Node(payoffs=(1, "a"))])))


def test_a_depth_limit_takes_tuples_for_estimates():
    text = "A\n  (2, 2)\n  B = (1, 9)\n    (3, 1)\n"
    assert solve(text, depth=1).value == (2, 2)
    for kind in ("tree", "txt", "dot", "tex"):
        assert solve(draw(solve(text, depth=1), kind)).value == (2, 2)
    assert jobs.view(UP_DOWN, {"depth": 1}, {})["summary"][1] == "0 of 1 estimate typed"


@pytest.mark.parametrize("kind", ["txt", "dot", "tex"])
def test_a_folded_picture_opens_with_its_value(kind):
    assert solve(draw(solve(PAIRS), kind, folds={"1": -1, "3": -1})).value == (1, 1)


def test_the_steps_follow_the_code_that_is_shown():
    view = jobs.view(TIED, {}, {})
    source = view["source"].split("\n")
    tie = next(step for step in view["steps"] if step["say"].startswith("A tie"))
    assert tie["say"] == "A tie: (3, 1) is also worth 1 to P2, who keeps (0, 1), found first."
    assert source[tie["line"] - 1].strip() == "best = value if is_better else best"
    assert "CHANCE" not in view["source"]
    assert view["value"] == "(2, 2)"
    steps = jobs.view("CHANCE\n  (1, 2)\n  (0, 5)", {}, {})["steps"]
    assert [step["say"][-11:] for step in steps if "adds" in step["say"]] == [
        "f (0.5, 1).",
        "(0.5, 3.5).",
    ]


def test_the_picture_stresses_the_choosers_payoff_and_escapes_names():
    svg = draw(solve('# Players: "<a>", B\n' + UP_DOWN))
    assert '<tspan>(</tspan><tspan class="own p1">2</tspan><tspan>, 2)</tspan>' in svg
    assert '<tspan>(0, </tspan><tspan class="own p2">0</tspan>' in svg
    assert "&lt;a&gt;" in svg
    assert "<a>" not in svg


def test_a_tie_is_told_only_if_it_matters():
    (say,) = remarks(TIED)
    assert "P2 has equally good moves at C" in say
    assert say.endswith("(3, 1) by move C.")
    assert remarks("[(5, 2), [(0, 1), (3, 1)]]") == []
    assert "changes the move, though not" in remarks("[(2, 2), [(2, 2), (0, 0)]]")[0]


def test_too_many_ties_are_owned_up_to():
    pairs = "".join(f"    P2\n      (0, 0)\n      ({2**n}, 0)\n" for n in range(12))
    assert "too many ways" in remarks(f"P1\n  (9999, 1)\n  CHANCE\n{pairs}")[0]


@pytest.mark.parametrize("algorithm", ["alphabeta", "negamax"])
def test_another_algorithm_gives_the_same_result_and_the_reason(algorithm):
    solution = solve(PAIRS, algorithm=algorithm)
    assert (solution.value, solution.leaves_evaluated) == ((1, 1), 6)
    assert "(1, 1) and (−2, 0) have different sums" in remarks(PAIRS, algorithm=algorithm)[0]


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        (TIED, ("1", "value", "4, 1/3"), "[(4, 1/3), [(0, 1), (3, 1)]]"),
        (TIED, ("1", "add", ""), "[[(2, 2)], [(0, 1), (3, 1)]]"),
        (TIED, ("2", "add", ""), "[(2, 2), [(0, 1), (3, 1), (0, 0)]]"),
        (TIED, ("2", "shift", "left"), "[[(0, 1), (3, 1)], (2, 2)]"),
        ("[(2, 2), [(0, 1)]]", ("2.1", "delete", ""), "*\n  (2, 2)\n  (0, 1)\n"),
        (TIED, ("", "player", "p2"), "P2\n  (2, 2)\n  P2\n    (0, 1)\n    (3, 1)\n"),
        ("[[3, 2], [1]]", ("1.1", "value", "(3, 1)"), "[[(3, 1), (2, -2)], [(1, -1)]]"),
        ("[[(4, 6)], [(1, 9)]]", ("1.1", "value", "5"), "[[(5, 5)], [(1, 9)]]"),
        ("[[(4, 6)], [(1, 9)]]", ("1", "add", ""), "[[(4, 6), (0, 10)], [(1, 9)]]"),
        ("P2\n  (1, 2)\n  (0, 5)", ("2", "value", "(0, 3)"), "MIN\n  (1, 2)\n  (0, 3)\n"),
        ("[[(1, 2), ?], [?]]", ("2.1", "value", "(0, 3)"), "[[(1, 2), ?], [(0, 3)]]"),
    ],
)
def test_an_edit_keeps_the_tuples(text, edit, expected):
    edited = jobs.edit(text, {}, *edit)
    assert edited["text"].removeprefix("# minimax-outline 1\n") == expected
    assert jobs.view(edited["text"], edited["settings"], {})["items"]


def test_a_pair_typed_among_the_movers_scores_turns_them_to_the_first_players():
    edited = jobs.edit("[2, [1, 5]]", {"scores": "mover"}, "2.1", "value", "(1, 1)")
    assert edited["text"] == "[(-2, 2), [(1, 1), (5, -5)]]"


@pytest.mark.parametrize("typed", ["3", "(1, 2, 3)", ""])
def test_a_leaf_takes_a_payoff_for_each_player(typed):
    with pytest.raises(InputError, match="each of its 2 players"):
        jobs.edit(TIED, {}, "1", "value", typed)


def test_the_other_panels_are_right_or_refuse():
    effects = jobs.conventions(TIED, {})
    assert effects["order"] == "the value is (3, 1); the move is 2"
    assert effects["cutoff"] == effects["scores"] == ""
    with pytest.raises(InputError, match="nothing is pruned"):
        jobs.ordering(TIED, {})


def test_the_shell_prints_a_list(tmp_path, capsys):
    file = tmp_path / "game.tree"
    file.write_text("CHANCE\n  (1, 2)\n  (0, 4)")
    main(["tree", str(file), "--json"])
    assert json.loads(capsys.readouterr().out)["value"] == ["1/2", 3]
    main(["tree", str(file), "--algorithm", "alphabeta"])
    assert "Value (0.5, 3)\nAlpha-beta does not apply" in capsys.readouterr().out


@pytest.mark.parametrize("root", ["A = (1, 1)", "P1 (1, 1)", '"The entrant\'s move"', "Ann's turn"])
def test_an_outline_of_tuples_may_have_any_root(root):
    solution = solve(f"{root}\n  B = (0, 6)\n  C = (2, 3)")
    assert (solution.value, solution.tree.notes) == ((2, 3), [])


@pytest.mark.parametrize("kind", ["tree", "efg"])
def test_exports_keep_a_constant_sum(kind):
    reopened = solve(draw(solve("[[(1,3),(4,0)],[(2,2),(3,1)]]"), kind))
    assert reopened.tree.pair_of(reopened.value) == (2, 2)


def test_reordering_keeps_a_constant_sum():
    text = jobs.edit("[[(1,3),(4,0)],[(3,1),(2,2)]]", {}, "", "order", "best")["text"]
    assert "".join(text.split()) == "[[(2,2),(3,1)],[(1,3),(4,0)]]"


def test_an_unknown_typed_among_pairs_is_refused_as_such():
    with pytest.raises(InputError, match="cannot have an unknown"):
        jobs.edit("[[(1,3),(4,0)],[(3,1),(2,2)]]", {}, "1.1", "vary", "1")
