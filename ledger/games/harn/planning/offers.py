"""What each diviner can do for a PC on each day. The commands' own rules and odds say so."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from ledger.game import BadInput, State
from ledger.games.harn import chances, odds
from ledger.games.harn.fees import usual_fee
from ledger.games.harn.levels import succeeded
from ledger.games.harn.planning.terms import Terms
from ledger.games.harn.readings import fp_added
from ledger.games.harn.sheet import HarnSheet

Way = Literal["attune", "astromancy", "vision", "rite", "runecast", "tarot", "increase", "engrave"]
SKILLS: dict[Way, str] = {
    "attune": "Astrology",
    "astromancy": "Astrology",
    "vision": "Prescience",
    "rite": "Trance",
    "runecast": "Runecraft",
    "tarot": "Tarotry",
}
READINGS = ("astromancy", "vision", "rite")  # which add FP
BONUSES = ("runecast", "tarot")
_QUESTIONS: dict[Way, Any] = {
    "attune": odds.AttunementOdds,
    "astromancy": odds.AstromancyOdds,
    "vision": odds.VisionOdds,
    "rite": odds.RiteOdds,
    "runecast": odds.RunecastOdds,
    "tarot": odds.TarotOdds,
}
Chances = tuple[tuple[int, float], ...]


class Source(NamedTuple):
    way: Way
    reader: int


class Offer(NamedTuple):
    source: Source
    fee: int = 0
    dice: Chances = ()  # how many d10 it earns; for a card or the runes, 1 is a success
    to_beat: int = 0  # from before the plan, as is the Star Attunement of `extra`
    extra: int = 0
    shock: float = 0  # the chance that one who reads for themself can do no more that day


def fields_of(terms: Terms, source: Source, querent: int) -> dict[str, Any]:
    """What a source's odds and its command are both given."""
    pair = {"reader": source.reader, "querent": querent}
    own: dict[Way, dict[str, Any]] = {
        "attune": {"who": querent},
        "astromancy": pair | {"position": terms.position},
        "runecast": pair | {"scale": "distant"},
    }
    return own.get(source.way, pair)


def bars(state: State, terms: Terms, source: Source, querent: int) -> list[str]:
    asked = _QUESTIONS[source.way].model_construct(**fields_of(terms, source, querent))
    return [each.message for each in asked.restrictions(state)]


def _offer(state: State, terms: Terms, source: Source, who: int) -> Offer | str:
    """Or why there is none."""
    way, asked = source.way, _QUESTIONS[source.way].model_construct(**fields_of(terms, source, who))
    querent = HarnSheet.of(state, who)
    if bar := next(iter(asked.restrictions(state)), None):
        return str(bar.message)
    try:
        against = asked.chart(state).target(state) if way == "astromancy" else asked.target(state)
    except BadInput as lack:
        return lack.message
    if way == "astromancy":
        dice = chances.astromancy_dice(state, asked.chart(state))
    elif way == "attune":
        dice = chances.attunement_dice(against)
    elif way in BONUSES:
        dice = tuple(
            (int(succeeded(level)), share) for level, share in chances.level_chances(against).items()
        )
    else:
        dice = chances.oracle_dice(
            state, asked, querent, way == "rite" and who != source.reader and who in terms.outsider
        )
    own = source.reader == who and SKILLS[way] == "Astrology"
    return Offer(
        source,
        usual_fee(state, source.reader, who),
        tuple((count, float(share)) for count, share in dice),
        querent.increase_to_beat(state.now),
        querent.extra_dice,
        float(chances.shock(state, querent, against)) if own else 0,
    )


def sources(state: State, terms: Terms, who: int) -> Iterator[Source]:
    for way, skill in SKILLS.items():
        able = [each.who for each in terms.readers(state) if skill in each.skills]
        if way == "attune":
            able = [who] if skill in HarnSheet.of(state, who).skills else []
        yield from (Source(way, reader) for reader in able)


def daily(days: Sequence[State], terms: Terms, source: Source, who: int) -> tuple[list[Offer | None], str]:
    """The offer on each day, and if there never is one, why. A card or the runes are for the last day alone."""
    first = len(days) - 1 if source.way in BONUSES else 0
    found = {id(state): state for state in days[first:]}
    told = {key: _offer(state, terms, source, who) for key, state in found.items()}
    offers = [each if isinstance(each := told[id(state)], Offer) else None for state in days[first:]]
    return [*[None] * first, *offers], "" if any(offers) else str(told[id(days[first])])


@cache
def increases(dice: Chances, extra: int, fp: int) -> Chances:
    found: dict[int, float] = {}
    for count, share in dice:
        for increase, part in chances.increases(count, extra, fp):
            found[increase] = found.get(increase, 0) + share * float(part)
    return tuple(found.items())


@cache
def promise(offer: Offer, fp: int) -> float:
    """What it would add if it were the plan's only reading."""
    extra = offer.extra if offer.source.way == "astromancy" else 0
    return sum(share * fp_added(whole, offer.to_beat) for whole, share in increases(offer.dice, extra, fp))
