"""Driving widgets as a reader does."""

import base64
import json
import re
import zlib

from playwright.sync_api import expect

from tests.support.hosting import ROOT

TREE_LAB, BOARD_LAB, CODE_LAB = "labs/tree/", "labs/board/", "labs/code/"
# A page with no widget, and so no Python.
PLAIN_PAGE = "reference/limits/"

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}

# The page changes in place, so what the last one loaded stays: Python, or axe.
FOLLOW_LINK = """(href) => new Promise((resolve) => {
  const old = document.querySelector(".md-content");
  document$.subscribe(() => old.isConnected || resolve());
  const link = Object.assign(document.createElement("a"), { href });
  document.body.append(link);
  link.click();
  link.remove();
})"""

IS_STORED = """async () => {
  if (!navigator.serviceWorker.controller) return false;
  const script = await (await fetch(navigator.serviceWorker.controller.scriptURL)).text();
  const digest = /"digest": "(\\w+)"/.exec(script)?.[1];
  const cacheName = (await caches.keys()).find((name) => name.endsWith(digest));
  const home = new URL("index.html", navigator.serviceWorker.controller.scriptURL);
  return !!cacheName && !!(await caches.match(home, { cacheName }));
}"""

START_WORKER = """async ([address, name]) => {
  const worker = new Worker(address, { type: "module", name });
  const reply = () => new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      window.firstReply ??= performance.now();
      if (data.type !== "progress") resolve(data);
    };
  });
  await reply();
  window.runJob = async (job, json) => {
    worker.postMessage({ id: 1, job, json });
    const { json: result, reason } = await reply();
    if (reason) throw new Error(reason);
    return result;
  };
}"""

SEND_FILE = """(widget, [how, name, type, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], name, { type }));
  const options = { bubbles: true, cancelable: true };
  widget.dispatchEvent(how === "drop"
    ? new DragEvent("drop", { dataTransfer: files, ...options })
    : new ClipboardEvent("paste", { clipboardData: files, ...options }));
}"""

HOLD_JOB = """(job) => {
  window.post ??= Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (request) {
    if (request.job !== job) window.post.call(this, request);
  };
}"""

FULL_STORAGE = """Storage.prototype.setItem = () => {
  throw new DOMException("", "QuotaExceededError");
};"""


class Widget:
    """One widget of a page. Its actions wait for the solver's answer."""

    def __init__(self, page, tag=".mm-widget", number=0):
        self.page = page
        self.root = page.locator(tag).nth(number)
        self.text = self.root.get_by_role("textbox", name="Tree text")
        self.position = self.root.get_by_role("textbox", name="Position")
        self.say = self.root.locator(".mm-say")
        self.summary = self.root.locator(".mm-summary").first
        self.rules = self.root.get_by_role("list", name="Rules").get_by_role("listitem")

    def ready(self):
        expect(self.root).to_have_attribute("data-solver", "ready")
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def shows(self, value):
        expect(self.root).to_have_attribute("data-value", str(value))

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.reach("button", name)
        self.button(name).click()

    def press(self, *names):
        for name in names:
            self.click(name)
            self.ready()

    def reach(self, role, name):
        """Open the menu that holds a control, unless the control is in view."""
        control = self.page.get_by_role(role, name=name, exact=True, include_hidden=True)
        holder = self.root.locator(".mm-menu:not([open])").filter(has=control)
        if holder.count() and not self.root.get_by_role(role, name=name, exact=True).count():
            holder.locator("summary").click()
        # A menu's drafts come a moment after it opens.
        if control.count():
            for other in self.root.locator(".mm-menu[open]").filter(has_not=control).all():
                other.locator("summary").click()

    def menu(self, name):
        self.root.locator("summary", has_text=name).click()

    def node(self, label):
        return self.root.get_by_role("treeitem", name=label).first

    def click_node(self, label):
        # Forced, because the node's own text lies over its shape.
        shape = self.node(label).locator(".shape")
        shape.evaluate("(shape) => shape.scrollIntoView({ block: 'center', inline: 'center' })")
        shape.click(force=True)

    def set_leaf(self, label, value):
        self.node(label).click()
        self.root.get_by_label("Leaf value").fill(value)
        self.page.keyboard.press("Enter")

    def fill(self, text):
        self.text.fill(text)
        self.ready()

    def choose(self, name, option):
        self.reach("combobox", name)
        self.root.get_by_role("combobox", name=name).select_option(label=option)
        if self.root.locator(".mm-menu[open] select").count():
            self.root.locator(".mm-menu[open] > summary").click()
        self.ready()

    def cell(self, name):
        self.root.get_by_role("button", name=name).click()
        self.ready()

    def type_position(self, text):
        self.position.fill(text)
        self.ready()

    def send_file(self, name, content, how="drop", media_type=""):
        self.root.evaluate(SEND_FILE, [how, name, media_type, list(content)])
        self.ready()

    def share(self):
        self.menu("Share")
        field = self.root.get_by_role("textbox", name="Link", exact=True)
        expect(field).not_to_have_value("")
        return field.input_value()


class Editor(Widget):
    """A code widget. Only `run` waits for Python, as nothing else needs it."""

    def __init__(self, page, number=0):
        super().__init__(page, "minimax-code", number)
        self.code = self.root.get_by_role("textbox", name="Python code")
        self.drafts = self.root.locator(".mm-drafts .mm-item")
        self.results = self.root.locator(".mm-results")

    def type(self, text, after="Control+End"):
        self.code.press(after)
        self.page.keyboard.insert_text(text)

    def paste(self, text):
        self.type(text, after="Control+a")

    def run(self, source, button="Check"):
        self.paste(source)
        self.press(button)
        return self.results

    def exercise(self, title):
        self.root.get_by_role("combobox", name="Exercise").select_option(label=title)

    def holds(self, source):
        expect(self.code.locator("> *")).to_have_text(source.split("\n"))


def visit(page, address, tag=".mm-widget", number=0):
    """Load a page, which starts Python, and return one of its widgets."""
    page.goto(address)
    return Widget(page, tag, number).ready()


def follow(page, address, tag=".mm-widget", number=0):
    """Follow a link within the site, which keeps Python, and return one of the page's widgets."""
    page.evaluate(FOLLOW_LINK, address)
    return Widget(page, tag, number).ready()


def without_python(page):
    """Give the page an empty worker, so that Python never starts in it."""
    page.route("**/worker.js*", lambda route: route.fulfill(content_type="text/javascript"))
    return page


def hold(page, job):
    """Keep each job of this name from the worker, until the next call. None holds no job."""
    page.evaluate(HOLD_JOB, job)


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def page_width(page):
    return page.evaluate("document.documentElement.scrollWidth")


def holding(site, records):
    """The options of a profile whose local storage holds these records."""
    items = [{"name": key, "value": json.dumps(record)} for key, record in records.items()]
    origin = re.match(r"\w+://[^/]+", site)[0]
    return {"storage_state": {"origins": [{"origin": origin, "localStorage": items}]}}


def stored(page, prefix):
    """The records in local storage whose keys start so."""
    items = page.evaluate("({ ...localStorage })")
    return [json.loads(text) for key, text in items.items() if key.startswith(prefix)]


def drafted(page, kind, field):
    """One field of each draft of this kind of widget, sorted."""
    return sorted(draft["content"][field] for draft in stored(page, f"minimax-lab:{kind}:"))


def wait_until_stored(page):
    """Until the release that the host now has is kept for use offline."""
    for _ in range(300):
        if page.evaluate(IS_STORED):
            return
        page.wait_for_timeout(200)
    raise AssertionError("The site was not stored")


def fragment(content, version=1):
    """A share link's fragment, written without the page's help."""
    packed = zlib.compress(json.dumps(content).encode())
    return f"#v{version}=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def linked_content(link):
    """What a share link holds, read without the page's help."""
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.partition("#v1=")[2] + "==")))


def browser_core(page, site, kind="core"):
    """A function that runs a job in the site's own worker."""
    page.goto(site + PLAIN_PAGE)
    page.evaluate(START_WORKER, [site + "assets/minimax/worker.js", kind])
    return lambda job, arguments: json.loads(
        page.evaluate("([job, json]) => runJob(job, json)", [job, json.dumps(arguments)])
    )


def axe_violations(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "site_src/node_modules/axe-core/axe.min.js").read_text("utf-8"))
    run = "(within) => axe.run(within, { resultTypes: ['violations'] })"
    found = page.evaluate(run, within)["violations"]
    return [(rule["id"], [node["html"][:140] for node in rule["nodes"][:3]]) for rule in found]
