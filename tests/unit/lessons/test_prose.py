"""The numbers in the lessons' prose, recomputed from the lessons' own figures."""

import re
from math import log

from minimax_core import Player, normal_form, solve, solve_matrix
from minimax_core.analysis.blunders import Survey
from minimax_core.analysis.board_tree import TreeChoice
from minimax_core.analysis.census import Census
from minimax_core.analysis.cost import measured_nodes
from minimax_core.analysis.generate import random_tree
from minimax_core.analysis.ordering import leaves_by_order
from minimax_core.analysis.strategies import Strategies
from minimax_core.engine.analyse import analyse
from minimax_core.engine.compare import count_nodes
from minimax_core.engine.verdicts import Budget
from minimax_core.formats.nested import write_nested
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_tree import position_tree
from minimax_core.lessons.catalogue import question_of
from minimax_core.lessons.question import QuestionSpec
from minimax_core.model.values import show_value
from minimax_core.views.strategy_choices import StrategyChoices
from minimax_site.figures.examples import EXAMPLE_TEXTS
from tests.support.hosting import ROOT
from tests.support.lessons import LESSONS, Lesson
from tests.support.trees import LECTURE_TABLE, RUNNING

TIC_TAC_TOE = Board("tic-tac-toe")


def moves(solution):
    return [visit.value for visit in solution.root.children]


def binary_strategies(depth):
    return Strategies(solve(write_nested(random_tree(depth, 2, 1))), Player.MAX)


def test_max_and_min():
    lesson = Lesson("max-and-min")
    solution = solve(lesson.figure("ask=move"))
    lesson.says(
        "A is worth {}, B is worth {}, and Max plays {}", *moves(solution), str(solution.best_move)
    )
    lesson.says(
        "worth {}, along the line {}, {}", solution.value, *map(str, solution.principal_variation)
    )
    assert str(solve(lesson.figure("of=D").replace("10", "1000")).best_move) == "B"
    lesson.says("anything above {}", solve(lesson.figure("of=A")).value)


def test_games_and_trees():
    lesson = Lesson("games-and-trees")
    nim = Board("nim", lesson.figure("board").strip())
    assert (
        nim.rules.move_name(nim.state, analyse(nim.rules, nim.state).best_move) == "1 from pile 2"
    )
    lesson.says("taking one stone from the second pile")
    assert lesson.figure("show=tree") == lesson.figure("board") == lesson.figure("proof-size")
    ends = [n for n in position_tree(nim, TreeChoice(3)).root.walk() if not n.children]
    assert {(end.depth, end.unfinished) for end in ends} == {(2, False), (3, False)}


def test_the_running_tree_is_written_once():
    assert EXAMPLE_TEXTS["lecture"].replace(" = ", "=") == RUNNING
    assert not [name for name in LESSONS if "t: q r w" in Lesson(name).prose]


def test_strategies_and_the_normal_form():
    lesson, solution = Lesson("strategies"), solve(RUNNING)
    form = StrategyChoices(solution, LECTURE_TABLE).table().form
    (ac, ad), (bc, bd) = form.cells
    lesson.says(
        "Against 2C, 1A scores {} and 1B scores {}. Against 2D, 1A scores {} and 1B scores {}",
        ac,
        bc,
        ad,
        bd,
    )
    first, second = Strategies(solution, Player.MAX), Strategies(solution, Player.MIN)
    lesson.says("= {} full strategies", first.count(False))
    lesson.says("= {} reduced strategies", first.count(True))
    lesson.says("P2 has {} of either kind", second.count(False))
    for reduced in (False, True):
        lesson.says(
            ": {}, then {}, then {}.", *(binary_strategies(2 * n).count(reduced) for n in (1, 2, 3))
        )

    last = solve(lesson.figure("ask=strategies", -1))
    below = [Strategies(last, Player.MAX).reduced_below(n) for n in last.tree.root.children]
    assert below[0] == 3 * 2
    lesson.says("3 × 2 of them, the second to {}, and the third to {}", *below[1:])

    lesson = Lesson("normal-form")
    lesson.says("in 1A's row is {} and in 1B's it is {}", *form.row_minima)
    lesson.says("in 2C's column is {} and in 2D's it is {}", *form.column_maxima)
    lesson.says("they are {} and {}", form.maximin, form.minimax)
    for table in (lesson.figure("safest"), Lesson("strategies").figure("better")):
        assert list(map(list, solve_matrix(table).matrix.cells)) == form.cells
    lesson.says("add {} rows", first.count(False) - first.count(True))
    lesson.says(
        "{}, along t, {}", solution.value, ", ".join(n.name for n in solution.principal_variation)
    )


def test_minimax_search():
    lesson, solution = Lesson("minimax-search"), solve(RUNNING)
    for visit in solution.visits():
        if visit.children:
            lesson.says("{} = {}", visit.state.name, visit.value)
    lesson.says(", ".join(visit.state.name for visit in solution.visits()))
    choices = StrategyChoices(solution, {})
    lesson.says(
        "For Max that is {}, and for Min {}.",
        *(choices.labels.of(s.minimax()) for s in choices.sides.values()),
    )


def test_cost():
    lesson = Lesson("cost")
    lesson.says("With 3 moves and depth 4 it comes to {} nodes", measured_nodes(3, 4))
    lesson.says(
        "visits {} nodes, while Max alone has {} full",
        measured_nodes(2, 6),
        binary_strategies(6).count(False),
    )
    lesson.says("That is {} + {} + {} + {}.", *(40**depth for depth in range(4)))
    lesson.says("$b = 10$, just {}", ["one", "two", "three"][round(log(1000, 10)) - 1])


def test_heuristics():
    lesson = Lesson("heuristics")
    one, two, whole = (solve(lesson.figure("ask=value"), depth=depth) for depth in (1, 2, None))
    for solution in (one, two):
        lesson.says("and {}s, expecting {}.", str(solution.best_move), solution.value)
    assert str(whole.best_move) == str(two.best_move)
    lesson.says("its true value is {}", whole.value)
    last = moves(solve(lesson.figure("ask=value", 1), depth=2))
    lesson.says("B is worth {}, C is worth {} and D is worth {}", *last)


def test_tic_tac_toe():
    lesson = Lesson("tic-tac-toe")
    openings = position_tree(TIC_TAC_TOE, TreeChoice(2, symmetry=True)).root.children
    for name, node in zip(("a corner", "an edge", "the centre"), openings, strict=True):
        replies = sorted(child.value for child in node.children)
        lesson.says(
            "| {} | {} | {} | {} |",
            name,
            node.value,
            ", ".join(map(show_value, replies)),
            replies[0],
        )
    lesson.says(
        "corner scores {}, the edge {} and the centre {}", *(node.value for node in openings)
    )
    lesson.says(
        "{} replies to the corner, {} to the edge and {} to", *(len(n.children) for n in openings)
    )
    ours, theirs = TIC_TAC_TOE.rules.open_lines(TIC_TAC_TOE.rules.read(lesson.figure("estimate")))
    lesson.says("X has {} open lines", len(ours))
    assert [tuple(line) for line in theirs] == [(0, 1, 2)]


def test_negamax():
    lesson = Lesson("negamax")
    slip, right = (
        solve(lesson.figure("of=2"), algorithm="negamax", scores=s).value for s in ("mover", "p1")
    )
    lesson.says("{} in place of {}", slip, right)


def test_alpha_beta():
    lesson = Lesson("alpha-beta")
    figures = map(lesson.figure, ("face-down", "window", "ask=pruned", "show=cutoff"))
    first, two_ply, deep, tie = (solve(text, algorithm="alphabeta") for text in figures)
    lesson.says(
        "Move A gives Max {}. After move B, Min already has a reply worth {}", *moves(first)[:2]
    )
    lesson.says(
        "The value is {}, exactly as minimax finds, after reading {} of the {}",
        two_ply.value,
        two_ply.leaves_evaluated,
        two_ply.tree.leaf_count,
    )
    assert lesson.figure("window").replace("14, 5, 2", "2, 14, 5") == lesson.figure("leaves-read")
    assert [node.depth for node in deep.tree.root.walk() if node not in deep.visit_of] == [4]
    strict = solve(lesson.figure("show=cutoff"), algorithm="alphabeta", cutoff="strict")
    lesson.says(
        "reads {} leaves here, and the strict rule reads {}",
        tie.leaves_evaluated,
        strict.leaves_evaluated,
    )
    lesson.says("really worth {}", moves(solve(lesson.figure("show=cutoff")))[1])


def test_faster_search():
    lesson, game = Lesson("faster-search"), TIC_TAC_TOE.rules
    counts = leaves_by_order(solve(write_nested(random_tree(4, 3, 1))))
    lesson.says("that is {} of {}", counts["best"], counts["all"])
    figure = leaves_by_order(solve(lesson.figure("show=order")))
    assert figure["best"] < figure["now"] < figure["worst"]
    best_first = leaves_by_order(solve(lesson.figure("leaves-read")))
    assert best_first["now"] == best_first["best"] == 3 + 3 - 1
    lesson.says("it would read all {}", leaves_by_order(solve(lesson.figure("order=right")))["now"])
    passes = solve(lesson.figure("deepen"), deepen=True)
    lesson.says("reads only {}, {}, {} and {}.", *(n.value for n in passes.passes[1].leaves_read))
    lesson.says(
        "take {} evaluations, where they would take {}",
        passes.leaves_evaluated,
        sum(search.leaves_evaluated for search in passes.unsorted_passes),
    )
    states = Survey(game).children
    nodes = count_nodes(game, game.start(), None, None, 10**6)[0].nodes
    lesson.says(
        "has {} nodes but only {} different positions, and {} up",
        nodes,
        len(states),
        len(set(map(game.key, states))),
    )
    Lesson("cost").says("has {} nodes", nodes)


def test_chance():
    lesson = Lesson("chance")
    coin, dice = lesson.figure("of=toss"), lesson.figure("steps code")
    lesson.says("= {}, so Max keeps the {}", *moves(solve(coin))[::-1])
    assert len(solve(lesson.figure("of=win").replace("8", "14")).best_moves) == 2
    lesson.says("tie when the prize is 14")
    lesson.says("A is worth {} and B is worth {}", *moves(solve(dice)))
    lesson.says("B rises to {}", solve(dice.replace("4\n      7", "40\n      70")).value)
    sure, _, risky = moves(solve(lesson.figure("opponent=random")))
    lesson.says("the move gets {}, where move A was sure of {}", risky, sure)
    table = lesson.figure("show=opponent")
    lesson.says("rises from {} to {}", solve(table).value, solve(table, opponent="random").value)
    assert table.replace("15", "21") == lesson.figure("opponent=random")
    bounded = lesson.figure("bounds=-2,2")
    assert bounded == lesson.figure("bounds=-10,10")
    tight, wide = (solve(bounded, algorithm="alphabeta", bounds=(-n, n)) for n in (2, 10))
    lesson.says("The left move is worth {}", moves(tight)[0])
    lesson.says("½ × 2 = {}, so the last three", moves(tight)[1])
    leaves = [node for node in tight.tree.root.walk() if not node.children]
    assert tight.leaves_read == leaves[:5] == leaves[:-3]
    assert [leaf.path for leaf in wide.leaves_read] == [leaf.path for leaf in leaves[:-1]]


def test_mixed_strategies():
    lesson = Lesson("mixed-strategies")
    mixed = solve_matrix(lesson.figure("tree"))
    assert lesson.figure("tree") == Lesson("normal-form").figure("safest")
    lesson.says("sure of {}, and a cautious Min gives up at most {}", mixed.maximin, mixed.minimax)
    lesson.says("cross at $p = {}$, where Max averages {}", str(mixed.rows[0]), mixed.value)
    lesson.says("each column with probability {}", *set(map(str, mixed.columns)))
    raised, kicks = (solve_matrix(lesson.figure("ask=value", number)) for number in (0, 1))
    lesson.says("now plays 1A with probability {}", str(raised.rows[0]))
    lesson.says(
        "left with probability {}, and the keeper dives left with probability {}",
        *map(str, (kicks.rows[0], kicks.columns[0])),
    )
    assert solve_matrix(lesson.figure("probability", 1)).saddles == [(0, 0)]


def test_proofs():
    lesson = Lesson("proofs")
    nim = question_of(QuestionSpec("proof-size", lesson.figure("proof-size"), game="nim"))
    fork = question_of(QuestionSpec("move", lesson.figure("ask=move"), game="tic-tac-toe"))
    assert sum(fork.respond(move, {}).is_right for move in fork.choices) == 2
    assert int(nim.known_answers()[0]) == 2 + 2 * 2


def test_nim():
    lesson = Lesson("nim")

    def grundy(position):
        board = Board("nim", position.strip())
        return Census(board.rules, board.state).grundy_numbers[0]

    def solution(ask, number):
        return question_of(
            QuestionSpec(ask, lesson.figure(f"ask={ask}", number), game="nim")
        ).solution

    numbers = [grundy(f"{stones} take 1, 3 or 4") for stones in range(14)]
    lesson.says("| Grundy |" + " {} |" * 7, *numbers[:7])
    assert numbers[7:] == numbers[:7]
    lesson.says(
        "whose numbers are {}, {} and {}, so 4 gets {}", *[numbers[n] for n in (3, 1, 0, 4)]
    )
    lesson.says("2 ⊕ 4 ⊕ 5 = {}", grundy(lesson.figure("minimax-board")))
    together = grundy(lesson.figure("ask=move", -1))
    lesson.says("The sum is {} ⊕ {} ⊕ {} = {}", *[numbers[n] for n in (5, 6, 9)], together)
    assert solution("move", 0).startswith("After “2 from pile 2”,")
    assert solution("move", 1).startswith("After “2 from pile 1”,")
    assert "“1 from pile 1”, “1 from pile 2” or “1 from pile 3”" in solution("move", 2)
    assert solution("winner", 0) == solution("winner", 1) == "Best play ends in a win for P2."


def test_not_zero_sum():
    lesson = Lesson("not-zero-sum")
    before, after = solve(lesson.figure("outcome")), solve(lesson.figure("ask=move"))
    lesson.says("P2 has gone from {} to {}", before.value[1], after.value[1])
    assert [e.is_subgame_perfect for e in normal_form(before).equilibria] == [False, True]
    assert str(solve(lesson.figure("start=problem")).best_move) == "alone"
    dilemma = lesson.figure("ask=better")
    assert [found.payoffs for found in solve_matrix(dilemma).equilibria] == [(-2, -2)]
    assert len(solve_matrix(dilemma.replace("0", "-2")).equilibria) == 3


def test_horizon():
    lesson, game = Lesson("horizon"), TIC_TAC_TOE.rules
    survey, state = Survey(game), game.read(lesson.figure("board"))
    found = survey.blunders(TIC_TAC_TOE.estimate, 6)
    lesson.says("all {} positions", len(survey.choices))
    lesson.says("| Positions with a blunder | {} | {} | {} | {} | {} | {} |", *map(len, found))
    misled = [
        depth for depth, blunders in enumerate(found, 1) if state in [b.state for b in blunders]
    ]
    asked = question_of(QuestionSpec("depth", lesson.figure("ask=depth"), game=game.name))
    assert asked.solution == f"It takes depth {max(misled) + 1}."
    guessed, true = (
        analyse(game, state, Budget(depth), every_move=True).moves for depth in (2, None)
    )
    lesson.says("the corners at {} and the edges at {}", guessed[2].value, guessed[1].value)
    assert (true[2].value, true[2].plies) == (1, 4)
    assert {true[edge].value for edge in (1, 3, 5, 7)} == {0}


def test_the_reader_answers_each_of_the_lectures_questions():
    # A question is in its prompt, or in the paragraph that leads to it.
    sources = [(ROOT / f"docs/lessons/{name}.md").read_text("utf-8") for name in LESSONS]
    asked = r"(?:.+\n)*\n```minimax-question.*\n(?s:.*?)---"
    prompts = " ".join(prompt for source in sources for prompt in re.findall(asked, source))
    topics = (
        "sequence of moves|P1's turn. Who wins|only player 1's|two strategies is better|"
        "from the table|P1 in this game|n turns|subgame, once reached|take the max|"
        "give a strategy|what order|How many nodes"
    )
    assert [topic for topic in topics.split("|") if topic not in " ".join(prompts.split())] == []


def test_each_lesson_is_on_the_start_page_and_ends_with_a_problem():
    listed = re.findall(r"\((\S+)\.md\)", "".join(body for _, body in Lesson("index").fences))
    assert sorted(set(listed)) == LESSONS
    last = {Lesson(name).fences[-1][0].split()[0] for name in LESSONS}
    assert last == {"minimax-question", "minimax-practice", "minimax-code"}
