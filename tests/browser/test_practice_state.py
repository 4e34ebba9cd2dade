"""What a student or an instructor has set outlasts the page, and no rule outlasts its problem."""

from playwright.sync_api import expect

from minimax_core.jobs.practice import check, view
from minimax_core.practice.spec import Spec
from tests.support.pages import PLAIN_PAGE, Widget, fragment, holding, linked_content, stored, visit

PROGRESS = "minimax-lab:practice-progress"
USUAL = {"cutoff": "equal", "fail": "soft", "root": "max", "order": "left", "scores": "p1"}
TIE = "[[5,6],[5,1],[4,9]]"
FILLABLE_STORAGE = """
const setItem = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {
  if (window.isFull && this === localStorage) throw new DOMException("", "QuotaExceededError");
  setItem.call(this, key, value);
};"""


def shared(widget):
    link = widget.share()
    widget.page.keyboard.press("Escape")
    return linked_content(link)


def root_value(widget):
    return widget.root.locator('input[data-key="value:"]')


def open_link(widget, content):
    widget.page.evaluate("(link) => { location.hash = link }", fragment(content))


def test_the_course_lasts_and_the_rules_of_a_link_end_with_its_problem(new_page, site):
    course = {"version": 1, "rules": {"order": "right"}}
    page = new_page(**holding(site, {"minimax-lab:course": course}))
    page.goto(site + "reference/fences/")
    expect(Widget(page, "minimax-practice").rules).to_have_text(["Cut off when α > β"])
    widget = visit(page, site + "practice/")
    widget.press("Trace alpha-beta")
    expect(widget.rules).to_have_text(["Right to left"])
    root_value(widget).fill("41")
    widget.press("Match my course", "α > β", "Left to right")
    expect(widget.root).to_contain_text("Your answer is kept, and returns if you switch back")
    page.keyboard.press("Control+z")
    expect(root_value(widget)).to_have_value("41")
    widget.press("Left to right")
    assert stored(page, "minimax-lab:course")[0]["rules"] == {"cutoff": "strict", "order": "left"}

    settings = USUAL | {"algorithm": "alphabeta", "cutoff": "strict", "fail": "hard"}
    open_link(widget, {"kind": "alphabeta", "text": TIE, "settings": settings})
    expect(widget.rules).to_have_text(["Cut off when α > β", "Fail-hard"])
    widget.press("Match my course")
    expect(widget.root).to_contain_text("Set for this problem. Your course has “Fail-soft”.")
    widget.click_node("Leaf L6")
    root_value(widget).fill("5")
    widget.root.get_by_role("group", name="Best move").get_by_role("button").first.click()
    widget.press("Check")
    expect(widget.root).to_have_attribute("data-verdict", "correct")
    spec = {"kind": "alphabeta", "level": 1, "seed": 1, "windows": False, "edition": 1}
    spec["asks"] = True
    stored_settings = settings | {"format": "stored"}
    assert shared(widget) == spec | {"text": TIE, "settings": stored_settings}

    page.goto(site + PLAIN_PAGE)
    page.go_back()
    expect(widget.root).to_have_attribute("data-verdict", "correct")
    expect(root_value(widget)).to_have_value("5")
    widget.press("Next problem")
    expect(widget.rules).to_have_text(["Cut off when α > β"])
    drawn = {"text": "", "settings": USUAL | {"cutoff": "strict"}, "edition": 2}
    assert shared(widget) == spec | drawn

    open_link(widget, {"kind": "alphabeta", "seed": 7})
    expect(widget.root).to_contain_text("cut off when α ≥ β")
    expect(widget.rules).to_have_count(0)
    open_link(widget, {"kind": "values", "text": "[[1,2],3]\n# Searched with --scores mover"})
    expect(widget.rules).to_have_text(["Leaves score for the mover"])
    assert shared(widget)["settings"] == USUAL | {"scores": "mover", "format": "stored"}
    open_link(widget, {"kind": "poker", "level": 9})
    expect(widget.root.locator(".mm-notice")).to_contain_text("no kind of problem")
    expect(widget.button("Check")).to_be_hidden()
    widget.press("New problem")
    expect(widget.root.locator(".mm-notice")).to_have_count(0)
    assert len(stored(page, "minimax-lab:practice:")) == 1


def test_released_records_open_whole_and_a_failed_save_shows_until_one_succeeds(new_page, site):
    spec = {"kind": "alphabeta", "level": 2, "seed": 4, "text": "", "windows": True}
    draft = {"version": 1, "saved": 1, "content": spec | {"settings": {"order": "right"}}}
    name = '["alphabeta",2,4,"max","p1","right"]'
    progress = {
        "version": 1,
        "course": {"cutoff": "strict"},
        "solved": {"alphabeta 2 5": "alone"},
        "work": {name: {"answer": {"value:": "7"}, "helped": True}},
    }
    page = new_page(**holding(site, {PROGRESS: progress, "minimax-lab:practice:old": draft}))
    page.add_init_script(FILLABLE_STORAGE)
    widget = visit(page, site + "practice/")
    expect(root_value(widget)).to_have_value("7")
    expect(widget.rules).to_have_text(["Right to left"])
    expect(widget.root).to_contain_text("1 solved at level 2, 1 at the first try")

    warning = widget.root.locator(".mm-notice")
    for text in ("8", "9"):
        page.evaluate("window.isFull = true")
        root_value(widget).fill(text)
        widget.press("Check", "Enter α and β too")
        expect(warning).to_contain_text("storage is blocked or full")
        page.evaluate("window.isFull = false")
        root_value(widget).fill(text * 2)
        expect(warning).to_have_count(0)
    fingerprint = view(Spec(**draft["content"], edition=1))["fingerprint"]
    work = {name: {"answer": {"value:": "99"}, "helped": True, "fingerprint": fingerprint}}
    assert stored(page, PROGRESS) == [progress | {"work": work}]
    widget.press("New problem")
    number = widget.root.get_by_label("Problem number")
    expect(number).to_have_value("1")
    expect(widget.rules).to_have_text(["Cut off when α > β"])

    widget.press("Match my course", "Right to left")
    number.fill("4")
    number.press("Enter")
    expect(root_value(widget.ready())).to_have_value("")
    assert shared(widget)["edition"] == 2
    widget.press("Open the older one")
    expect(root_value(widget)).to_have_value("99")
    expect(number).to_have_value("")
    assert "edition" not in widget.root.inner_text().lower()


def test_no_press_loses_an_own_tree_or_an_answer_that_still_applies(page, site):
    own = {"kind": "alphabeta", "text": "MAX\n  MIN\n    5\n    6\n  MIN\n    4\n    7"}
    widget = visit(page, site + "practice/" + fragment(own))
    root_value(widget).fill("5")
    widget.press("Match my course")
    for rule, text in (("▼ MIN", "6"), ("The mover", "7"), ("▲ MAX", "8"), ("Max (P1)", "9")):
        before = root_value(widget).input_value()
        widget.press(rule)
        expect(root_value(widget)).to_have_value(before)
        expect(widget.root).not_to_contain_text("another problem")
        root_value(widget).fill(text)
    widget.press("Chance", "Back to your tree")
    expect(root_value(widget)).to_have_value("9")

    widget.press("New problem", "New problem")
    root_value(widget).fill("41")
    widget.press("The mover", "Trace alpha-beta", "Open lines", "Trace alpha-beta")
    expect(root_value(widget)).to_have_value("41")
    page.evaluate("sessionStorage.clear()")
    page.reload()
    widget.ready().choose("Level", "Your tree")
    expect(root_value(widget)).to_have_value("9")
    expect(widget.node("Leaf L4")).to_have_accessible_name("Leaf L4, 7")


def test_the_answer_and_the_grade_are_those_of_the_problem_in_hand(page, site):
    widget = visit(page, site + "practice/")
    spec = {"kind": "alphabeta", "level": 1, "seed": 1, "text": "", "windows": False, "edition": 2}

    def shows(seed, order, answer, verdict=""):
        expect(widget.root.get_by_label("Problem number")).to_have_value(str(seed))
        expect(root_value(widget.ready())).to_have_value(answer)
        expect(widget.root).to_have_attribute("data-verdict", verdict)
        settings = USUAL | {"order": order}
        assert shared(widget) == spec | {"asks": True, "seed": seed, "settings": settings}

    widget.press("Trace alpha-beta")
    root_value(widget).fill("41")
    widget.press("Check")
    graded = check(Spec(**spec, settings=USUAL), {"value:": "41"})["verdict"]
    root_value(widget).fill("99")
    shows(1, "left", "99")
    widget.button("Check").press("Control+z")
    shows(1, "left", "41", graded)
    page.reload()
    shows(1, "left", "41", graded)
    widget.press("Match my course", "Right to left", "Match my course")
    shows(1, "right", "")
    widget.press("New problem")
    shows(2, "right", "")
    open_link(widget, spec)
    shows(1, "left", "41")
    assert len(stored(page, "minimax-lab:practice:")) == 1
