"""Opening what an earlier release stored, and reading what a widget then shows."""

import json
import re

from tests.support.hosting import ROOT

FIRST_RELEASE, SECOND_RELEASE = (
    json.loads((ROOT / f"tests/fixtures/release-{number}.json").read_text("utf-8"))
    for number in (1, 2)
)

# By roles and visible text, which outlast changes to the page's make-up.
_SHOWN = """(widget) => {
  const all = (selector) => [...widget.querySelectorAll(selector)]
    .filter((element) => !element.closest("details") && element.checkVisibility());
  const name = (element) => element.ariaLabel ?? element.labels?.[0]?.innerText.trim();
  const text = (element) => element.textContent.trim().replace(/\\s+/g, " ");
  // The releases had the depth in view, and a pressed switch for the text box.
  const depth = widget.querySelectorAll(".mm-menu select[aria-label='Depth limit']");
  const switches = all("[aria-label='Tree text']").map(() => "Text");
  const fields = [...all("textarea, select, input:not([type=range])"), ...depth].map((field) =>
    [field.dataset.key ?? name(field), field.selectedOptions?.[0]?.text ?? field.value]);
  const sheet = all("iframe")[0]?.contentDocument;
  const path = [];
  return {
    value: widget.dataset.value ?? "",
    step: all("[aria-label=Step]")[0]?.ariaValueText ?? "",
    nodes: all("[role=treeitem]").length,
    labels: all("[role=treeitem]").flatMap((node) => {
      const label = name(node) ?? node.querySelector("title")?.textContent;
      path.splice(node.ariaLevel - 1, Infinity, node.ariaPosInSet);
      // The releases called a node by its path, or a leaf by its move, where it now has a tag.
      const place = ` ${path.slice(1).join(".") || "root"}`;
      const byMove = label.replace(/ L\\d+, by /, " ");
      return [label, label.replace(/ (L\\d+|[A-Z]+)(?=,|$)/, place), byMove];
    }),
    sheet: [...(sheet?.querySelectorAll("[data-node]:has(.leaf) .value") ?? [])].map(text).join(),
    pressed: [...all("button[aria-pressed=true]").map(text), ...switches],
    fields: Object.fromEntries(fields.filter(([, value]) => value)),
    code: all("[aria-label='Python code'] > *").map((line) => line.textContent).join("\\n"),
    text: text(widget).toLowerCase(),
  };
}"""


def shown(widget):
    return widget.root.evaluate(_SHOWN)


def replace_storage(page, storage):
    """Leave only these records, without loading the page again."""
    script = """(storage) => {
      sessionStorage.clear();
      localStorage.clear();
      for (const [key, record] of storage) localStorage.setItem(key, JSON.stringify(record));
    }"""
    page.evaluate(script, list(map(list, storage.items())))


def open_sample(widget, sample):
    """Without loading the page again. A sample with no link or draft is what the page opens."""
    if "link" in sample:
        widget.page.evaluate("(link) => { location.hash = link }", sample["link"])
    elif "draft" in sample:
        widget.root.locator("summary", has_text=re.compile("^(Open|Drafts)$")).click()
        drafts = ":text('Your drafts') ~ .mm-item, :text('Your drafts') ~ * .mm-item"
        widget.root.locator(drafts).nth(sample["draft"]).click()


def reveal(widget, sample):
    """Press what brings the sample's facts into view, such as its rules."""
    for label in sample.get("press", []):
        if widget.button(label).get_attribute("aria-pressed") != "true":
            widget.press(label)
