"""Using up an item's charges."""

from ledger.game import BadInput, Command, Table, Who, argument, option
from ledger.games.guardians import chi
from ledger.games.guardians.actor import Actor
from ledger.games.guardians.cards import Aspect
from ledger.games.guardians.injuries import heal, treatable
from ledger.games.guardians.items import ChargesChanged, need_in_use, owned
from ledger.games.guardians.records import Injury, Item
from ledger.games.guardians.sheet import GuardianSheet


class UseItem(Command, name="guardians item use"):
    """Use a charge or a single-use item.

    A staff, wand, enchanted sword or scroll pays for a skill instead: give it to the skill with --from.
    """

    example = 'guardians item use Mei "Focus crystal" --aspect yang'
    title = "{who} uses {item}[ on {target}]"

    who: Who = argument("Who uses it.")
    item: str = argument("Its name.")
    target: Who | None = option("Who benefits, if not the user.", None)
    aspect: Aspect | None = option("Which chi it gives, if it can give either.", None)
    heal: Injury | None = option("Which injury it heals; the worst that it can if left out.", None)

    def decide(self, t: Table) -> None:
        actor = Actor(t, self.who)
        item = owned(actor.sheet, self.item)
        gear = item.gear
        self._check(item)
        need_in_use(t, actor.sheet, item)
        used = t.afford(1, item.charges, "guardians.charges", f"{item.name} has no charges left.")
        actor.begin(gear.speed)
        target = actor.sheet if self.target is None else GuardianSheet.of(t.state, self.target)
        if gear.heals:
            heal(t, target, treatable(t, target, dict.fromkeys(gear.heals), self.heal, item.name), None)
        if gear.gives:
            chi.gain(t, target, self.aspect or gear.gives[0], gear.amount)
        if used:
            t.emit(ChargesChanged(who=self.who, name=item.name, by=-used))

    def _check(self, item: Item) -> None:
        gear = item.gear
        if gear.pays_for or gear.scroll:
            raise BadInput(
                f'{item.name} pays for a skill. Add --from "{item.name}" to that skill\'s command.'
            )
        if not (gear.capacity or gear.single_use):
            raise BadInput(f"{item.name} has no charges to use. Any bonus that it gives is counted already.")
        if self.heal and not gear.heals:
            raise BadInput(f"{item.name} does not heal. Leave out --heal.")
        if self.aspect and self.aspect not in gear.gives:
            raise BadInput(f"{item.name} gives no {self.aspect}. Leave out --aspect.")
        if len(gear.gives) > 1 and self.aspect is None:
            raise BadInput(f"{item.name} gives either chi. Add --aspect yin or --aspect yang.")
