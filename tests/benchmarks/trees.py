"""Page weight, start-up, the time from an edit to its picture, and huge trees."""

import gzip
import re
import tracemalloc
from statistics import median

from playwright.sync_api import expect

from minimax_core import solve
from minimax_core.analysis.generate import random_tree
from minimax_core.formats.nested import write_nested
from minimax_core.formats.outline import write_outline
from minimax_core.results.kinds import report_of
from tests.benchmarks.measuring import hosted_site, report
from tests.support.pages import Widget, visit

START_UP = """(address) => new Promise((resolve) => {
  const start = performance.now();
  new Worker(address, { type: "module" }).onmessage = ({ data }) =>
    data.type === "progress" || resolve(performance.now() - start);
})"""

# From the input event until the new picture is in the page and laid out.
EDIT = """async (widget, text) => {
  await new Promise((resolve) => setTimeout(resolve, 60));
  const area = widget.querySelector("textarea");
  const start = performance.now();
  area.select();
  if (area.dispatchEvent(new InputEvent("beforeinput", { data: text, cancelable: true }))) {
    area.value = text;
    area.dispatchEvent(new InputEvent("input"));
  }
  let longestPause = 0;
  let tick = start;
  const timer = setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - tick);
    tick = performance.now();
  }, 5);
  await new Promise((resolve) => new MutationObserver((_, observer) => {
    if (widget.dataset.solver === "ready") resolve(observer.disconnect());
  }).observe(widget, { attributeFilter: ["data-solver"] }));
  await widget.querySelector("mm-picture").updateComplete;
  widget.querySelector(".mm-svg").getBoundingClientRect();
  clearInterval(timer);
  if (widget.querySelector(".mm-error")) throw new Error("The tree was not solved");
  return [performance.now() - start, longestPause];
}"""

# From the first press after an edit, which has the steps made, until that step is laid out.
STEP_BACK = """async (widget) => {
  const start = performance.now();
  widget.querySelector("[aria-label='Previous step']").click();
  await new Promise((resolve) => new MutationObserver((_, observer) => {
    if (widget.dataset.solver === "ready") resolve(observer.disconnect());
  }).observe(widget, { attributeFilter: ["data-solver"] }));
  await widget.querySelector("mm-picture").updateComplete;
  widget.querySelector(".mm-svg").getBoundingClientRect();
  return performance.now() - start;
}"""


def weight(browser, site):
    with browser.new_context(service_workers="block") as context:
        context.route("**/worker.js*", lambda route: route.abort())
        scripts = []
        page = context.new_page()
        page.on("response", lambda response: scripts.append(response))
        page.goto(site + "lessons/max-and-min/")
        figure = Widget(page, "minimax-tree")
        figure.button("Next step").click()
        expect(figure.summary).to_contain_text("Step 1")
        own = [r.body() for r in scripts if "/minimax/" in r.url and ".js" in r.url]
        size = sum(len(gzip.compress(body)) for body in own) / 1000
    report(
        "Own JavaScript to step a lesson, Python blocked",
        f"{size:.1f} KB gzipped",
        "≤ 60",
        size <= 60,
    )


def start_up(browser, site):
    times = {"assets/minimax/worker.js": [], "stock/worker.js": []}
    for worker in 5 * list(times):
        with browser.new_context(service_workers="block") as context:
            page = context.new_page()
            page.goto(site + "assets/minimax/release.txt")
            page.wait_for_timeout(500)  # the new profile's own start-up would share the cores
            times[worker].append(page.evaluate(START_UP, site + worker))
    ours, stock = map(median, times.values())
    figure = f"{ours / stock:.2f} ({ours:.0f} ms, {stock:.0f} ms)"
    report("Solver ready, against stock loadPyodide", figure, "≤ 0.35", ours / stock <= 0.35)


def edits(browser, site):
    with browser.new_context(service_workers="block") as context:
        lab = visit(context.new_page(), site + "labs/tree/")
        for algorithm in ("Alpha-beta", "Minimax"):
            lab.press(algorithm)
            trees = [write_nested(random_tree(4, 3, seed)) for seed in range(25)]
            pasted = median(lab.root.evaluate(EDIT, text)[0] for text in trees)
            typed = [
                re.sub(rf"\b{leaf}\b", "0", trees[-1])
                for leaf in re.findall(r"\d+", trees[-1])[::3]
            ]
            edited = median(lab.root.evaluate(EDIT, text)[0] for text in typed)
            figure = f"{edited:.0f} ms (a whole new tree: {pasted:.0f})"
            report(f"Edit to picture, 121 nodes, {algorithm}", figure, "≤ 25", edited <= 25)
            stepped = []
            for text in trees[:9]:
                lab.root.evaluate(EDIT, text)
                stepped.append(lab.root.evaluate(STEP_BACK))
            report("  the first step after it", f"{median(stepped):.0f} ms")
        for write in (write_nested, write_outline):
            runs = [
                [lab.root.evaluate(EDIT, write(random_tree(depth, 10, seed))) for seed in range(3)]
                for depth in (4, 5)
            ]
            small, large = (median(time for time, _ in run) for run in runs)
            name = write.__name__.removeprefix("write_")
            figure = f"{large:.0f} ms, {large / small:.1f} × that of 11,111"
            report(f"111,111 nodes, {name}, in the browser", figure, "≤ 5000", large <= 5000)
            report("  longest pause of the page meanwhile", f"{max(p for _, p in runs[1]):.0f} ms")


def memory():
    peaks = []
    for depth in (4, 5):
        text = write_nested(random_tree(depth, 10, seed=1))
        tracemalloc.start()
        report_of(solve(text)).view({})
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    figure = f"{peaks[1] / 1e6:.0f} MB, {peaks[1] / peaks[0]:.1f} × that of 11,111"
    report("111,111 nodes, peak memory, native", figure)


def main():
    with hosted_site() as (browser, site):
        for measure in (weight, start_up, edits):
            measure(browser, site)
    memory()
