"""The colours, and the CSS of a drawn tree or board, which the site and exported files share."""

import re

# Each colour in the light theme and in the dark one. Blue and vermilion, for Max and Min, stay
# apart under each kind of colour blindness.
_COLOURS = {
    "ink": ("#1c2430", "#e9edf3"),
    "muted": ("#566173", "#aab4c3"),
    "line": ("#8b95a5", "#778396"),
    "paper": ("#ffffff", "#1e2129"),
    "max": ("#0a62b0", "#78bcff"),
    "max-tint": ("#dcecfb", "#173a5e"),
    "min": ("#b04600", "#ffa869"),
    "min-tint": ("#fde6d5", "#552d12"),
    "chance": ("#6b4fa8", "#c3aef5"),
    "chance-tint": ("#ebe5f7", "#3a2f57"),
    "p3": ("#00735a", "#52d6b0"),
    "p3-tint": ("#d5f2e8", "#12453a"),
    "p4": ("#a8326e", "#f59ac6"),
    "p4-tint": ("#fbdfec", "#56223c"),
    "p5": ("#756400", "#e6d85c"),
    "p5-tint": ("#f5efc2", "#474113"),
    "p6": ("#37414f", "#d3dae5"),
    "p6-tint": ("#dde2ea", "#434b5a"),
    "leaf-tint": ("#eef1f5", "#323845"),
    "now": ("#ffd84d", "#a8841a"),
    "lit": ("#ffedaf", "#5c4e22"),
    "frame": ("#f6cf57", "#a9841f"),
    "frame-edge": ("#c99d1e", "#cfa937"),
    "disc-o": ("#cf4a12", "#ff9752"),
    "felt": ("#23794d", "#27774e"),
    "felt-edge": ("#12492c", "#123d27"),
    "felt-lit": ("#a9c95a", "#93b04c"),
    "black": ("#14171c", "#14171c"),
    "white": ("#f7f7f2", "#f7f7f2"),
    "last-move": ("#e8562a", "#e8562a"),
    "wood": ("#dcb582", "#6b4e2e"),
    "wood-edge": ("#a87c45", "#93703f"),
    "pit": ("#fbf2e2", "#2b241c"),
    "seed": ("#8a5a2b", "#d9b27c"),
    # These are for the widgets around the pictures.
    "panel": ("#f5f7fa", "#262a34"),
    "border": ("#d5dae2", "#414858"),
    "bad": ("#b3261e", "#ffaaa3"),
    "bad-tint": ("#fdeceb", "#4a2422"),
    "good": ("#17692f", "#8fe0a6"),
    "good-tint": ("#e3f5e8", "#1d3b27"),
    "now-tint": ("#fff3c2", "#4a3e14"),
}
LIGHT = {name: light for name, (light, _) in _COLOURS.items()}
DARK = {name: dark for name, (_, dark) in _COLOURS.items()}

# The fill and the stroke of a board's shapes, for SVG and for TikZ. A shape may have several
# paints, of which a later one overrides whatever it does not leave empty.
PAINTS = {
    "cell": ("paper", "line"),
    "bare": ("", "none"),
    "clear": ("none", "none"),
    "control": ("leaf-tint", ""),
    "pit": ("pit", "wood-edge"),
    "rim-x": ("", "max"),
    "rim-o": ("", "min"),
    "lit": ("lit", ""),
    "piece": ("none", "max"),
    "piece-o": ("", "min"),
    "stone": ("muted", "none"),
    "drawn-line": ("none", "ink"),
    "no-stone": ("none", "line"),
    "behind-frame": ("paper", "none"),
    "frame": ("frame", "frame-edge"),
    "disc-x": ("max", "paper"),
    "disc-o": ("disc-o", "paper"),
    "emboss": ("none", "paper"),
    "picked": ("none", "ink"),
    "felt": ("felt", "felt-edge"),
    "felt-line": ("none", "felt-edge"),
    "felt-lit": ("felt-lit", ""),
    "black-disc": ("black", "black"),
    "white-disc": ("white", "felt-edge"),
    "last-move": ("last-move", "none"),
    "legal-move": ("none", "white"),
    "wood": ("wood", "wood-edge"),
    "seed": ("seed", "none"),
    "reach": ("none", "none"),
    "verdict-tag": ("leaf-tint", "none"),
}

RULES = """
.mm-svg{font-family:system-ui,"Segoe UI",Roboto,Helvetica,Arial,sans-serif}
.mm-svg text{fill:var(--mm-ink);font-size:13px;text-anchor:middle}
.mm-svg .value{font-size:15px;font-weight:600}
.mm-svg .value.tuple{font-weight:400}
.mm-svg .own{font-weight:800;text-decoration:underline}
.mm-svg .seat{font-size:12px;font-weight:600}
.mm-svg .name{font-size:12px;font-style:italic;fill:var(--mm-muted)}
.mm-svg .move{font-size:12px}
.mm-svg .pill{fill:var(--mm-paper);stroke:var(--mm-line);stroke-width:.75}
.mm-svg .note{fill:var(--mm-muted)}
.mm-svg .left{text-anchor:end}
.mm-svg .right{text-anchor:start}
.mm-svg .level{font-size:12px;font-weight:700;text-anchor:start;fill:var(--mm-muted)}
.mm-svg .level.score,.mm-svg .level.guess{font-weight:400}
.mm-svg .level.max{fill:var(--mm-max)}
.mm-svg .level.min{fill:var(--mm-min)}
.mm-svg .level.chance{fill:var(--mm-chance)}
.mm-svg .shape{fill:var(--mm-paper);stroke:var(--mm-line);stroke-width:1.5;stroke-linejoin:round}
.mm-svg .shape.max{stroke:var(--mm-max)}
.mm-svg .shape.min{stroke:var(--mm-min)}
.mm-svg .shape.chance{stroke:var(--mm-chance)}
.mm-svg .done .shape{fill:var(--mm-leaf-tint)}
.mm-svg .done .shape.max{fill:var(--mm-max-tint)}
.mm-svg .done .shape.min{fill:var(--mm-min-tint)}
.mm-svg .done .shape.chance{fill:var(--mm-chance-tint)}
.mm-svg .best .shape{stroke-width:2.75}
.mm-svg .best .shape.leaf{stroke:var(--mm-ink)}
.mm-svg .sure .shape.leaf{fill:var(--mm-lit);stroke:var(--mm-ink);stroke-width:2.75}
.mm-svg .halo{fill:transparent;fill-opacity:0;stroke:none;stroke-linejoin:round}
.mm-svg .now .halo{stroke:var(--mm-now);stroke-width:12}
.mm-svg .cause .halo,.mm-svg .option .halo{stroke:var(--mm-ink);stroke-width:12;stroke-opacity:.3}
.mm-svg .cause .note,.mm-svg .now .note{fill:var(--mm-ink);font-weight:700}
.mm-svg .now .name,.mm-svg .cause .name,.mm-svg .option .name{fill:var(--mm-ink);font-weight:700}
.mm-svg .edge{fill:none;stroke:var(--mm-line);stroke-width:1.25;stroke-linecap:round}
.mm-svg .edge{stroke-linejoin:round}
.mm-svg .open .edge{stroke:var(--mm-ink);stroke-width:2}
.mm-svg .taken .edge{stroke:var(--mm-ink);stroke-width:2}
.mm-svg .tie .edge{stroke:var(--mm-ink);stroke-width:2}
.mm-svg .best .edge{stroke:var(--mm-ink);stroke-width:3.5}
.mm-svg .chosen .edge{stroke:var(--mm-max);stroke-width:3}
.mm-svg .by-min .edge{stroke:var(--mm-min)}
.mm-svg .path .edge{stroke-width:6}
.mm-svg .arrow{fill:none;stroke:var(--mm-line);stroke-width:1.25}
.mm-svg .arrow{stroke-linecap:round;stroke-linejoin:round}
.mm-svg .done .pick{stroke:var(--mm-ink);stroke-width:1.75}
.mm-svg .best .pick{stroke-width:3}
.mm-svg .outcome .halo{stroke:var(--mm-now);stroke-width:12}
.mm-svg .hit{fill:none;stroke:transparent;stroke-opacity:0;stroke-width:16}
.mm-svg .best .pill,.mm-svg .open .pill,.mm-svg .now .pill{stroke:var(--mm-ink);stroke-width:1.5}
.mm-svg .pruned .edge,.mm-svg .pruned .shape{stroke-dasharray:4 4;stroke-opacity:.75}
.mm-svg .beyond .edge,.mm-svg .beyond .shape{stroke-dasharray:1 4;stroke-linecap:round}
.mm-svg .pruned text,.mm-svg .beyond text{fill:var(--mm-muted);font-weight:400}
.mm-svg .snip{display:none;stroke:var(--mm-ink);stroke-width:2;stroke-linecap:round}
.mm-svg .cut .snip{display:inline}
.mm-svg .fold{fill:var(--mm-leaf-tint);stroke:var(--mm-line)}
.mm-svg .piece,.mm-svg .emboss{stroke-linecap:round;stroke-linejoin:round}
.mm-svg .no-stone{stroke-dasharray:1 3}
.mm-svg .pruned .board{opacity:.45}
.mm-svg .horizon{stroke:var(--mm-muted);stroke-dasharray:8 5}
"""


def _paint_rule(name: str, fill: str, stroke: str) -> str:
    declarations = []
    for part, colour in (("fill", fill), ("stroke", stroke)):
        if colour == "none":
            declarations.append(f"{part}:none")
        elif colour:
            declarations.append(f"{part}:var(--mm-{colour})")
    return f".mm-svg .{name}{{{';'.join(declarations)}}}\n"


RULES += "".join([_paint_rule(name, *colours) for name, colours in PAINTS.items()])
# The players of a tree with payoff tuples. Their shapes and numbers tell them apart too.
RULES += "".join(
    [
        f".mm-svg .shape.p{number}{{stroke:var(--mm-{colour})}}\n"
        f".mm-svg .done .shape.p{number}{{fill:var(--mm-{colour}-tint)}}\n"
        f".mm-svg .level.p{number},.mm-svg .own.p{number}{{fill:var(--mm-{colour})}}\n"
        for number, colour in enumerate(("max", "min", "p3", "p4", "p5", "p6"), 1)
    ]
)


def standalone_css() -> str:
    """Return the rules in plain light colours, as drawing programs know no CSS variables."""
    return re.sub(r"var\(--mm-([\w-]+)\)", lambda name: LIGHT[name[1]], RULES)


def site_css() -> str:
    """Return the rules with both themes as CSS variables. A printed page is always light."""
    light, dark = ("".join(f"--mm-{k}:{v};" for k, v in theme.items()) for theme in (LIGHT, DARK))
    in_dark = '[data-md-color-scheme="slate"],[data-bs-theme="dark"]'  # Material's, and MkDocs' own
    return f":root{{{light}}}@media screen{{{in_dark}{{{dark}}}}}{RULES}"
