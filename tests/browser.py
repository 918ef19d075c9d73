"""Real Chromium, for the tests of pages and for the benchmark."""

import contextlib
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
CHARTS_DRAWN = "[...document.querySelectorAll('.chart')].every((c) => c.querySelector('svg'))"
SLIDE = """async (moves) => {
  const slider = document.getElementById("slider"), times = [];
  for (let move = 1; move <= moves; move++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = Math.round((slider.max * move) / moves);
    slider.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


@contextlib.contextmanager
def chromium():
    """The one on PATH, or else Playwright's own."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(found, None), args=QUIET)
        yield browser
        browser.close()


@contextlib.contextmanager
def opened(browser, file, **options):
    """A page with its charts drawn. An error in its console, or any request, is a failure."""
    address, faults = Path(file).resolve().as_uri(), []
    page = browser.new_page(**options)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url == address or faults.append(request.url))
    page.goto(address)
    page.wait_for_function(CHARTS_DRAWN)
    yield page
    page.close()
    assert not faults


def slider_cost(file, moves=60):
    """The median milliseconds for a move of a page's slider: script, style and layout."""
    with chromium() as browser, opened(browser, file) as page:
        return statistics.median(page.evaluate(SLIDE, moves))
