"""Runs a textbook algorithm on a game, and records every node that it visits."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, Generic, Literal

from minimax_core.games.board import BoardGame
from minimax_core.model.algorithm import SearchFunction
from minimax_core.model.checked_game import CheckedGame, check_play_copies, exact_odds
from minimax_core.model.display import Drawable
from minimax_core.model.errors import MAX_DEPTH, TOO_DEEP, InputError
from minimax_core.model.game import CHANCE, MAX, MIN, Game, Move, Player, State
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node
from minimax_core.model.tree_game import TreeGame
from minimax_core.model.values import Value, show_value, simplest
from minimax_core.model.win_scale import as_number, rank_of_score
from minimax_core.textbook.listing import Listing, listing_for

# Python refuses to print an integer much longer than this.
_MAX_DENOMINATOR_BITS = 10_000


class Visit(Generic[State]):
    """One call of the algorithm.

    `value` is what the call returned, from Max's side. `low` and `high` enclose the node's true
    value, and follow from the leaves that were read alone, so a bound is never taken for a value.
    `children` are in the order searched; `skipped` counts those that a cut-off left out.
    """

    __slots__ = ("children", "high", "low", "player", "skipped", "state", "value")
    value: Value
    low: Value
    high: Value

    def __init__(self, state: State, player: Player) -> None:
        self.state = state
        self.player = player
        self.children: list[Visit[State]] = []
        self.skipped = 0

    def __repr__(self) -> str:
        return f"<Visit {self.state!r}: {self.player.title}, value {self.relation} {self.value}>"

    @property
    def relation(self) -> Literal["=", "≤", "≥"]:
        """How the true value stands to `value`."""
        if self.low == self.high == self.value:
            return "="
        return "≤" if self.high <= self.value else "≥"

    @property
    def best(self) -> list[int]:
        """The places in `children` of the moves that are proved to reach this node's value."""
        if self.player is CHANCE or self.relation != "=":
            return []
        if self.player is MAX:
            return [i for i, child in enumerate(self.children) if child.low >= self.value]
        return [i for i, child in enumerate(self.children) if child.high <= self.value]

    def walk(self) -> Iterator["Visit[State]"]:
        """This visit and those below it, in the order in which they began."""
        pending = [self]
        while pending:
            visit = pending.pop()
            yield visit
            if visit.children:
                pending.extend(reversed(visit.children))


class Result(Drawable, Generic[State, Move]):
    """What a search found. Values are from Max's side, whatever the algorithm.

    Attributes:
        root: The visit of the state that the search began at.
        nodes_visited: The number of calls.
        leaves_evaluated: The number of scores and estimates read.
    """

    window: tuple[Value, Value] = (-inf, inf)  # the first call's α and β
    bounds: tuple[Value, Value] = (-inf, inf)  # no value lies outside
    _visit_type: type[Visit[Any]] = Visit

    def __init__(
        self, game: Game[State, Move], start: State, settings: Settings, has_chance: bool = True
    ) -> None:
        self.game = game
        self.settings = settings
        self.listing = self._listing(has_chance)
        self.nodes_visited = 0
        self.leaves_evaluated = 0
        self.root = self._search(start)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} value{self.root.relation}{self.value} "
            f"best_move={self.best_move} nodes_visited={self.nodes_visited} "
            f"leaves_evaluated={self.leaves_evaluated}>"
        )

    @property
    def value(self) -> Value:
        """The root's value. A won board game has its score, whatever the visits counted for it."""
        if self._scales_wins:
            end = self.root
            while best := end.best:
                end = end.children[best[0]]
            if not self.game.moves(end.state):
                return self.game.score(end.state)
        return simplest(self.root.value)

    @property
    def best_moves(self) -> list[Move]:
        """Every move proved best, in the order searched. Pruning can hide a tie."""
        moves = self.game.moves(self.root.state)
        return [moves[place] for place in self.root.best]

    @property
    def best_move(self) -> Move | None:
        """The first best move; None where no player chooses at the root."""
        return next(iter(self.best_moves), None)

    @cached_property
    def principal_variation(self) -> list[Move]:
        """Both players' best moves, as far as a leaf, the depth limit or a chance node."""
        line = []
        visit = self.root
        while best := visit.best:
            line.append(self.game.moves(visit.state)[best[0]])
            visit = visit.children[best[0]]
        return line

    def visits(self) -> Iterator[Visit[State]]:
        """Each node's visit, root first, in the order searched."""
        return self.root.walk()

    @property
    def depth(self) -> float:
        return inf if self.settings.depth is None else self.settings.depth

    @property
    def _scales_wins(self) -> bool:
        return self.settings.depth is not None and isinstance(self.game, BoardGame)

    def _listing(self, has_chance: bool) -> Listing:
        return listing_for(self.settings, has_chance)

    def _search(self, start: State) -> Visit[State]:
        """Run the listing's code, and record each of its calls as a visit."""
        negates, listing, depth = self.settings.method.negates, self.listing, self.depth
        count = len(listing.parameters)
        suits_any_game = listing.has_chance or (
            isinstance(self.game, TreeGame) and not self.game.tree.has_chance
        )
        checks_turns = len(listing.functions) > 1 or not suits_any_game
        new_visit, enclose = self._visit_type, self._enclose
        top = Visit(start, MAX)
        stack = [top]

        def watch(run: SearchFunction) -> SearchFunction:
            # No *args: a call through C can overflow the browser's stack and end Python for good.
            def record(
                game: Game[State, Move], state: State, a: Any = None, b: Any = None, c: Any = None
            ) -> Value:
                visit = new_visit(state, game.player(state))
                stack[-1].children.append(visit)
                stack.append(visit)
                if len(stack) > MAX_DEPTH + 2:
                    raise InputError(TOO_DEEP)
                if checks_turns and len(stack) - 2 < depth and game.moves(state):
                    self._check_turn(run, visit)
                if count == 3:
                    value = run(game, state, a, b, c)
                elif count == 1:
                    value = run(game, state, a)
                else:
                    value = run(game, state, a, b) if count else run(game, state)
                stack.pop()
                visit.value = -value if negates and visit.player is MIN else value
                self.nodes_visited += 1
                if visit.children:
                    enclose(game, visit)
                else:
                    self.leaves_evaluated += 1
                    visit.low = visit.high = visit.value
                return value

            return record

        game = self.game
        if self._scales_wins:
            game = _WinsFirst(game, lambda: len(stack) - 2)
        elif not isinstance(game, TreeGame | BoardGame):
            game = CheckedGame(game)
            if moves := game.moves(start):
                check_play_copies(game, start, moves)
        first = listing.function_for(game.player(start))
        arguments = listing.first_arguments(depth, *self.window)
        listing.bind(watch)[first.co_name](game, start, *arguments)
        return top.children[0]

    def _enclose(self, game: Game[State, Move], visit: Visit[State]) -> None:
        """Set the interval that an inner node's children prove for it."""
        least, most = self.bounds
        visit.skipped = len(game.moves(visit.state)) - len(visit.children)
        if visit.player is CHANCE:
            check_average(game, visit, visit.value)
            if (least, most) == (-inf, inf):
                visit.low = visit.high = visit.value
            else:
                visit.low, visit.high = average_interval(
                    game, visit, len(visit.children), least, most
                )
            return
        lows = [child.low for child in visit.children]
        highs = [child.high for child in visit.children]
        if visit.player is MAX:
            visit.low, visit.high = max(lows), most if visit.skipped else max(highs)
        else:
            visit.low, visit.high = least if visit.skipped else min(lows), min(highs)

    def _check_turn(self, function: SearchFunction, visit: Visit[State]) -> None:
        """Refuse a form of the algorithm that would return a wrong value at this node."""
        title = self.settings.method.title.lower()
        if visit.player is CHANCE:
            fault = f"This form of {title} has no place for chance."
        elif function.__code__ is not self.listing.function_for(visit.player):
            fault = f"{visit.player.title} moves twice, and a pair of functions must take turns."
        else:
            return
        raise _error_at(self.game, visit, f"{fault} Choose another form or algorithm.")


def limited_score(game: Game[State, Any], state: State, plies: int) -> Value:
    """A finished game's worth beside estimates. On a board, a win outranks them all."""
    if isinstance(game, BoardGame):
        return as_number(rank_of_score(game.score(state), plies), game.win_score)
    return game.score(state)


class _WinsFirst(CheckedGame[State, Move]):
    """A board game whose scores are `limited_score`s. `plies` tells how deep the search is."""

    def __init__(self, game: Any, plies: Callable[[], int]) -> None:
        super().__init__(game)
        self._win_score: int = game.win_score
        self._plies = plies

    def score(self, state: State) -> Value:
        return limited_score(self._game, state, self._plies())

    def estimate(self, state: State) -> Value:
        estimate = super().estimate(state)
        slowest_win = self._win_score - self._plies()
        if not -slowest_win < estimate < slowest_win:
            raise InputError(
                f"The estimate {show_value(estimate)} is as large as a win, which counts "
                f"{self._win_score} less its plies. Give the game a larger win_score."
            )
        return estimate


def average_interval(
    game: Game[State, Any], visit: Visit[State], searched: int, least: Value, most: Value
) -> tuple[Value, Value]:
    """What a chance node's first outcomes prove, if any other may be from `least` to `most`."""
    moves = game.moves(visit.state)
    ranges = [(child.low, child.high) for child in visit.children[:searched]]
    ranges += [(least, most)] * (len(moves) - len(ranges))
    low: Value = 0
    high: Value = 0
    for move, (lowest, highest) in zip(moves, ranges, strict=True):
        # An outcome that cannot happen adds nothing, though its range may be infinite.
        if probability := game.probability(visit.state, move):
            low, high = low + probability * lowest, high + probability * highest
    return low, high


def check_average(game: Game[State, Any], visit: Visit[State], average: Value) -> None:
    """Refuse a chance node whose average is no number, or too long to print."""
    if isinstance(game, CheckedGame):
        exact_odds(game, visit.state)
    if average != average:
        message = (
            "This chance node has no average: it adds ∞ to −∞, or weighs ∞ by 0. "
            "Use large finite values."
        )
    elif isinstance(average, Fraction) and average.denominator.bit_length() > _MAX_DENOMINATOR_BITS:
        message = "This chance node's exact average has over 3,000 digits. Use simpler fractions."
    else:
        return
    raise _error_at(game, visit, message)


def _error_at(game: Game[State, Any], visit: Visit[State], message: str) -> InputError:
    if isinstance(game, TreeGame) and isinstance(visit.state, Node):
        return game.tree.error(visit.state, message)
    return InputError(message)
