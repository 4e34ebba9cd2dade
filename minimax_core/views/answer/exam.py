"""What an exam asks of a searched tree, gathered on one sheet."""

from collections import deque

from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.tree import Node
from minimax_core.model.values import Payoffs, Value, show_value, simplest
from minimax_core.textbook.search import Visit
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.trace import Event, trace
from minimax_core.views.answer.leaves import LeafNames
from minimax_core.views.answer.sheet import AnswerSheet
from minimax_core.views.narration.passes import unsorted_total
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.sentences import proved_average
from minimax_core.views.narration.words import move_name, node_name, place_name, window_text
from minimax_core.views.table import Row, Table
from minimax_core.views.tree.scene import SHOW_ALL_UP_TO, Folds, Scene

MOST_NODES = 2000
_CUT_NAMES = (
    "An α-cut stops a Min node, and a β-cut a Max node. Some courses swap these names, so check "
    "which node stopped."
)
_CUTS = {MIN: "α-cut", MAX: "β-cut", CHANCE: "chance cut"}
_Steps = deque[tuple[int, Node, int]]  # each one's number, node and line of code


def begin_answer(solution: Solution) -> AnswerSheet:
    """What the answer for every kind of tree begins with: the value, best move and best line."""
    size = solution.tree.root.size
    if size > MOST_NODES:
        raise InputError(
            f"An exam answer is for a tree of at most {MOST_NODES:,} nodes, and this one has "
            f"{size:,}."
        )
    value: Value | Payoffs = solution.value
    shown = solution.shown_value if isinstance(value, tuple) or solution.bound else value
    sheet = AnswerSheet([("Value", shown)])
    if solution.uses_window:
        sheet.facts.append(("Starting window", window_text(solution)))
    if solution.fails:
        sheet.facts.append(("Returns", f"{show_value(value)} (fails {solution.fails})"))
    if solution.best_moves:
        best, *as_good = map(move_name, solution.best_moves)
        ties = f" (as good for the mover: {', '.join(as_good)})" if as_good else ""
        sheet.facts.append(("Best move", best + ties))
        sheet.facts.append(("Best line", " → ".join(map(move_name, solution.principal_variation))))
    return sheet


def value_answer(solution: Solution, folds: Folds | None) -> AnswerSheet:
    """The answer for a tree of numbers, with the leaves read and the cuts of each pass."""
    sheet, tree = begin_answer(solution), solution.tree
    if solution.passes[0].depth < tree.height:
        sheet.remarks.append("A node at the depth limit counts as a leaf.")
    player = _player_steps(solution, folds)
    for search in solution.passes:
        of_pass = f" at depth {search.depth}" if solution.settings.deepen else ""
        _add_search(sheet, search, of_pass, player)
    if solution.settings.deepen:
        unsorted = unsorted_total(solution)
        sheet.facts += [("Evaluations", solution.leaves_evaluated), ("Without sorting", unsorted)]
    return sheet


def _player_steps(solution: Solution, folds: Folds | None) -> _Steps:
    """The steps of a search in the player. A tree that it folds has others, and so gets none."""
    if not solution.settings.method.prunes or solution.tree.root.size > SHOW_ALL_UP_TO:
        return deque()
    scene = Scene(solution.tree, folds)
    if len(scene.items) < solution.tree.root.size:
        return deque()
    steps = enumerate(SearchAnimation(solution, scene).steps)
    return deque([(n, scene.items[step.item].node, step.line) for n, step in steps if step.call])


def _add_search(sheet: AnswerSheet, search: Solution, of_pass: str, player: _Steps) -> None:
    read, leaves = search.leaves_read, LeafNames(search.tree, search.depth)
    values = ", ".join([show_value(search.visit_of[leaf].value) for leaf in read])
    whose = "Their values for Max" if search.settings.scores == "mover" else "Their values"
    sheet.facts += [(f"Leaves read{of_pass}, in order", leaves.listed(read)), (whose, values)]
    if not search.settings.method.prunes:
        inner = [visit for visit in search.visits() if visit.children]
        rows: list[Row] = [[_node_title(visit), simplest(visit.value)] for visit in inner]
        if rows:
            title = f"Node values{of_pass}"
            sheet.tables.append(Table(["Node", "Value for Max"], rows, title=title))
        return
    sheet.facts.append((f"Leaves pruned{of_pass}", leaves.listed(leaves.all_but(read))))
    windows = _Windows(search, leaves, of_pass, player)
    sheet.tables += [table for table in (windows.cuts, windows.steps) if table.rows]
    if windows.cuts.rows and _CUT_NAMES not in sheet.remarks:
        sheet.remarks.append(_CUT_NAMES)


def _node_title(visit: Visit[Node]) -> str:
    return f"{node_name(visit.state)} ({visit.player.title})"


class _Windows:
    """The table of cuts and the table of steps of one pruning search."""

    def __init__(self, solution: Solution, leaves: LeafNames, of_pass: str, player: _Steps) -> None:
        self.solution = solution
        self.leaves = leaves
        self.cuts = Table(["Cut", "Stops", "Prunes", "Because"], title=f"Cuts{of_pass}")
        self.steps = Table(["Node", "Event", "α", "β"], title=f"α and β at each step{of_pass}")
        self.number: list[int] = []  # of the player's latest step, if the table has that column
        if player:
            self.steps.header.insert(0, "Step")
        for event in trace(solution, solution.visit_of, solution.visit_of):
            if player and player[0][1:] == (event.visit.state, event.line):
                self.number = [player.popleft()[0]]
            self._follow(event)

    def _follow(self, event: Event) -> None:
        visit = event.visit
        if event.kind == "enter":
            self._add_step(event, "starts")
        elif event.kind in ("bound", "weigh"):
            self._add_step(event, self._takes(event.child))
        elif event.kind == "narrow":
            self._add_step(event, f"{self._takes(event.child)}: now {proved_average(event)}")
        elif event.kind == "cut" and visit.skipped:
            self._add_cut(event)
        elif event.kind == "return":
            cut = f"{_CUTS[visit.player]}, " if visit.skipped else ""
            self._add_step(event, f"{cut}returns {show_value(visit.value)}")

    def _add_step(self, event: Event, happens: str) -> None:
        window = event.after["alpha"], event.after["beta"]
        self.steps.rows.append([*self.number, _node_title(event.visit), happens, *window])

    def _takes(self, child: Visit[Node]) -> str:
        value = show_value(child.value)
        if child.children:
            return f"gets {value} from {place_name(child.state)}"
        return f"reads {value} at {node_name(child.state)}"

    def _add_cut(self, event: Event) -> None:
        visit, because = event.visit, self._test(event)
        if event.cause and CHANCE not in (visit.player, event.cause.player):
            because += f" from {place_name(event.cause)}"
        skipped = self.solution.game.moves(visit.state)[len(visit.children) :]
        pruned = self.leaves.listed(self.leaves.under(skipped))
        if inner := [n for n in skipped if n.children and n.depth < self.solution.depth]:
            pruned = f"{', '.join(map(node_name, inner))}: {pruned}"
        self.cuts.rows.append([_CUTS[visit.player], _node_title(visit), pruned, because])

    def _test(self, event: Event) -> str:
        """The comparison that made the cut."""
        after, player = event.after, event.visit.player
        alpha, beta = f"α = {show_value(after['alpha'])}", f"β = {show_value(after['beta'])}"
        below, above = "<>" if self.solution.settings.cutoff == "strict" else "≤≥"
        if player is not CHANCE:
            return f"{beta} {below} {alpha}" if player is MIN else f"{alpha} {above} {beta}"
        if event.is_cut_by_alpha:
            return f"at most {show_value(after['high'])} {below} {alpha}"
        return f"at least {show_value(after['low'])} {above} {beta}"
