"""Skills that gather or move chi: Meditation, Focus, Channel and Chi projection."""

from ledger.game import MINUTE, BadInput, Span, Table, Who, argument, long_span, option
from ledger.games.guardians import chi
from ledger.games.guardians.actor import Acting, Actor, Prepared
from ledger.games.guardians.cards import OPPOSITE
from ledger.games.guardians.challenges import SUCCESSES_HELP, Side, challenge
from ledger.games.guardians.draws import REGAIN, card_for
from ledger.games.guardians.items import ChargesChanged, owned
from ledger.games.guardians.rounds import in_battle
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.skills import SKILLS, Skill
from ledger.games.guardians.values import Deed

DIFFICULTY = 4


class Concentration(Acting):
    """A skill whose successes against difficulty 4 are counted in chi."""

    dice = {"card": card_for("for the skill, against difficulty 4")}
    results = {"card": SUCCESSES_HELP}
    choices = REGAIN

    mod: int = option("A modifier for circumstances.", 0, ge=-100, le=100)
    boost: int = option("Chi boosts, +1 each.", 0, ge=0, le=100)

    def concentrate(self, t: Table, actor: Actor, skill: Skill) -> int:
        actor.use(skill)
        terms = [("Focus", actor.focus), ("modifier", self.mod)]
        count = challenge(
            t, Side(actor, Deed(skill.nature, skill), "card", terms, boosts=self.boost), DIFFICULTY
        )
        t.report(outcome="success" if count else "failure")
        return count


class Meditate(Concentration, name="guardians meditate"):
    """Meditate, regaining one chi for each success."""

    example = "guardians meditate Mei --dice card=water-7 --choose yin=1"
    title = "{who} meditates"
    choices = REGAIN | {"yin": "how many successes become yin; the rest become yang"}

    span: Span = option("How long it takes.", 10 * MINUTE, flag="for")

    def perform(self, t: Table, actor: Actor) -> None:
        sheet = actor.sheet
        if count := self.concentrate(t, actor, SKILLS["Meditation"]):
            # By default the base aspect gets all that it has room for.
            own = min(count, sheet.room(sheet.aspect))
            default = own if sheet.aspect == "yin" else count - own
            options = [str(each) for each in range(count + 1)]
            yin = int(t.choose("yin", options, str(default), "How much of it is yin?"))
            split = {"yin": yin, "yang": count - yin}
            for aspect in (sheet.aspect, OPPOSITE[sheet.aspect]):
                chi.gain(t, sheet, aspect, split[aspect])
        if not in_battle(t.state):
            t.say(f"It takes {long_span(self.span)}.")


class Focus(Acting, name="guardians focus"):
    """Focus: bank +2 for one card of the next action."""

    example = "guardians focus Bao"
    title = "{who} uses Focus"

    def perform(self, t: Table, actor: Actor) -> None:
        actor.use(SKILLS["Focus"])
        if actor.sheet.focus >= max(1, actor.sheet.levels["warrior"]):
            t.refuse(
                "guardians.focus", f"{actor.name} has banked Focus once for each level of Warrior already."
            )
        t.emit(Prepared(who=self.who, focus=1))


class Channel(Concentration, name="guardians channel"):
    """Channel: each success takes one chi off the next action."""

    example = "guardians channel Mei --dice card=air-8"
    title = "{who} uses Channel"

    def perform(self, t: Table, actor: Actor) -> None:
        if count := self.concentrate(t, actor, SKILLS["Channel"]):
            t.emit(Prepared(who=self.who, channel=count))


class Project(Acting, name="guardians project"):
    """Chi projection: send chi to a character or an item.

    The skill's own 1 yin is paid on top. As an attack, it is `guardians attack --magic projection`.
    """

    example = "guardians project Mei Bao --yang 1"
    title = "{who} projects chi to {target}['s {item}]"

    target: Who = argument("Who receives it, or who has the item.")
    yin: int = option("Yin sent.", 0, ge=0, le=100)
    yang: int = option("Yang sent.", 0, ge=0, le=100)
    item: str | None = option("The item to recharge, one charge for each chi.", None)

    def perform(self, t: Table, actor: Actor) -> None:
        receiver, sent = GuardianSheet.of(t.state, self.target), self.yin + self.yang
        if not sent:
            raise BadInput("Say how much is sent, with --yin or --yang.")
        if self.item is None and self.target == self.who:
            raise BadInput("Chi is sent to another character, or with --item to an item.")
        actor.use(SKILLS["Chi projection"])
        if sent > (most := max(1, actor.sheet.levels["magician"])):
            t.refuse(
                "guardians.projection",
                f"{actor.name} can send {most} chi at once, one for each level of Magician.",
            )
        chi.spend(t, actor.sheet, "yin", self.yin)
        chi.spend(t, actor.sheet, "yang", self.yang)
        if self.item is None:
            chi.gain(t, receiver, "yin", self.yin)
            chi.gain(t, receiver, "yang", self.yang)
            return
        item = owned(receiver, self.item)
        if not item.gear.rechargeable:
            t.refuse("guardians.recharge", f"{item.name} is not rechargeable.")
        if restored := max(0, min(sent, item.gear.capacity - item.charges)):
            t.emit(ChargesChanged(who=self.target, name=item.name, by=restored))
        if restored < sent:
            t.warn(f"{item.name} is full, so {sent - restored} chi is lost.")
