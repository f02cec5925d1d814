"""The screen in a real browser, under its own content security policy."""

from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from random import Random
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from cli.web.gate import KEPT
from cli.web.network import LOOPBACK, Address, listening
from cli.web.screen import Screen
from cli.web.server import server_of
from cli.web.urls import line_of
from ledger import Campaign
from ledger.model.commands import Command
from tests.screen.visiting import save
from tests.support import BROWSER

PATIENCE_MS = 90_000  # only a test that fails waits so long
expect.set_options(timeout=PATIENCE_MS)
# An emulated graphics card and a compiler cost more than they save on pages that live for a moment.
# Type and pictures are left to the tests of layout.
THRIFT = [
    "--disable-gpu",
    "--js-flags=--jitless",
    "--disable-remote-fonts",
    "--blink-settings=imagesEnabled=false",
]
# A page is drawn before its scripts have run, and stays after it has asked for the next.
MARK_READY = """
addEventListener("load", () => document.documentElement.toggleAttribute("data-ready", true));
addEventListener("beforeunload", () => document.documentElement.removeAttribute("data-ready"));
"""
# It is laid out and can be clicked all the same.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
}"""
NO_POLLING = 'Object.defineProperty(document, "hidden", { value: true })'


def chromium(*args):
    if BROWSER is None:
        pytest.skip("Chromium is not installed")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=BROWSER, args=args)) as launched,
    ):
        yield launched


@pytest.fixture(scope="module")
def browser():
    yield from chromium(*THRIFT)


@pytest.fixture(scope="module")
def door():
    """One address for a file's tests, so that the browser keeps the styles and scripts."""
    with listening(LOOPBACK, 0) as socket:
        yield socket


@contextmanager
def served(journal, door):
    with closing(Screen(journal, Random(0), Address(*door.getsockname()))) as screen, door.dup() as socket:
        thread = Thread(target=(server := server_of(screen)).run, args=[[socket]])
        thread.start()
        try:
            yield screen
        finally:
            server.should_exit = True
            thread.join()


class Windows:
    def __init__(self, browser, origin):
        self.browser, self.origin, self.faults = browser, origin, []

    def new_page(self, live=False, painted=False, **options):
        context = self.browser.new_context(base_url=self.origin, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(";".join([MARK_READY, UNPAINTED * (not painted), NO_POLLING * (not live)]))
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))
        return page

    @cached_property
    def shared(self):
        """A new window is a new process, which costs as much as a short test."""
        return self.new_page()


@pytest.fixture(scope="module")
def windows(browser, door):
    return Windows(browser, Address(*door.getsockname()).origin)


@pytest.fixture
def opened(windows, door, tmp_path, monkeypatch):
    """Serves a script's campaign, and gives the GM's page. No page may have a fault in its scripts or its policy."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(KEPT, "static", "max-age=3600")  # or each page asks after some twenty files
    windows.faults.clear()
    with ExitStack() as stack:

        def new_page(**options):
            stack.callback((page := windows.new_page(**options)).context.close)
            return page

        def start(script=None, at="/", **options):
            if script:
                save(script, tmp_path / "a.db")
            screen = stack.enter_context(served(tmp_path / "a.db", door))
            screen.first_page = at
            (page := new_page(**options) if options else windows.shared).goto(screen.url)
            if not options:
                stack.callback(page.evaluate, "localStorage.clear(), sessionStorage.clear()")
            return page

        start.new_page = new_page
        yield start
    assert windows.faults == []


def in_terminal(line):
    with Campaign("a.db") as campaign:
        return campaign.record(line) if issubclass(line_of(line).model, Command) else campaign.ask(line)


def settled(page):
    """What can be reached once the last click has been answered: the open box, or else the page."""
    return page.locator(
        "[data-ready] > body:not([aria-busy]) > :is(dialog[open], #page:not(:has(~ dialog[open])))"
    )


def press(page, name):
    """By its label or its words. Asking by role would work out a name for everything on the page."""
    named = f':is(a, button)[aria-label="{name}"]:visible, :is(a, button):text-is("{name}"):visible'
    settled(page).locator(named).first.click()


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def put(control, text):
    """Into a box or a list. To ask the page which it is would load Playwright's own scripts a second time."""
    control.wait_for()
    is_list = control.locator("option").count()
    control.select_option(text) if is_list else control.fill(text)


def fill(page, **fields):
    for name, text in fields.items():
        put(settled(page).locator(f'[name="{name}"]:visible').last, text)


def answer(page, *replies):
    """Each prompt for dice, as it is worded, and what is typed at it."""
    for asked, reply in replies:
        expect(settled(page).locator(".asking > label")).to_have_text(asked)
        page.keyboard.type(f"{reply}\n")


def told(page, words):
    expect(settled(page).locator("main #done")).to_contain_text(words)
