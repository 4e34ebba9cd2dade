"""Question banks and the key as a table, read back as Moodle, Canvas and a spreadsheet would."""

import base64
import csv
import html
import json
import re
import zipfile
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minimax_core.cli import main
from minimax_core.jobs.worksheet import preview
from minimax_core.practice.bank import Blank, blanks_of
from minimax_core.practice.sheet_files import write_sheet
from minimax_core.practice.spec import KINDS, Spec, make_problem
from minimax_core.practice.worksheet import Worksheet
from minimax_core.views.tree.svg import draw_svg
from tests.support.quiz_systems import canvas_questions, moodle_questions
from tests.support.trees import HOSTILE

EVERY_KIND = ["--kinds", *KINDS, "--windows", "-n", "2", "--title", HOSTILE]


def write(path, *flags):
    assert main(["worksheet", "--seed", "1", "-o", str(path), *map(str, flags)]) == 0
    return path


def key_rows(path, *flags):
    return list(csv.DictReader(write(path, *flags).read_text("utf-8-sig").splitlines()))


def both_banks(sheet):
    """Each question as Moodle marks it, and then each as Canvas does."""
    moodle, canvas = (write_sheet(sheet, kind, solved=False) for kind in ("xml", "zip"))
    return moodle_questions(moodle), canvas_questions(canvas)


def pictured(problem, solved):
    """What the picture spells in each node, from the root down and from left to right."""
    svg = ElementTree.fromstring(draw_svg(problem.picture(solved)))
    nodes = svg.iterfind("{*}g[@data-node]")
    values = [[t for t in node.iterfind("{*}text") if "value" in t.get("class")] for node in nodes]
    return ["".join(text.itertext()) for [text] in values]


def value_described(text):
    """The root's value, from nothing but a picture's text alternative."""
    nodes = re.findall(r"At (\w+), (Max|Min) chooses among (.*?)\.(?: |$)", text.replace("−", "-"))
    below = {name: (mover, re.split(", | and ", listed)) for name, mover, listed in nodes}

    def value(name):
        if name not in below:
            return int(name.rpartition(" ")[2])
        mover, children = below[name]
        return (max if mover == "Max" else min)(map(value, children))

    return value(nodes[0][0])


def test_moodle_s_answers_are_those_of_the_tree_that_it_describes(tmp_path):
    quiz = ElementTree.parse(write(tmp_path / "bank.xml", "--level", 2, "-n", 5)).getroot()
    assert [q.get("type") for q in quiz] == 2 * ["category", *5 * ["cloze"]]
    for question in quiz.iterfind("question[@type='cloze']"):
        text, file = question.findtext("questiontext/text"), question.find("questiontext/file")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in text
        picture = ElementTree.fromstring(base64.b64decode(file.text))
        assert "pruned" not in [node.get("class") for node in picture.iter()]
        value = value_described(html.unescape(re.search(r'alt="(.*?)"', text)[1]))
        assert re.search(rf"Value of (A|the root): {{1:SHORTANSWER:={value}~", text)
        assert re.search(r"Best move: {1:MULTICHOICE:(.*?)}", text)[1].count("%100%") == 1


def test_every_kind_makes_a_well_formed_cloze_question(tmp_path):
    quiz = ElementTree.parse(write(tmp_path / "bank.xml", *EVERY_KIND)).getroot()
    for text in [q.text for q in quiz.iterfind("question/questiontext/text")]:
        fields = re.findall(r"{1:(?:SHORTANSWER|MULTICHOICE):([^{}]+)}", text)
        assert len(fields) == text.count("{") == text.count("}") > 0
        assert all(re.search(r"(^|~)(=|%100%)", field) for field in fields)


def assert_blanks_take_only_their_own_value(sheet):
    problems = [
        placed.problem for variant in zip(*sheet.problems, strict=True) for placed in variant
    ]
    for questions in both_banks(sheet):
        for problem, blanks in zip(problems, questions, strict=True):
            spelled = dict(zip(problem.root.walk(), pictured(problem, solved=True), strict=True))
            by_label = {blank.label: blank for blank in blanks}
            assert problem.asked_nodes
            for node in problem.asked_nodes:
                blank, key = by_label[f"Value of {node.name}"], spelled[node]
                for text in spelled.values():
                    for typed in (text, text.replace("−", "-")):
                        assert blank.accepts(typed) == (text == key), (key, typed)


@pytest.mark.parametrize(
    "tree",
    [
        "[[0.512, 0.515], [0.508, 0.511]]",
        "[[1/3, 1], [0.33, 0.333], [-1/3, -1]]",
        "[[0.001, 0], [-0.001, 0.0004]]",
        "[[inf, -inf], [1000, 1], [2.5, 25]]",
        "[[(1/3, -2, 0), (0.33, -2, 0)], [(1, 23, 0), (12, 3, 0)]]",
        "MAX\n  CHANCE\n    1/3: 1\n    2/3: 0\n  0.33\n  0.34",
    ],
)
def test_a_blank_takes_the_key_as_pictured_and_no_other_value_of_the_tree(tree):
    assert_blanks_take_only_their_own_value(Worksheet(["values"], variants=6, trees=[tree]))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_so_do_the_blanks_of_drawn_trees(level):
    assert_blanks_take_only_their_own_value(Worksheet(["values", "chance", "tuples"], level, 3))


CLOSE_NUMBERS = st.builds(Fraction, st.integers(-12, 12), st.sampled_from([1, 3, 7, 99, 100, 2000]))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(CLOSE_NUMBERS, min_size=2, max_size=3), min_size=2, max_size=3))
def test_whatever_a_blank_takes_is_nearer_to_its_key_than_to_any_other_leaf(rows):
    text = json.dumps(rows, default=str).replace('"', "")
    sheet = Worksheet(["values"], trees=[text])
    assert_blanks_take_only_their_own_value(sheet)
    keys = [max(map(min, rows)), *map(min, rows)]
    leaves = {leaf for row in rows for leaf in row}
    for [blanks] in both_banks(sheet):
        for blank, key in zip(blanks[:-1], keys, strict=True):
            for spelling in blank.right:
                typed = Fraction(spelling.replace("−", "-").replace(",", "."))
                assert all(abs(typed - key) < abs(typed - leaf) for leaf in leaves - {key})


def test_every_blank_of_every_kind_takes_what_the_printed_key_has():
    sheet = Worksheet(list(KINDS), level=2, variants=2, windows=True)
    problems = [
        placed.problem for variant in zip(*sheet.problems, strict=True) for placed in variant
    ]
    for questions in both_banks(sheet):
        for problem, marked in zip(problems, questions, strict=True):
            leaves = set(pictured(problem, solved=False))
            for blank, ours in zip(marked, blanks_of(problem), strict=True):
                assert all(map(blank.accepts, ours.right))
                assert not any(map(blank.accepts, {*leaves, *ours.choices} - set(ours.right)))


def test_a_student_who_rounds_as_the_question_says_is_right():
    sheet = Worksheet(trees=["MAX\n  CHANCE\n    1/3: 1\n    2/3: 0\n  0.33"])
    assert "rounded to 3 places" in write_sheet(sheet, "xml", solved=False)
    for [[root, *_]] in both_banks(sheet):
        assert root.accepts("0.333") and root.accepts("0.3333") and not root.accepts("0.33")


def test_no_cloze_answer_has_a_number_entity_at_which_moodle_would_cut_it():
    labels = ["a>b", "#1 ~ {x}", "R&", 'it\'s "so"', "back\\"]
    tree = "MAX\n" + "".join(f"  {json.dumps(label)} -> {n}\n" for n, label in enumerate(labels))
    [[_, move]], _ = both_banks(Worksheet(["values"], trees=[tree]))
    assert move.wrong + move.right == labels
    for questions in both_banks(Worksheet(trees=["[[5, 6], [x, 7]]"])):
        assert any(blank.accepts("x>=5") or blank.accepts("x>5") for blank in questions[0])


def test_moves_that_differ_only_in_case_are_told_apart():
    for [[_, move]] in both_banks(Worksheet(["values"], trees=['MAX\n  "b" -> 1\n  "B" -> 2'])):
        assert move.accepts("2: B") and not move.accepts("1: b") and not move.accepts("b")


def test_two_banks_of_one_title_share_no_category():
    first, second = (
        {text.text for text in ElementTree.fromstring(xml).iterfind(".//category/text")}
        for xml in (write_sheet(Worksheet(seed=seed), "xml", solved=False) for seed in (7, 8))
    )
    assert len(first) == len(second) == 2 and not first & second


def test_a_blank_s_type_does_not_tell_which_nodes_are_pruned(tmp_path):
    quiz = ElementTree.parse(write(tmp_path / "bank.xml", "--kinds", "alphabeta", "--windows"))
    [table] = re.findall("<table>.*</table>", quiz.findtext(".//questiontext/text"))
    assert set(re.findall(r"{1:(\w+)", table)) == {"SHORTANSWER"}
    # Moodle makes each as wide as its longest answer.
    fields = [html.unescape(field) for field in re.findall(r"{1:\w+:(.*?)}", table)]
    assert len({max(map(len, re.split(r"~?=|~%0%", field))) for field in fields}) == 1


@pytest.mark.parametrize(
    ("right", "accepted", "refused"),
    [
        ("0.125", ["1/8", "0.13", "0.12", ".125"], ["0.1", "-0.125"]),
        ("−2/3", ["-2/3", "-0.67"], ["0.67", "-0.7"]),
        ("2.5", ["2.50", "5/2", "2,5", "+2.5"], ["2", "3"]),
        ("0", ["0", "0.0"], [""]),
        ("∞", ["inf", "+inf"], ["-inf"]),
        ("(1/3, −2)", ["(0.33, -2.00)", "(0.33, -2)", "1/3,-2"], ["(-2, 1/3)"]),
        ("x1 ≥ 2.5", ["x1>=5/2", "2.5 <= x1"], ["x1 > 2.5", "2.5 >= x1"]),
    ],
)
def test_a_text_blank_takes_the_usual_spellings(right, accepted, refused):
    spellings = set(Blank("", [right]).spellings())
    assert spellings >= set(accepted) and not spellings & set(refused)


def test_the_qti_package_holds_all_that_it_names_and_draws_one_variant_of_each(tmp_path):
    package = zipfile.ZipFile(write(tmp_path / "bank.zip", *EVERY_KIND))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    files = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert sorted([*files, "imsmanifest.xml"]) == sorted(package.namelist())
    quiz = ElementTree.fromstring(package.read(files[0]))
    assert quiz.find("{*}assessment").get("title") == HOSTILE
    groups = quiz.findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [2] * len(KINDS)
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    for item in quiz.iterfind(".//{*}item"):
        text = item.findtext("{*}presentation/{*}material/{*}mattext")
        assert re.search(r'src="%24IMS-CC-FILEBASE%24/(\S+)" alt="A game tree', text)[1] in files
        blanks = [
            lid.findtext("{*}material/{*}mattext") for lid in item.iterfind(".//{*}response_lid")
        ]
        assert blanks == re.findall(r"\[(\w+)\]", text)
    first = groups[0].find("{*}item")
    description = re.search(r'alt="(.*?)"', first.findtext(".//{*}mattext"))[1]
    accepted = first.findtext(".//{*}response_label//{*}mattext")
    assert accepted == str(value_described(description))


def test_a_reader_s_labels_make_no_blanks_and_no_markup(tmp_path):
    (tmp_path / "own").write_text('MAX\n  "{1:NM:=3} [blank1] <b>~#" -> 2\n  "=x" -> 5', "utf-8")
    flags = "--kinds", "values", "--trees", tmp_path / "own"
    text = ElementTree.parse(write(tmp_path / "bank.xml", *flags)).findtext(".//questiontext/text")
    assert re.findall("{(.*?)}", text)[1].count("~") == 1
    assert "<b>" not in html.unescape(re.findall("{(.*?)}", text)[1])  # which Moodle does
    assert (text.count("{"), text.count("<b>")) == (2, 0)
    package = zipfile.ZipFile(write(tmp_path / "bank.zip", *flags))
    quiz = ElementTree.fromstring(package.read(package.namelist()[1]))
    assert re.findall(r"\[(\w+)\]", quiz.findtext(".//{*}mattext")) == ["blank1", "blank2"]
    assert key_rows(tmp_path / "key.csv", *flags)[0]["best_move"] == "'=x"


def test_variants_of_one_s_own_tree_keep_its_leaves_and_differ_in_their_answers(tmp_path):
    (tmp_path / "own").write_text("[[3, 12, 8], [2, 4, 6], [14, 5, 1]]")
    rows = key_rows(
        tmp_path / "key.csv", "--kinds", "values", "-n", 30, "--trees", tmp_path / "own"
    )
    assert (rows[0]["value"], rows[0]["best_move"]) == ("3", "B")
    assert {Fraction(row["value"]) for row in rows} <= {3, 12, 8, 2, 4, 6, 14, 5}
    assert {row["best_move"] for row in rows} == {"B", "C", "D"}


def test_canvas_shows_how_to_spell_each_move(tmp_path):
    (tmp_path / "own").write_text('MAX\n  "1/0" -> 1\n  "1/0" -> 3\n  "b" -> 2')
    package = zipfile.ZipFile(write(tmp_path / "bank.zip", "--trees", tmp_path / "own"))
    quiz = ElementTree.fromstring(package.read(package.namelist()[1]))
    assert "Type L1, L2 or b." in quiz.findtext(".//{*}mattext")
    assert Blank("", ["1/0"], ["1/0", "b"]).spellings() == ["1/0"]


def test_a_control_character_in_the_title_leaves_the_xml_whole(tmp_path):
    assert "a b" in ElementTree.parse(write(tmp_path / "b.xml", "--title", "a\1b")).findtext(
        ".//text"
    )


def test_a_shuffle_that_leaves_nothing_to_ask_about_x_is_drawn_again():
    sheet = Worksheet(variants=20, trees=["[[5, 6], [x, 7]]"])
    assert len({str(problems[0].problem.answers) for problems in sheet.problems}) > 2


def test_the_preview_names_what_it_assumed_of_a_tree():
    [note] = preview(Worksheet(trees=["[1, 2]", "[(1, 2), (3, 4)]"]), solved=False)["notes"]
    assert note.startswith("In tree 2: ")


@pytest.mark.parametrize(("leaf", "cell"), [("-inf", "−∞"), ("-1/2", "-1/2"), ("-3", "-3")])
def test_a_negative_value_in_the_key_is_no_broken_formula(leaf, cell):
    sheet = Worksheet(["values"], trees=[f"[[{leaf}, 1], [2, {leaf}]]"])
    [row] = csv.DictReader(write_sheet(sheet, "csv", solved=True).splitlines())
    assert row["value"] == cell


def test_a_key_names_no_best_move_where_chance_moves_first(tmp_path):
    (tree := tmp_path / "tree.txt").write_text("CHANCE\n  1\n  2\n  3")
    [row] = key_rows(tmp_path / "key.csv", "--trees", tree)
    assert (row["value"], row["best_move"]) == ("2", "")


def test_csv_opens_in_excel(tmp_path):
    content = write(tmp_path / "key.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfvariant,") and b"\r\r" not in content


@pytest.mark.parametrize(
    ("kind", "level"), [("alphabeta", 1), ("alphabeta", 3), ("values", 1), ("values", 3)]
)
def test_no_move_is_the_best_much_more_often_than_another(kind, level, tmp_path):
    rows = key_rows(tmp_path / "key.csv", "--kinds", kind, "--level", level, "-n", 40)
    counts = Counter(row["best_move"] for row in rows)
    assert len(counts) > 1 and max(counts.values()) <= 40 / len(counts) + 8


def test_the_first_edition_still_gives_its_key(tmp_path):
    flags = "--kinds", "alphabeta", "--level", 3, "-n", 8, "--edition", 1
    rows = key_rows(tmp_path / "key.csv", *flags)
    assert " ".join(row["value"] + row["best_move"] for row in rows) == "3B 5B -2B 1B 2B 1B 3C 2B"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_size_of_a_table_of_strategies_tells_nothing(level):
    problems = [make_problem(Spec("strategies", level, seed, edition=2)) for seed in range(8)]
    assert len({(len(p.table.rows), len(p.table.columns)) for p in problems}) == 1
    assert not any(problem.table.is_whole for problem in problems)
