"""A text in the tree lab, with the settings that its reader chose, and the result that it has."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from minimax_core.analysis.unknowns import with_every_value
from minimax_core.formats.choices import STORED, split_format
from minimax_core.formats.detect import may_bring_settings, read_tree
from minimax_core.formats.stages.non_trees import has_rows
from minimax_core.model.counts import CountsTextError
from minimax_core.model.errors import (
    MATRIX_FORMAT,
    MAX_MATRIX_TEXT,
    InputError,
    MatrixTextError,
    Offer,
)
from minimax_core.model.settings import AllSettings, Settings, SomeSettings
from minimax_core.model.tree import GraphTextError, Tree
from minimax_core.results.kinds import report_of
from minimax_core.results.text_marks import as_typed
from minimax_core.results.view import TreeView, format_offer
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.solving import read_for_search, solution_of
from minimax_core.views.tree.scene import Folds

_MATRIX_OFFER = Offer("a matrix game", MATRIX_FORMAT)


def view(
    text: str,
    settings: SomeSettings,
    folds: Folds,
    base: SomeSettings | None = None,
    abridge: bool = False,  # of a search's steps, only the last is wanted
) -> TreeView:
    """The view of a text, whatever its kind of result. `base` holds the course's settings."""
    given = (base or {}) | settings
    try:
        in_force = settings_in_force(text, settings, base)
        shown = _tree_view(text, in_force, folds, abridge)
    except MatrixTextError:
        from minimax_core.results.matrix import matrix_report  # which plain trees do not need

        return matrix_report(text, Settings.of(given)).view(folds)
    except GraphTextError as error:
        from minimax_core.results.graph import graph_solution  # which plain trees do not need

        shown = graph_solution(error.tree, given | error.tree.defaults | settings).view(folds)
    except CountsTextError as error:
        from minimax_core.results.counts import CountsReport  # which plain trees do not need

        shown = CountsReport(error.tree, given).view(folds)
    except InputError as error:
        if _may_be_a_matrix(text, even=False):
            error.offers += (_MATRIX_OFFER,)
        raise
    if shown["kind"] != "matrix":
        shown["marks"] = as_typed(shown["marks"], text)
    reading = shown["reading"]
    is_settled = set(split_format(given.get("format"))) - {STORED} or given.get("branching")
    is_settled = is_settled or shown["kind"] == "counts"
    is_rows = reading["notation"] in ("leaves", "nested") and not is_settled
    has_pairs = reading["notation"] == "payoffs" and not is_settled and _is_a_table_of_pairs(text)
    if has_pairs or (is_rows and _may_be_a_matrix(text, even=True)):
        say = "These rows were read as a tree, where the second player sees the first one's move."
        reading["ambiguities"].insert(0, {"say": say, "offers": [format_offer(_MATRIX_OFFER)]})
    return shown


def read_document(text: str, settings: SomeSettings) -> Tree:
    chosen = Settings.of(settings)
    return read_tree(text, chosen.root, chosen.branching, chosen.format)


def settings_in_force(text: str, settings: SomeSettings, base: SomeSettings | None) -> AllSettings:
    """Every setting. The reader's own come first, then the text's, and then `base`."""
    given = (base or {}) | settings
    if may_bring_settings(text, given.get("format")):
        given = given | read_document(text, given).defaults | settings
    return dict(vars(Settings.of(given)))


def solved(text: str, settings: Mapping[str, Any]) -> Solution:
    """The search of a text. The last one is kept, for folding, exporting and asking "what if"."""
    return _solve(text, tuple(sorted(settings.items())))


@lru_cache(maxsize=1)
def _solve(text: str, settings: tuple[tuple[str, Any], ...]) -> Solution:
    tree, chosen = read_for_search(text, None, dict(settings))
    return solution_of(tree, with_every_value(tree, _in_suitable_form(tree, chosen)))


def _in_suitable_form(tree: Tree, settings: Settings) -> Settings:
    """Fall back to the general form of the code where the course's form cannot search this tree."""
    if settings.form == Settings.form:
        return settings
    inner = [node for node in tree.root.walk() if node.children and node.parent]
    moves_twice = any(node.parent and node.parent.player is node.player for node in inner)
    is_pair = len(settings.method.forms.get(settings.form, ())) > 1
    is_unsuited = tree.has_chance or settings.opponent == "random" or (is_pair and moves_twice)
    return replace(settings, form=Settings.form) if is_unsuited else settings


def _tree_view(text: str, settings: SomeSettings, folds: Folds, abridge: bool) -> TreeView:
    try:
        report = report_of(solved(text, settings))
        report.may_abridge = abridge
        return report.view(folds)
    except (MatrixTextError, GraphTextError, CountsTextError):
        raise
    except InputError as error:
        if unfinished := _unfinished_view(text, settings, folds, error):
            return unfinished
        raise


def _unfinished_view(
    text: str, settings: SomeSettings, folds: Folds, error: InputError
) -> TreeView | None:
    """The picture of a tree whose leaves or estimates are still being typed, if it can be read."""
    from minimax_core.results.unfinished import BlankReport, unsearched_view  # rarely needed

    chosen = Settings.of(settings)
    if not ("?" in text or chosen.depth is not None or chosen.deepen or chosen.bounds):
        return None
    try:
        tree = read_document(text, settings)
    except InputError:
        return None
    if tree.blanks:
        return BlankReport(tree, chosen).view(folds)
    return unsearched_view(tree, chosen, folds, error)


def _is_a_table_of_pairs(text: str) -> bool:
    from minimax_core.formats.matrix import read_matrix  # which plain trees do not need

    try:
        return len(text) <= MAX_MATRIX_TEXT and len(read_matrix(text).second_payoffs) > 1
    except InputError:
        return False


def _may_be_a_matrix(text: str, even: bool) -> bool:
    if not has_rows(text):
        return False
    from minimax_core.formats.matrix import may_be_a_matrix  # which plain trees do not need

    return may_be_a_matrix(text, even)
