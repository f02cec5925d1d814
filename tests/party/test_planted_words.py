"""A marked word in every field of every command, under random audiences, is found only by those who may know it."""

import re
from itertools import chain, count
from random import Random

import pytest

from ledger import BadInput, Refused
from ledger.model.commands import Typed
from ledger.model.params import params_of
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.words import join, split
from tests.release.freeze import SCRIPTS
from tests.screen.phones import every_page
from tests.screen.visiting import LAN
from tests.support import HARN_ALWAYS, commands_of, play

MARK = re.compile(r"zq\d+x", re.IGNORECASE)
PLAYERS = "--player"


class Planting:
    """Plays a script with a mark for each word of the GM's own, and keeps who may know each."""

    def __init__(self, opening, rng):
        self.game, self.rng, self.marks = play(opening, rng), rng, (f"Zq{n}x" for n in count())
        self.about = {}
        self.names, self.knowers, self.made_by, self.kinds, self.pcs = {}, {}, {}, set(), []

    def _recorded(self, words, *extra):
        try:
            return self.game.do([*words, *extra])
        except (BadInput, Refused):
            return None

    def _renamed(self, words, names):
        def swap(word):
            parts = re.split("([= ])" if "=" in word else r"(\.)", word)
            return names.get(word.lower()) or "".join(names.get(part.lower(), part) for part in parts)

        return [word if word.startswith("--") else swap(word) for word in words]

    def _free_words(self, line):
        # A skill is one of a sheet's numbers, and those stay true for whoever may see the sheet.
        # A group's name is public.
        for param in (
            each for each in params_of(line.model) if each.name not in ("skill", "rating", "group")
        ):
            for text in line.texts.get(param.name, ()):
                key, _, value = text.partition("=")
                if param.key is str and not line.model.opens_sheet:
                    yield key, False
                if param.kind in (str, Typed.TEXT):
                    yield value if param.key else text, param.kind is Typed.TEXT

    def play(self, text):
        line = CATALOGUE.parse(words := split(text))
        head, rest = words[: (length := line.model.stored_name.count(" ") + 1)], words[length:]
        once, force = {}, [] if "force" in line.texts else ["--force", next(self.marks)]
        for word, prose in self._free_words(line):
            if (
                word
                and word.lower() not in self.names
                and word not in self.pcs
                and not (line.model.claims_name and "--npc" not in rest)
            ):
                trial = {word.lower(): next(self.marks)}
                # A word of the rulebook's is not accepted under another name.
                if self._recorded(head + self._renamed(rest, self.names | once | trial), *force, "--dry-run"):
                    (once if prose else self.names).update(trial)
        words = head + self._renamed(rest, self.names | once)
        knower = self.rng.choice(self.pcs or [None])
        hides = self.rng.random() < 0.5 and not (line.model.opens_sheet or line.model.public)
        audience = (
            []
            if not hides or (head == ["character", "add"] and "--npc" not in rest)
            else self.rng.choice([["--secret"], ["--known-to", knower or "Nobody"], ["later"]])
        )
        notes = [] if "note" in line.texts else ["--note", next(self.marks)]
        said = [each for each in audience if each != "later"]
        if entry := self._recorded(words, *notes, *said, *force, "--gm-note", private := next(self.marks)):
            self.kinds.add(entry["kind"])
            if audience == ["later"]:
                self.game.do(
                    f"amend {entry['entry']} --secret --keep"
                ) if self.rng.random() < 0.5 else self.made_by.update({entry["entry"]: None})
            viewers = (
                {f"--seen-by {join([knower])}"} if "--known-to" in audience else set() if audience else None
            )
            for mark in MARK.findall(join([*words, *notes])):
                earlier, number = self.knowers.setdefault(mark.lower(), (viewers, entry["entry"]))
                # Another character may come by a thing of the same name, and that is a new fact.
                about = self.about.setdefault(mark, set(entry["characters"]))
                if about and not about & set(entry["characters"]) and entry["characters"]:
                    wider = None if None in (earlier, viewers) else earlier | viewers
                    self.knowers[mark.lower()] = wider, number
            self.knowers |= {mark.lower(): (set(), entry["entry"]) for mark in (private, *force[1:])}
            self.pcs = [each.name for each in self.game.state.characters.values() if not each.npc]

    def correct(self):
        """What was to be made secret later is made so now, when other entries already refer to it."""
        for number in self.made_by:
            self.game.do(f"amend {number} --secret --keep")
        for number in self.rng.sample(sorted({entry for _, entry in self.knowers.values()})[8:], 3):
            self._recorded(["void", str(number), "--keep"])


def on_the_screen(served, planting, viewer):
    """All that a player's link can fetch: every page of their story, and whatever else it may ask for."""
    assert [each.path for each in served.app._players.routes] == [
        "/p/{token}",
        "/p/{token}/{page}",
        "/static",
        "/fonts",
    ]
    yield from every_page(planting.game.opened.latest, split(viewer)[1], planting.pcs, ["Zq", "a"])
    link = served.link(split(viewer)[1])
    others = "&".join(
        f"{name}={value}" for name in ("seen_by", "who", "character") for value in (*planting.pcs, 2)
    )
    asked = [f"upto={number}" for number in range(1, planting.game.latest + 1, 7)]
    for query in ("", others, "player=no&as_of=entry:20&as_recorded=20&moves=1&done=x", *asked):
        page = served.client(LAN).get(f"{link}?{query}")
        assert page.status_code == 200
        yield f"screen ?{query}", f"{page.headers} {page.text}"
    tab = served.visit(link)
    while "Earlier" in tab.text("#story .buttons"):
        yield "screen, earlier", (tab := tab.follow("Earlier")).response.text
    assert "begins" in tab.text("#story")


def outputs(campaign, folder, planting, viewer):
    def printed(line):
        for form in ("", "--json"):
            yield line, "".join(campaign(f"{line} {viewer} {form}", expect=None))

    names = [
        join([each.name]) for each in planting.game.state.characters.values() if not MARK.match(each.name)
    ]
    head = planting.game.latest
    lines = [
        "log",
        "show",
        "due",
        "character list",
        "session list",
        "party list",
        "recap 1",
        "search zq",
        "show Zqq",
    ]
    lines += ["tonight", "thread list --all", "recap 1-9"]
    lines += [f"log --as-recorded {head // 2}", f"show --as-of entry:{head // 2}", "why campaign nothing"]
    lines += [f"{word} {name} {path}" for name in names for word, path in (("show", ""), ("why", "zq"))]
    for line in lines:
        yield from printed(line)
    for form in ("json", "html", "markdown", "csv", "sqlite"):
        campaign(
            f"export --format {form} --out {(out := folder / viewer.split()[-1].strip('-') / form)} {viewer}"
        )
        for path in out.rglob("*.md") if out.is_dir() else [out]:
            yield form, path.name + path.read_bytes().decode("latin-1")


@pytest.mark.parametrize("name", HARN_ALWAYS)
def test_no_viewer_finds_a_word_that_they_should_not_know(name, campaign, serve, tmp_path, request):
    for seed in range(max(1, request.config.getoption("--stories") // 6)):
        core, own, party = (
            (SCRIPTS / f"{each}.play").read_text("utf-8").splitlines() for each in ("core", name, "party")
        )
        planting = Planting("\n".join(core[:3]), Random(seed))
        for text in (*core[3:], *own, *party):
            if text.strip() and not text.startswith(("#", "reveal", 'note "A light')):
                planting.play(text)
        planting.correct()
        assert commands_of(name) - planting.kinds == set()
        (journal := tmp_path / "a.db").unlink(missing_ok=True)
        planting.game.save_as(journal)
        assert len(set(MARK.findall(campaign("log --json").out))) > 100
        leaks, served = {}, serve(journal=journal)
        for viewer in (PLAYERS, *(f"--seen-by {join([pc])}" for pc in planting.pcs[1 + seed % 2 :][:1])):
            (folder := tmp_path / str(seed)).mkdir(exist_ok=True)
            pages = on_the_screen(served, planting, viewer) if viewer != PLAYERS else ()
            for line, text in chain(outputs(campaign, folder, planting, viewer), pages):
                for found in MARK.finditer(text):
                    viewers, entry = planting.knowers.get(found[0].lower(), (set(), None))
                    if viewers is not None and viewer not in viewers:
                        leaks.setdefault(
                            found[0].lower(),
                            (entry, viewer, line, text[max(0, found.start() - 60) : found.end() + 40]),
                        )
        for mark, leak in leaks.items():
            print(mark, leak[0] and planting.game.ask(f"log {leak[0]}")["command"], leak, sep="\n    ")
        assert not leaks
