"""A fence's options, and the element that it becomes."""

import json
import shlex
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from minimax_core.model.errors import InputError, quote
from minimax_core.model.settings import SETTING_NAMES
from minimax_site.assets import built_release

# A lab takes the page's width. With :has() for this, every redraw would restyle the whole page.
_LAB_STYLE = (
    "<style>:root{--mm-measure:none}.md-main .md-main__inner{max-width:96rem;margin-top:0}"
    ".md-content .md-typeset>h1{margin:0;font-size:1.4em}</style>"
)


class Fence:
    """Options are taken one by one; any left over at the end is a mistake."""

    def __init__(self, header: str, body: str, labs: str) -> None:
        try:
            self.kind, *words = shlex.split(header)
        except ValueError:
            raise InputError("A quote in the options is never closed. Close it.") from None
        self.body = body
        self.labs = labs
        self._options = {word.partition("=")[0]: word.partition("=")[2] for word in words}
        self._known: list[str] = []
        self.caption = self.text("caption")
        self.is_lab = self.flag("lab")

    def text(self, name: str, default: str = "") -> str:
        self._known.append(name)
        return self._options.pop(name, default)

    def flag(self, name: str) -> bool:
        present = name in self._options
        if self.text(name):
            raise InputError(f"The option {name} takes no value. Write just {name}.")
        return present

    def number(self, name: str) -> int | None:
        word = self.text(name)
        if word and not word.isdecimal():
            raise InputError(f"The option {name} is a whole number, not {quote(word)}.")
        return int(word) if word else None

    def words(self, name: str, allowed: Sequence[str], default: str = "") -> list[str]:
        words = self.text(name, default).replace(",", " ").split()
        for word in words:
            if word not in allowed:
                raise InputError(
                    f"{quote(word)} is no choice for {name}. Use {', '.join(allowed)}."
                )
        return words

    def choice(self, name: str, allowed: Sequence[str]) -> str:
        return (self.words(name, allowed) or allowed)[0]

    def settings(self) -> dict[str, Any]:
        given = {
            name: self.number(name) if name in ("depth", "branching") else self.text(name) or None
            for name in SETTING_NAMES
        }
        return {name: value for name, value in given.items() if value is not None}

    def element(self, config: Mapping[str, Any], static: str, value: str = "") -> str:
        """The widget's element, holding `static` until its script runs."""
        for name in self._options:
            raise InputError(f"{quote(name)} is no option here. Use {', '.join(self._known)}.")
        data = json.dumps(
            {**config, "lab": self.is_lab, "labs": self.labs, "release": built_release()},
            separators=(",", ":"),
            ensure_ascii=False,
        )
        # JSON is full of double quotes, so the attribute takes single ones.
        attribute = escape(data, quote=False).replace("'", "&#39;")
        caption = f"<figcaption>{escape(self.caption)}</figcaption>" if self.caption else ""
        return (
            f'<figure class="mm-figure{" mm-lab" * self.is_lab}" '
            f'data-search-exclude><{self.kind} class="mm-widget" '
            f'data-solver="idle" data-value="{escape(value)}"{" data-lab" * self.is_lab} '
            f"data-config='{attribute}'>"
            "<div "
            f'class="mm-static">{static}</div></{self.kind}>'
            f"{caption}{_LAB_STYLE * self.is_lab}</figure>"
        )


def summary_html(parts: Sequence[str]) -> str:
    headline, *rest = map(escape, parts)
    spans = "".join(f"<span>{part}</span>" for part in rest)
    return (
        f'<div class="mm-head"><p class="mm-summary"><strong>{headline}</strong>{spans}</p></div>'
    )


def picture_html(svg: str) -> str:
    return f'<div class="mm-scroll" tabindex="0"><div class="mm-canvas">{svg}</div></div>'


def bars_html(bars: Sequence[tuple[str, float, str]]) -> str:
    """Each bar is a name, a share of the width and a figure."""
    rows = "".join(
        f'<span class="mm-name">{escape(name)}</span><span class="mm-bar mm-now">'
        f'<i style="width:{share:.1%}"></i></span><span>{figure}</span>'
        for name, share, figure in bars
    )
    return f'<div class="mm-section"><div class="mm-bars">{rows}</div></div>'
