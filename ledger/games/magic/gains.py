"""The sixteen ways to a permanent Magic Die."""

from ledger.game import Action, BadInput, Command, Event, State, Table, Who, argument, pick
from ledger.games.magic.records import Gain
from ledger.games.magic.sheet import MagicSheet

GAINS = {
    "robes": "Robes worth 100 gp or more, which count only without armor",
    "stolen-implement": "A stolen staff or wand of legend",
    "demesne": "Mastery of a tower, dungeon or demesne",
    "magical-being": "A magical being, eaten or married",
    "possession": "A demon, let in willingly",
    "pact": "A bargain with devils or fae",
    "cult": "The sacrifices of one's own cult",
    "true-name": "Knowledge of one's True Name",
    "god-flesh": "A meal of god-flesh",
    "bound-soul": "The captive soul of another wizard",
    "blood": "Blood or organs of magical stuff",
    "runes": "Runes cut into the body",
    "relics": "Enchanted bones or relics under the skin",
    "ley-line": "A draught from a ley line or elemental spring",
    "visions": "Visions of another world",
    "life-and-death": "Command over life and death",
}


class GainAdded(Event, name="magic.gain-added"):
    who: int
    gain: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).gains.setdefault(self.gain, Gain(origin=state.origin))


class GainRemoved(Event, name="magic.gain-removed"):
    who: int
    gain: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).gains.pop(self.gain, None)


class AddGain(Command, name="magic gain add"):
    """Grant one of the sixteen permanent Magic Dice."""

    example = "magic gain add Harvald true-name"
    title = "{who} gains power: {gain}"

    who: Who = argument("The character.")
    gain: str = argument(f"One of {', '.join(GAINS)}.")

    def decide(self, t: Table) -> None:
        gain = pick(self.gain, GAINS, "gain")
        if gain in MagicSheet.of(t.state, self.who).gains:
            t.refuse("magic.gain-once", f"{t.state.name(self.who)} has {gain} already, and each counts once.")
            raise_md = Action(
                "Raise the innate MD", "magic sheet", {"who": t.state.name(self.who), "md": "N"}
            )
            t.warn("It adds no second die.", raise_md)
            return
        t.say(f"{GAINS[gain]}: +1 MD.")
        t.emit(GainAdded(who=self.who, gain=gain))


class RemoveGain(Command, name="magic gain remove"):
    """Take a gain away, as when the robes are lost."""

    example = "magic gain remove Harvald robes"
    title = "{who} loses power: {gain}"

    who: Who = argument("The character.")
    gain: str = argument("The gain.")

    def decide(self, t: Table) -> None:
        gain, name = pick(self.gain, GAINS, "gain"), t.state.name(self.who)
        if gain not in MagicSheet.of(t.state, self.who).gains:
            raise BadInput(f"{name} does not have {gain}.").offering(
                Action("See the gains", "show", {"name": name})
            )
        t.emit(GainRemoved(who=self.who, gain=gain))
