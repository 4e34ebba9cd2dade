"""Builds the figure of a `minimax-board` fence: a board, and the panels that it asks for."""

from dataclasses import asdict, replace
from html import escape
from textwrap import dedent

from minimax_core.analysis.board_tree import TreeChoice
from minimax_core.engine.verdicts import Budget
from minimax_core.games.registry import GAMES, read_position
from minimax_core.jobs import board as board_jobs
from minimax_core.jobs import board_graph, board_mcts, board_tree
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.menus import game_facts
from minimax_core.model.algorithm import ALGORITHMS
from minimax_core.model.errors import InputError
from minimax_site.figures.fence import Fence, bars_html, summary_html, take_picture

_PARTS = (
    "board",
    "values",
    "lines",
    "opponent",
    "tree",
    "graph",
    "mcts",
    "code",
    "steps",
    "tree-controls",
    "compare",
    "why",
    "count",
)
_LAB_PARTS = "board values opponent steps tree-controls"
# Room for the two halves of the toolbar, which take two rows on a phone.
_TOOLS = '<button class="mm-absent" style="width:280px"></button>' * 2
# A count of nodes, not seconds, so that every build draws the same figure.
_BUILD_NODES = 30_000


def board_figure(fence: Fence) -> str:
    board = Board(
        fence.choice("game", list(GAMES)),
        dedent(fence.body).strip("\n") if fence.body.strip() else "",
        fence.text("size"),
        fence.flag("misere"),
        fence.text("heuristic"),
        fence.text("take"),
        format=fence.text("format"),
    )
    engine = fence.choice("engine", ("none", "max", "min"))
    if fence.flag("random"):
        if engine == "none":
            raise InputError("Say which side moves at random: add engine=max or engine=min.")
        board = replace(board, random="max" if engine == "max" else "min")
    is_for_lab = fence.is_lab or fence.link_title
    show = fence.words("show", _PARTS, _LAB_PARTS if is_for_lab else "board values")
    depth, tree_depth = fence.number("depth"), fence.number("tree-depth") or 1
    algorithm, symmetry = fence.choice("algorithm", list(ALGORITHMS)), fence.flag("symmetry")
    sooner = fence.choice("sooner", ("yes", "no")) == "yes"
    choice = TreeChoice(tree_depth, symmetry, algorithm, fence.text("win"), sooner)
    uct = board_mcts.Uct(**fence.numbers("rounds", "seed"))
    doc = asdict(board) | {
        "uct": asdict(uct),
        "depth": depth,
        "source": None,
        "engine": engine,
        "treeDepth": tree_depth,
        "algorithm": algorithm,
        "symmetry": symmetry,
        "win": choice.win,
        "sooner": choice.sooner,
    }
    board.read(board.format)  # whose error has the formats to offer
    view = board_jobs.view(board, lines="lines" in show, setup=False)
    if "problem" in view:
        raise InputError(view["problem"])
    if board.size and "/" not in board.position:  # rows between slashes overrule the option
        read_position(board.game, board.position, board.size, board.misere, board.format)
    if fence.link_title:
        return fence.link(doc | {"panels": show, "waits": False})
    config: dict[str, object] = {"doc": doc, "show": show, "view": view}
    if "why" in show and "values" not in show:
        raise InputError("A proof is of a verdict, so show values with why.")
    if "values" in show:
        budget = Budget(depth, nodes=_BUILD_NODES)
        view = board_jobs.evaluate(board, "lines" in show, budget, report=lambda _: None)
        config["values"] = view
        if fence.is_lab and "findings" in view:
            config["line"] = board_jobs.line(board, view["findings"], budget)
    play, static = "", ""
    if "board" in show:
        play = summary_html(view["summary"]) + (take_picture(view) if view["svg"] else "")
        if view["caption"]:
            play += f'<pre class="mm-state">{escape(view["caption"])}</pre>'
        play = f'<div class="mm-play-side">{play}</div>'
    static += "".join(f'<p class="mm-hint">{escape(note["say"])}</p>' for note in view["notes"])
    if lines := view.get("openLines"):
        first, second = lines["first"]["count"], lines["second"]["count"]
        static += f'<p class="mm-sum">h = {first} − {second} = {lines["difference"]}</p>'
    if "tree" in show:
        tree = config["tree"] = board_tree.tree(board, choice, {})
        static += summary_html(tree["summary"]) + take_picture(tree)
    if "graph" in show:
        graph = config["graph"] = board_graph.graph(board)
        if "tree" in show or not graph["items"]:
            raise InputError("Show the tree or the graph." if graph["items"] else graph["note"])
        static += summary_html(["Each position once", graph["note"]]) + take_picture(graph)
        static += f'<p class="mm-say mm-say-static">{escape(graph["steps"][-1]["say"])}</p>'
    if "mcts" in show:
        if "tree" in show or "graph" in show:
            raise InputError("Show only one of tree, graph and mcts.")
        mcts = config["mcts"] = board_mcts.mcts(board, uct, view.get("findings"))
        static += summary_html([mcts["headline"], mcts["note"]]) + take_picture(mcts)
    if "why" in show:
        if not (known := view.get("findings")):
            raise InputError("This position has no verdict to prove.")
        proof = config["proof"] = board_jobs.proof(board, known, "max", {})
        static += summary_html([proof["claim"]]) + (proof["argument"] or take_picture(proof))
    if "compare" in show:
        reach = depth or game_facts()[board.game]["comparedDepth"]
        comparison = config["comparison"] = board_jobs.comparison(board, reach)
        static += bars_html(comparison["bars"])
    if "count" in show:
        census = config["census"] = board_jobs.census(board, report=lambda _: None)
        static += f'<p class="mm-section">{escape(" ".join(census["counts"]))}</p>'
    static = f"{play}<div>{static}</div>"
    if fence.is_lab:  # the board lies where the widget will have it
        columns = f'<div class="mm-board-columns">{static}</div>'
        static = f'<div class="mm-toolbar">{_TOOLS}</div>{columns}'
    return fence.element(config, static, view["value"])
