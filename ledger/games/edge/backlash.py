"""Backlash by element, and a player's offer to escalate it (§39, §61.1)."""

from typing import Literal

from ledger.game import Action, Command, Table, Who, argument, match, option, start_clock, tick_clock
from ledger.games.edge.beats import bank
from ledger.games.edge.conditions import inflict
from ledger.games.edge.fatigue import take_harm
from ledger.games.edge.sheet import EdgeSheet

Element = Literal["earth", "fire", "air", "water", "fate", "life", "luck", "death"]
Severity = Literal["minor", "moderate", "major"]

NOTICES = {
    "minor": "Minor Backlash rides along with the roll.",
    "moderate": "Moderate Backlash: choose one effect.",
    "major": "Major Backlash: choose two effects.",
}
# Each element's Minor effects, then its Major ones.
EFFECTS: dict[Element, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "earth": (("position", "encumbered"), ("collapse", "pinned")),
    "fire": (("effect", "singed"), ("fire", "harm")),
    "air": (("position", "attention"), ("tool", "beat")),
    "water": (("effect", "waterlogged"), ("flood", "intrusion")),
    "fate": (("effect", "inevitable"), ("sacrifice", "omen")),
    "life": (("effect", "overgrowth"), ("biohazard", "healing")),
    "luck": (("position", "coincidence"), ("reroll",)),
    "death": (("shaken", "haunting"), ("crossing", "revenant")),
}
CONDITIONS = ("encumbered", "pinned", "singed", "waterlogged", "overgrowth", "omen")
CLOCKS = {
    word: word.title()
    for word in (
        "collapse",
        "fire",
        "attention",
        "flood",
        "inevitable",
        "biohazard",
        "coincidence",
        "haunting",
    )
} | {"crossing": "Crossing Due"}
CLOCK_SEGMENTS = 4
BANKS_A_BEAT = ("beat", "omen", "healing")
MEANINGS = {
    "position": "Position a step worse",
    "effect": "Effect a step less",
    "harm": "1 Harm",
    "shaken": "Shaken, on the fear track",
    "tool": "a tool or a use is lost",
    "beat": "a Story Beat",
    "intrusion": "something enters from the Ways Between",
    "sacrifice": "something is given up now",
    "omen": "the condition Omen, and a Story Beat",
    "healing": "a Story Beat in place of the healing",
    "reroll": "roll again, where any 1 brings Minor Backlash",
    "revenant": "a revenant appears",
    **{word: f"the clock {name} ticks" for word, name in CLOCKS.items()},
}


def meaning(effect: str) -> str:
    return MEANINGS.get(effect) or f"the condition {effect.title()}"


def announce(
    t: Table, who: int, outcome: str, severity: Severity | None, element: Element | None = None
) -> None:
    t.report(backlash=severity, level=severity and f"{outcome}, {severity} Backlash")
    if severity:
        given = {"who": t.state.name(who)} | ({"element": element} if element else {})
        major = severity == "major"
        offers = [
            Action("Choose its effect", "edge backlash", {**given, **({"major": True} if major else {})})
        ]
        if not major:
            offers.append(Action("Or escalate it to Major", "edge backlash", {**given, "escalate": True}))
        t.warn(NOTICES[severity], *offers)


class Backlash(Command, name="edge backlash"):
    """Apply one effect of an element's Backlash.

    It is Minor unless you say otherwise. A player may escalate it to Major, which banks a Story Beat.
    """

    example = "edge backlash Sable fire --escalate --choose effect=harm"
    title = "{who} suffers Backlash of {element}"
    choices = {"effect": "one of the element's effects, or by default other: one that you enter yourself"}

    who: Who = argument("The caster.")
    element: Element = argument("The spell's element.")
    major: bool = option("It is Major already, as after a Miss.", False)
    escalate: bool = option("The player makes it Major, for a Story Beat.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        if self.major and self.escalate:
            t.refuse("edge.backlash-major", "Backlash goes no higher than Major. Leave out --escalate.")
        bank(t, int(self.escalate), "Escalated to Major")
        major = self.major or self.escalate
        effects = EFFECTS[self.element][major]
        menu = " or ".join(f"{each} ({meaning(each)})" for each in effects)
        t.say(f"{'Major' if major else 'Minor'} Backlash: {menu}")
        effect = t.choose("effect", [*effects, "other"], "other", "The Backlash's effect")
        t.report(level="major" if major else "minor", effect=effect)
        t.say("Its effect is yours to enter" if effect == "other" else f"Chosen: {meaning(effect)}")
        bank(t, int(effect in BANKS_A_BEAT))
        if effect in CONDITIONS:
            inflict(t, sheet, effect.title())
        elif clock := CLOCKS.get(effect):
            if not match(clock, t.state.clocks):
                start_clock(t, clock, CLOCK_SEGMENTS)
            tick_clock(t, clock, 1)
        elif effect == "harm":
            take_harm(t, sheet, 1)
        elif effect == "shaken" and not sheet.fear:
            t.change(sheet, "fear", 1)
