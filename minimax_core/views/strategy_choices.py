"""A reader's work with a tree's strategies: the choices made, the table, and a game in play."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias, TypedDict

from minimax_core.analysis.exact import without_window
from minimax_core.analysis.generate import Dice
from minimax_core.analysis.normal_form import NormalForm, PairForm
from minimax_core.analysis.strategies import Strategies, Strategy, options
from minimax_core.model.errors import MOST_LINES, InputError, quote
from minimax_core.model.game import CHANCE, MAX, MIN, Player, Side, side_of
from minimax_core.model.tree import Node
from minimax_core.textbook.solution import Solution
from minimax_core.views.pair_table import PairTable
from minimax_core.views.strategy_table import Labels, ValueTable, show_count

_RANGE = re.compile(r"(\d{1,999})(?:[-–](\d{1,999}))?")

_Line: TypeAlias = tuple[str, Strategy]  # a row or a column of the table, after its name if any


class StrategyState(TypedDict, total=False):
    """`StrategyChoices` as JSON. A strategy is the paths of the children that it chooses."""

    chosen: list[str]
    reduced: bool
    pairs: bool  # the table holds both payoffs, although their sum is constant
    # The table's rows and columns, each with its name. None stands for all.
    max: list[tuple[str, list[str]]] | None
    min: list[tuple[str, list[str]]] | None
    # In a game against a minimax strategy: the reader's side, and the node reached.
    playing: Side | None
    at: str


class StrategyChoices:
    """The edges that a reader has chosen in a tree, their table, and any game in play.

    Whatever of a stored state no longer fits the tree is dropped.
    """

    def __init__(self, solution: Solution, state: Mapping[str, Any], by_path: bool = False) -> None:
        if (count := len(solution.tree.players)) > 2:
            raise InputError(
                f"A table has rows for one player and columns for another, so this game of "
                f"{count} players has none. Backward induction still solves it."
            )
        self.solution = solution = without_window(solution)
        self.sides = {player: Strategies(solution, player) for player in (MAX, MIN)}
        self.labels = Labels(solution.tree, by_path)
        try:
            self.chosen = self._strategy(state.get("chosen", []))
            self.reduced = bool(state.get("reduced", True))
            self.pairs = bool(state.get("pairs"))
            self.lines = {side: self._lines(side, state.get(side.value)) for side in self.sides}
            self.playing = {"max": MAX, "min": MIN}.get(state.get("playing") or "")
            self.at = solution.tree.find(state.get("at", "")) or solution.tree.root
        except (TypeError, ValueError, AttributeError):
            raise InputError("The strategies in this link are damaged. Open it afresh.") from None
        if solution.tree.has_payoffs:
            self.playing = None

    def state(self) -> StrategyState:
        state: StrategyState = {
            "chosen": _paths(self.chosen),
            "reduced": self.reduced,
            "max": _stored(self.lines[MAX]),
            "min": _stored(self.lines[MIN]),
            "playing": side_of(self.playing) if self.playing else None,
            "at": self.at.path,
        }
        if self.pairs:
            state["pairs"] = True
        return state

    @property
    def has_pairs(self) -> bool:
        return self.pairs or self.solution.tree.has_payoffs

    def _strategy(self, paths: list[str]) -> dict[Node, Node]:
        """The choices that lead to the nodes at these paths, where a player has such a choice."""
        strategy = {}
        for child in map(self.solution.tree.find, paths):
            parent = child and child.parent
            if child and parent and parent.player is not CHANCE and options(self.solution, parent):
                strategy[parent] = child
        return strategy

    def _lines(self, side: Player, lines: Any) -> list[_Line] | None:
        """Those of a player's stored lines that are still whole strategies of that player."""
        if lines is None:
            return None
        read = [(str(name), self._strategy(paths)) for name, paths in lines[:MOST_LINES]]
        return [
            (name, s)
            for name, s in read
            if all(n.player is side for n in s) and not self.sides[side].reduce(s).missing
        ]

    def counts(self, side: Player) -> str:
        """How many strategies a player has, in words."""
        full = show_count(self.sides[side].count(reduced=False))
        reduced = show_count(self.sides[side].count(reduced=True))
        return f"{full} full and {reduced} reduced strategies"

    def own(self, side: Player) -> Strategy:
        """The reader's choices at one player's nodes."""
        return {node: self.chosen[node] for node in self.sides[side].nodes if node in self.chosen}

    def shown_lines(self, side: Player) -> list[_Line]:
        """The table's rows or columns; none if there are too many until the reader picks some."""
        lines, strategies = self.lines[side], self.sides[side]
        if lines is None and strategies.count(self.reduced) <= MOST_LINES:
            return [("", strategy) for strategy in strategies.all(self.reduced)]
        return lines or []

    def table(self) -> ValueTable | PairTable | None:
        """The table, or None while a player has no lines in it."""
        lines = {side: self.shown_lines(side) for side in (MAX, MIN)}
        if not all(lines.values()):
            return None
        rows, columns = ([strategy for _, strategy in own] for own in lines.values())
        names = {side: [name for name, _ in own] for side, own in lines.items()}
        if self.has_pairs:
            return PairTable(PairForm(self.solution, rows, columns), self.labels, names)
        return ValueTable(NormalForm(self.solution, rows, columns), self.labels, names)

    def act(self, action: str, side: str = "max", argument: Any = None) -> None:
        """Do what the reader did with one of the widget's controls."""
        player = Player(side)
        match action:
            case "edge":
                self._select(path=argument[0], seed=argument[1])
            case "minimax":
                self.chosen = {**self.sides[MAX].minimax(), **self.sides[MIN].minimax()}
            case "clear":
                self.chosen = {}
            case "lines":
                for own, place in zip((MAX, MIN), argument, strict=True):
                    if place is not None:
                        self._choose_line(own, place)
            case "add":
                self._add_chosen(player)
            case "numbers":
                self.pick_numbers(player, argument)
            case "play" if self.solution.tree.has_payoffs:
                raise InputError("Playing against minimax needs one number on each leaf.")
            case "play":
                self.playing, self.at = player, self.solution.tree.root
                self._reply(seed=argument or 0)
            case "stop":
                self.playing = None

    def _choose_line(self, side: Player, place: int) -> None:
        lines = self.shown_lines(side)
        if 0 <= place < len(lines):
            _, strategy = lines[place]
            self.chosen = {**self.own(side.opponent), **strategy}

    def _select(self, path: str, seed: int) -> None:
        """Make the move to a node if a game is in play, and else choose or unchoose its edge."""
        choice = self._strategy([path])
        if not choice:
            return
        [(parent, child)] = choice.items()
        if self.playing:
            if parent is self.at:
                self.at = child
                self._reply(seed)
        elif self.chosen.pop(parent, None) is not child:
            self.chosen[parent] = child

    def _reply(self, seed: int) -> None:
        """Play the opponent's minimax strategy, and chance, until it is the reader's turn."""
        if not self.playing:
            return
        opponent = self.sides[self.playing.opponent].minimax()
        dice = Dice(seed)
        while options(self.solution, self.at) and self.at.player is not self.playing:
            children = self.at.children
            self.at = opponent.get(self.at) or dice.weighted(
                children, [c.probability for c in children]
            )

    def _add_chosen(self, side: Player) -> None:
        """Add the strategy that is chosen on the tree to the table."""
        strategy, missing = self.sides[side].reduce(self.chosen)
        if missing:
            raise InputError(
                f"{self.labels.player(side)} has yet to choose at {self.labels.place(missing[0])}."
            )
        lines = self.lines[side] or []
        if all(strategy != other for _, other in lines):
            self.lines[side] = [*lines, ("", strategy)][-MOST_LINES:]

    def pick_numbers(self, side: Player, text: str) -> None:
        """Set a player's lines by numbers such as "1-4, 7". No numbers stand for all lines."""
        total = self.sides[side].count(self.reduced)
        numbers: list[int] = []
        for word in re.sub(r"\s*([-–])\s*", r"\1", text).replace(",", " ").split():
            span = _RANGE.fullmatch(word)
            if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= total:
                raise InputError(
                    f"{quote(word)} is not among {self.labels.player(side)}'s strategies, which "
                    f"are numbered from 1 to {show_count(total)}. Write numbers such as 1-4, 7."
                )
            numbers += range(int(span[1]), int(span[2] or span[1]) + 1)[: MOST_LINES + 1]
            if len(numbers) > MOST_LINES:
                raise InputError(f"A table has at most {MOST_LINES} rows and columns. Pick fewer.")
        lines = [(f"#{n}", self.sides[side].at(n - 1, self.reduced)) for n in numbers]
        self.lines[side] = lines or None


def _stored(lines: list[_Line] | None) -> list[tuple[str, list[str]]] | None:
    return None if lines is None else [(name, _paths(strategy)) for name, strategy in lines]


def _paths(strategy: Strategy) -> list[str]:
    return [child.path for child in strategy.values()]
