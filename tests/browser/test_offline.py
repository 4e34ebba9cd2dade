"""The stored site: whole after one visit, replaced whole, and never in the way of `serve`."""

import shutil

from playwright.sync_api import expect

from minimax_site.offline import write_service_worker
from tests.support.hosting import serve
from tests.support.pages import CODE_LAB, IS_STORED, Widget, visit, wait_until_stored

CHECK_FOR_RELEASE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const fresh = registration.installing;
  while (fresh && !["activated", "redundant"].includes(fresh.state)) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""


def first_visit(new_page, site, **options):
    page = new_page(service_workers="allow", **options)
    visit(page, site)
    wait_until_stored(page)
    return page


def test_after_one_visit_everything_works_without_the_server(new_page, site_folder):
    with serve(site_folder) as site:
        page = first_visit(new_page, site)
        expect(page.locator("html")).to_have_attribute("data-offline-ready", "")
    lab = visit(page, site + "labs/board")
    lab.type_position("XO..X....")
    lab.shows(1)
    code = visit(page, site + CODE_LAB)
    code.press("Minimax", "Check")
    code.shows("failed")


def test_no_failure_keeps_a_reader_on_an_old_release(new_page, site_folder, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / "site")
    old = (folder / "assets/minimax/release.txt").read_text()

    def publish(heading):
        (folder / "_redirects").write_text("/old /new")
        for path in [*folder.rglob("*.html"), *folder.glob("assets/minimax/*.js")]:
            text = path.read_text("utf-8").replace(old, "0" * len(old))
            path.write_text(text.replace("Tree lab", heading), "utf-8")
        write_service_worker(folder, keeps_site=True)
        worker = folder / "sw.js"
        worker.write_text(worker.read_text("utf-8").replace(old, "0" * len(old)), "utf-8")

    with serve(folder) as site:
        page = first_visit(new_page, site, expected=["integrity", "incomplete", "Failed to", "404"])
        publish("Second release")
        (folder / "_redirects").unlink()  # which hosts read, and do not serve
        pack = folder / "offline.bin"
        whole = pack.read_bytes()
        pack.write_bytes(whole[:1000])
        page.evaluate(CHECK_FOR_RELEASE)
        old_script = f"fetch('assets/minimax/minimax.js?v={old}').then((reply) => reply.text())"
        script = (site_folder / "assets/minimax/minimax.js").read_text("utf-8")
        assert page.evaluate(old_script) == script
        # The open page's scripts are the old ones, so moving on loads the new release afresh.
        page.locator(".md-tabs").get_by_role("link", name="Tree lab").click()
        expect(page.locator("h1")).to_contain_text("Second release")
        expect(page.locator("script[src*='minimax.js']")).to_have_attribute(
            "src", "../../assets/minimax/minimax.js?v=" + "0" * len(old)
        )
        Widget(page).ready()
        assert not page.evaluate(IS_STORED)

        pack.write_bytes(whole)
        page.evaluate("navigator.serviceWorker.controller.postMessage('store')")
        wait_until_stored(page)

        # What `mkdocs serve`, or a build with the option turned off, writes at the same address.
        lab = folder / "labs/tree/index.html"
        lab.write_text(
            lab.read_text("utf-8")
            .replace("Second release", "Live")
            .replace("minimax-offline", "x"),
            "utf-8",
        )
        write_service_worker(folder, keeps_site=False)
        # A browser looks for a new worker after a reload, but may put that off when it is busy.
        page.evaluate("void navigator.serviceWorker.ready.then((worker) => worker.update())")
        expect(page.locator("h1")).to_contain_text("Live")
        assert page.evaluate("caches.keys()") == []
        page.close()


def test_nothing_is_stored_under_save_data(new_page, site):
    page = new_page(service_workers="allow")
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', { value: true })")
    page.clock.install()
    visit(page, site)
    page.clock.fast_forward(5000)
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_the_page_for_a_wrong_address_finds_the_site_under_its_prefix(new_page, site):
    page = new_page(expected=["404"])
    page.goto(site + "lessons/no/such/page")
    expect(page.get_by_role("link", name="Lessons")).to_have_attribute("href", site + "lessons/")
    assert page.evaluate("getComputedStyle(document.body).maxWidth") != "none"
