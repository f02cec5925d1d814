"""An evening in a stock Firefox, which Playwright cannot drive."""

import shutil

import pytest

from ledger import Campaign
from tests.screen.browsing import served
from tests.screen.visiting import ALEATH
from tests.support import play

FIREFOX, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(
    not (FIREFOX and DRIVER), reason="Firefox and geckodriver are not both installed"
)
TAB, ENTER = "\ue004", "\ue007"  # as WebDriver spells them
# It looks up no name, so it reaches nothing but the screen; and it starts no process that one tab does not need.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "network.process.enabled": False,
    "extensions.webextensions.remote": False,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "browser.newtab.preload": False,
    "javascript.options.ion": False,
    "layout.frame_rate": 5,
}


class Window:
    def __init__(self, driver):
        from selenium.common import StaleElementReferenceException
        from selenium.webdriver.support.wait import WebDriverWait

        self.driver, self._wait = driver, WebDriverWait(driver, 90, 0.05, [StaleElementReferenceException])

    def find(self, test):
        """In the open box, or else on the page, once the last click has been answered."""
        within = "//body[not(@aria-busy)]/*[self::dialog[@open] or @id='page' and not(../dialog[@open])]"
        return self._wait.until(lambda driver: driver.find_element("xpath", f"{within}//*[{test}]"), test)

    def press(self, name):
        self.find(
            f'(self::a or self::button) and (@aria-label="{name}" or normalize-space()="{name}")'
        ).click()

    def fill(self, **fields):
        for name, text in fields.items():
            self.find(f'@name="{name}" and not(@type="hidden")').send_keys(text)

    def told(self, words):
        self.find(f'@id="done" and contains(normalize-space(), "{words}")')
        self.press("Close")


@pytest.fixture
def window(tmp_path, door):
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    options = FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    play(f"{ALEATH}place add Shostim").save_as(tmp_path / "a.db")
    # Given the driver's path, Selenium fetches nothing.
    with served(tmp_path / "a.db", door) as screen, Firefox(options, FirefoxService(DRIVER)) as driver:
        driver.get(screen.url)
        yield Window(driver)


@pytest.mark.long
def test_an_evening(window, tmp_path):
    window.press("Start session 1")
    window.told("Session 1")
    window.press("Test: Dodge 53")
    window.press("Roll at the table")
    window.fill(reply=f"61{ENTER}")
    window.told("Rolled 61: F.")
    window.fill(text=f"Bran makes for sho{TAB}{ENTER}")
    window.told("Bran makes for Shostim")
    window.press("Shostim")
    window.press("Go here")
    window.told("The party goes to Shostim")
    window.press("Someone arrives")
    window.fill(a=f"Ylsa{ENTER}")
    window.told("Ylsa is in Shostim")
    window.find('local-name()="text" and .="Ylsa"').click()  # in the picture
    window.find('self::h1 and contains(., "Ylsa")')
    window.press("Play")
    window.press("End the session")
    window.press("Let the ledger roll")
    window.told("Session 1 ends")
    with Campaign(tmp_path / "a.db") as campaign:
        assert [each["kind"] for each in campaign.ask("log")][7:] == [
            "session start", "harn test", "note", "party go", "tie", "session end",
        ]  # fmt: skip
