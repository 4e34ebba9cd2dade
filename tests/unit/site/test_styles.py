"""The style sheets keep to one scale, style only what exists, and keep the widgets apart.

A sheet that starts with the comment "Shared" may style any widget. Every other sheet belongs to one
element, and may adjust the shared parts inside that element alone.
"""

import re
from itertools import combinations

import pytest

from minimax_core.views.style import RULES
from tests.support.hosting import ROOT

FOLDER = ROOT / "site_src/widgets/styles"
SHEETS = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.css")}
THEME = (ROOT / "docs/assets/theme.css").read_text("utf-8")
SCOPE = re.compile(r"\.mm-figure (minimax-[a-z]+)\.mm-widget")

BREAKPOINTS = {"600px", "900px"}
# For each kind of property, what it may not write out. A hairline of 1px is no space, and a space
# in em follows its text. In `font`, the size is what comes before the line's height.
OFF_SCALE = {
    r"font|font-size": r"^[^/]*\d(px|r?em|pt|vw|%)",
    r"(margin|padding)(-.+)?|(.+-)?gap": r"(?<![\d.])(?![01]px)[\d.]+(px|rem)",
    r"border-(.+-)?radius": r"\d(px|r?em)",
}
# Python lays out the text of a board, and the browser that of a formula.
OWN_SIZES = re.compile(r"\.mm-board(?![\w-])|\bmath\b")


def declarations(css):
    """Each property and its value, after the selectors and queries around it, outermost first."""
    blocks = []
    for text, mark in re.findall(r"([^{};]*)([{};])", re.sub(r"(?s)/\*.*?\*/", "", css)):
        if mark == "{":
            blocks.append(text.strip())
        elif mark == "}":
            blocks.pop()
        elif blocks:
            name, _, value = text.partition(":")
            yield tuple(blocks), name.strip(), value.strip()


def selectors(css):
    """The selectors around each declaration, outermost first."""
    return {
        tuple(block for block in blocks if not block.startswith("@"))
        for blocks, _, _ in declarations(css)
        if not blocks[0].startswith(("@keyframes", "@property"))
    }


def classes(css):
    text = " ".join(selector for nested in selectors(css) for selector in nested)
    return set(re.findall(r"\.([a-z][\w-]*)", text))


def leaks(sheets):
    shared, styled = classes(RULES.replace("}", ";}")), {}
    for name, css in sheets.items():
        if re.match(r"/\*[\s*]*Shared", css):
            shared |= classes(css)
            continue
        for outermost in {nested[0] for nested in selectors(css)}:
            if scope := SCOPE.fullmatch(outermost):
                styled.setdefault(scope[1], set()).update(classes(css))
            else:
                yield f"{name}: {outermost} is not under one widget's element"
    for (one, ours), (other, theirs) in combinations(sorted(styled.items()), 2):
        for name in sorted(ours & theirs - shared - {"mm-figure", "mm-widget"}):
            yield f"{one} and {other} both style .{name}"


def off_scale(css):
    """Each declaration and each query that has a size of its own."""
    for blocks, name, value in declarations(css):
        if name == "font-size" and OWN_SIZES.search(" ".join(blocks)):
            continue
        for properties, literal in OFF_SCALE.items():
            if re.fullmatch(properties, name) and re.search(literal, value):
                yield f"{name}: {value}"
        for block in blocks:
            for condition in re.findall(r"\([^()]*(?:width|inline-size)[^()]*\)", block):
                if set(re.findall(r"[\d.]+[a-z]+", condition)) - BREAKPOINTS:
                    yield condition


@pytest.mark.parametrize("name", [*sorted(SHEETS), "theme.css"])
def test_a_sheet_keeps_to_the_scale(name):
    assert list(off_scale(SHEETS.get(name, THEME))) == []


@pytest.mark.parametrize(
    "rule",
    [
        "font-size: 15px;",
        "font-size: 0.9em;",
        "font: 15px / 1.5 monospace;",
        "padding: 0 14px;",
        "margin-top: -11px;",
        "column-gap: calc(var(--mm-space-1) + 0.1rem);",
        "border-radius: 9px;",
        "@container (width < 620px) { top: 0; }",
        "@media screen and (max-width: 40em) { top: 0; }",
    ],
)
def test_a_size_off_the_scale_is_caught(rule):
    assert len(list(off_scale(f".mm-new {{ {rule} }}"))) == 1


def test_the_scale_is_small_and_has_every_size_that_is_named():
    sizes = r"--mm-(?:text|space|radius)-\w+"
    everything = "".join([THEME, *SHEETS.values()])
    defined = re.findall(rf"({sizes}):", SHEETS["scale.css"])
    assert re.findall(rf"({sizes}):", everything) == defined
    assert set(re.findall(rf"var\(({sizes})", everything)) == set(defined)
    assert len(defined) <= 16


def test_no_rule_after_has_matches_any_element():
    """One such rule makes the browser restyle a whole picture whenever a text in it changes."""
    bare = re.compile(r":has\([^{]*\) [>+~ ]*(?:\*|:(?:first|last|nth|not)[^ ]*) *[,{]")
    assert bare.search("&:has(select) > :first-child {")
    assert [name for name, css in SHEETS.items() if bare.search(css)] == []


def test_every_styled_class_is_written_somewhere():
    sources = [
        *(ROOT / "site_src/widgets").rglob("*.ts"),
        *(ROOT / "site_src/minimax_site").rglob("*.py"),
        *(ROOT / "minimax_core").rglob("*.py"),
    ]
    written = {
        name for path in sources for name in re.findall(r"mm-[\w-]+", path.read_text("utf-8"))
    }
    styled = {name for css in SHEETS.values() for name in classes(css) if name.startswith("mm-")}
    assert styled - written == set()


def test_every_sheet_is_imported():
    assert set(re.findall(r'"\./(.+)"', SHEETS["main.css"])) == SHEETS.keys() - {"main.css"}


def test_each_widget_styles_only_itself():
    assert list(leaks(SHEETS)) == []


@pytest.mark.parametrize(
    ("css", "fault"),
    [
        (".mm-figure .mm-widget { .mm-new { top: 0; } }", "not under one widget"),
        ("@media print { .mm-new { top: 0; } }", "not under one widget"),
        (".mm-figure minimax-cost.mm-widget, .mm-new { top: 0; }", "not under one widget"),
        (".mm-figure minimax-cost.mm-widget { .mm-files { top: 0; } }", "both style .mm-files"),
    ],
)
def test_a_leak_is_caught(css, fault):
    (found,) = leaks(SHEETS | {"new.css": css})
    assert fault in found
