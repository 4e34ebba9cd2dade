"""A reader's text in LaTeX, and the preamble that lets either engine print it."""

import re
import unicodedata

from minimax_core.model.letters import GREEK, LOWERED, RAISED

_MATH = {"∞": r"\infty", "≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne", "±": r"\pm"}
_MATH |= {"−": "-", "×": r"\times", "→": r"\to", "←": r"\gets", "<": "<", ">": ">", "|": "|"}
_MATH |= {"′": "'", "★": r"\star", "▲": r"\bigtriangleup", "▼": r"\bigtriangledown"}
_MATH |= {"√": r"\surd"}
_ESCAPES = str.maketrans(
    {mark: rf"\{mark}" for mark in "#$%&_"}
    | {mark: f"{{{mark}}}" for mark in "[],=-"}
    | {mark: f"${code}$" for mark, code in _MATH.items()}
    | {mark: rf"\textsubscript{{{plain}}}" for mark, plain in LOWERED.items()}
    | {mark: rf"\textsuperscript{{{plain}}}" for mark, plain in RAISED.items()}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "…": r"\dots{}",
    }
)
_GREEK_WORD = "[\u0370-\u03ff\u1f00-\u1fff]+"
_CYRILLIC = "[\u0400-\u04ff]"
_BEYOND_PDFTEX = "[^\0-\u017f\u0370-\u04ff\u1f00-\u2027\u20ac]"
_FONTS = ("CMU Serif", "DejaVu Serif", "Noto Serif", "Times New Roman")


def escape_latex(text: str) -> str:
    """Text that LaTeX prints as it is, also inside forest's brackets and TikZ's options.

    A Greek letter on its own is a symbol, which needs no package. So is each of αβ.
    """

    def symbol(word: re.Match[str]) -> str:
        if word[0] in GREEK or not word[0].strip("αβ"):
            return "".join(f"$\\{GREEK[letter]}$" for letter in word[0])
        return word[0]

    escaped = re.sub(_GREEK_WORD, symbol, unicodedata.normalize("NFC", text).translate(_ESCAPES))
    return re.sub(r"(?<!\\)\$\$", "", escaped)


def latex_document(kind: str, preamble: str, body: str) -> str:
    """A whole document, with packages for just the alphabets that it uses.

    `kind` is what follows \\documentclass, such as "[11pt]{article}".
    """
    text = preamble + body
    has_greek, has_cyrillic = re.search(_GREEK_WORD, text), re.search(_CYRILLIC, text)
    is_beyond = re.search(_BEYOND_PDFTEX, text)
    advice = "pdflatex or lualatex"
    if is_beyond:
        advice = "lualatex, with a font that has every letter of the labels in \\setmainfont"
    for_pdftex = rf"\usepackage[{'T1,T2A' if has_cyrillic else 'T1'}]{{fontenc}}"
    for_pdftex += r"\usepackage{textalpha}" if has_greek else ""
    font = ""
    if has_greek or has_cyrillic or is_beyond:
        for name in reversed(_FONTS):  # nested, so that the first one installed is used
            use = rf"\setmainfont{{{name}}}\setsansfont{{{name}}}"
            font = rf"\IfFontExistsTF{{{name}}}{{{use}}}{{{font}}}"
    return (
        f"% Compile with {advice}.\n\\documentclass{kind}\n\\usepackage{{iftex}}\n"
        f"\\ifPDFTeX{for_pdftex}\n\\else\\usepackage{{fontspec}}{font}\\fi\n"
        "\\tracinglostchars=3 % a letter that the font lacks is an error, and does not vanish\n"
        f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"
    )
