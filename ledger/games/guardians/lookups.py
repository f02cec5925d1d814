"""Looking through a deck, the skills and the rulebook's items."""

from ledger.game import Query, Report, State, Who, argument, itemised
from ledger.games.guardians.cards import SPECIAL, SUITS, TRIGRAMS
from ledger.games.guardians.deck import PILES
from ledger.games.guardians.gear import CATALOGUE
from ledger.games.guardians.records import Gear
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.skills import SKILLS, Skill


class ShowDeck(Query, name="guardians deck"):
    """Show where each of a character's 50 cards is."""

    example = "guardians deck Mei"

    who: Who = argument("The character.")

    def answer(self, state: State) -> Report:
        deck = GuardianSheet.of(state, self.who).deck
        hidden = deck.face_down()
        piles = {str(pile): list(deck.pile(pile)) for pile in PILES}
        grid = [
            f"  {suit:8}" + " ".join(str(value) if f"{suit}-{value}" in hidden else "·" for value in TRIGRAMS)
            for suit in SUITS
        ]
        specials = " ".join(card for card in SPECIAL if card in hidden)
        return Report(
            f"{state.name(self.who)}'s Deck of Fate",
            {"face_down": hidden, **piles},
            picture=[f"Face down, in no known order ({len(hidden)}):", *grid, f"  {specials}"],
            footer=[
                f"{pile.replace('_', ' ').capitalize()}: {', '.join(cards)}"
                for pile, cards in piles.items()
                if cards
            ],
        )


def _price(skill: Skill) -> str:
    price = str(skill.cost).replace(" and", ",") if any(skill.cost) else "none"
    return f"{price} ×n" if skill.cumulative else price


class ListSkills(Query, name="guardians skills"):
    """List the skills, with their costs and commands."""

    example = "guardians skills Mei"

    who: Who | None = argument("List only this character's.", None)

    def answer(self, state: State) -> Report:
        skills, title = list(SKILLS.values()), "Skills"
        if self.who is not None:
            levels = GuardianSheet.of(state, self.who).levels
            skills = [each for each in skills if not each.discipline or levels[each.discipline] >= each.level]
            title = f"{state.name(self.who)}'s skills"
        data = {
            each.name: {
                "discipline": each.discipline,
                "level": each.level,
                "speed": each.speed,
                "nature": list(each.nature),
                "cost": each.cost._asdict(),
                "cumulative": each.cumulative,
                "command": f"guardians {each.command}",
            }
            for each in skills
        }
        rows = [
            (
                each.name,
                f"{each.discipline.title()} {each.level}" if each.discipline else "all",
                each.speed,
                _price(each),
                each.command,
            )
            for each in skills
        ]
        footer = (
            ["×n: the nth use in a round costs n times as much."]
            if any(each.cumulative for each in skills)
            else []
        )
        return Report(
            title,
            {"skills": data},
            table=[("Skill", "Level", "Speed", "Cost", "Command"), *rows],
            footer=footer,
        )


def _summary(gear: Gear) -> str:
    parts = [
        "ranged weapon" if gear.ranged else "weapon" if gear.weapon else "",
        itemised(gear.bonuses.items()),
        f"{gear.capacity} charges" if gear.capacity else "single use" if gear.single_use else "",
        "rechargeable" if gear.rechargeable else "",
        f"gives {gear.amount} {' or '.join(gear.gives)}" if gear.gives else "",
        f"pays only for {' or '.join(gear.pays_for)} skills" if gear.pays_for else "",
        f"heals a {' or '.join(gear.heals)} injury" if gear.heals else "",
    ]
    return "; ".join(filter(None, parts))


class ListCatalogue(Query, name="guardians catalogue"):
    """List the rulebook's items."""

    example = "guardians catalogue"

    def answer(self, state: State) -> Report:
        rows = [
            (name, f"held, {gear.hands}h" if gear.hands else gear.kind, _summary(gear))
            for name, gear in CATALOGUE.items()
        ]
        data = {name: gear.model_dump(mode="json") for name, gear in CATALOGUE.items()}
        return Report("Items", {"items": data}, table=[("Item", "Kind", "Rules"), *rows])
