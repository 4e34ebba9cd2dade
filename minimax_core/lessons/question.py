"""What every question has, and the kind whose answer is a number."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from minimax_core.model.errors import InputError
from minimax_core.model.settings import SomeSettings
from minimax_core.model.values import Value, require_value, show_value, simplest, write_value
from minimax_core.views.tree.animation import Animation

# How the reader answers. "edit" and "turn" mean by editing leaves, and by turning them over.
AnswerKind: TypeAlias = Literal["number", "choice", "node", "edit", "turn"]


@dataclass(frozen=True)
class QuestionSpec:
    """A question as its fence states it: what to ask, and about which tree, table or position."""

    ask: str
    text: str = ""
    settings: SomeSettings = field(default_factory=dict, hash=False)
    game: str = ""
    of: str = ""  # the node that is meant, or the leaves that may be edited
    player: str = "max"
    reduced: bool = False


class Response(NamedTuple):
    """A response to an answer. `is_right` is None while the answer is unfinished."""

    is_right: bool | None
    say: str


class LessonQuestion:
    """A question in a lesson, with a response for each right answer and the usual wrong ones.

    In its methods, `leaves` holds the leaves that the reader has edited or turned over, by path.
    """

    def __init__(self, kind: AnswerKind, solution: str, otherwise: str = "") -> None:
        self.kind = kind
        self.solution = solution  # the sentence that states the answer
        self.choices: Sequence[str] = ()
        self.cells: Mapping[str, str] = {}  # on a board, the choice that selecting each cell makes
        self.html = ""  # a board or a table, which no answer changes
        self.drawn: Animation | None = None
        self._otherwise = otherwise
        self._responses: dict[str, Response] = {}

    def add(self, answer: str, is_right: bool, if_wrong: str = "") -> None:
        """List an answer, and what to say if it is wrong. The first entry for an answer stands."""
        self._responses.setdefault(answer, Response(is_right, "" if is_right else if_wrong))
        if self.kind == "choice":
            self.choices = list(self._responses)

    def respond(self, answer: str, leaves: Mapping[str, str]) -> Response:
        return self._responses.get(self._named(answer), Response(False, self._otherwise))

    def _named(self, answer: str) -> str:
        """The choice that an answer means. A stored one may have a move's number."""
        by_number = {str(number): name for number, name in enumerate(self.choices, 1)}
        return answer if answer in self.choices else by_number.get(answer, answer)

    def picture(self, leaves: Mapping[str, str]) -> Animation | None:
        return self.drawn

    def known_answers(self) -> Sequence[str]:
        """The answers to which a page can respond before Python has loaded."""
        return self.choices or list(self._responses)


class NumberQuestion(LessonQuestion):
    """A question whose answer is a number, which `solution` has in place of {}.

    A number whose decimals never end may be rounded to two or more.
    """

    def __init__(self, right: Value, solution: str, otherwise: str) -> None:
        shown = f"{right:,}".replace("-", "−") if isinstance(right, int) else show_value(right)
        super().__init__("number", solution.replace("{}", shown), otherwise)
        self._right = right
        self.add(write_value(right), is_right=True)

    def add_wrong(self, number: Value, say: str) -> None:
        self.add(write_value(number), is_right=False, if_wrong=say)

    def respond(self, answer: str, leaves: Mapping[str, str]) -> Response:
        number, decimals = _typed_number(answer), len(answer.strip().partition(".")[2])
        digits = self._right * 10**decimals
        is_endless = "/" in show_value(self._right)
        if is_endless and decimals and number * 10**decimals in (round(digits), int(digits)):
            if decimals < 2:
                return Response(False, "That is close. Give the fraction, or one more decimal.")
            number = self._right  # rounded, or cut short
        return super().respond(write_value(number), leaves)


def _typed_number(answer: str) -> Value:
    """Read a number, which may also be written as 1,000 or 4 1/3 or 50%. A draw is 0."""
    typed = re.sub(r"\s*/\s*", "/", re.sub(r"^([-−])\s+", r"\1", answer.strip()))
    if not typed:
        raise InputError("Type a number first.")
    if re.fullmatch(r"(?i)(?:a )?(?:draw|tie)\.?", typed):
        return 0
    if re.fullmatch(r"[-−]?[1-9]\d{0,2}([, ]\d{3})+", typed):
        typed = re.sub("[, ]", "", typed)
    if mixed := re.fullmatch(r"([-−]?)(\d+) +(\d+/\d+)", typed):
        size = require_value(mixed[2]) + require_value(mixed[3])
        return simplest(-size if mixed[1] else size)
    if typed.endswith("%"):
        return simplest(require_value(typed[:-1].strip()) * Fraction(1, 100))
    return require_value(typed)
