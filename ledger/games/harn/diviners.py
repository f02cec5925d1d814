"""Who may be read by whom, and when."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ledger.game import State, listed
from ledger.games.harn.records import Consultation
from ledger.games.harn.sheet import HarnSheet

ARTS: dict[str, Callable[[HarnSheet], list[Consultation]]] = {
    "Astrology": lambda sheet: [each for each in sheet.readings if each.method == "astromancy"],
    "Runecraft": lambda sheet: list(sheet.runecastings),
    "Tarotry": lambda sheet: list(sheet.tarot_readings),
}


def wait_ends(art: str, reader: int, querent: HarnSheet) -> int | None:
    return max((each.until for each in ARTS[art](querent) if each.reader == reader), default=None)


def who_may_be_read(state: State) -> Iterator[str]:
    seen = [each for each in HarnSheet.active(state) if not state.character(each.who).unseen]
    party = [each for each in seen if not state.character(each.who).npc]
    for reader in seen if party else ():
        for art in (each for each in ARTS if each in reader.skills):
            by_date = defaultdict(list)
            for querent in party:
                until = wait_ends(art, reader.who, querent)
                by_date[state.now if until is None else until].append(state.name(querent.who))
            parts = (
                f"{listed(names)} {'now' if date == state.now else f'from {state.calendar.when(date)}'}"
                for date, names in sorted(by_date.items())
            )
            shock = " once the Aural Shock has passed" * bool(reader.aural_shock)
            yield f"{state.name(reader.who)} may read by {art}{shock}: {'; '.join(parts)}."


def tonight(state: State) -> Iterator[str]:
    for sheet in HarnSheet.active(state):
        if sheet.injuries and not state.character(sheet.who).unseen:
            yield f"{state.name(sheet.who)} is hurt: {listed(each.describe(state) for each in sheet.injuries.values())}."
    yield from who_may_be_read(state)
