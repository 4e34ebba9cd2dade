"""Worksheets and their keys on paper, from the command line and from a fence."""

import csv
import json
import re
import shlex
import subprocess
import zipfile
from collections import Counter
from contextlib import contextmanager
from hashlib import sha256
from html import escape, unescape
from pathlib import Path

import pytest

from minimax_core.cli import main, worksheets
from minimax_core.jobs.worksheet import preview
from minimax_core.model.errors import InputError
from minimax_core.practice.pages import Printout
from minimax_core.practice.sheet_files import write_sheet
from minimax_core.practice.spec import KINDS, Spec, make_problem
from minimax_core.practice.worksheet import SECRET_SEEDS, Worksheet
from minimax_site.figures import render
from tests.support.commands import has_forest
from tests.support.practice import paths, plain, right_answer
from tests.support.printing import LONG_TITLE, WIDE_TREE, needs_poppler, pages_of
from tests.support.trees import HOSTILE, reached


def write(folder, name, *flags):
    """The worksheet's text and its key's."""
    path = folder / name
    assert main(["worksheet", "-o", str(path), *flags]) == 0
    return [file.read_text("utf-8") for file in (path, path.with_stem(path.stem + "-key"))]


def test_only_the_key_shows_the_prunes_of_each_variant(tmp_path):
    flags = "--kinds", "alphabeta", "--level", "2", "-n", "3", "--seed", "8", "--cutoff", "strict"
    sheet, key = write(tmp_path, "quiz.html", *flags)
    assert not re.search(r'class="pruned|<b>[^<]|--seed', sheet)
    for seed, page in zip((8, 9, 10), key.split("<header>")[1:], strict=True):
        tree = plain(make_problem(Spec("alphabeta", 2, seed, edition=2)).root)
        states = re.findall(r'data-node="\d+" class="([^"]*)"', page)
        drawn = [
            path for path, state in zip(paths(tree), states, strict=True) if "pruned" not in state
        ]
        assert drawn == reached(tree, True, False, None, "p1")


@pytest.mark.parametrize("kind", ["strategies", "owl"])
def test_the_keys_tables_hold_the_oracles_answers(kind, tmp_path):
    flags = "--kinds", kind, "--seed", "1", "--edition", "1", "--title", HOSTILE
    sheet, key = write(tmp_path, "quiz.html", *flags)
    answer = right_answer({"kind": kind, "edition": 1}, make_problem(Spec(kind, edition=1)))
    expected = [
        text for blank, text in answer.items() if blank not in ("move", "maximin", "value:")
    ]
    assert re.findall(r"<td>([^<]+)</td>", key.replace("−", "-")) == expected
    assert not re.search(r"<td>[^<]", sheet)
    assert escape(HOSTILE) in sheet and "<img" not in sheet


def command_in(key):
    """What a key says will make its sheet again."""
    text = key.read_text("utf-8-sig")
    if key.suffix == ".csv":
        return next(csv.DictReader(text.splitlines(keepends=True)))["command"]
    if key.suffix == ".html":
        return unescape(re.sub("<.*?>", "", re.search("<code>(.*?)</code>", text)[1]))
    return re.search("^minimax worksheet .*", text, re.MULTILINE)[0]


def follow(command):
    program, *arguments = shlex.split(command)
    assert program == "minimax" and main(arguments) == 0
    return Path(arguments[-1])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my exam.tree").write_text("[[3, 12], [2, 4]]\n# Searched with --scores mover")
    return tmp_path


@pytest.mark.parametrize("ending", ["html", "tex", "xml", "zip"])
def test_each_sheet_has_a_new_seed_that_only_its_key_gives(ending, folder):
    seeds = set()
    for _ in range(3):
        assert main(["worksheet", "-n", "2", "-o", f"quiz.{ending}", "--key", "key.html"]) == 0
        seed = int(re.search(r"--seed (\d+)", command_in(Path("key.html")))[1])
        seeds.add(seed)
        content = Path(f"quiz.{ending}").read_bytes()
        if ending == "zip":
            package = zipfile.ZipFile("quiz.zip")
            content += b"".join(map(package.read, package.namelist()))
        for spelling in (f"{seed}", f"{seed + 1}", f"{seed:x}", f"{seed:,}"):
            assert spelling.encode() not in content
    assert len(seeds) == 3 and min(seeds) >= 10**8
    assert Worksheet(seed=SECRET_SEEDS[-1] + 499).problems


EVERY_OPTION = [
    *["--kinds", "alphabeta", "values", "--level", "2", "-n", "3", "--windows"],
    *["--cutoff", "strict", "--fail", "hard", "--root", "min", "--order", "right"],
    *["--scores", "mover", f"--title=-{HOSTILE}  two"],
]


@pytest.mark.parametrize("ending", ["html", "tex", "csv", "xml", "zip"])
@pytest.mark.parametrize(
    "flags", [[], EVERY_OPTION, ["--edition", "1"], ["--trees", "my exam.tree", "-n", "4"]]
)
def test_the_command_on_the_key_makes_the_same_sheet_again(ending, flags, folder, capsys):
    output = Path(f"quiz.{ending}")
    assert main(["worksheet", "-o", output.name, *flags]) == 0
    if ending in ("xml", "zip"):
        command = capsys.readouterr().out.partition("To make it again: ")[2]
    else:
        command = command_in(output if ending == "csv" else output.with_stem("quiz-key"))
    remade = follow(command)
    assert remade != output and remade.read_bytes() == output.read_bytes()


def test_a_key_from_the_page_holds_the_trees_that_its_command_reads(folder):
    trees = ["\nMAX\n  a -> 1\n  <b> -> 2", "[[1, 2], [3, 4]]"]
    sheet = Worksheet(variants=3, seed=77, trees=trees)
    key = Path("key.html")
    key.write_text(preview(sheet, solved=True)["text"], "utf-8")
    listed = re.findall("The text of (.*?)</h2><pre>\n(.*?)</pre>", key.read_text("utf-8"), re.S)
    for name, text in listed:
        Path(name).write_text(unescape(text), "utf-8")
    assert follow(command_in(key)).read_text("utf-8") == write_sheet(sheet, "html", solved=False)
    assert all(text in write_sheet(sheet, "tex", solved=True) for text in trees)


def test_a_seed_gives_the_problems_that_it_gave_in_the_release(folder):
    kinds = ["values", "alphabeta", "strategies", "owl", "chance", "unknown", "tuples"]
    flags = ["--kinds", *kinds, "--level", "2", "-n", "3", "--seed", "4100", "--windows"]
    answers = []
    for more in ([], ["--edition", "1"], ["--trees", "my exam.tree"]):
        assert main(["worksheet", "-o", "key.csv", *flags, *more]) == 0
        with Path("key.csv").open(encoding="utf-8-sig", newline="") as file:
            answers += [row["answers"] for row in csv.DictReader(file)]
    # The release numbered the moves that now go by the leaves that they lead to.
    answers = [re.sub("→L[24]", "→2", re.sub("→L[13]", "→1", answer)) for answer in answers]
    assert sha256(json.dumps(answers).encode()).hexdigest()[:12] == "3f6f9d548eab"


@pytest.mark.parametrize("ending", ["html", "tex"])
def test_nothing_speaks_of_editions(ending, tmp_path, capsys):
    texts = write(tmp_path, f"quiz.{ending}")
    with pytest.raises(SystemExit):
        main(["worksheet", "--help"])
    said = capsys.readouterr().out.replace(str(tmp_path), "")
    assert "edition" not in "".join([*texts, said]).lower()


def test_the_shell_tells_of_each_variant_but_first_refuses_what_it_can(folder, monkeypatch):
    shown = []

    @contextmanager
    def progress(_status):
        yield shown.append

    monkeypatch.setattr(worksheets, "progress", progress)
    Path("huge").write_text(json.dumps([[list(range(4))] * 4] * 4))
    assert main(["worksheet", "-n", "500", "-o", "nowhere/quiz.tex"]) == 2
    assert main(["worksheet", "-n", "500", "-o", "quiz.tex", "--trees", "huge"]) == 2
    assert shown == []
    assert main(["worksheet", "-n", "2", "-o", "quiz.xml"]) == 0
    assert shown == ["Making variant 1 of 2", "Making variant 2 of 2", "Drawing quiz.xml"]


@pytest.mark.parametrize(
    "tree", [[[list(range(4))] * 4] * 4, json.loads("[1," * 20 + "2" + "]" * 20)]
)
def test_a_tree_too_wide_or_deep_for_paper_is_refused_there_alone(tree):
    sheet = Worksheet(["values"], trees=[json.dumps(tree)])
    for kind in ("html", "tex"):
        with pytest.raises(InputError, match=r"problem 1\.1 .* too large to read on paper"):
            write_sheet(sheet, kind, solved=False)
    assert "cloze" in write_sheet(sheet, "xml", solved=False)


def test_no_drawn_problem_is_turned_or_refused():
    printout = Printout(Worksheet(list(KINDS), level=3, windows=True), 1, is_key=True)
    assert [problem.is_sideways for problem in printout.variants[0]] == [False] * len(KINDS)


def compiled(path):
    command = ["pdflatex", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0 and b"Overfull" not in done.stdout, done.stdout[-1500:]
    return path.with_suffix(".pdf")


needs_latex = pytest.mark.skipif(not has_forest(), reason="needs LaTeX with forest")


@pytest.mark.parametrize("level", "123")
def test_our_own_words_have_no_sign_that_pdflatex_lacks(tmp_path, level):
    write(tmp_path, "quiz.tex", "--kinds", *KINDS, "--level", level, "--seed", "1")
    for name in ("quiz.tex", "quiz-key.tex"):
        assert "% Compile with pdflatex" in (tmp_path / name).read_text("utf-8")


@needs_latex
def test_the_latex_compiles_whatever_the_title(tmp_path):
    write(tmp_path, "quiz.tex", "--kinds", *KINDS, "--windows", "--title", HOSTILE, "--seed", "1")
    compiled(tmp_path / "quiz-key.tex")


@needs_latex
def test_the_latex_compiles_where_an_edge_is_parallel_to_a_triangle_s_side(tmp_path):
    write(tmp_path, "quiz.tex", "--kinds", "values", "--level", "3", "--seed", "412345678")
    compiled(tmp_path / "quiz-key.tex")


@needs_latex
@needs_poppler
def test_in_latex_a_long_title_takes_no_more_pages_and_covers_nothing(tmp_path):
    write(tmp_path, "quiz.tex", "-n", "2", "--seed", "1", "--title", LONG_TITLE)
    pages = pages_of(compiled(tmp_path / "quiz.tex"))
    assert len(pages) == 2
    for number, page in enumerate(pages, 1):
        assert page.text.endswith(f"variant {number}, page 1")
        bottoms = {word.text: word.bottom for word in reversed(page.words)}
        # The title's letters are 14 pt high.
        assert bottoms["games:"] - bottoms["CMSC"] > 16 < bottoms["Back"] - bottoms["games:"]


@needs_latex
@needs_poppler
def test_in_latex_a_tree_of_32_leaves_can_be_read_and_its_table_is_on_the_paper(folder):
    Path("wide").write_text(WIDE_TREE)
    write(folder, "quiz.tex", "--trees", "wide", "--kinds", "alphabeta", "--windows")
    first, second = pages_of(compiled(folder / "quiz.tex"))
    first.assert_shows_wide_tree()
    assert second.text.endswith("variant 1, page 2") and "Best move" in second.text
    assert first.words_in_margins() == second.words_in_margins() == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o quiz.pdf", ".html or .tex"),
        ("-o quiz.tex -n 0", "1 to 500 variants"),
        ("-o quiz.tex --seed -1", "whole number"),
        ("-o quiz.tex --key quiz.tex", "overwrite"),
        ("-o quiz.tex --kinds owl owl", "once"),
    ],
)
def test_bad_flags_write_nothing(flags, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["worksheet", *flags.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_fences_are_drawn_without_javascript_and_refuse_bad_options():
    [problem] = render("minimax-practice kind=alphabeta cutoff=strict", "[[5,6],[4,7]]", "")
    assert problem.count("data-node=") == 7 and "cut off when α &gt; β" in problem
    assert "1.1 Open lines" in render("minimax-worksheet kinds=owl", "", "")[0]
    for header in ("practice level=0", "worksheet variants=501", "practice edition=0"):
        with pytest.raises(InputError, match=r"level is 1|1 to 500|edition is 1"):
            render(f"minimax-{header}", "", "")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_neighbours_seldom_have_the_same_numbers_of_strategies(level):
    counts = Counter()
    for seed in range(40):
        spec = {"kind": "strategies", "level": level, "seed": seed, "edition": 2}
        problem = make_problem(Spec(**spec))
        answer = right_answer(spec, problem)
        assert {key: text.replace("−", "-") for key, text in problem.answers.items()} == answer
        counts[answer["full:max"], answer["reduced:max"], answer["full:min"]] += 1
    assert max(counts.values()) <= 10


def test_a_question_about_an_own_tree_says_how_to_settle_it():
    with pytest.raises(InputError, match=r"In tree 2: .* one move's .* tree lab"):
        preview(Worksheet(trees=["[1, 2]", "scores = [4, 8, 1, 6]"]), solved=False)


def test_a_stored_sheet_keeps_its_reading_and_its_command_makes_it_again(tmp_path, monkeypatch):
    sheet = Worksheet(trees=["scores = [4, 8, 1, 6]"], settings={"format": "stored"})
    assert "It is read as one move" in sheet.notes()[0]
    monkeypatch.chdir(tmp_path)
    Path("tree-1.txt").write_text(sheet.trees[0], "utf-8")
    assert main(shlex.split(sheet.command("key.csv"))[1:]) == 0
    assert Path("key.csv").read_bytes().decode("utf-8-sig") == write_sheet(
        sheet, "csv", solved=True
    )
