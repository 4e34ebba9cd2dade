"""Follow one round of Monte Carlo tree search: its path, and the counts that it leaves."""

from collections.abc import Callable
from functools import cached_property
from math import inf

from minimax_core.analysis.generate import Dice
from minimax_core.analysis.next_round import RESULTS, NextRound
from minimax_core.model.counts import Count
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Payoffs, Value
from minimax_core.practice.marking import Answer, Marking, Numbers, read_number
from minimax_core.practice.problem import FormRow, FormView, Help, Problem
from minimax_core.practice.trees import ProblemRequest
from minimax_core.views.next_round import label, remarks_at, round_steps, rules_of, terms_of
from minimax_core.views.tree.animation import Animation, Step

_NAMES = "ABCDEFGHI"  # a blank that holds one of these is read as a negative number
_PLACES = ("Root", "First choice", "Second choice")


def make_next_round(request: ProblemRequest) -> Problem:
    """Draw counts until no choice is close, and the share alone would choose otherwise."""
    dice, level = request.dice, request.level
    settings = Settings(c=dice.pick(["1", "2"]), wins="root" if level == 3 else "mover")
    outcome = dice.pick(["win", "loss"])
    while True:
        moves = [_drawn_move(dice, level) for _ in range(3)]
        for name, node in zip(_NAMES, moves + [n for m in moves for n in m.children], strict=False):
            node.name = name
        tree = Tree(_parent_of(moves, is_opposed=level < 3))
        problem = RoundProblem(tree, settings, outcome)
        round = problem.round
        sums = [sorted(map(round.ucb1, node.children)) for node in problem.nodes[:-1]]
        is_clear = all(row[-1] - row[-2] > 0.04 for row in sums)
        if is_clear and problem.path_by(problem.share) != round.path:
            return problem


def _drawn_move(dice: Dice, level: int) -> Node:
    visits = [dice.between(2, 9) for _ in range(2)]
    leaves = [Node(state=Count(dice.between(0, n), n), unfinished=True) for n in visits]
    return leaves[0] if level == 1 else _parent_of(leaves, is_opposed=level < 3)


def _parent_of(children: list[Node], is_opposed: bool) -> Node:
    wins = sum(child.state.wins for child in children)
    visits = sum(child.state.visits for child in children)
    return Node(children=children, state=Count(visits - wins if is_opposed else wins, visits))


def _code(name: str) -> int:
    return -1 - _NAMES.index(name)


class RoundProblem(Problem):
    """A tree of wins/visits, with blanks for each node on the path and for its new count."""

    conventions = ()

    def __init__(self, tree: Tree, settings: Settings, outcome: str) -> None:
        super().__init__(tree, settings)
        self.round, self.outcome = NextRound(tree, settings), outcome
        self.nodes = [self.root, *self.round.path]
        names = {f"node:{node.depth}": node.name for node in self.round.path}
        counts = self._counts(self.round.path, self._gain)
        self.truth = {key: _code(name) for key, name in names.items()} | counts
        self.answers = names | {key: str(number) for key, number in counts.items()}
        self.task = (
            "Follow the next Monte Carlo round down to a leaf, and add no node. The playout from "
            f"there is a {outcome} for Max. Give the path, and the new counts along it."
        )
        places = [
            f"{n.name}, under {label(n.parent)}, has {n.state}"
            for n in tree.root.walk()
            if n.parent
        ]
        self.description = (
            f"A game tree of wins/visits. Root has {self.root.state}; {'; '.join(places)}."
        )

    def _gain(self, node: Node) -> int:
        return int(self.round.counts_for_root(node, self.round.wins) == (self.outcome == "win"))

    def _counts(self, path: list[Node], gain: Callable[[Node], int], visit: int = 1) -> Numbers:
        counts: Numbers = {}
        for node in [self.root, *path]:
            counts[f"wins:{node.depth}"] = node.state.wins + gain(node)
            counts[f"visits:{node.depth}"] = node.state.visits + visit
        return counts

    def share(self, node: Node) -> float:
        return self.round.line(node)[0]

    def path_by(self, worth: Callable[[Node], float]) -> list[Node]:
        path = [self.root]
        while path[-1].children:
            path.append(max(path[-1].children, key=worth))
        return path[1:]

    def rules(self) -> list[str]:
        formula, c, whose = rules_of(self.round)
        own = "Each player chooses by their own share of wins."
        return [f"{formula}, with {c} and N the parent's visits.", f"{whose}.", own]

    def forms(self) -> list[FormView]:
        places = list(enumerate(_PLACES[: len(self.nodes)]))
        path = [FormRow(place, [f"node:{depth}"]) for depth, place in places[1:]]
        counts = [FormRow(place, [f"wins:{depth}", f"visits:{depth}"]) for depth, place in places]
        return [FormView("", [], path), FormView("After the playout", ["Wins", "Visits"], counts)]

    def read(self, text: str) -> Value | Payoffs | None:
        name = text.strip().upper()
        if name in list(_NAMES):
            return _code(name)
        number = read_number(text)
        return number if number is not None and 0 <= number < inf else None

    def how_to_write(self, answer: Answer) -> tuple[str, str]:
        return "Not a letter or a number", "Write a node's letter, and counts as whole numbers."

    def _own_path(self, marking: Marking) -> list[Node]:
        """Return the student's path, with the true node for one that is not on its level."""
        named = {(n.depth, _code(n.name)): n for n in self.root.walk() if n.name}
        given = [(n, marking.given.get(f"node:{n.depth}", 0)) for n in self.round.path]
        return [named.get((node.depth, int(code)), node) for node, code in given]

    def mark_steps(self, marking: Marking) -> None:
        for depth in range(1, len(self.nodes)):
            parent = [self.root, *self._own_path(marking)][depth - 1]
            marking.number(f"node:{depth}", _code(self.round.best_children(parent)[0].name))
        for key, follows in self._counts(self._own_path(marking), self._gain).items():
            marking.number(key, follows)

    def diagnose(self, marking: Marking) -> str | None:
        round, own, won = self.round, self._own_path(marking), int(self.outcome == "win")
        if own != round.path:
            paths = {
                "share-only": self.path_by(self.share),
                "opponent-helps": self.path_by(
                    lambda n: n.state.wins / n.state.visits + terms_of(round, n).bonus
                ),
            }
            fitting = [name for name, path in paths.items() if path == own]
        else:
            path = {key: code for key, code in self.truth.items() if key.startswith("node:")}
            tables = {
                "wins-for-all": self._counts(own, lambda node: won),
                "wins-swapped": self._counts(own, lambda node: 1 - self._gain(node)),
                "visits-kept": self._counts(own, self._gain, visit=0),
            }
            fitting = [name for name, table in tables.items() if marking.agrees_with(path | table)]
        return fitting[0] if len(fitting) == 1 else None

    def help(self, key: str) -> Help:
        what, _, depth = key.partition(":")
        node, place = self.nodes[int(depth)], f"the {_PLACES[int(depth)].lower()}"
        if what == "node" and node.parent:
            sums = "; ".join([f"{n.name} {terms_of(self.round, n)}" for n in node.parent.children])
            rule = "The chooser adds a bonus to their own share of wins, and takes the highest sum."
            facts = " ".join([*remarks_at(self.round, node.parent), f"Share plus bonus: {sums}."])
            return Help(place, [rule, facts, f"So it is {node.name}."], node.depth)
        whose = "Max" if self.round.counts_for_root(node, self.round.wins) else "Min"
        rule = "Each node on the path gains a visit, and a win if the player it counts for won."
        hints = [rule, f"{label(node)} has {node.state}, and counts {whose}'s wins."]
        step = len(self.nodes) + list(RESULTS).index(self.outcome)
        return Help(f"the {what} of {place}", [*hints, f"So it has {self.answers[key]}."], step)

    def solved_values(self) -> dict[Node, str]:
        return {}

    def picture(self, solved: bool = False, room_for_windows: bool = True) -> Animation:
        animation = Animation(self.scene)
        for node in self.nodes if solved else ():
            animation.light(node, "done best")
        animation.add(Step(self.description, []))
        return animation

    @cached_property
    def worked(self) -> Animation:
        animation = round_steps(self.round, self.scene)
        del animation.steps[self.help("wins:0").step + 1 :]
        return animation
