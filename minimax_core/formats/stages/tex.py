"""What the LaTeX notations share: groups, options, and labels as plain text."""

import re

from minimax_core.formats.reading import Reading, blank_matches
from minimax_core.formats.stages.keys import player_in
from minimax_core.model.game import MAX, MIN
from minimax_core.model.letters import GREEK, LOWERED, RAISED
from minimax_core.model.tree import Node

_MARK = re.compile(r"\\.|[{}\[\],]", re.DOTALL)
_SIGNS = {"infty": "∞", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "approx": "≈", "to": "→"}
_SIGNS |= {"alpha": "α", "beta": "β", "times": "×", "dots": "…", "ldots": "…", "quad": " "}
_SIGNS |= {"triangle": "▲", "bigtriangleup": "▲", "bigtriangledown": "▼", "nabla": "▼"}
_SIGNS |= {"vartriangle": "▲", "blacktriangle": "▲", "triangledown": "▼", "blacktriangledown": "▼"}
_SIGNS |= {"textendash": "-", "textemdash": "-"}
_SIGNS |= {"textbackslash": "\\", "textbraceleft": "{", "textbraceright": "}", "textminus": "-"}
_SIGNS |= {"textasciicircum": "^", "textasciitilde": "~", "\\": "\n", ",": " ", ";": " ", "!": ""}
_SIGNS |= {"(": "", ")": "", "ne": "≠", "pm": "±", "gets": "←", "star": "★"}
_SIGNS |= {name: letter for letter, name in GREEK.items()}
_LOOKS = (
    r"(?:text|math)(?:bf|it|rm|sf|tt|sc|normal)?|emph|bf|it|rm|sf|tt|bm|mbox|fbox|boxed|underline"
    r"|boldsymbol|[bx]?cancel|sout|(?:script|footnote|normal)size|tiny|small|[lL]arge|LARGE|[hH]uge"
    r"|left|right|strut|bfseries|itshape|displaystyle"
)
_FRACTION = (
    r"(?:(?<!\d)(?P<whole>\d{1,30}+) ?)?\\[dts]?(?:nice)?frac\s*+"
    r"(?P<above>\{ *-?\d{1,30} *\}|\d)\s*+(?P<below>\{ *\d{1,30} *\}|\d)"
)
_LEVEL_PLAYER = r"(?:for tree|level \d+/\.style|where|if)[^\n\[]{0,80}\b(?:min|chance)(?:node)?\b"
# What only frames, places or styles a picture, and holds no word of the author's.
_FRAME = (
    r"\\(?:begin|end)\{(?:document|figure\*?|center|tikzpicture|forest|frame)\}(?:\[[^\[\]]{0,9}\])?"
    r"|\\(?:node|draw|path)\b[^{;]*+"
    r"|\\(?!caption|text|emph|item|(?:sub)*section|begin|Tree)[a-zA-Z]++\*?"
    r"(?:=|\[[^\[\]]*+\]|\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\})*+"
)


def without_comments(reading: Reading) -> str:
    return re.sub(r"\\.|(%.*)", lambda m: " " * len(m[0]) if m[1] else m[0], reading.body)


def keep_picture(reading: Reading, start: int, end: int) -> None:
    """Leave out what stands around a picture. A preamble and comments need no mention."""
    code = reading.find(without_comments)
    preamble = code.find("\\begin{document}", 0, start)
    leave_out(reading, max(0, preamble), start)
    leave_out(reading, end, len(code))
    if style := re.compile(_LEVEL_PLAYER).search(code, start, min(end, start + 5000)):
        say = "The styles for whole levels are not followed. Only a node's own gives its player."
        reading.confirm(style.start(), say)


def leave_out(reading: Reading, start: int, end: int) -> None:
    """Have the author's own words between two offsets named and checked."""
    reading.name_unused(start, blank_matches(_FRAME, reading.find(without_comments)[start:end]))


def skip_to(reading: Reading, code: str, start: int, stops: str) -> int:
    """Return the place of the first of the `stops` that is outside all braces."""
    opened: list[int] = []
    for mark in _MARK.finditer(code, start):
        if not opened and mark[0] in stops:
            return mark.start()
        if mark[0] == "{":
            opened.append(mark.start())
        elif mark[0] == "}":
            if not opened:
                raise reading.error(mark.start(), "This “}” closes nothing. Remove it.")
            opened.pop()
    if opened:
        raise reading.unclosed_error(opened[-1], "“{”", "}")
    return len(code)


def split_options(reading: Reading, code: str, start: int, end: int) -> list[str]:
    """Split the text between two offsets at the commas outside braces."""
    options = []
    while start <= end:
        stop = min(end, skip_to(reading, code, start, ",[]"))
        while stop < end and code[stop] != ",":
            stop = min(end, skip_to(reading, code, stop + 1, ",[]"))
        options.append(code[start:stop].strip())
        start = stop + 1
    return options


def plain(tex: str) -> str:
    r"""Return a label as it prints. An unknown command stays as a word, so `\sqrt2` is no 2."""
    if tex.isalnum():
        return tex
    tex = re.sub(r"\\(?:[hv]?phantom|color|textcolor|[hv]space)\s*+\{[^{}]*+\}", "", tex)
    tex = re.sub(_FRACTION, _as_fraction, tex)
    # Of Beamer's overlays, what shows on the slides that they name.
    tex = re.sub(r"\\temporal<[^<>]*+>\{[^{}]*+\}(\{[^{}]*+\})\{[^{}]*+\}", r"\1", tex)
    tex = re.sub(r"\\(?:only|visible|uncover|onslide|alert)<[^<>]*+>", "", tex)
    tex = re.sub(r"\\text(sub|super)script\{(.)\}", _as_script, tex)
    return re.sub(r"\\([a-zA-Z]++|.)( *+)|--|[{}$~]", _printed, tex, flags=re.DOTALL).strip()


def _as_script(found: re.Match[str]) -> str:
    marks = LOWERED if found[1] == "sub" else RAISED
    return next((mark for mark, plain in marks.items() if plain == found[2]), found[2])


def _as_fraction(found: re.Match[str]) -> str:
    above, below = (found[part].strip("{ }") for part in ("above", "below"))
    if found["whole"]:
        above = str(int(found["whole"]) * int(below) + int(above))
    return f"{above}/{below}"


def _printed(mark: re.Match[str]) -> str:
    command = mark[1]
    if command is None:
        return {"--": "−", "~": " "}.get(mark[0], "")
    if re.fullmatch(_LOOKS, command):
        return mark[2]
    sign = _SIGNS.get(command, command)
    return sign if command.isalpha() and sign in (command, "-") else sign + mark[2]


def apply_options(reading: Reading, node: Node, options: list[str]) -> None:
    """Take the player from a style, and further text from labels. `name` holds the whole label."""
    for option in filter(None, options):
        key, _, value = (part.strip() for part in option.partition("="))
        if key == "label":
            node.name += "\n" + plain(label_text(value))
        elif key == "edge label":
            node.move = edge_text(value)
        elif key.lower() in ("el", "elo", "my label", "edge text"):
            node.move = plain(value)
        elif not value and (player := player_in(key)):
            node.stated_player = player
        elif not value and re.fullmatch(r"(?i)(up|down)[ _]?tri\w*|tri\w*?[ _]?(up|down)", key):
            node.stated_player = MAX if "up" in key.lower() else MIN
        else:
            reading.unused_keys[key[:40]] = None


def label_text(value: str) -> str:
    """Return the text of `{[options]below:text}`."""
    return re.sub(r"^\{?\s*+(?:\[[^\]]*+\])?(?:[a-z ]++:|-?\d++:)?", "", value)


def edge_text(value: str) -> str:
    """Return the text of the nodes on an edge."""
    parts = re.split(r"node\s*+(?:\[[^\]]*+\])?\s*+(?=\{)", value)[1:]
    texts = [plain(part) for part in parts if "\\parallel" not in part]  # that marks a cut-off
    return " ".join(text for text in texts if text)
