"""What names a problem. The same spec gives the same problem on every Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from minimax_core.model.errors import InputError, quote

KINDS = {
    "values": "Back up values",
    "alphabeta": "Trace alpha-beta",
    "strategies": "Strategies",
    "owl": "Open lines",
}
LEVELS = (1, 2, 3)
MOST_SEED = 999_999_999


@dataclass(frozen=True)
class Spec:
    """With a `text`, that tree is the problem, and the level and the seed play no part."""

    kind: str = "values"
    level: int = 1
    seed: int = 1
    text: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    windows: bool = False  # alpha-beta also asks for α, β and the value returned at each node

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(
                f"{quote(str(self.kind))} is no kind of problem. Use {', '.join(KINDS)}."
            )
        if type(self.level) is not int or self.level not in LEVELS:
            raise InputError(f"The level is 1, 2 or 3, not {quote(str(self.level))}.")
        if type(self.seed) is not int or not 0 <= self.seed <= MOST_SEED:
            raise InputError(
                f"A problem's number, its seed, is a whole number from 0 to {MOST_SEED:,}."
            )
        if self.text and self.kind == "owl":
            raise InputError("Open lines are counted on a board. Choose another kind for a tree.")
