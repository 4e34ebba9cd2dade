"""`mkdocs serve` in a copy of the checkout: it works, and reloads pages, widgets and core."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.hosting import ROOT, free_address
from tests.support.journeys import paste_edit_and_step
from tests.support.pages import Widget, visit

PAGE = '\n# A tree\n\n```minimax-tree show="steps text"\n[[3, 12], [2, 4]]\n```\n'


def copy_checkout(folder):
    skipped = shutil.ignore_patterns("node_modules", "__pycache__")
    (folder / "docs").mkdir()
    (folder / "docs/index.md").write_text(PAGE, "utf-8")  # one page shows it, and builds quickly
    for name in ("docs/assets", "minimax_core", "site_src"):
        shutil.copytree(ROOT / name, folder / name, ignore=skipped)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    shutil.copytree(ROOT / "site_src/node_modules", folder / "site_src/node_modules", symlinks=True)


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_serve_and_live_reload(new_page, tmp_path):
    copy_checkout(tmp_path)
    address = free_address()
    sources = os.pathsep.join([str(tmp_path), str(tmp_path / "site_src")])
    server = subprocess.Popen(
        [sys.executable, "-m", "mkdocs", "serve", "-a", address],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": sources},
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    try:
        assert any("Serving on" in line for line in server.stderr)
        # A reload may begin while the next rebuild is replacing files.
        page = new_page(expected=["404"])
        paste_edit_and_step(visit(page, f"http://{address}/"))

        change(tmp_path / "minimax_core/views/narration/words.py", '"The game is', '"All is')
        change(tmp_path / "site_src/widgets/tree/figure.ts", "Select a leaf", "Pick a leaf")
        change(tmp_path / "docs/index.md", "\n# ", "\n# Edited: ")
        tree = Widget(page)
        expect(tree.root).to_contain_text("Pick a leaf", timeout=120_000)
        expect(page.locator("h1")).to_contain_text("Edited:")
        expect(tree.say).to_contain_text("All is worth 3")
        tree.ready().fill("[8]")
        expect(tree.say).to_contain_text("All is worth 8")
        page.close()
    finally:
        server.kill()
        server.communicate()
