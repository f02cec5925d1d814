"""How each character's dice have fallen."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ledger.base.dice.fairness import bands, p_value, rolls_needed
from ledger.base.results import Listing, Result
from ledger.model.events import Rolled, label_owner
from ledger.read.entries import journal_entries
from ledger.read.viewpoint import Viewpoint

# Strict, because a campaign has dozens of spreads and one in twenty fair ones would fail at 0.05.
SUSPICIOUS = 0.01


@dataclass(frozen=True)
class Spread(Result):
    character: str | None
    sides: int
    source: str
    rolls: int
    mean: float
    counts: dict[str, int]
    p_value: float | None
    verdict: str


@dataclass(frozen=True)
class Spreads(Listing):
    spreads: list[Spread]


def spreads(viewpoint: Viewpoint) -> Spreads:
    """A die is the character's whose name labels it, or else the first that its command names."""
    faces: dict[tuple[int, int, str], Counter[int]] = defaultdict(Counter)
    for entry, seen in journal_entries(viewpoint):
        for answer in entry.answers if seen else ():
            if isinstance(answer, Rolled) and answer.sides > 1:
                who = label_owner(answer.label) or next(iter(entry.cast), 0)
                faces[who, answer.sides, answer.source].update(answer.faces)
    found = []
    for (who, sides, source), counts in sorted(faces.items()):
        found.append(_spread(viewpoint.state.name(who) if who else None, sides, source, counts))
    return Spreads(found)


def _spread(character: str | None, sides: int, source: str, seen: Counter[int]) -> Spread:
    rolls, needed = seen.total(), rolls_needed(sides)
    counts = {}
    for band in bands(sides):
        name = str(band[0]) if len(band) == 1 else f"{band[0]}-{band[-1]}"
        counts[name] = sum(count for face, count in seen.items() if face in band)
    p = p_value(list(counts.values()), sides) if rolls >= needed else None
    verdict = (
        f"too few to tell (needs {needed})" if p is None else "uneven" if p < SUSPICIOUS else "looks fair"
    )
    mean = round(sum(face * count for face, count in seen.items()) / rolls, 2)
    return Spread(character, sides, source, rolls, mean, counts, p, verdict)
