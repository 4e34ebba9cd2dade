"""A fence's options, and the element that it becomes."""

import json
import shlex
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from minimax_core.jobs.board import Bar
from minimax_core.jobs.board_view import BoardView
from minimax_core.model.errors import InputError, quote
from minimax_core.model.settings import SETTING_NAMES
from minimax_core.views.tree.as_json import Drawing
from minimax_site.assets import built_release
from minimax_site.embeds import START_SCRIPT
from minimax_site.figures.examples import EXAMPLE_TEXTS

# A lab takes the page's width. With :has() for this, every redraw would restyle the whole page.
_LAB_STYLE = (
    "<style>:root{--mm-measure:none}.md-main .md-main__inner{max-width:96rem;margin-top:0}"
    ".md-content .md-typeset>h1{margin:0;font-size:1.4em}</style>"
)


class Prose(str):
    """Markdown in a fence, which stays a part of its page."""


class Fence:
    """A fenced block. Its figure takes the options one by one, and any left over is an error."""

    def __init__(self, header: str, body: str, labs: str) -> None:
        try:
            self.kind, *words = shlex.split(header)
        except ValueError:
            raise InputError("A quote in the options is never closed. Close it.") from None
        self.body = body
        self.labs = labs
        self._digest = f"{zlib.crc32(json.dumps([words, body]).encode()):x}"
        self._options = {word.partition("=")[0]: word.partition("=")[2] for word in words}
        self._known: list[str] = []
        self.caption = self.text("caption")
        self.is_lab = self.flag("lab")
        self.link_title = self.text("try")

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

    def numbers(self, *names: str) -> dict[str, Any]:
        """Those of these whole numbers that the fence gives."""
        return {name: number for name in names if (number := self.number(name)) is not None}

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
        """The search's settings that the fence gives."""
        given: dict[str, Any] = {}
        for name in SETTING_NAMES:
            if name in ("depth", "branching"):
                given[name] = self.number(name)
            else:
                given[name] = (self.flag(name) if name == "deepen" else self.text(name)) or None
        return {name: value for name, value in given.items() if value is not None}

    def tree_text(self, given: str) -> str:
        """The text that is given, or else that of the example which the fence names."""
        names = self.words("example", list(EXAMPLE_TEXTS))
        if names and given.strip():
            raise InputError("Give either an example or a tree, and not both.")
        return EXAMPLE_TEXTS[names[0]] if names else given

    def formats_to_add(self, error: InputError) -> list[str]:
        """A sentence for each reading that an error offers, if this fence takes a format."""
        return [
            f"To read it as {offer.label}, add format={shlex.quote(offer.format)}."
            for offer in error.offers
            if "format" in self._known
        ]

    def refuse_other_options(self) -> None:
        if self._options:
            name = next(iter(self._options))
            raise InputError(f"{quote(name)} is no option here. Use {', '.join(self._known)}.")

    def link(self, state: Mapping[str, Any]) -> str:
        """A link, titled by the option `try`, that opens a state in the lab on the same page."""
        self.refuse_other_options()
        packed = zlib.compress(json.dumps({**state, "asks": True}).encode())
        code = urlsafe_b64encode(packed).decode().rstrip("=")
        # The theme leaves a link with a target alone, so the lab hears of the new address.
        link = f'<a target="_self" href="#v1={code}">{escape(self.link_title)}</a>'
        return f'<div class="mm-try">{link}</div>'

    def element(self, config: Mapping[str, Any], static: str, value: str = "") -> str:
        """The widget's element, holding `static` until its script runs."""
        if self.link_title:
            raise InputError("Only a tree or a board can have the option try.")
        self.refuse_other_options()
        common = {
            "lab": self.is_lab,
            "labs": self.labs,
            "release": built_release(),
            "digest": self._digest,
        }
        data = json.dumps({**config, **common}, separators=(",", ":"), ensure_ascii=False)
        # JSON is full of double quotes, so the attribute takes single ones.
        attribute = escape(data, quote=False).replace("'", "&#39;")
        caption = f"<figcaption>{escape(self.caption)}</figcaption>" if self.caption else ""
        lab_class, lab_flag, lab_extras = (
            (" mm-lab", " data-lab", _LAB_STYLE + START_SCRIPT) if self.is_lab else ("", "", "")
        )
        return (
            f'<figure class="mm-figure{lab_class}" data-search-exclude>'
            f'<{self.kind} class="mm-widget" data-solver="idle" data-value="{escape(value)}"'
            f"{lab_flag} data-config='{attribute}'>"
            f'<div class="mm-static">{static}</div></{self.kind}>{caption}{lab_extras}</figure>'
        )


def summary_html(parts: Sequence[str]) -> str:
    headline, *rest = map(escape, parts)
    spans = "".join(f"<span>{part}</span>" for part in rest)
    return (
        f'<div class="mm-head"><p class="mm-summary"><strong>{headline}</strong>{spans}</p></div>'
    )


def take_picture(view: Drawing | BoardView) -> str:
    """Move a view's SVG into HTML. The widget reads it from the page, so it is sent only once."""
    svg, view["svg"] = view["svg"], ""
    return picture_html(svg)


def picture_html(svg: str) -> str:
    return f'<div class="mm-scroll" tabindex="0"><div class="mm-canvas">{svg}</div></div>'


def bars_html(bars: Sequence[Bar]) -> str:
    rows = "".join(
        f'<span class="mm-name">{escape(bar["name"])}</span><span class="mm-bar mm-now">'
        f'<i style="width:{bar["share"]:.1%}"></i></span><span>{bar["figure"]}</span>'
        for bar in bars
    )
    return f'<div class="mm-section"><div class="mm-bars">{rows}</div></div>'
