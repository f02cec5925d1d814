"""How well two people understand each other, which modifies every reading."""

from collections.abc import Iterator

from ledger.game import BadInput, CommandModel, State, fold, option
from ledger.games.harn import levels
from ledger.games.harn.house_rules import LANGUAGES
from ledger.games.harn.rolls import Restriction, Term
from ledger.games.harn.sheet import sheet_if_any
from ledger.games.harn.skills import family


def language_modifier(index: int) -> int:
    return -10 if index <= 2 else 0 if index <= 5 else 5 if index <= 8 else 10


def _tongues(state: State, who: int) -> dict[str, tuple[str, int]]:
    """`Language: Hârnic` and `Language (Harnic)` are one tongue."""
    sheet = sheet_if_any(state, who)
    named = (
        (skill.removeprefix("Language").strip(" :()"), ml)
        for skill, ml in (sheet.skills.items() if sheet else ())
        if family(skill) == "Language"
    )
    return {fold(name): (name, levels.index(ml)) for name, ml in named if name}


class LanguageOptions(CommandModel):
    """The options of any ability that depends on two people understanding each other."""

    language: int | None = option("The Index of the shared language; by default 3 to 5.", None, ge=0, le=99)
    translator: bool = option("They speak through a translator (-20).", False)
    telepathy: bool = option("They speak mind to mind (+20).", False)
    mod: int = option("Any other modifier to the EML.", 0, ge=-200, le=200)

    def _shared(self, state: State, one: int, other: int) -> dict[str, int] | None:
        """The weaker speaker's Index in each tongue that both have. None where the sheets do not decide."""
        stated = self.language is not None or self.translator or self.telepathy
        if stated or one == other or LANGUAGES.of(state) != "sheets":
            return None
        ours, theirs = _tongues(state, one), _tongues(state, other)
        if not (ours and theirs):
            return None
        return {name: min(index, theirs[key][1]) for key, (name, index) in ours.items() if key in theirs}

    def language_bars(self, state: State, one: int, other: int) -> Iterator[Restriction]:
        if self._shared(state, one, other) == {}:
            yield Restriction(
                "harn.no-language",
                f"{state.name(one)} and {state.name(other)} share no language. "
                "Add --translator, --telepathy or --language INDEX.",
            )

    def communication(self, state: State, one: int, other: int) -> list[Term]:
        if shared := self._shared(state, one, other):
            best = max(shared, key=shared.__getitem__)
            return [(f"{best} at Index {shared[best]}", language_modifier(shared[best]))]
        if not self.telepathy:
            language = 0 if self.language is None else language_modifier(self.language)
            return [("language", language), ("translator", -20 if self.translator else 0)]
        if self.translator or self.language is not None:
            raise BadInput("Telepathy needs no language. Leave out --language and --translator.")
        return [("telepathy", 20)]
