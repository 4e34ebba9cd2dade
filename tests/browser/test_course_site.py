"""An instructor's own site, configured exactly as the guide says, under MkDocs and Zensical."""

import re
import subprocess
import sys

import pytest
import yaml
from playwright.sync_api import expect

from tests.support.hosting import ROOT, serve
from tests.support.journeys import paste_edit_and_step
from tests.support.pages import Widget, axe_violations, visit

GUIDE = (ROOT / "docs/teaching/course-site.md").read_text("utf-8")
MKDOCS, _OPTIONS, ZENSICAL = re.findall(r"(?s)```yaml\n(.*?)```", GUIDE)
CONFIGS = {"mkdocs": MKDOCS, "zensical": ZENSICAL}
FIRST_PAGE = re.search(r"(?s)````markdown\n(.*?)````", GUIDE)[1]
PAGE = """# Week 3

```minimax-tree show="steps text"
[1, 2]
```

```minimax-board
XX.OO....
```

```minimax-practice
```

```minimax-question ask=value
What is *this* worth?
---
[[3, 9], 2]
---
Min takes the **3**.
```
"""


SANDBOXED = """<!doctype html><link rel="icon" href="data:,">
<iframe sandbox="allow-scripts" width="700" height="600" src="{}"></iframe>"""
# What a theme's own scripts, and the page's module, report in a frame with an opaque origin.
REFUSED_IN_A_SANDBOX = ("CORS policy", "ERR_FAILED", "Network error", "sandboxed", "origin 'null'")
# MkDocs' own dark mode looks for the style sheets of highlight.js, which is on another host.
WITHOUT_HIGHLIGHTING = ("setting 'disabled'",)


def build(builder, folder, page, **settings):
    (folder / "docs/notes").mkdir(parents=True)
    (folder / "docs/index.md").write_text(FIRST_PAGE)
    (folder / "docs/lab.md").write_text("# Our lab\n\nTry it.\n\n```minimax-tree lab\n[1, 2]\n```")
    (folder / "docs/notes/week3.md").write_text(page)
    (folder / "mkdocs.yml").write_text(yaml.dump(yaml.safe_load(CONFIGS[builder]) | settings))
    if builder == "zensical":
        subprocess.run(
            [sys.executable, "-m", "minimax_site", "assets", "docs"], cwd=folder, check=True
        )
    return subprocess.run(
        [sys.executable, "-m", builder, "build"], cwd=folder, capture_output=True, encoding="utf-8"
    )


def check_embed(new_page, site, folder, expected=()):
    """The lab's Embed code shows the lab alone, and solves in a sandbox."""
    lab = visit(new_page(expected), site + "lab/")
    lab.fill("[[4, 9], [7, 8]]")
    lab.share()
    code = lab.root.get_by_role("textbox", name="Embed").input_value()
    lab.page.close()
    (folder / "site/lms.html").write_text(SANDBOXED.format(re.search('src="(.*?)"', code)[1]))
    page = new_page((*expected, *REFUSED_IN_A_SANDBOX))
    page.goto(site + "lms.html")
    frame = page.frame_locator("iframe")
    Widget(frame).shows(7)
    expect(frame.locator("h1, nav, header, footer").locator("visible=true")).to_have_count(0)
    box = frame.locator(".mm-widget").bounding_box()
    assert (box["width"], box["height"]) == (700, 600)
    page.close()


@pytest.mark.parametrize("builder", CONFIGS)
def test_fences_work_in_a_course_site(builder, tmp_path, page, new_page):
    built = build(builder, tmp_path, PAGE)
    assert built.returncode == 0, built.stderr
    with serve(tmp_path / "site") as site:
        first = visit(page, site)
        first.shows(5)
        first.fill("[[5, 6], [9, 7]]")
        first.shows(7)
        tree = visit(page, site + "notes/week3/")
        paste_edit_and_step(tree)
        expect(tree.button("Open in lab")).to_have_count(0)
        board = Widget(page, "minimax-board")
        board.cell("Cell 3,")
        expect(board.summary).to_contain_text("X has won")
        Widget(page, "minimax-practice").ready()
        question = Widget(page, "minimax-question")
        question.root.get_by_label("Your answer").fill("3")
        question.press("Check")
        expect(page.locator(".mm-why strong", has_text=re.compile("^3$"))).to_be_visible()
        page.close()
        check_embed(new_page, site, tmp_path)


def test_zensical_names_the_page_of_a_broken_fence(tmp_path):
    built = build("zensical", tmp_path, "```minimax-tree\n[1, oops]\n```")
    assert built.returncode != 0
    assert "notes/week3.md: in the minimax-tree fence" in built.stdout + built.stderr


def test_under_the_default_theme_in_the_dark(tmp_path, new_page):
    page = new_page(WITHOUT_HIGHLIGHTING)
    theme = {"name": "mkdocs", "highlightjs": False, "color_mode": "dark"}
    built = build("mkdocs", tmp_path, f"```minimax-code\n```\n\n{PAGE}", theme=theme)
    assert built.returncode == 0, built.stderr
    # With the option off, the worker of an earlier build gives way to one that removes itself.
    assert '"pack": ""' in (tmp_path / "site/sw.js").read_text("utf-8")
    with serve(tmp_path / "site") as site:
        page.goto(site + "notes/week3/")
        code = page.get_by_role("textbox", name="Python code")
        code.click()
        page.keyboard.press("Control+s")
        page.keyboard.type("# pens?", delay=20)
        expect(code).to_contain_text("# pens?")
        assert page.url.endswith("week3/")  # the theme's shortcuts left the typing alone
        faults = dict(axe_violations(page, "minimax-question"))
        assert "color-contrast" not in faults
        page.close()
        check_embed(new_page, site, tmp_path, WITHOUT_HIGHLIGHTING)
