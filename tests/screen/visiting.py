"""The screen in this process, used as a browser would use it: by its links, its buttons and its forms."""

import html
import re
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from random import Random
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from starlette.testclient import TestClient

from cli.web.app import application
from cli.web.network import LOOPBACK, Address
from cli.web.screen import Screen
from ledger import Campaign
from ledger.syntax.catalogue import CATALOGUE
from tests.support import GAMES, play

OWN, LAN = Address(LOOPBACK, 8720), Address("127.0.0.2", 8720)
ALEATH = """
init Aleath --game harn --date "10 Kelen 720"
character add Ylsa --npc
harn sheet Ylsa --skill astrology=84 --skill drawing=52 --skill mathematics=66
character add Bran
harn sheet Bran --sunsign Hirin --fp 4 --skill dodge=53
character add Maude
"""
GOODS = 'purse gain Bran 20d\nitem add "Silver arrow" --count 12 --to Bran\n'


def words(element):
    return " ".join(element.get_text(" ").split())


# Some commands are named as one would say it anyway.
_SPOKEN = r"\w+ sheet|session (start|end)|scene end|party split"
_NAMES = sorted(
    name.split(" ", 1) for name in CATALOGUE.names() if " " in name and not re.fullmatch(_SPOKEN, name)
)
# By their first words, or every name would be tried at every word of a page.
_COMMANDS = "|".join(
    f"{first} (?:{'|'.join(rest for _, rest in names)})"
    for first, names in groupby(_NAMES, lambda name: name[0])
)
_CODE = re.compile(
    rf"(?<![\w-])(?:--[a-z][\w-]*|-f\b|(?:core|{'|'.join(GAMES)})\.[a-z][\w-]+|(?:{_COMMANDS})\b"
    r"|(?:NAME|DATE|SPAN|LABEL|FILE|COMMAND|KEY)\b|session:\w|entry:\w|Exits \d|\w+=[\w…])|`"
)
_ICON = re.compile(r'<svg class="icon"[^>]*><path d="[^"]*"/></svg>')  # a third of a page's tags


def code_in(text, is_page=False):
    """What only a terminal's user would know. Of a page, its words and its hints are read."""
    if is_page:
        hints = re.findall(r' (?:placeholder|title|aria-label)="([^"]*)"', text)
        text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", text), *hints]))
    return [text[max(0, each.start() - 30) : each.end() + 30] for each in _CODE.finditer(text)]


def _filled(form):
    for each in form.find_all(attrs={"name": True}):
        if each.find_parent("template"):
            continue
        if each.name == "select":
            chosen = each.select_one("[selected]") or each.option
            yield each["name"], chosen.get("value", chosen.text)
        elif each.name == "textarea":
            yield each["name"], each.text
        elif each.name == "input" and (
            each.get("type") not in ("checkbox", "file") or each.has_attr("checked")
        ):
            yield each["name"], each.get("value", "")


class Tab:
    """A page as it was drawn."""

    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code

    @cached_property
    def soup(self):
        is_page = "html" in self.response.headers["content-type"]
        return BeautifulSoup(_ICON.sub("", self.response.text) if is_page else "", "html.parser")

    def text(self, selector="main"):
        return " ".join(map(words, self.soup.select(selector)))

    def _named(self, tag, label):
        for each in self.soup.find_all(tag):
            if label == each.get("aria-label") or label in map(
                words, filter(None, (each, each.b, each.small))
            ):
                return each
        raise AssertionError(f"No {label!r} in: {self.text()}")

    def follow(self, label):
        return Tab(
            self.client, self.client.get(urljoin(str(self.response.url), self._named("a", label)["href"]))
        )

    def press(self, label, files=None, **typed):
        """Fields that are given take the place of those on the page."""
        button = self._named("button", label)
        form, data = button.find_parent("form"), {}
        for name, value in _filled(form):
            data.setdefault(name, []).append(value)
        data |= typed | ({button["name"]: button["value"]} if button.has_attr("name") else {})
        if form.get("method") == "post":
            return Tab(self.client, self.client.post(form["action"], data=data, files=files))
        return Tab(self.client, self.client.get(form["action"], params=data))

    def value(self, name):
        return [value for each, value in _filled(self.soup.main) if each == name and value]

    def reload(self):
        return Tab(self.client, self.client.get(self.response.url))


class Served:
    def __init__(self, screen, portal=None):
        self.screen, self.app, self._portal = screen, application(screen), portal
        self.gm = self.client(OWN)
        self.gm.headers["origin"] = OWN.origin
        self.gm.get(screen.url, follow_redirects=False)

    def client(self, address):
        client = TestClient(self.app, base_url=address.origin)
        client.portal = self._portal  # with none, each request starts a thread and an event loop
        return client

    def open(self, path, /, **query):
        return Tab(self.gm, self.gm.get(path, params=query or None))

    def form(self, line):
        """As the palette fills it in."""
        return self.open("/commands", q=line)

    def link(self, name):
        return self.open("/players").soup.select_one(f'[aria-label="The link of {name}"]')["value"]

    def visit(self, link):
        phone = self.client(LAN)
        return Tab(phone, phone.get(link))

    @contextmanager
    def terminal(self):
        with Campaign(self.screen.workspace.path(), dice=Random(0)) as campaign:
            yield campaign

    def record(self, line):
        with self.terminal() as campaign:
            return campaign.record(line)

    def ask(self, line):
        with self.terminal() as campaign:
            return campaign.ask(line)

    @property
    def entries(self):
        return int(self.gm.get("/head").text.partition(".")[0])


_SAVED = {}


def save(script, journal):
    """Each script is played once, and again for a journal of another name, which is another campaign."""
    if (key := (script, journal.name)) in _SAVED:
        journal.touch(0o600, exist_ok=False)
        journal.write_bytes(_SAVED[key])
    else:
        play(script).save_as(journal)
        _SAVED[key] = journal.read_bytes()


def screen_of(journal, script=None, seed=0):
    if script:
        save(script, journal)
    return Screen(journal, Random(seed), OWN, LAN)
