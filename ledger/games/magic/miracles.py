"""Working a miracle with Faith Dice."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ledger.game import Action, BadInput, Command, State, Table, Who, argument, counted, faces, listed, option
from ledger.games.magic.effects import EffectStarted
from ledger.games.magic.faith import devotee
from ledger.games.magic.health import able, lose, regain
from ledger.games.magic.homebrew import miracle_called
from ledger.games.magic.house_rules import MOST_DICE, SUNSET
from ledger.games.magic.records import Ability, Miracle
from ledger.games.magic.repertoire import PURIFIED
from ledger.games.magic.rounds import take_turn
from ledger.games.magic.saves import passes
from ledger.games.magic.sheet import MagicSheet


class Faith(NamedTuple):
    """A miracle's [dice] and [sum]."""

    dice: int
    sum: int

    def size(self, of: str) -> int:
        return self.dice if of == "dice" else self.sum if of == "sum" else int(of)

    def fill(self, text: str) -> str:
        return text.replace("[dice]", str(self.dice)).replace("[sum]", str(self.sum))


def wil_cost(dice: Sequence[int]) -> int:
    return sum(1 if die <= 3 else 2 for die in dice)


class WorkMiracle(Command, name="magic miracle cast"):
    """Work an imprinted miracle.

    Each Faith Die costs 1 WIL on a 1 to 3, and 2 on a 4 to 6. On a day of Exaltation a free die is added, to
    4 dice at most. It is the last one, and costs no WIL.
    """

    example = "magic miracle cast Maren Replenish 2 --target Harvald --target Wren"
    title = "{who} works {miracle}[ on {target}]"
    dice = {
        "faith": "a d6 for each FD, with any free die last",
        "saves": "the WIL saves of the enemies rebuked, a d20 each",
    }
    results = {
        "sum": "the sum of the FD",
        "cost": "the WIL that they cost, given with sum",
        "fled": "how many enemies fled",
    }

    who: Who = argument("The devotee.")
    miracle: str = argument("The miracle.")
    count: int = argument("How many FD to invest; 0 for the free die alone.", ge=0, le=MOST_DICE)
    target: list[Who] = option("Someone it is worked on. By default, the devotee.", [])
    ability: Ability | None = option("The damaged ability, for Surge of Resilience.", None)
    enemy_wil: list[int] = option("The WIL of an enemy, for Rebuke to roll its save.", [])
    even_if_deprived: bool = option("Let it heal those who are Deprived.", False)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"miracle": miracle_called(state, self.miracle).name})

    def decide(self, t: Table) -> None:
        miracle = miracle_called(t.state, self.miracle)
        sheet = able(t, self.who)
        take_turn(t, self.who)
        free = int(sheet.is_exalted(t.state.now))
        dice = min(MOST_DICE, self.count + free)
        if not dice:
            raise BadInput("There is no free die today. Invest at least 1 FD.")
        targets = MagicSheet.each(t.state, self.target) or [sheet]
        self._check_options(miracle)
        self._check_caster(t, sheet, miracle)
        self._check_targets(t, miracle, targets, dice)
        faith, cost = _roll(t, dice, dice - free)
        t.say(f"[dice] {faith.dice}, [sum] {faith.sum}. It costs {cost} WIL and a full turn without defence.")
        if cost > (left := sheet.scores["wil"]):
            t.say(f"Only {left} WIL is left to pay, and the miracle works all the same.")
        t.report(total=faith.sum, count=faith.dice, cost=cost)
        lose(t, sheet, "wil", cost)
        if miracle.text:
            t.say(faith.fill(miracle.text))
        if miracle.targets == "sum" and len(targets) > faith.sum:
            t.warn(f"It does not reach {listed(t.state.name(each.who) for each in targets[faith.sum :])}.")
            targets = targets[: faith.sum]
        self._work(t, miracle, faith, targets)

    def _check_options(self, miracle: Miracle) -> None:
        if miracle.gives == "ability" and not self.ability:
            raise BadInput(f"{miracle.name} lifts one ability. Add --ability str, dex or wil.")
        for flag, given, applies in (
            ("ability", self.ability, miracle.gives == "ability"),
            ("enemy-wil", self.enemy_wil, miracle.gives == "terror"),
            ("target", self.target, miracle.targets and miracle.gives != "terror"),
        ):
            if given and not applies:
                raise BadInput(f"{miracle.name} takes no --{flag}. Leave it out.")

    def _check_caster(self, t: Table, sheet: MagicSheet, miracle: Miracle) -> None:
        devotee(t, self.who)
        name = t.state.name(self.who)
        if not sheet.carries("focus"):
            t.refuse(
                "magic.focus",
                f"{name} has no Focus.",
                Action("Add one", "magic item add", {"who": name, "kind": "focus"}),
            )
        if miracle.name not in sheet.imprinted:
            imprint = Action(
                "Imprint it",
                "magic miracle imprint",
                {"who": name, "miracles": [*sheet.imprinted, miracle.name]},
            )
            t.refuse("magic.not-imprinted", f"{name} has not imprinted {miracle.name}.", imprint)
        if self.count > sheet.fd:
            t.refuse("magic.not-enough-fd", f"{name} has {sheet.fd} FD, and cannot invest {self.count}.")

    def _check_targets(self, t: Table, miracle: Miracle, targets: list[MagicSheet], dice: int) -> None:
        if miracle.targets not in (None, "sum") and len(targets) > (
            most := Faith(dice, 0).size(miracle.targets)
        ):
            reach = f"With {dice} FD, {miracle.name} reaches {counted(most, 'target')}"
            t.refuse("magic.too-many-targets", f"{reach}, not {len(targets)}. Name fewer.")
        for each in targets:
            # The miracle's own price damages the caster's WIL.
            if self.ability and not each.lost(self.ability) and (each.who, self.ability) != (self.who, "wil"):
                whose = f"{t.state.name(each.who)}'s {self.ability.upper()}"
                t.refuse(
                    "magic.undamaged", f"{whose} is at its maximum, and only a damaged ability can be lifted."
                )

    def _work(self, t: Table, miracle: Miracle, faith: Faith, targets: list[MagicSheet]) -> None:
        if miracle.gives == "purity":
            t.say(PURIFIED[faith.dice])
        elif miracle.gives == "terror":
            _rebuke(t, self.enemy_wil, faith.size(miracle.targets or "1"), faith.dice)
        elif miracle.gives == "hp":
            for each in targets:
                regain(t, each, "hp", faith.size(miracle.amount), self.even_if_deprived)
        elif miracle.lasts != "instant":
            for each in targets:
                t.emit(
                    EffectStarted(
                        who=each.who,
                        name=f"{miracle.name} ({self.ability.upper()})" if self.ability else miracle.name,
                        source=self.who,
                        gives=miracle.gives,
                        lasts=miracle.lasts,
                        amount=faith.size(miracle.amount),
                        attacks=faith.size(miracle.attacks) if miracle.attacks else None,
                        span=miracle.span and miracle.span * faith.size(miracle.span_times),
                        subject=self.ability,
                        usual_sunset=SUNSET.default,
                    )
                )


def _roll(t: Table, dice: int, paid: int) -> tuple[Faith, int]:
    """The miracle's strength, and its cost in WIL."""
    if (total := t.result_number("sum", dice, 6 * dice)) is not None:
        if (cost := t.result_number("cost", paid, 2 * paid)) is None:
            raise BadInput(
                f"The sum does not tell the WIL lost. Add --result cost=N, from {paid} to {2 * paid}."
            )
        return Faith(dice, total), cost
    if paid < dice:
        t.say("Exaltation gives the last die free.")
    rolled = t.roll("faith", dice, 6)
    t.say(f"{dice} FD: {faces(rolled)}.")
    return Faith(dice, sum(rolled)), wil_cost(rolled[:paid])


def _rebuke(t: Table, enemies: list[int], reach: int, above: int) -> None:
    fled = t.result_number("fled", 0, reach)
    if fled is None:
        if not enemies:
            return
        if len(enemies) > reach:
            t.warn(f"It reaches only the first {reach} of {len(enemies)} enemies.")
        fled = 0
        for wil, die in zip(enemies, t.roll("saves", min(reach, len(enemies)), 20), strict=False):
            stands = passes(die, wil, above)
            t.say(f"An enemy with WIL {wil} rolls {die}, and {'stands' if stands else 'flees'}.")
            fled += not stands
    t.say(f"{counted(fled, 'enemy', 'enemies')} fled.")
    t.report(fled=fled, outcome=f"{fled} fled")
