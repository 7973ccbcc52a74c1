import re
from pathlib import Path
from urllib.parse import unquote, urlparse

import nbformat
import pytest
from playwright.sync_api import expect

from scripts.tidy import BOOK, chapters

from .conftest import SITE
from .controls import move_every_slider

pytestmark = pytest.mark.browser
SOURCES = [*chapters(), *sorted(BOOK.glob("**/[a-z]*.md"))]
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, script, mjx-container").forEach((x) => x.remove());
    return article.textContent;
}"""
CLIPPED = """() => [...document.querySelectorAll("article img, .widget-slider")]
    .filter((x) => x.getBoundingClientRect().right > innerWidth).length"""


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_page(page, site, source):
    address = source.relative_to(BOOK.parent).with_suffix(".html")
    page.goto(f"{site}/{address.as_posix()}")
    cells = nbformat.read(source, 4).cells if source.suffix == ".ipynb" else []
    widgets = page.locator(".sc-explorer")
    expect(widgets).to_have_count(sum(c.source.count("sc.widgets.explore(") for c in cells))
    for widget in widgets.all():
        move_every_slider(widget)

    expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
    assert page.locator("[data-mjx-error], article .stderr, article .traceback").count() == 0
    assert not re.findall(r"\$\S.{0,30}|\\[a-z]{2,}.{0,30}", page.evaluate(PROSE))
    assert not re.findall(r"<(?:Axes|Figure|matplotlib)\S*", page.locator("article").inner_text())
    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt")) > 15
        assert image.evaluate("image => image.naturalWidth") > 0
    for caption in page.locator(".sc-figure figcaption").all():
        assert caption.text_content()

    for link in page.eval_on_selector_all("article a[href]", "all => all.map((a) => a.href)"):
        if link.startswith(site):
            target = SITE / unquote(urlparse(link).path[1:])
            fragment = unquote(urlparse(link).fragment)
            assert target.is_file(), link
            assert not fragment or f'id="{fragment}"' in target.read_text(encoding="utf-8"), link

    images = page.eval_on_selector_all("article img[src^='.']", "all => all.map((x) => x.src)")
    own = [address, *(Path(urlparse(image).path[1:]) for image in images)]
    assert sum((SITE / path).stat().st_size for path in own) < 3e6

    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=3000)
    assert page.evaluate(CLIPPED) == 0
    assert page.problems == []
