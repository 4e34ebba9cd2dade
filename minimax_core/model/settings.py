"""The choices in which courses differ."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, TypeAlias

from minimax_core.model.algorithm import ALGORITHMS, Algorithm
from minimax_core.model.bounds import write_bounds, write_window
from minimax_core.model.errors import InputError, quote
from minimax_core.model.formula import read_let

# Settings as JSON. The strings are their types in the widgets.
AllSettings: TypeAlias = Annotated[dict[str, Any], "Settings"]
SomeSettings: TypeAlias = Annotated[dict[str, Any], "Partial<Settings>"]

CONVENTIONS = {
    "cutoff": ("equal", "strict"),
    "fail": ("soft", "hard"),
    "root": ("max", "min"),
    "order": ("left", "right"),
    "scores": ("p1", "mover"),
}
_LEAST = {"depth": 0, "branching": 2}


@dataclass(frozen=True)
class Settings:
    """How to read and search a tree.

    Attributes:
        algorithm: The textbook algorithm to run: "minimax", "negamax" or "alphabeta".
        cutoff: Alpha-beta cuts when α ≥ β ("equal") or only when α > β ("strict").
        fail: A cut node returns the best value it saw ("soft") or the window's edge ("hard").
        root: Who moves first, unless the text says.
        order: The side from which children are searched.
        scores: Whose score a leaf holds: Max's ("p1"), or that of the player to move there.
        depth: The depth limit in plies, or None to search to the leaves.
        let: The values of the unknowns on the leaves, such as "x=3, y=1/2".
        vary: The unknown whose cases are found. By default, the first that `let` leaves out.
        branching: Children per node, for a flat row of leaves.
        format: How to read a text that can be read in several ways, such as "leaves".
        form: How the algorithm is written: as a "single" function, in "short" with no depth,
            with a depth that will "count-up", or as a "pair", one for each player. An algorithm
            without that form keeps its usual one, and so does "short" under a depth limit.
        bounds: The least and the most that a leaf is worth to Max, as "-2,2" or as a pair. One
            may be infinite. Alpha-beta starts at them, and prunes under chance nodes too.
        opponent: Min plays its best ("min"), or each of its moves is as likely ("random").
        deepen: Search to depth 1, 2 and so on, and sort the moves between these passes.
        c: On a tree of wins/visits, the weight of UCB1's bonus, such as "1" or "sqrt(2)".
        log: There, the bonus's logarithm: "ln", "log2" or "log10", or "2ln" and so on.
        wins: There, whose wins a node counts: "mover", "turn", "root" or "solo".
        window: The α and β that alpha-beta starts with, as "-1,1" or as a pair. The root's `value`
            may then be only a bound, which the solution's `bound` tells.
    """

    algorithm: str = "minimax"
    cutoff: Literal["equal", "strict"] = "equal"
    fail: Literal["soft", "hard"] = "soft"
    root: Literal["max", "min"] = "max"
    order: Literal["left", "right"] = "left"
    scores: Literal["p1", "mover"] = "p1"
    depth: int | None = None
    branching: int | None = None
    format: str | None = None
    form: str = "single"
    let: str | None = None
    vary: str | None = None
    bounds: str | None = None
    opponent: Literal["min", "random"] = "min"
    deepen: bool = False
    c: str | None = None
    log: str | None = None
    wins: str | None = None
    window: str | None = None

    def __post_init__(self) -> None:
        for name, choices in setting_choices().items():
            if (choice := getattr(self, name)) not in choices:
                raise InputError(
                    f"{quote(str(choice))} is no choice for {name}. Use {' or '.join(choices)}."
                )
        if not isinstance(self.format, str | None):
            raise InputError(f"The format is a name, not {quote(str(self.format))}.")
        if not isinstance(self.let, str | None):
            raise InputError(f'Write let as "x=3, y=1/2", not as {quote(str(self.let))}.')
        read_let(self.let or "")
        if not isinstance(self.vary, str | None):
            raise InputError(f"vary is one unknown's name, not {quote(str(self.vary))}.")
        for name, least in _LEAST.items():
            number = getattr(self, name)
            if number is not None and (type(number) is not int or number < least):
                raise InputError(
                    f"The {name} is a whole number from {least} up, not {quote(str(number))}."
                )
        if type(self.deepen) is not bool:
            raise InputError(f"deepen is true or false, not {quote(str(self.deepen))}.")
        if self.bounds is not None:
            object.__setattr__(self, "bounds", write_bounds(self.bounds))
        if self.window is not None:
            object.__setattr__(self, "window", write_window(self.window))

    @property
    def method(self) -> Algorithm:
        """The `Algorithm` that `algorithm` names."""
        return ALGORITHMS[self.algorithm]

    @classmethod
    def of(cls, chosen: Mapping[str, Any]) -> "Settings":
        """Make settings from a mapping, such as a link's or a fence's, and refuse unknown names."""
        for name in chosen:
            if name not in SETTING_NAMES:
                raise InputError(
                    f"{quote(name)} is no setting. The settings are {', '.join(SETTING_NAMES)}."
                )
        return cls(**chosen)


def setting_choices() -> dict[str, tuple[str, ...]]:
    """For each setting that is one of several words, those words. The first is the default."""
    forms = dict.fromkeys([form for algorithm in ALGORITHMS.values() for form in algorithm.forms])
    others = {"form": tuple(forms), "opponent": ("min", "random")}
    return {"algorithm": tuple(ALGORITHMS), **CONVENTIONS, **others}


SETTING_NAMES = tuple(setting.name for setting in fields(Settings))
