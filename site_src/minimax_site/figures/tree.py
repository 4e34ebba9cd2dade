"""The `minimax-tree` fence."""

from html import escape

from minimax_core.app.tree_view import tree_view
from minimax_core.app.trees import solve
from minimax_site.figures.examples import EXAMPLES
from minimax_site.figures.fence import Fence, picture_html, summary_html

_PARTS = ("steps", "code", "text", "algorithm", "depth", "cutoff", "order", "what-if")


def tree_figure(fence: Fence) -> str:
    settings = fence.settings()
    show = fence.words("show", _PARTS, "steps code text" if fence.is_lab else "steps")
    view = tree_view(solve(fence.body, **settings))
    static = summary_html(view["summary"]) + picture_html(view.pop("svg"))
    if "steps" in show:
        static += f'<p class="mm-say mm-say-static">{escape(view["steps"][-1].say)}</p>'
    if "code" in show:
        static += f'<pre class="mm-listing" tabindex="0">{escape(view["source"])}</pre>'
    config = {
        "text": fence.body,
        "settings": settings,
        "show": show,
        "start": fence.choice("start", ("solution", "problem")),
        "view": view,
        "examples": EXAMPLES if fence.is_lab else [],
    }
    return fence.element(config, static, view["value"])
