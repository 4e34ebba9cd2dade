"""Boards as people have them, pasted into the board lab or dropped on it."""

import re

from playwright.sync_api import expect

from tests.support.board_samples import FOLDER, SAMPLES
from tests.support.pages import (
    BOARD_LAB,
    CLIPBOARD,
    PHONE,
    axe_violations,
    fragment,
    linked_content,
    paste,
    visit,
)

TITLES = {"tic-tac-toe": "Tic-tac-toe", "connect-four": "Connect Four", "hex": "Hex"}
ASKING = "Which position do you mean?"
CELLS = {"tic-tac-toe": "Cell", "connect-four": "Column", "hex": ""}


def open_lab(new_page, site):
    return visit(new_page(**CLIPBOARD), site + BOARD_LAB)


def paste_position(lab, text):
    lab.position.press("ControlOrMeta+a")
    paste(lab.page, text)
    expect(lab.position).to_have_value(text)
    lab.ready()


def test_every_sample_pasted_and_dropped(new_page, site):
    lab = open_lab(new_page, site)
    lab.press("Values")
    for file, game, moves in SAMPLES:
        text = (FOLDER / file).read_text("utf-8")
        best = re.compile(rf"^{CELLS[game]} ?({'|'.join(moves)}),.*, best$")
        lab.choose("Game", TITLES[game])
        for is_dropped in (False, True):
            lab.type_position("")
            if is_dropped:
                lab.send_file(file, text.encode("utf-16"))
                expect(lab.position).to_have_value(text.strip("\n"))
            else:
                paste_position(lab, text)
            lab.press("Values")
            expect(lab.root.get_by_role("button", name=best).first).to_be_visible()
            lab.press("Values")


def test_notes_offers_and_refusals(new_page, site):
    lab = open_lab(new_page, site)
    notes = lab.root.get_by_role("list", name="How the text was read")
    paste_position(lab, "[[1, 2, 0],\n [1, 2, 0],\n [0, 0, 0]]")
    expect(notes).to_contain_text("“1” is read as X")
    expect(lab.summary).to_contain_text("X wins in 1")
    assert axe_violations(lab.page) == []
    lab.press("Read as O having moved first")
    expect(lab.position).to_have_value("XO.XO.... O to move")
    expect(lab.summary).to_contain_text("O wins in 1")
    lab.shows(1)
    lab.cell("Cell 9,")
    expect(lab.position).to_have_value("XO.XO...O X to move")
    expect(lab.button("Cell 1, X")).to_be_visible()

    lab.send_file("board.png", b"\x89PNG\r\n\x1a\n", media_type="image/png")
    expect(lab.root.locator(".mm-notice")).to_contain_text("Type the board by rows")
    expect(lab.position).to_have_value("XO.XO...O X to move")

    four = (FOLDER / "c4-framed.txt").read_text("utf-8")
    paste_position(lab, four)
    expect(lab.summary).to_contain_text("Not read")
    lab.shows("")
    lab.press("Read as Connect Four")
    expect(lab.summary).to_contain_text("X wins in 1")
    expect(lab.position).to_have_value(four)


def test_nim_keeps_the_rule_that_its_text_brought(new_page, site):
    lab = open_lab(new_page, site)
    lab.choose("Game", "Nim")
    paste_position(lab, "Pile 1: | (1)\nPile 2: | (1)\nMisère: the last stone loses")
    lab.shows(1)
    lab.cell("Pile 1, stone 1")
    expect(lab.position).to_have_value("0,1 P2")
    expect(lab.button("Last stone loses")).to_have_attribute("aria-pressed", "true")
    lab.shows(1)


def test_a_question_shows_its_boards_and_an_old_link_opens_beside_it(new_page, site):
    lab = open_lab(new_page, site)
    text = "ab.\nab.\n..."
    paste_position(lab, text)
    expect(lab.summary).to_have_text(ASKING)
    expect(lab.root.locator(".mm-card-caption")).to_have_text(["X to move", "O to move"])
    lab.shows("")
    choice = lab.root.get_by_role("button", name="Read as O having moved first")
    expect(choice.locator("svg")).to_be_visible()
    assert axe_violations(lab.page) == []
    choice.click()
    expect(lab.position).to_have_value("XO.XO.... O to move")
    expect(lab.summary).to_contain_text("O wins in 1")

    numbered = "XO.\nXO.\n...\n2"
    paste_position(lab, numbered)
    expect(lab.summary).to_have_text(ASKING)
    stored = linked_content(lab.share())
    assert stored.pop("asks") is True
    old = visit(new_page(**CLIPBOARD), site + BOARD_LAB + fragment(stored))
    expect(old.summary).to_contain_text("X wins in 1")
    expect(old.button("Read as O having moved first")).to_be_visible()
    paste_position(old, numbered + " ")
    expect(old.summary).to_have_text(ASKING)


def test_a_question_is_in_view_on_a_phone(new_page, site):
    lab = visit(new_page(**CLIPBOARD, **PHONE), site + BOARD_LAB)
    paste_position(lab, "ab.\nab.\n...")
    expect(lab.root.locator(".mm-doubt")).to_be_in_viewport(ratio=1)
    expect(lab.button("Read as O having moved first")).to_be_in_viewport(ratio=1)
