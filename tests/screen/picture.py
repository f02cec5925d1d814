"""Takes the README's picture of the screen, with two games at one table."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.screen.test_process import running
from tests.support import BROWSER, ROOT, play

EVENING = """
session start --played 2026-01-31
place add "Gannet Ferry"
party go "Gannet Ferry"
item add "Bronze clapper" --to Bran
item add "Block of salt" --to Vessa
thread open "Who paid the toll-keeper?"
time advance 12d
harn astromancy Ylsa Bran --dice "test=41 sr=3 fp=9,2,6,10,3"
"""

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    os.environ["CAMPAIGN_CACHE"] = folder
    play((ROOT / "tests" / "data" / "salt-road.play").read_text("utf-8") + EVENING).save_as(
        Path(folder, "demo.db")
    )
    with running(folder, "--port", "0") as (_, said, _):
        page = playwright.chromium.launch(executable_path=BROWSER).new_page(
            viewport={"width": 1280, "height": 860}
        )
        page.goto(said["url"])
        page.evaluate("document.fonts.ready")
        page.screenshot(path=ROOT / "docs" / "screen.png")
