"""Makes the problem that a spec names. The same spec gives the same problem on every Python."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from minimax_core.analysis.generate import Dice
from minimax_core.model.errors import InputError, quote
from minimax_core.model.settings import Settings, SomeSettings
from minimax_core.model.tree import Tree
from minimax_core.practice.catalogue import PROBLEM_KINDS, feature_of, kinds_for
from minimax_core.practice.first_edition import (
    FIRST_EDITION,
    first_edition_dice,
    first_edition_problem,
)
from minimax_core.practice.problem import Problem
from minimax_core.practice.trees import (
    ProblemRequest,
    check_workable,
    cut_at_limit,
    name_nodes,
    shuffle_leaves,
)
from minimax_core.textbook.solution import tree_to_search
from minimax_core.textbook.solving import read_for_search

KINDS = {name: kind.title for name, kind in PROBLEM_KINDS.items()}
LEVELS = (1, 2, 3)
MOST_SEED = 999_999_999
# A seed's problem never changes within an edition. Only the last is offered.
EDITIONS = (FIRST_EDITION, 2)
_MOST_DRAWS, _MOST_SHUFFLES = 400, 20


@dataclass(frozen=True)
class Spec:
    """The choices that name one problem.

    With a `text`, that tree is the problem, and the level and the seed play no part.
    """

    kind: str = "values"
    level: int = 1
    seed: int = 1
    text: str = ""
    settings: SomeSettings = field(default_factory=dict, hash=False)
    windows: bool = False  # alpha-beta also asks for α, β and the value returned at each node
    edition: int = EDITIONS[-1]

    def __post_init__(self) -> None:
        if self.kind not in PROBLEM_KINDS:
            raise InputError(
                f"{quote(str(self.kind))} is no kind of problem. Use {', '.join(PROBLEM_KINDS)}."
            )
        if type(self.level) is not int or self.level not in LEVELS:
            raise InputError(f"The level is 1, 2 or 3, not {quote(str(self.level))}.")
        if type(self.seed) is not int or not 0 <= self.seed <= MOST_SEED:
            raise InputError(
                f"A problem's number, its seed, is a whole number from 0 to {MOST_SEED:,}."
            )
        if type(self.edition) is not int or self.edition not in EDITIONS:
            raise InputError(f"The edition is 1 or 2, not {quote(str(self.edition))}.")
        if self.text and (reason := PROBLEM_KINDS[self.kind].why_no_tree):
            raise InputError(f"{reason} Choose another kind for a tree.")


def _read(spec: Spec) -> tuple[Tree, Settings]:
    """The reader's tree as it is played, down to the depth limit, and the settings in force."""
    tree, settings = read_for_search(spec.text, None, spec.settings)
    if not tree.has_payoffs:  # such a tree has no Min to play at random
        tree = tree_to_search(tree, settings)
    return cut_at_limit(tree, settings), settings


def suited_kinds(spec: Spec, wanted: Sequence[str]) -> list[str]:
    """The wanted kinds that suit the reader's tree, or else the first of all kinds that does."""
    suited = kinds_for(_read(spec)[0])
    return [kind for kind in wanted if kind in suited] or suited[:1]


def make_problem(spec: Spec) -> Problem:
    if spec.edition == FIRST_EDITION:
        return _drawn(spec, first_edition_dice(spec.kind, spec.level, spec.seed))
    if spec.text:
        return _drawn(spec, Dice(spec.text))
    return _evenly_drawn(spec, _MOST_DRAWS)


def shuffled_problem(spec: Spec) -> Problem:
    """The problem on a reader's tree, with its leaves in an order that the seed gives."""
    return _evenly_drawn(spec, _MOST_SHUFFLES)


def _evenly_drawn(spec: Spec, most_draws: int) -> Problem:
    """Draw a place for the best move, and then problems until one has its best move there."""
    dice = Dice(f"{spec.kind} {spec.level} {spec.seed} edition {spec.edition}")
    # Sixtieths divide evenly among up to six moves.
    best_at = (dice.between(0, 59) + 0.5) / 60
    problem = None
    for _ in range(most_draws):
        try:
            problem = _drawn(spec, dice, best_at)
        except InputError:  # as when a shuffle leaves nothing that turns on the unknown
            continue
        paths = list(problem.moves)
        if not problem.asks_move or problem.best_moves == [paths[int(best_at * len(paths))]]:
            break
    return problem or _drawn(spec, dice)


def _drawn(spec: Spec, dice: Dice, best_at: float | None = None) -> Problem:
    """Draw one problem. With `best_at`, a reader's tree has its leaves shuffled."""
    settings, tree = Settings.of(spec.settings), None
    if spec.text:
        tree, settings = _read(spec)
        _check_suits(tree, spec.kind)
        check_workable(tree)
        name_nodes(tree)
        if best_at is not None:
            shuffle_leaves(tree, dice)
    # A problem is one plain search, of the tree as it is played.
    bounds = settings.bounds if spec.text else None
    settings = replace(
        settings, depth=None, bounds=bounds, opponent="min", deepen=False, window=None
    )
    request = ProblemRequest(dice, spec.level, tree, settings, spec.windows, best_at)
    if spec.edition == FIRST_EDITION:
        return first_edition_problem(spec.kind, request)
    return PROBLEM_KINDS[spec.kind].make(request)


def _check_suits(tree: Tree, kind: str) -> None:
    kinds, feature = kinds_for(tree), feature_of(tree)
    if kind in kinds:
        return
    has = f"has {feature}" if feature else f"has no {PROBLEM_KINDS[kind].needs}"
    if not feature and kind == "tuples":
        has += ", or only pairs with one sum, which count as single scores"
    raise InputError(f"This tree {has}. Practise it as “{KINDS[kinds[0]]}” (kind={kinds[0]}).")
