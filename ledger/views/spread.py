"""How each character's dice have fallen."""

from collections import Counter, defaultdict

from typing_extensions import TypedDict

from ledger.dice.fairness import bands, p_value, rolls_needed
from ledger.kernel.events import Rolled
from ledger.views.steps import walk
from ledger.views.vantage import Vantage

# Strict, because a campaign has dozens of spreads and one in twenty fair ones would fail at 0.05.
SUSPICIOUS = 0.01


class Spread(TypedDict):
    character: str | None
    sides: int
    source: str
    rolls: int
    mean: float
    counts: dict[str, int]
    p_value: float | None
    verdict: str


def spreads(vantage: Vantage) -> list[Spread]:
    """A die is the character's whose name labels it, or else the first that its command names."""
    faces: dict[tuple[int, int, str], Counter[int]] = defaultdict(Counter)
    for coming, _ in walk(vantage):
        for answer in () if coming.private else coming.entry.answers:
            if isinstance(answer, Rolled) and answer.sides > 1:
                own = answer.label.startswith("@") and int(answer.label[1:].partition("-")[0])
                who = own or coming.entry.effects.get("cast", [0])[0]
                faces[who, answer.sides, answer.source].update(answer.faces)
    return [
        _spread(vantage.state.name(who) if who else None, sides, source, seen)
        for (who, sides, source), seen in sorted(faces.items())
    ]


def _spread(character: str | None, sides: int, source: str, seen: Counter[int]) -> Spread:
    rolls, needed = seen.total(), rolls_needed(sides)
    counts = {
        str(band[0]) if len(band) == 1 else f"{band[0]}-{band[-1]}": sum(
            count for face, count in seen.items() if face in band
        )
        for band in bands(sides)
    }
    p = p_value(list(counts.values()), sides) if rolls >= needed else None
    verdict = (
        f"too few to tell (needs {needed})" if p is None else "uneven" if p < SUSPICIOUS else "looks fair"
    )
    mean = round(sum(face * count for face, count in seen.items()) / rolls, 2)
    return Spread(
        character=character,
        sides=sides,
        source=source,
        rolls=rolls,
        mean=mean,
        counts=counts,
        p_value=p,
        verdict=verdict,
    )
