"""The picture of a Monte Carlo search of a board, with the four steps of its last round."""

from typing import Any

from minimax_core.analysis.rounds import Rounds, path_to
from minimax_core.games.board import BoardGame
from minimax_core.model.game import CHANCE, MIN
from minimax_core.model.tree import Node, Tree
from minimax_core.textbook.algorithms.monte_carlo import Tally, ucb1
from minimax_core.views.narration.words import count_of, shorten
from minimax_core.views.tallies import Ucb1, add_selection, show_tally
from minimax_core.views.tree.animation import Animation, Step
from minimax_core.views.tree.scene import Scene

MOST_MOVES = 12  # that are drawn under one node, or named in one sentence
LEAST_SHARE = 0.04  # of all visits, for a node to be drawn
_DEEPEST = 12


def most_visited(node: Tally) -> list[Tally]:
    return sorted(node.children.values(), key=lambda child: -child.visits)[:MOST_MOVES]


class RoundPicture:
    """The much visited part of a search's tree. Steps point at lines of the `source`."""

    def __init__(self, rules: BoardGame[Any], rounds: Rounds, source: str) -> None:
        self.rules, self.rounds, self.last = rules, rounds, rounds.last
        self.lines = {line.split("(")[0]: n for n, line in enumerate(source.split("\n"), 1)}
        self.nodes = {rounds.root: Node(state=rounds.root, unfinished=True)}
        self.animation = Animation(Scene(self._tree()))
        self._style()
        self._begin()
        for node, chosen in zip(self.last.path, self.last.path[1:], strict=False):
            self._select(node, chosen)
        self._expand()
        self._play_out()
        self._back_up()

    def _tree(self) -> Tree:
        root = self.rounds.root
        kept = {*path_to(self.last.child), *most_visited(root)}
        level = [root]
        for depth in range(root.visits):
            for tally in level:
                for move, child in sorted(tally.children.items()):
                    name = self.rules.move_name(tally.state, move)
                    self.nodes[child] = Node(move=name, state=child, unfinished=True)
                    if child.visits >= LEAST_SHARE * root.visits:
                        kept.add(child)
                    if child in kept and depth < _DEEPEST:
                        self.nodes[tally].children.append(self.nodes[child])
            level = [child for tally in level for child in tally.children.values() if child in kept]
        return Tree(self.nodes[root])

    def _style(self) -> None:
        movers: dict[int, set[str]] = {}
        for item in self.animation.scene.items:
            tally = item.node.state
            share = tally.visits / self.rounds.root.visits
            self.animation.edge_widths[item.number] = 1 + 13 * share
            movers.setdefault(item.depth, set()).add(self.rules.sides[tally.mover is MIN])
        self.animation.level_labels = [
            f"{shorten(side.pop())}’s wins" if len(side) == 1 else "" for side in movers.values()
        ]

    def _add(self, function: str, say: str, tally: Tally) -> None:
        number = self.animation.scene.number_of(self.nodes[tally])
        self.animation.add(Step(say, [], self.lines[f"def {function}"], number))

    def _begin(self) -> None:
        for tally, node in self.nodes.items():
            if tally in self.last.before:
                show_tally(self.animation, node, *self.last.before[tally], "done")
            elif tally.parent is self.last.path[-1]:
                show_tally(self.animation, node, 0, 0, "unborn")
            else:
                show_tally(self.animation, node, tally.wins, tally.visits, "done")
        root = self.rounds.root
        self._add("one_round", f"Round {root.visits:,} starts at the root.", root)

    def _select(self, parent: Tally, chosen: Tally) -> None:
        if self.rounds.game.player(parent.state) is CHANCE:
            self.animation.light(self.nodes[chosen], "open best")
            say = f"Selection. Chance does not choose: by its odds it gives {self.nodes[chosen]}."
            self._add("select", say, chosen)
            return
        sums, total = {}, self.last.before[parent][1]
        for _, child in sorted(parent.children.items()):
            wins, visits = self.last.before[child]
            bonus = ucb1(Tally(None, visits=visits), total, self.rounds.c)
            sums[self.nodes[child]] = Ucb1(wins / visits, bonus)
        told = {self.nodes[child] for child in [chosen, *most_visited(parent)]}
        sums = {node: terms for node, terms in sums.items() if node in told}
        add_selection(self.animation, sums, self.nodes[chosen], self.lines["def select"])

    def _expand(self) -> None:
        leaf, child = self.last.path[-1], self.last.child
        name = self.nodes[child].move
        if child is leaf:
            say = "The game is over here, so there is nothing to add."
        elif self.rounds.game.player(leaf.state) is CHANCE:
            say = f"Each outcome of chance gets a node, and by its odds it gives {name}."
        else:
            say = f"{self.rules.mover(leaf.state)} has not tried {name} here, so it gets a node."
        for added in leaf.children.values():
            self.animation.light(self.nodes[added], "open best" if added is child else "done")
        self._add("expand", f"Expansion. {say}", child)

    def _play_out(self) -> None:
        playout = self.last.playout
        names = [self.rules.move_name(state, move) for state, move in playout[:MOST_MOVES]]
        listed = ", ".join(names) + (", …" if playout[MOST_MOVES:] else "")
        say = f"{count_of(len(playout), 'random move')}: {listed}" if names else "No move is left"
        if self.last.result == 0.5:
            ending = "Nobody wins"
        else:
            ending = f"{self.rules.winner(self.last.result - 0.5)} wins"
        self._add("play_out", f"Playout. {say}. {ending}.", self.last.child)

    def _back_up(self) -> None:
        for tally, node in self.nodes.items():
            if tally.parent in self.last.path:  # whose sums no longer hold
                show_tally(self.animation, node, tally.wins, tally.visits, "done")
        for tally in path_to(self.last.child):
            show_tally(self.animation, self.nodes[tally], tally.wins, tally.visits, "done best")
        winner, gain = "Nobody", " and half a win"
        if self.last.result != 0.5:
            winner = self.rules.winner(self.last.result - 0.5)
            gain = f", and those that count {winner}’s wins gain a win"
        say = f"Backing up. {winner} won the playout. Each node on the path gains a visit{gain}."
        # A picture that is wider than its box scrolls to the step's node.
        self._add("back_up", say, most_visited(self.rounds.root)[0])
