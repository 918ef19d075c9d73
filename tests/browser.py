"""Real Chromium, for the tests of pages and for the benchmark."""

import contextlib
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
BLANK = "about:blank"
DESKTOP = {"width": 1280, "height": 720}
CHARTS_DRAWN = (
    "() => [...document.querySelectorAll('.chart')].every((c) => c.querySelector('.uplot'))"
)
SLIDE = """async (moves) => {
  const slider = document.getElementById("slider"), days = Math.min(slider.max, 360);
  for (let move = 1; move <= moves; move++) {
    slider.value = Math.round(slider.max - days + (days * move) / moves);
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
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
def opened(browser, file, viewport=DESKTOP, color_scheme="light", has_touch=False):
    """A page with its charts drawn. An error in its console, or any request, is a failure.

    A tab is used again once it is blank: a page loads faster in one that has had its scripts
    before.
    """
    address, faults = Path(file).resolve().as_uri(), []
    blank = [tab for context in browser.contexts for tab in context.pages if tab.url == BLANK]
    page = blank[0] if blank and not has_touch else browser.new_page(has_touch=has_touch)
    page.set_viewport_size(viewport)
    page.emulate_media(media="null", color_scheme=color_scheme)
    listeners = {
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "pageerror": lambda error: faults.append(str(error)),
        "request": lambda request: (
            request.url.partition("#")[0] == address or faults.append(request.url)
        ),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.goto(address)
    page.wait_for_function(CHARTS_DRAWN)
    yield page
    page.mouse.move(0, 0)
    page.evaluate("localStorage.clear()")
    page.goto(BLANK)
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    if has_touch:
        page.close()
    assert not faults, faults


def slider_cost(file, moves=120):
    """Milliseconds of the page's CPU for one move of its slider: script, layout and paint.

    The moves cross the last 360 days, so that they are as long on a long run as on a short one.
    """
    with chromium() as browser, opened(browser, file) as page:
        page.locator("#picture").scroll_into_view_if_needed()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent():
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        before = spent()
        page.evaluate(SLIDE, moves)
        return 1000 * (spent() - before) / moves
