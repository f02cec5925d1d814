"""Two campaigns that differ only in what a viewer does not know give that viewer the same answers."""

import re
from random import Random

import pytest

from ledger import BadInput, Refused
from tests import random_play
from tests.moves import world
from tests.screen.phones import every_page
from tests.support import HARN_ALWAYS, play

STAMP = re.compile(r"\d{4}-\d\d-\d\dT[\d:]+Z")
QUESTIONS = ("show", "due", "log", "tonight", "recap 1-9", "session list", "party list", "character list")
QUESTIONS += ("thread list --all", "search a", "why campaign silver", "audit --dice", "time show")
QUESTIONS += ("item list --all", "lore list", "show Mill", "show Crypt", "show Ring", "show Hand", "show Wat")
QUESTIONS += tuple(f"export --format {each}" for each in ("json", "html", "csv"))


class Twins:
    """Each step writes as many rows in one as in the other, so that even the entries' numbers agree."""

    def __init__(self, game, seed):
        self.game, self.rng, self.dice = game, Random(seed), [Random(), Random()]
        script = (
            random_play.setup([game])
            + "\ncharacter add Wat\nthread open Debt\npurse gain party 50\n"
            + world.SETUP
        )
        for each in self.dice:
            each.seed(seed)
        self.both = [play(script, each) for each in self.dice]
        self.viewer, self.other, *_ = (
            each["name"] for each in self.both[0].ask("character list") if not each["npc"]
        )
        self.shared_secrets, self.recorded = [], []

    def move(self):
        extra = [
            "purse spend party 3",
            "purse gain party 7",
            "note Paid --thread Debt",
            "counter set silver +2",
        ]
        if self.rng.random() < 0.3:
            return world.move(self.rng, [self.viewer, self.other, "Wat"])
        return self.rng.choice(extra) if self.rng.random() < 0.15 else random_play.move(self.rng, [self.game])

    def attempt(self, twin, line):
        try:
            return twin.do(line)
        except (BadInput, Refused):
            return None

    def _as_played(self, twin, first):
        story = twin.opened.latest.history.order
        later = [number for number in range(first, twin.latest + 1) if not story.absence(number)]
        return [
            (each.request_text, each.events, each.pin, each.secret, each.working.verdict)
            for each in story.numbered(later)
        ]

    def alike(self, line):
        """Only if it comes out the same in both, since a known entry is known as it was played."""
        seed, first = self.rng.random(), self.both[0].latest + 1
        for each in self.dice:
            each.seed(seed)
        tried = [self.attempt(twin, line) for twin in self.both]
        played = [
            done and (done["entry"], self._as_played(twin, first))
            for twin, done in zip(self.both, tried, strict=True)
        ]
        if played[0] == played[1]:
            return tried[0]
        for twin, done in zip(self.both, tried, strict=True):
            twin.do("undo") if done else None
        self._level()
        return None

    def unlike(self, lines):
        for twin in self.both:
            next(filter(None, (self.attempt(twin, lines()) for _ in range(5))), None)
        self._level()

    def _level(self):
        for twin in self.both:
            while twin.latest < max(each.latest for each in self.both):
                twin.do("note Filler --secret")

    def secret(self):
        hidden = [
            "thread close Debt",
            f"thread open T{self.rng.randint(1, 99)}",
            "rules set core.date-order day-first",
        ]
        hidden += [
            f"character add Z{self.rng.randint(1, 99)}",
            f"character rename Wat W{self.rng.randint(1, 99)}",
        ]
        hidden += ["character retire Wat", f"timer add R{self.rng.randint(1, 99)} --in 2d"]
        line = self.rng.choice(hidden) if self.rng.random() < 0.2 else self.move()
        return f"{line} {self.rng.choice(['--secret', '--secret', f'--known-to {self.other}'])}"

    def step(self):
        luck = self.rng.random()
        if luck < 0.35:
            self.unlike(self.secret)
        elif luck < 0.45 and (done := self.alike(f"{self.move()} --secret")):
            self.shared_secrets.append(done["entry"])
        elif luck < 0.52 and self.shared_secrets:
            self.alike(f"reveal {self.shared_secrets.pop()}{self.rng.choice(['', f' --to {self.viewer}'])}")
        elif luck < 0.58 and self.recorded:
            number = self.recorded.pop(self.rng.randrange(len(self.recorded)))
            self.alike(self.rng.choice([f"void {number} --keep", f"amend {number} --secret --keep"]))
        elif (done := self.alike(self.move())) and done["kind"].startswith(self.game):
            self.recorded.append(done["entry"])

    def elsewhere(self):
        """Something that the other group does in the open."""
        line = self.move()
        return "note Far --group north" if line.startswith("session") else f"{line} --group north"

    def check(self, viewer):
        def answer(twin, question):
            try:
                return STAMP.sub("", str(twin.ask(f"{question} {viewer}")))
            except BadInput as error:
                return str(error)

        for question in (*QUESTIONS, "show --as-of session:1", "export --format json --as-of '3 Kelen 720'"):
            one, other = (answer(twin, question).split(", '") for twin in self.both)
            assert one == other, question

    def check_phone(self):
        names = (self.viewer, self.other, "Wat", "Mill", "Crypt", "Ring", "Hand", "Z")
        one, other = (
            dict(every_page(twin.opened.latest, self.viewer, names, ["Z", "a"])) for twin in self.both
        )
        assert one == other


@pytest.mark.parametrize("game", HARN_ALWAYS)
def test_what_a_viewer_does_not_know_changes_nothing_that_they_see(game, short_blocks, request):
    for seed in range(max(1, request.config.getoption("--stories") // 6)):
        twins = Twins(game, seed)
        for count in range(45):
            twins.step()
            if count == 20:  # and so the index can go stale
                twins.check(f"--seen-by {twins.viewer}")
        twins.check("--player")
        twins.alike("rename silver gold --keep")
        twins.alike("rename gold silver --keep")
        assert twins.alike(f"party split north {twins.other}")
        for _ in range(8):
            twins.unlike(twins.elsewhere)
            twins.alike(f"{twins.move()} --group main")
        twins.check(f"--seen-by {twins.viewer}")
        twins.check_phone()
        assert twins.both[0].show() != twins.both[1].show()
