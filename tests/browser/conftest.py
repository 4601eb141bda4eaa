import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

SIZES = {"wide": {"width": 1280, "height": 800}, "narrow": {"width": 375, "height": 720}}


@pytest.fixture(scope="package")
def browser(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open an address in a browser of its own. Any script error or CSP breach fails the test."""
    contexts, errors = [], []

    def watch(page):
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )

    def open_page(url, **options):
        context = browser.new_context(**{"viewport": SIZES["wide"]} | options)
        contexts.append(context)
        context.on("page", watch)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def inspect():
    """Check a page with axe, and that it fits. SCREENSHOTS may name a folder for pictures."""
    axe, folder = Axe(), os.environ.get("SCREENSHOTS")

    def check(page, name):
        original = page.viewport_size
        for size, viewport in SIZES.items():
            page.set_viewport_size(viewport)
            if folder:
                page.screenshot(
                    path=Path(folder) / f"{name}-{size}.png",
                    full_page=not name.startswith("judge-"),
                )
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (name, size)
        page.set_viewport_size(original)
        # Axe fetches stylesheets in a way that the pages' CSP forbids, unless told not to.
        found = axe.run(page, options={"resultTypes": ["violations"], "preload": False})
        assert found.violations_count == 0, f"{name}: {found.generate_report()}"

    return check
