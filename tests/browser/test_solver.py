"""The worker agrees with the native core, recovers from faults, and keeps memory flat."""

import json
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from minimax_core.analysis.generate import Dice, random_tree
from minimax_core.formats.nested import write_nested
from minimax_core.jobs.dispatch import run_job
from minimax_core.model.settings import setting_choices
from minimax_core.practice.spec import KINDS
from tests.support.pages import BOARD_LAB, TREE_LAB, Widget, browser_core, hold, visit
from tests.support.programs import RIGHT, WRONG
from tests.support.trees import seeded_tree

WATCH_WORKERS = """window.workers = [];
  window.Worker = class extends Worker {
    constructor(address, options) {
      super(address, options);
      if (options?.name) workers.push(this);
    }
  };"""
WATCH_JOBS = """window.views = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    if (request.job === "tree.view") views.push({ abridge: false, ...JSON.parse(request.json) });
    postMessage.call(this, request);
  };"""
QUICK_EDITS = """async (widget, count) => {
  const area = widget.querySelector("textarea");
  for (let edit = 1; edit <= count; edit++) {
    area.value = `[[${edit}, 5000], [0, ${edit}], -1]`;
    area.dispatchEvent(new InputEvent("input"));
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}"""


def footprint(page):
    session = page.context.new_cdp_session(page)
    for _ in range(2):
        session.send("HeapProfiler.collectGarbage")
    counters = session.send("Memory.getDOMCounters")
    return (
        session.send("Runtime.getHeapUsage")["usedSize"],
        counters["nodes"],
        counters["jsEventListeners"],
    )


def assert_flat(before, after):
    # The theme keeps about 45 nodes and 2 listeners of each page; a whole lesson is 1,600 and 36.
    for old, new, slack in zip(before, after, (2_000_000, 3000, 150), strict=True):
        assert new < old + slack, (before, after)


@pytest.mark.parametrize("death", ["throws", "goes silent"])
def test_a_worker_killed_in_mid_search_is_replaced(page, site, death):
    page.add_init_script(WATCH_WORKERS)
    page.clock.install()
    lab = visit(page, site + BOARD_LAB)
    lab.choose("Game", "Connect Four")
    lab.type_position("44")
    lab.button("Search deeper").click()
    expect(lab.root).to_contain_text("best move so far")
    page.evaluate("workers[1].terminate()")
    if death == "throws":
        page.evaluate("workers[1].dispatchEvent(new ErrorEvent('error'))")
    else:
        page.clock.fast_forward(20_000)
    expect(lab.root.locator(".mm-notice")).to_contain_text("started again")
    expect(lab.position).to_have_value("44")
    lab.ready().type_position("445566")
    lab.shows(1)


def test_a_thousand_quick_edits(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.root.evaluate(QUICK_EDITS, 150)
    before = footprint(lab.ready().page)
    lab.root.evaluate(QUICK_EDITS, 1000)
    lab.shows(1000)
    assert_flat(before, footprint(lab.ready().page))


def test_fifty_page_changes_keep_one_python(page, site):
    page.add_init_script(WATCH_WORKERS)
    visit(page, site + "lessons/negamax/")

    def go_to_and_fro(times):
        for title in ["Alpha-beta", "Negamax"] * times:
            page.locator(".md-sidebar--primary").get_by_role("link", name=title, exact=True).click()
            expect(page.locator("h1")).to_contain_text(title)
            Widget(page).ready()

    go_to_and_fro(3)
    before = footprint(page)
    go_to_and_fro(25)
    assert_flat(before, footprint(page))
    Widget(page).set_leaf("Leaf C", "9")
    Widget(page).shows(9)
    assert page.evaluate("workers.length") == 1


@pytest.mark.parametrize("file", ["wasm.bin", "worker.js*", "stdlib-*", "core-*", "loader.bin"])
def test_a_failed_download_offers_a_retry(new_page, site, file):
    page = new_page(expected=["Failed to", "standard library"])
    page.context.route(f"**/{file}", lambda route: route.abort())
    page.goto(site + TREE_LAB)
    tree = Widget(page)
    expect(tree.root).to_have_attribute("data-solver", "failed")
    expect(tree.root).to_contain_text("Python could not load")
    tree.text.fill("[41, 42]")
    page.context.unroute_all()
    tree.button("Retry").click()
    tree.shows(42)


def test_the_steps_of_an_edit_are_made_at_the_first_press(page, site):
    page.add_init_script(WATCH_JOBS)
    lab = visit(page, site + TREE_LAB)
    lab.press("Alpha-beta")
    lab.fill("[[3, 12], [2, 40]]")
    assert all(job["abridge"] for job in page.evaluate("views.splice(0)"))
    slider = lab.root.get_by_role("slider")
    last, box = slider.get_attribute("max"), lab.root.locator(".mm-svg").bounding_box()
    lab.press("Previous step", "Previous step")
    expect(lab.summary).to_contain_text(f"Step {int(last) - 2} of {last}")
    expect(lab.say).to_contain_text("Max keeps 3")
    assert lab.root.locator(".mm-svg").bounding_box() == box
    assert [job["abridge"] for job in page.evaluate("views.splice(0)")] == [False]

    lab.reload()
    expect(lab.say).to_contain_text("Max keeps 3")
    assert [job["abridge"] for job in page.evaluate("views.splice(0)")] == [False]

    lab.fill("[[4, 12], [2, 40]]")
    lab.press("Play")
    expect(lab.say).to_contain_text("Max has 2 moves to try")


def test_steps_that_were_stopped_come_at_the_next_press(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("[[3, 12], [2, 40]]")
    hold(page, "tree.view")
    lab.button("First step").click()
    expect(lab.root.locator("mm-picture[data-stale]")).to_have_count(1)
    hold(page, None)
    lab.press("Stop", "Next step")
    expect(lab.say).to_contain_text("Max has 2 moves to try")
    expect(lab.root.locator("mm-picture[data-stale]")).to_have_count(0)


def test_a_leaf_typed_before_python_arrives_shows_at_once_and_unsolved(page, site):
    held = []
    page.context.route("**/wasm.bin", lambda route: held.append(route))
    page.context.route("**/core-*-1.bin", lambda route: held.append(route))
    page.goto(site + "lessons/max-and-min/")
    tree = Widget(page, "minimax-tree")
    tree.button("Last step").click()
    tree.set_leaf("Leaf C", "9")
    tree.set_leaf("Leaf D", "8")
    expect(tree.root.locator(".typed .value")).to_have_text(["9", "8"])
    expect(tree.node("Leaf C")).to_contain_text("not solved yet")
    expect(tree.root.locator("[aria-expanded] .value", has_text=re.compile(r"\d"))).to_have_count(0)
    expect(tree.root.locator(".mm-svg .best")).to_have_count(0)
    held[0].continue_()  # the second layer of the core stays away
    tree.shows(8)
    expect(tree.root.locator(".typed")).to_have_count(0)
    tree.ready()
    page.context.unroute_all(behavior="ignoreErrors")


def test_the_browsers_core_agrees_with_the_native_one(fast_page, site):
    in_browser = browser_core(fast_page, site)
    for seed in range(80):
        dice = Dice(seed)
        settings = {name: dice.pick(choices) for name, choices in setting_choices().items()}
        # Only the usual form has a place for chance, and for a player who moves twice.
        is_plain = settings["form"] != "single"
        grown = write_nested(random_tree(3, 3, seed)) if is_plain else seeded_tree(dice, 4).text()
        tree = {"text": grown, "settings": settings}
        settings["opponent"] = "min" if is_plain else settings["opponent"]
        settings["depth"] = None if is_plain else dice.pick([None, None, 2, 3])
        for job, arguments in [
            ("tree.view", tree | {"folds": {}}),
            ("tree.result", tree),
            ("tree.generate", {"depth": 3, "branching": 3, "seed": seed}),
        ]:
            native = json.loads(run_job(job, json.dumps(arguments)))
            assert "result" in native
            assert in_browser(job, arguments) == native


def test_a_seed_gives_the_same_problem_in_the_browser(fast_page, site):
    ask = browser_core(fast_page, site)
    for kind, level, job in product(KINDS, (1, 2, 3), ("practice.view", "practice.solution")):
        arguments = {"spec": {"kind": kind, "level": level, "seed": 2026 + level}}
        native = json.loads(run_job(job, json.dumps(arguments)))["result"]
        assert ask(job, arguments)["result"] == native


def test_the_corpus_is_judged_alike_in_the_browser(fast_page, site):
    job = browser_core(fast_page, site, "sandbox")
    for programs, passes in ((RIGHT[::2], True), (WRONG[::3], False)):
        for program in programs:
            result = job("check.run", {"exercise": program.exercise, "source": program.source})[
                "result"
            ]
            assert result["passed"] == passes, program.name
