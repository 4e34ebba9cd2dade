"""What a tree widget may ask for. Each job names its tree by its text and settings.

What only some jobs need is imported late, so that the first edit is solved sooner.
"""

from collections.abc import Callable
from typing import Any, Literal, TypedDict

from minimax_core.analysis.ordering import LeavesByOrder, leaves_by_order
from minimax_core.formats.decoding import decode_text
from minimax_core.formats.nested import write_nested
from minimax_core.formats.python_programs import is_python
from minimax_core.jobs.protocol import Text
from minimax_core.model.counts import CountsTextError
from minimax_core.model.settings import Settings, SomeSettings
from minimax_core.model.tree import GraphTextError
from minimax_core.results.blank_rows import FilledRow, blank_tree, fill_blanks
from minimax_core.results.document import read_document, solved, view
from minimax_core.results.edits import edit
from minimax_core.results.kinds import report_of
from minimax_core.textbook.solution import Solution
from minimax_core.views.tree.scene import Folds


class Remark(TypedDict):
    """A reply that is only a sentence."""

    say: str


class Export(Text):
    """A file's text, and what it could not hold."""

    warning: str


class ExamAnswer(TypedDict):
    """An answer to show, and the same by kind of file, so that copying need not wait for a job."""

    html: str
    files: dict[str, str]


def what_if(text: str, settings: SomeSettings, path: str) -> Remark:
    solution = solved(text, settings)
    return {"say": report_of(solution).what_if(solution.tree.find(path))}


def answer(text: str, settings: SomeSettings, folds: Folds | None = None) -> ExamAnswer:
    return exam_view(solved(text, settings), folds)


def exam_view(solution: Solution, folds: Folds | None = None) -> ExamAnswer:
    from minimax_core.views.answer.sheet import SHEET_WRITERS, sheet_html

    sheet = report_of(solution).answer(folds)
    files = {kind: write(sheet) for kind, write in SHEET_WRITERS.items()}
    return {"html": sheet_html(sheet), "files": files}


def conventions(text: str, settings: SomeSettings) -> dict[str, str]:
    from minimax_core.analysis.conventions import effects

    return effects(solved(text, settings))


def ordering(text: str, settings: SomeSettings) -> LeavesByOrder:
    return leaves_by_order(solved(text, settings))


def export(text: str, settings: SomeSettings, folds: Folds, kind: str, step: int) -> Export:
    from minimax_core.results.export import draw, export_warning

    try:
        solution = solved(text, settings)
    except GraphTextError as error:
        from minimax_core.results.graph import graph_solution

        return {"text": graph_solution(error.tree, settings).draw(kind, step), "warning": ""}
    except CountsTextError as error:
        from minimax_core.results.counts import CountsReport

        return {"text": CountsReport(error.tree, settings).draw(kind, step), "warning": ""}
    return {"text": draw(solution, kind, step, folds), "warning": export_warning(solution, kind)}


def export_steps(
    text: str, settings: SomeSettings, folds: Folds, kind: Literal["tex", "zip"]
) -> Text:
    """Every step as Beamer slides, or as a zip file of pictures in base64."""
    from base64 import b64encode

    from minimax_core.results.export import numbered_pictures, steps_of
    from minimax_core.views.archives import zip_of
    from minimax_core.views.tree.beamer import draw_beamer

    animation = steps_of(solved(text, settings), folds)
    if kind == "tex":
        return {"text": draw_beamer(animation)}
    return {"text": b64encode(zip_of(numbered_pictures(animation, "step"))).decode()}


def export_matrix(text: str, kind: str, format: str | None = None) -> Text:
    from minimax_core.results.matrix import matrix_report

    return {"text": matrix_report(text, Settings(format=format)).export(kind)}


def result(text: str, settings: SomeSettings) -> dict[str, Any]:
    return report_of(solved(text, settings)).json()


def generate(depth: int, branching: int, seed: int) -> Text:
    from minimax_core.analysis.generate import random_tree

    return {"text": write_nested(random_tree(depth, branching, seed))}


def blank(shape: str) -> Text:
    return {"text": write_nested(blank_tree(shape))}


def fill(text: str, settings: SomeSettings, row: str, caret: int) -> FilledRow:
    return fill_blanks(read_document(text, settings), row, caret)


def decode(data: str) -> Text:
    """A file's bytes, sent as hexadecimal digits, as text."""
    return {"text": decode_text(bytes.fromhex(data))}


JOBS: dict[str, Callable[..., Any]] = {
    "view": view,
    "edit": edit,
    "whatIf": what_if,
    "answer": answer,
    "conventions": conventions,
    "ordering": ordering,
    "export": export,
    "exportSteps": export_steps,
    "exportMatrix": export_matrix,
    "result": result,
    "generate": generate,
    "blank": blank,
    "fill": fill,
    "decode": decode,
    "isProgram": is_python,
}
