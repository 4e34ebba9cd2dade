"""Files for other programs: slides, LaTeX in any script, Gambit's files, and the site's folder."""

import re
import shutil
import subprocess
import tomllib

import pytest

from minimax_core import draw, read_tree, solve
from minimax_core.cli import main
from minimax_core.results.export import steps_of
from minimax_core.views.tree.beamer import draw_beamer
from minimax_site import cli
from tests.support.commands import has_tex_files
from tests.support.hosting import ROOT

PRUNED = "[[5, 6], [4, 7]]"
LABELS = 'MAX\n  "a₁" -> 1\n  "γ" -> 2\n  "Straße" -> 3\n  "ход" -> 4\n  "κίνηση" -> 5'


def draw_steps(folder, name, text=PRUNED):
    (folder / "tree").write_text(text, "utf-8")
    flags = ["--algorithm", "alphabeta", "--steps", "-o", str(folder / name)]
    return main(["draw", str(folder / "tree"), *flags])


def test_every_step_is_a_picture_of_one_size_with_its_sentence(tmp_path):
    assert draw_steps(tmp_path, "ab.svg") == 0
    pictures = [path.read_text("utf-8") for path in sorted(tmp_path.glob("ab-*.svg"))]
    sentences = (tmp_path / "ab-sentences.txt").read_text("utf-8").splitlines()[:-2]
    assert len(pictures) == len(sentences) == 20
    assert len({re.search(r'viewBox="(.*?)"', svg)[1] for svg in pictures}) == 1
    assert pictures[-1].startswith(draw(solve(PRUNED, algorithm="alphabeta")) + "\n<!--")


def test_each_overlay_has_each_node_and_one_sentence(tmp_path):
    assert draw_steps(tmp_path, "ab.tex") == 0
    overlays = re.findall(r"(?m)^\\only<(\d+)-(\d+)>{(\S\w*)", (tmp_path / "ab.tex").read_text())
    for slide in range(1, 21):
        shown = [start for first, last, start in overlays if int(first) <= slide <= int(last)]
        assert (shown.count(r"\path"), shown.count(r"\draw"), len(shown)) == (7, 6, 14)


def test_a_slide_labels_each_node_that_its_sentence_names():
    animation = steps_of(solve("[[[5, 6], [7, 1]], [[4, 2], [9, 8]]]", algorithm="alphabeta"))
    always_shown = re.findall(r"(?m)^\\node\[.*mm name\] .* {(.*)};%$", draw_beamer(animation))
    named = {name for step in animation.steps for name in re.findall(r"\b[A-Z]\d*\b", step.say)}
    assert len(named) == 11  # all but the pruned
    assert named <= set(always_shown)


def test_slides_give_a_third_player_its_own_shape_and_show_each_choice():
    tex = draw_beamer(steps_of(solve("[[[(0, 0, 1), (1, 1, 2)], (3, 1, 0)], (4, 2, 2)]")))
    assert re.search(r"draw=mmp3.*\]( \S+ --){4} cycle", tex) and "[mm edge, mm taken]" in tex


def test_too_many_steps_are_refused(tmp_path, capsys):
    assert draw_steps(tmp_path, "ab.tex", str(list(range(300)))) == 2
    assert "at most 500" in capsys.readouterr().err


def test_no_triangle_of_a_problem_shows_that_it_is_pruned():
    solution = solve("[[[10001, 10002]], [[3, 4], [5, 6]]]", algorithm="alphabeta")
    shapes = re.findall(r'class="shape max" d="(.*?)"', draw(solution, step=0))
    assert len(shapes) == 4 and len(set(shapes)) == 1


def test_symbols_need_no_package_and_are_read_back():
    tex = draw(solve(LABELS), "tex")
    assert r"a\textsubscript{1}" in tex and r"$\gamma$" in tex
    assert [child.move for child in read_tree(tex).root.children] == re.findall('"(.*)"', LABELS)
    assert "textalpha" not in draw(solve('MAX\n  "αβ" -> 1'), "tex")


@pytest.mark.skipif(
    not has_tex_files("forest.sty", "textalpha.sty", "t2aenc.def", "luaotfload.sty")
    or not shutil.which("pdftotext"),
    reason="needs LaTeX with Greek and Cyrillic",
)
@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_either_engine_prints_every_label(engine, tmp_path):
    (tmp_path / "tree.tex").write_text(draw(solve(LABELS), "tex"), "utf-8")
    command = [engine, "-halt-on-error", "tree.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout[-1500:]
    if engine == "lualatex":  # pdflatex's bitmap fonts hold no text to extract
        printed = subprocess.check_output(["pdftotext", "tree.pdf", "-"], cwd=tmp_path).decode()
        assert all(word in printed for word in ("Straße", "ход", "κίνηση"))


@pytest.mark.parametrize(
    "text",
    [
        "A: B C\nB: D E\nC: D F\nD = 1\nE = 2\nF = 3",
        'MAX\n  " a  b " -> 1\n  "a b" -> 2\n  "c\\\\" -> 3\n  "a b #2" -> 4',
    ],
)
def test_an_efg_file_has_only_labels_that_gambit_takes(text, tmp_path):
    efg = draw(solve(text), "efg")
    names = [name for name in re.findall(r'(?m)^[ptc] "(.*?)"', efg) if name]
    for labels in [names, *[re.findall('"(.*?)"', moves) for moves in re.findall("{(.*)} 0", efg)]]:
        assert len(set(labels)) == len(labels)
        assert all(label == " ".join(label.split()).rstrip("\\") for label in labels)
    assert solve(efg).value == solve(text).value


def test_a_build_erases_only_an_earlier_build(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cli, "_mkdocs", lambda *arguments: 0)

    def build(*files):
        for name in files:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        return cli.main(["build", "-d", str(tmp_path)])

    assert build(".git/config", "index.html") == 2
    assert "neither empty nor an earlier build" in capsys.readouterr().err
    assert build("assets/minimax/release.txt", "labs/tree/index.html") == 0
    assert build() == 0
    assert build("labs/tree/mine.html") == 2
    (tmp_path / "labs/tree/mine.html").unlink()
    (tmp_path / ".minimax-files").unlink()
    assert build("cv.pdf") == 2


def test_the_wheel_names_the_licences_of_what_it_carries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert {"MIT", "MPL-2.0", "PSF-2.0"} <= set(project["license"].split(" AND "))
    files = {path.stem for pattern in project["license-files"] for path in ROOT.glob(pattern)}
    assert {"LICENSE", "CPython", "Emscripten", "Pyodide"} <= files


def test_the_workflow_has_no_action_on_node_20_and_runs_on_three_systems():
    workflow = (ROOT / ".github/workflows/site.yml").read_text("utf-8")
    assert min(map(int, re.findall(r"uses: actions/\S+@v(\d+)", workflow))) >= 5
    assert all(f"{system}-latest" in workflow for system in ("ubuntu", "windows", "macos"))
