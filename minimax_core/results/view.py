"""The JSON that a tree widget gets. `TreeView` has one member for each kind of result."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from minimax_core.model.errors import AmbiguousError, InputError, Offer, ShapeError
from minimax_core.model.settings import AllSettings, SomeSettings
from minimax_core.model.tree import Tree
from minimax_core.results.text_marks import TextMark
from minimax_core.views.matrix.as_json import MatrixView
from minimax_core.views.narration.window_line import WindowLine
from minimax_core.views.tree.as_json import Drawing
from minimax_core.views.tree.preview import draw_preview


class FormatOffer(TypedDict):
    """Another way to read a tree: words to follow "Read as", and the setting that asks for it."""

    label: str
    format: str
    picture: NotRequired[str]


class InputProblem(TypedDict):
    """An `InputError`. Its line and column count from 1, and are 0 where unknown."""

    message: str
    line: int
    column: int
    offers: list[FormatOffer]
    isQuestion: bool  # the text has no fault, but a guess would decide its result
    lacksShape: bool
    output: NotRequired[str]


class TreeAmbiguity(TypedDict):
    """A place where a tree's text could be read otherwise."""

    say: str
    offers: list[FormatOffer]


class TreeReading(TypedDict):
    """How a tree's text was read."""

    notation: str
    title: str
    isRow: bool
    ambiguities: list[TreeAmbiguity]
    notes: list[str]


class PassTable(TypedDict):
    """A row for each pass, and a last one for the total."""

    headings: list[str]
    rows: list[list[str]]
    steps: list[int]  # by which each row is known


class SliderStop(TypedDict):
    """A value of the varying unknown, and the setting `let` that gives it."""

    shown: str
    let: str


class NumberLine(TypedDict):
    """The cases of one unknown, with the stop at which its slider is."""

    stops: list[SliderStop]
    stop: int
    ticks: str  # HTML, as is the table
    table: str


class UnknownsView(TypedDict):
    """The unknowns' values, and the cases of the one that varies or else why there are none."""

    values: dict[str, str]
    varying: str
    line: NotRequired[NumberLine]
    problem: NotRequired[str]


class PayoffKey(TypedDict):
    """The players of a tree with payoff tuples as a menu names them, and how to read a tuple."""

    players: list[str]
    legend: str


class AnyView(TypedDict):
    """What the view of every kind of result has."""

    summary: list[str]
    reading: TreeReading
    settings: AllSettings
    defaults: SomeSettings  # the settings that the text asks for


class DrawnView(AnyView, Drawing):
    """What the view of every result with a picture of a tree has."""

    legend: list[str]
    notes: list[str]  # the reading's, and then the legend
    height: int
    hasChance: bool
    source: str  # the code that searches the tree
    payoffs: PayoffKey | None
    marks: list[TextMark]


class NumberView(DrawnView):
    """What the view of every search for one number has."""

    value: str
    passes: PassTable | None
    window: WindowLine | None
    isAbridged: bool  # the steps between the first and the last are blank


class ValueView(NumberView):
    """A searched tree with a number on each leaf."""

    kind: Literal["values"]


class CasesView(NumberView):
    """A searched tree with unknowns, at one value of each."""

    kind: Literal["cases"]
    unknowns: UnknownsView


class PayoffView(DrawnView):
    """A tree with payoff tuples, after backward induction."""

    kind: Literal["payoffs"]
    value: str
    remarks: list[str]


class BlankView(DrawnView):
    """A tree with blank leaves: the first, the row to go on typing, and each word's leaf."""

    kind: Literal["blanks"]
    firstBlank: str
    row: str
    rowLeaves: list[str]


class UnsearchedView(DrawnView):
    """A tree that can be drawn, and the reason why it cannot be searched."""

    kind: Literal["unsearched"]
    problem: InputProblem
    unknowns: UnknownsView | None


class GraphView(DrawnView):
    """A graph with a loop, solved backwards. One that is too large to draw has no items."""

    kind: Literal["graph"]
    value: str


class CountsView(DrawnView):
    """A tree of wins/visits, with the next round of Monte Carlo tree search."""

    kind: Literal["counts"]
    rules: list[str]
    tables: str  # HTML


class MatrixGameView(AnyView):
    """A solved matrix game."""

    kind: Literal["matrix"]
    value: str
    matrix: MatrixView


SearchView: TypeAlias = ValueView | CasesView | PayoffView
TreeView: TypeAlias = (
    SearchView | BlankView | UnsearchedView | GraphView | CountsView | MatrixGameView
)


def format_offer(offer: Offer, reading: object = None) -> FormatOffer:
    """Describe an offer, with a picture if its `reading` is a tree."""
    described: FormatOffer = {"label": offer.label, "format": offer.format}
    if isinstance(reading, Tree):
        described["picture"] = draw_preview(reading)
    return described


def problem_of(error: InputError) -> InputProblem:
    problem: InputProblem = {
        "message": error.message,
        "line": error.line,
        "column": error.column,
        "offers": [format_offer(offer, error.readings.get(offer.format)) for offer in error.offers],
        "isQuestion": isinstance(error, AmbiguousError),
        "lacksShape": isinstance(error, ShapeError),
    }
    if error.output:
        problem["output"] = error.output
    return problem
