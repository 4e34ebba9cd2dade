"""The registry of notations."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from minimax_core.formats.reading import Reading
from minimax_core.model.tree import Node


class _LazyModule:
    """A stand-in for a notation's module, which imports it when one of its functions is called.

    Importing them all would compile every notation's patterns, and slow the start in the browser.
    """

    def __init__(self, name: str) -> None:
        self._name = f"{__package__}.{name}"

    def __getattr__(self, function: str) -> Callable[[Reading], object]:
        return lambda reading: getattr(import_module(self._name), function)(reading)


if TYPE_CHECKING:
    from minimax_core.formats import (
        adjacency,
        berkeley,
        dot,
        efg,
        forest,
        leaves,
        listing,
        literal_trees,
        mermaid,
        newick,
        outline,
        qtree,
        sheet,
        text_art,
        tikz,
        tikz_paths,
    )
else:
    adjacency = _LazyModule("adjacency")
    berkeley = _LazyModule("berkeley")
    dot = _LazyModule("dot")
    efg = _LazyModule("efg")
    forest = _LazyModule("forest")
    leaves = _LazyModule("leaves")
    listing = _LazyModule("listing")
    literal_trees = _LazyModule("literal_trees")
    mermaid = _LazyModule("mermaid")
    newick = _LazyModule("newick")
    outline = _LazyModule("outline")
    qtree = _LazyModule("qtree")
    sheet = _LazyModule("sheet")
    text_art = _LazyModule("text_art")
    tikz = _LazyModule("tikz")
    tikz_paths = _LazyModule("tikz_paths")


class Notation(NamedTuple):
    """A way to write a tree as text, with the functions that recognise and read it.

    Attributes:
        name: What `format=` and `Tree.format` call it.
        title: The words that follow "Read as".
        clue: A pattern that every such text holds. Other texts never load the notation's module.
        recognise: Tells whether a text with the clue is in this notation.
        read: Returns the root of the text's tree.
        has_loose_odds: Whether a label that looks like a probability may be one.
        has_plain_names: Whether a name such as "Min 2" is by default no more than a name.
        is_last_resort: Whether it takes texts of which no notation is sure.
    """

    name: str
    title: str
    clue: str
    recognise: Callable[[Reading], bool]
    read: Callable[[Reading], Node]
    has_loose_odds: bool = True
    has_plain_names: bool = False
    is_last_resort: bool = False

    def fits(self, reading: Reading) -> bool:
        return bool(re.search(self.clue, reading.body)) and self.recognise(reading)


_BRACKET = r"[\[({]"
_OUTLINE = Notation(
    "outline",
    "outline",
    "minimax-outline",
    outline.has_header,
    outline.read_outline,
    has_loose_odds=False,
    has_plain_names=True,
)
_ADJACENCY = Notation(
    "adjacency",
    "adjacency lists",
    "[:=→]|->",
    adjacency.is_adjacency,
    adjacency.read_adjacency,
    has_plain_names=True,
)

# The first that fits a text reads it, so those that are surest of themselves come first.
NOTATIONS = (
    _OUTLINE,
    Notation("efg", "Gambit .efg", "EFG", efg.is_efg, efg.read_efg, has_loose_odds=False),
    Notation(
        "berkeley",
        "Berkeley CS188 .test",
        "start_state|successors|num_agents",
        berkeley.is_berkeley,
        berkeley.read_berkeley,
        has_loose_odds=False,
    ),
    Notation("dot", "Graphviz DOT", "graph|GRAPH|Graph", dot.is_dot, dot.read_dot),
    Notation(
        "mermaid",
        "Mermaid",
        "graph|flowchart|-->|Diagram|mindmap",
        mermaid.is_mermaid,
        mermaid.read_mermaid,
    ),
    Notation("forest", "LaTeX forest", "[fF]orest", forest.is_forest, forest.read_forest),
    Notation("qtree", "LaTeX qtree", r"\\Tree|\[\.\D", qtree.is_qtree, qtree.read_qtree),
    Notation("tikz", "TikZ", r"\\node|tikzpicture", tikz.is_tikz, tikz.read_tikz),
    Notation(
        "tikz", "TikZ", r"\\node|tikzpicture", tikz_paths.is_tikz_paths, tikz_paths.read_tikz_paths
    ),
    Notation(
        "sheet",
        "a table with a node a row",
        "(?i)children|parent",
        sheet.is_sheet,
        sheet.read_sheet,
    ),
    Notation(
        "listing", "a listing", r"[├└┣┗╰╠╚]|[|+`\\'][-_]", listing.is_listing, listing.read_listing
    ),
    Notation(
        "drawing",
        "a drawing",
        r"[\\╲┌╭]|\+-+\+|[/|│] *[\n#]",
        text_art.is_drawing,
        text_art.read_drawing,
    ),
    Notation(
        "newick",
        "Newick",
        r"\)[^\W\d]|: ?[-−+./\w]{1,30}\s?[,)]",
        newick.is_newick,
        newick.read_newick,
    ),
    Notation("cmput355", "CMPUT 355 .in", ":", adjacency.is_cmput355, adjacency.read_cmput355),
    _ADJACENCY,
    Notation(
        "tables",
        "a table of children",
        _BRACKET,
        literal_trees.is_tables,
        literal_trees.read_tables,
    ),
    Notation(
        "calls", "constructor calls", _BRACKET, literal_trees.is_calls, literal_trees.read_calls
    ),
    Notation(
        "objects",
        "JSON objects",
        _BRACKET,
        literal_trees.is_objects,
        literal_trees.read_objects,
        has_plain_names=True,
    ),
    Notation("named", "named lists", _BRACKET, literal_trees.is_named, literal_trees.read_named),
    Notation(
        "labelled",
        "lists that start with a value",
        _BRACKET,
        literal_trees.is_labelled,
        literal_trees.read_labelled,
    ),
    Notation(
        "payoffs", "payoff tuples", _BRACKET, literal_trees.is_payoffs, literal_trees.read_payoffs
    ),
    Notation(
        "leaves", "a row of leaves", _BRACKET, literal_trees.is_array, literal_trees.read_array
    ),
    Notation(
        "nested",
        "nested lists",
        _BRACKET,
        literal_trees.is_nested,
        literal_trees.read_nested,
        has_loose_odds=False,
    ),
    Notation(
        "leaves", "a row of leaves", "", leaves.is_leaves, leaves.read_leaves, is_last_resort=True
    ),
    _ADJACENCY._replace(recognise=adjacency.has_lists, is_last_resort=True),
    _OUTLINE._replace(clue="", is_last_resort=True),
)
# The way out for any text. It is never detected.
NUMBERS = Notation("numbers", "a row of all its numbers", "", bool, leaves.read_numbers)
FORMAT_TITLES = {notation.name: notation.title for notation in (*NOTATIONS, NUMBERS)}


def notation_of(reading: Reading) -> Notation:
    """Return the first notation that fits, of those that the format allows, or else the last."""
    allowed = [notation for notation in (*NOTATIONS, NUMBERS) if notation.name in reading.asked]
    if not allowed and reading.shape is not None:
        allowed = [*[notation for notation in NOTATIONS if notation.name == "leaves"], NUMBERS]
    *earlier, last = allowed or NOTATIONS
    return next((notation for notation in earlier if notation.fits(reading)), last)
