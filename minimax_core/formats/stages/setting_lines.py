"""The lines beside a tree that give settings, in any notation.

`Searched with --depth 2` is written by exports. `bounds: -2, 2` bounds the leaves, `window: -1, 1`
gives the first α and β, and `levels: max, chance, min` says who moves on each level.
"""

import re
from dataclasses import replace
from itertools import cycle

from minimax_core.formats.reading import PLAYER_WORDS, Reading
from minimax_core.model.bounds import write_bounds, write_window
from minimax_core.model.errors import InputError
from minimax_core.model.formula import read_let, write_let
from minimax_core.model.game import Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node

_SETTINGS_LINE = (
    r"(?m)^[ \t]*+(?:#|//|%)? ?Searched with"
    r"((?: --(?:scores mover|order right|cutoff strict|fail hard|algorithm \w++|depth \d{1,9}"
    r"|opponent random|deepen|let \S++|bounds=\S++|window=\S++))++)"
    r"[ \t]*$"
)
_BOUNDS_CLUES = ("ounds", "OUNDS", "eaves", "eaf value")
_NUMBER = r"[-−–+]?(?:\.?\d[\d/]*+(?:\.\d++)?(?:e[-+]?\d++)?|∞|inf(?:inity)?+)"
_BOUNDS_LINE = (
    r"(?im)^[ \t]*+(?:#|//|%)? *+(?:(?P<key>(?:leaf )?bounds) *+[:=]?"
    r"|(?:all )?(?:the )?(?:leaves|leaf values) (?:lie |are )?"
    r"(?:in(?: the (?:range|interval))?|within|between|range from)) *+"
    rf"(?P<pair>[\[(]? *+{_NUMBER}(?: *+(?:[,;…]|\.\.++|to|and) *+| ++){_NUMBER} *+[\])]?)"
    r"[.:]?[ \t]*$"
)
_WINDOW_LINE = (
    r"(?im)^[ \t]*+(?:#|//|%)? *+(?:window *+:|(?=(?:α|alpha) *+=)|\((?:α, ?β|alpha, ?beta)\) *+="
    r"|[a-z -]{0,40}?(?:starting|initial|aspiration) window(?: is| of| *+[:=])?) *+"
    rf"[\[(]? *+(?:(?:α|alpha) *+= *+)?(?P<alpha>{_NUMBER}) *+(?:[,;]|to) *+"
    rf"(?:(?:β|beta) *+= *+)?(?P<beta>{_NUMBER}) *+[\])]?\.?[ \t]*$"
)
_NODE_CALLED_WINDOW = r"(?im)^[^#%\n:=>→]*+[:=>→][^#%\n]*\bwindow\b|^[ \t]++window\b"
_NODE_CALLED_BOUNDS = r"(?im)^[ \t]*+\w++ *+[:=][\w ,\[\]]*\bbounds\b"  # in a list of children
_PLAYER = "|".join(sorted(PLAYER_WORDS, key=len, reverse=True))
_LEVELS_LINE = (
    rf"(?im)^[ \t]*+(?:levels|layers) *+: *+((?:(?:{_PLAYER})\b[ ,;>→-]*+){{2,}}+)\.?[ \t]*$"
)


def settings_line(settings: Settings, is_picture: bool) -> str:
    """Write the line that an export needs to have the same value and move when it is opened."""
    flags = []
    needs_algorithm = settings.bounds or settings.deepen or settings.window
    if (is_picture and settings.method.negates) or needs_algorithm:
        flags.append(f"--algorithm {settings.algorithm}")
    # Of equal moves the first searched is best, and deepening sorts by what pruning left known.
    names = ["scores", "order"]
    if settings.deepen or settings.window:  # these rules also decide which bound is returned
        names += ["cutoff", "fail"]
    for name in names:
        if (choice := getattr(settings, name)) != getattr(Settings, name):
            flags.append(f"--{name} {choice}")
    if settings.depth is not None:
        flags.append(f"--depth {settings.depth}")
    if settings.let:
        flags.append(f"--let {write_let(read_let(settings.let))}")
    if settings.bounds:
        flags.append(f"--bounds={settings.bounds}")
    if settings.window:
        flags.append(f"--window={settings.window}")
    if settings.opponent == "random" and not is_picture:  # a picture shows the chance nodes
        flags.append("--opponent random")
    if settings.deepen:
        flags.append("--deepen")
    return f"Searched with {' '.join(flags)}" if flags else ""


def efg_comment(settings: Settings) -> str:
    """Write the settings that the payoffs and chance nodes of an .efg file do not hold already."""
    kept = Settings(algorithm=settings.algorithm, order=settings.order, bounds=settings.bounds)
    if settings.window:
        kept = replace(kept, window=settings.window, cutoff=settings.cutoff, fail=settings.fail)
    line = settings_line(kept, is_picture=False)
    return f"\n{line}\n" if line else ""


def read_settings_line(reading: Reading) -> None:
    """Take the settings from a `Searched with` line and any lines of bounds, and erase those."""
    if "Searched with" in reading.body and (line := re.search(_SETTINGS_LINE, reading.body)):
        for name, word in re.findall(r"--(\w+) (\S+)", line[1]):
            reading.defaults[name] = int(word) if name == "depth" else word
        if "--deepen" in line[1]:
            reading.defaults["deepen"] = True
        for flag in re.finditer(r"--(bounds|window)=(\S+)", line[1]):
            _take_pair(reading, line.start(1) + flag.start(2), flag[1], flag[2])
        reading.erase([line.span()])
    _read_bounds_line(reading)
    _read_window_line(reading)


def may_give_bounds(text: str) -> bool:
    """Tell cheaply whether a text may have a line of bounds. It errs only towards yes."""
    return any(clue in text for clue in _BOUNDS_CLUES)


def _read_bounds_line(reading: Reading) -> None:
    if not may_give_bounds(reading.body):
        return
    lines = list(re.finditer(_BOUNDS_LINE, reading.body))
    if re.search(_NODE_CALLED_BOUNDS, reading.body):
        lines = [line for line in lines if not line["key"]]
    for line in lines:
        _take_pair(reading, line.start("pair"), "bounds", line["pair"])
    reading.erase([line.span() for line in lines])


def _read_window_line(reading: Reading) -> None:
    if not re.search("(?i)window|beta|β", reading.body) or re.search(
        _NODE_CALLED_WINDOW, reading.body
    ):
        return
    lines = list(re.finditer(_WINDOW_LINE, reading.body))
    if not lines or not reading.body.replace(lines[0][0], "").strip():  # it is the tree itself
        return
    say = "This line may give the α and β that the search starts with."
    readings = {"no-window": "no setting", "window": "the starting window"}
    if reading.revise(lines[0].start(), say, readings) == "window":
        for line in lines:
            _take_pair(reading, line.start("alpha"), "window", f"{line['alpha']},{line['beta']}")
        reading.defaults.setdefault("algorithm", "alphabeta")
        reading.erase([line.span() for line in lines])


def _take_pair(reading: Reading, offset: int, name: str, pair: str) -> None:
    try:
        written = write_bounds(pair) if name == "bounds" else write_window(pair)
    except InputError as error:
        raise reading.error(offset, error.message) from None
    if reading.defaults.setdefault(name, written) != written:
        other = "other bounds" if name == "bounds" else "another window"
        raise reading.error(offset, f"The text gives {other} too. Keep one pair.")


def read_levels_line(reading: Reading) -> list[Player]:
    """Return the players that a line of levels lists, if there is one, and erase it."""
    has_clue = any(clue in reading.body for clue in ("evels", "EVELS", "ayers", "AYERS"))
    line = re.search(_LEVELS_LINE, reading.body) if has_clue else None
    if not line:
        return []
    reading.erase([line.span()])
    return [PLAYER_WORDS[word] for word in re.findall(_PLAYER, line[1].lower())]


def give_levels(reading: Reading, root: Node, players: list[Player]) -> None:
    """Give each level of the tree its player. The players repeat as far as the tree goes down."""
    levels = inner_levels(root) if players else []
    for player, level in zip(cycle(players), levels, strict=False):
        for node in level:
            if node.stated_player not in (None, player):
                raise reading.error(
                    node.offset, f"The line of levels puts {player.name} here. Keep one player."
                )
            node.stated_player = player
    if len(players) > len(levels):
        reading.note(f"Left unused: the levels after the first {len(levels)}, where nobody moves.")


def inner_levels(root: Node) -> list[list[Node]]:
    """Return the inner nodes at each depth. There are as many lists as the tree is high."""
    levels, level = [], [root]
    while level := [node for node in level if node.children]:
        levels.append(level)
        level = [child for node in level for child in node.children]
    return levels
