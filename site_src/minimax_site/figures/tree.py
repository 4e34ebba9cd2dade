"""The `minimax-tree` fence, laid out as the widget in `widgets/tree` will draw it."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from minimax_core.analysis.ordering import LeavesByOrder, leaves_by_order
from minimax_core.analysis.strategies import Strategy
from minimax_core.analysis.unknowns import is_all_blank, with_every_value
from minimax_core.formats.decoding import decode_text
from minimax_core.jobs.tree import exam_view
from minimax_core.model.counts import CountsTextError
from minimax_core.model.errors import InputError, MatrixTextError, quote
from minimax_core.model.game import MAX, MIN
from minimax_core.model.settings import Settings
from minimax_core.model.tree import GraphTextError
from minimax_core.results.counts import CountsReport
from minimax_core.results.graph import graph_solution
from minimax_core.results.kinds import report_of
from minimax_core.results.matrix import matrix_report
from minimax_core.results.unfinished import BlankReport
from minimax_core.results.view import AnyView, PassTable, PayoffView, UnknownsView
from minimax_core.textbook.solution import Solution
from minimax_core.textbook.solving import read_for_search, solution_of
from minimax_core.views.matrix.as_json import MatrixView
from minimax_core.views.strategy_choices import StrategyChoices
from minimax_core.views.strategy_view import StrategyView, strategy_view
from minimax_core.views.table import Row, Table, Tag
from minimax_core.views.tree.as_json import Drawing
from minimax_site.figures.examples import EXAMPLES
from minimax_site.figures.fence import Fence, bars_html, summary_html, take_picture

_PARTS = ("steps", "code", "text", "algorithm", "depth", "cutoff", "order", "what-if", "answer")
_VARIANT_PARTS = ("bounds", "opponent", "window", "form", "course")
_STRATEGY_PARTS = ("strategies", "table", "counts", "minimax", "mix")
_STARTS = ("solution", "problem")
_NOTES_IN_VIEW = 2


def tree_figure(fence: Fence) -> str:
    fence.body, settings = decode_text(fence.tree_text(fence.body)), fence.settings()
    show = fence.words(
        "show",
        _PARTS + _VARIANT_PARTS + _STRATEGY_PARTS,
        "steps text" if fence.is_lab or fence.link_title else "steps",
    )
    if fence.link_title:
        return fence.link({"text": fence.body, "settings": settings, "panels": show})
    config = {
        "text": fence.body,
        "settings": settings,
        "show": show,
        "start": "solution",
        "examples": EXAMPLES if fence.is_lab else [],
    }
    try:
        tree, chosen = read_for_search(fence.body, None, settings)
    except MatrixTextError:
        game = matrix_report(fence.body, Settings.of(settings)).view({})
        static = _head_html(game) + _matrix_html(game["matrix"])
        return fence.element(config | {"view": game}, static, game["value"])
    except GraphTextError as error:
        if set(show) - {"steps", "text"} and not fence.is_lab:
            raise InputError("A graph with a loop can show only steps and text.") from None
        config["start"] = fence.choice("start", _STARTS)
        graph = graph_solution(error.tree, settings).view({})
        static = _head_html(graph) + take_picture(graph) + _say_html(graph, show)
        return fence.element(config | {"view": graph}, static, graph["value"])
    except CountsTextError as error:
        return _counts_figure(fence, CountsReport(error.tree, settings), config, show)
    config["start"] = fence.choice("start", _STARTS)
    if chosen.method.prunes and is_all_blank(tree):
        shape = BlankReport(tree, chosen).view({})
        return fence.element(config | {"view": shape}, _head_html(shape) + take_picture(shape))
    solution = solution_of(tree, with_every_value(tree, chosen))
    if chosen.deepen or chosen.window:  # the widget must go on with the algorithm that this implies
        settings["algorithm"] = solution.settings.algorithm
    return _search_figure(fence, solution, config, show)


def _search_figure(
    fence: Fence, solution: Solution, config: dict[str, Any], show: list[str]
) -> str:
    view = report_of(solution).view({})
    strategies = None
    if "strategies" in show:
        strategies, below = _strategies_part(fence, solution, show)
        static = summary_html(strategies["summary"]) + reading_html(view["reading"]) + below
    else:
        static = _head_html(view) + take_picture(view)
    if view["kind"] == "cases" and not strategies:
        static += _cases_html(view["unknowns"])
    static += _say_html(view, show)
    if view["kind"] == "payoffs" and not strategies:
        static += _payoffs_html(view)
    if view["kind"] in ("values", "cases") and view["passes"]:
        static += _passes_html(view["passes"])
    counts = leaves_by_order(solution) if "order" in show else None
    if counts:
        static += _order_html(counts)
    answer = exam_view(solution) if "answer" in show else None
    if answer:
        static += f'<div class="mm-section mm-exam">{answer["html"]}</div>'
    if "code" in show:
        static += f'<pre class="mm-listing" tabindex="0">{escape(view["source"])}</pre>'
    config |= {"view": view, "order": counts, "strategies": strategies, "answer": answer}
    return fence.element(config, static, view["value"])


def _counts_figure(
    fence: Fence, report: CountsReport, config: dict[str, Any], show: list[str]
) -> str:
    if set(show) - {"steps", "text", "course"} and not fence.is_lab:
        raise InputError("A tree of wins/visits can show only steps, text and course.")
    view = report.view({})
    rules = "".join(f"<li>{escape(rule)}</li>" for rule in view["rules"])
    static = summary_html(view["summary"]) + f'<ul class="mm-rules">{rules}</ul>'
    static += reading_html(view["reading"]) + take_picture(view) + _say_html(view, show)
    static += f'<div class="mm-section mm-round">{view["tables"]}</div>'
    return fence.element(config | {"view": view, "start": fence.choice("start", _STARTS)}, static)


def _head_html(view: AnyView) -> str:
    return summary_html(view["summary"]) + reading_html(view["reading"])


def _say_html(view: Drawing, show: list[str]) -> str:
    say = escape(view["steps"][-1]["say"])
    return f'<p class="mm-say mm-say-static">{say}</p>' if "steps" in show else ""


def _payoffs_html(view: PayoffView) -> str:
    legend = view["payoffs"]["legend"] if view["payoffs"] else ""
    remarks = "".join(f'<p class="mm-payoff-remark">{escape(say)}</p>' for say in view["remarks"])
    return f'<div class="mm-payoffs"><p class="mm-hint">{escape(legend)}</p>{remarks}</div>'


def _passes_html(passes: PassTable) -> str:
    rows: list[Row] = [
        [Tag("button", name, {"disabled": ""}), *cells] for name, *cells in passes["rows"]
    ]
    table = Table(passes["headings"], rows, has_row_headings=True)
    html = table.html({"class": "mm-table", "aria-label": "Passes"})
    return f'<div class="mm-section mm-passes">{html}</div>'


def _order_html(counts: LeavesByOrder) -> str:
    orders = {
        "Fewest possible": counts["fewest"],
        "Best first": counts["best"],
        "This order": counts["now"],
        "Worst first": counts["worst"],
        "Most possible": counts["most"],
        "No pruning": counts["all"],
    }
    return bars_html(
        [
            {"name": name, "share": leaves / counts["all"], "figure": f"{leaves:,} leaves"}
            for name, leaves in orders.items()
            if leaves is not None
        ]
    )


def _cases_html(unknowns: UnknownsView) -> str:
    if "line" not in unknowns:
        raise InputError(unknowns["problem"])
    table = unknowns["line"]["table"].replace("<button", "<button disabled")
    return f'<div class="mm-section mm-unknowns"><div class="mm-rows">{table}</div></div>'


def reading_html(reading: Mapping[str, Any]) -> str:
    """The ambiguities and notes, laid out as in the widgets' `tree/reading.ts`."""
    ambiguities = "".join(map(_ambiguity_html, reading["ambiguities"]))
    notes = reading["notes"]
    # A single further note takes no more room than the line that would hide it.
    count = _NOTES_IN_VIEW if len(notes) > _NOTES_IN_VIEW + 1 else len(notes)
    shown = _notes_html(notes[:count])
    if rest := notes[count:]:
        shown += f"<details><summary>{len(rest)} more notes</summary>{_notes_html(rest)}</details>"
    content = ambiguities + shown
    return f'<div class="mm-reading">{content}</div>' if content else ""


def _ambiguity_html(ambiguity: Mapping[str, Any]) -> str:
    """Write an ambiguity with disabled buttons, which hold the room that live ones will take."""
    offers = "".join(
        f'<button class="mm-offer" disabled>Read as {escape(offer["label"])}</button>'
        for offer in ambiguity["offers"]
    )
    return f'<p class="mm-ambiguity"><span>{escape(ambiguity["say"])}</span>{offers}</p>'


def _notes_html(notes: Sequence[str]) -> str:
    return "".join(f'<p class="mm-reading-note">{escape(note)}</p>' for note in notes)


def _matrix_html(view: MatrixView) -> str:
    """A matrix game, laid out as in the widgets' `tree/matrix.ts`."""
    parts = ""
    if view["table"]:
        parts += f'<div class="mm-matrix-box" tabindex="0">{view["table"]}</div>'
    if plot := view["plot"]:
        stop = plot["stops"][plot["best"]]
        parts += (
            f'<div class="mm-envelope"><div style="--x:{stop["x"]}px;--y:{stop["y"]}px">'
            f"{plot['svg']}</div><p>{escape(stop['say'])}</p></div>"
        )
    says = "".join(f"<p>{escape(say)}</p>" for say in view["says"])
    return f'<div class="mm-matrix">{parts}<div class="mm-reasons">{says}</div></div>'


def _strategies_part(fence: Fence, solution: Solution, show: list[str]) -> tuple[StrategyView, str]:
    """The view that the widget starts from, and its static HTML from the picture down."""
    choices = StrategyChoices(solution, {"reduced": not fence.flag("full")})
    for side, option in ((MAX, "rows"), (MIN, "columns")):
        lines = [line.partition(":") for line in fence.text(option).split(";") if line.strip()]
        if lines:
            choices.lines[side] = [(name.strip(), _strategy(choices, s)) for name, _, s in lines]
    chosen = fence.text("chosen")
    if chosen == "minimax":
        choices.act("minimax")
    else:
        choices.chosen = dict(_strategy(choices, chosen))
    for reader in fence.words("play", ("max", "min")):
        choices.act("play", reader)

    view = strategy_view(choices, {})
    static = take_picture(view["drawing"])
    static += f'<p class="mm-section">{escape(view["drawing"]["steps"][-1]["say"])}</p>'
    if "counts" in show:
        counts = " ".join(f"{side['name']} has {side['counts']}." for side in view["sides"])
        static += f'<p class="mm-section">{escape(counts)}</p>'
    if "table" in show:
        static += f'<div class="mm-table-box" tabindex="0">{view["table"]}</div>'
        static += f'<p class="mm-section">{escape(view["conclusion"])}</p>'
        if says := "".join(f"<p>{escape(say)}</p>" for say in view["equilibria"]):
            static += f'<div class="mm-section mm-desk">{says}</div>'
        if view["mixed"] and "mix" in show:
            static += _matrix_html(view["mixed"])
    return view, static


def _strategy(choices: StrategyChoices, names: str) -> Strategy:
    """A strategy from the names, or paths, of the children that it chooses."""
    nodes = {node.title: node for node in choices.solution.tree.root.walk()}
    strategy = {}
    for name in names.split():
        child = nodes.get(name)
        if child is None or child.parent is None:
            raise InputError(f"{quote(name)} is no node that a player can choose. Check the name.")
        strategy[child.parent] = child
    return strategy
