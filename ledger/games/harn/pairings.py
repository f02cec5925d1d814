"""Every diviner with every player character: whether a reading is allowed, and what it promises."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from ledger.game import Action, BadInput, Pairing, State, lists_readings
from ledger.games.harn import odds
from ledger.games.harn.diviners import ARTS, wait_ends
from ledger.games.harn.sheet import HarnSheet


class _Method(NamedTuple):
    title: str
    command: str
    field: str  # that takes the querent
    odds: Any
    given: dict[str, str]


_METHODS = {
    "Astrology": _Method("Astromancy", "harn astromancy", "querent", odds.AstromancyOdds, {}),
    "Runecraft": _Method("Runecasting", "harn runecast", "querent", odds.RunecastOdds, {"scale": "near"}),
    "Tarotry": _Method("Tarot Reading", "harn tarot", "querent", odds.TarotOdds, {}),
    "Prescience": _Method("Prescience Vision", "harn vision", "querents", odds.VisionOdds, {}),
    "Trance": _Method("Energy Spirit Rite", "harn rite", "participants", odds.RiteOdds, {}),
}


def _until(skill: str, reader: HarnSheet, querent: HarnSheet) -> int | None:
    if skill in ARTS:
        return wait_ends(skill, reader.who, querent)
    # A Vision or a Rite binds its reader, whoever it was for.
    own = (
        each
        for each in reader.readings
        if (each.reader, each.method) == (reader.who, _METHODS[skill].odds.method)
    )
    return max((each.until for each in own), default=None)


def _with_odds(pairing: Pairing, method: _Method, state: State) -> Pairing:
    try:
        facts = (
            method.odds(reader=pairing.reader, querent=pairing.querent, **method.given).answer(state).facts
        )
    except BadInput as lack:  # such as a querent with no sunsign
        return replace(pairing, bars=[lack.message])
    if "counts" in facts:
        good, outlook = Fraction(facts["counts"]["exact"]), "a bonus that counts"
    else:
        good = 1 - Fraction(facts["fp_gained"].get("0", {"exact": 0})["exact"])
        outlook = f"some FP; {facts['expected_fp']['decimal']:.1f} on average"
    return replace(pairing, bars=facts["barred"], chance=good, outlook=outlook)


@lists_readings
def pairings(state: State) -> Iterator[Pairing]:
    party = [each for each in HarnSheet.party(state) if not state.character(each.who).unseen]
    for skill, method in _METHODS.items():
        for reader in HarnSheet.active(state):
            unseen = state.character(reader.who).unseen
            for querent in party:
                # Of a reader whose sheet is unseen, the querent knows only the wait that is on their own.
                until = _until(skill, reader, querent) if skill in ARTS or not unseen else None
                if until is None if unseen else skill not in reader.skills:
                    continue
                names = {"reader": state.name(reader.who), method.field: state.name(querent.who)}
                action = Action(method.title, method.command, names | method.given)
                pairing = Pairing(method.title, reader.who, querent.who, action, until)
                yield pairing if state.screened else _with_odds(pairing, method, state)
