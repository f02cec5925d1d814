"""The names that a parameter is likely to take, for the shell's completion and the screen's pickers."""

from collections.abc import Iterable, Mapping

from ledger.core.setup import house_rules
from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.params import Param
from ledger.model.state import Character, State
from ledger.model.views import HOLDINGS, own_view


def campaign_words(model: type[CommandModel], param: Param, state: State) -> list[str]:
    """Those that belong to nobody: groups, threads, games, house rules and the table's things."""
    first = model.stored_name.split()[0]
    if param.name == "in_group" or first == "party" or (param.name == "group" and first not in state.games):
        return list(state.timeline.clocks)
    if "thread" in (param.name, first):
        return [name for name, thread in state.threads.items() if not thread.closed]
    if param.name == "game":
        return list(registry.names())
    if first == "rules":
        rules = house_rules(state)
        worded = (rule.options for rule in rules.values() if not isinstance(rule.options, range))
        return (
            list(rules) if param.name == "key" else sorted({each for options in worded for each in options})
        )
    return _things(model, param, state, None)


def rulebook_words(model: type[CommandModel], param: Param, state: State) -> list[str]:
    games, own = state.games.keys() & model.stored_name.split()[:1], f"{model.stored_name} {param.name}"
    listed = (hook(state) for hook in registry.hooks(games, "words"))
    return [word for each in listed for word in each.get(own) or each.get(param.name, ())]


def own_words(model: type[CommandModel], param: Param, state: State, character: Character) -> list[str]:
    """A character's things of the kind that is asked for, and then their skills and the like."""
    first = model.stored_name.split()[0]
    if param.name in ("in_group", "thread"):
        return []
    vocabulary = first in character.sheets and registry.game(first).vocabulary
    words = vocabulary(character.sheets[first]) if vocabulary else ()
    return list(dict.fromkeys([*_things(model, param, state, character), *words]))


def _things(model: type[CommandModel], param: Param, state: State, owner: Character | None) -> list[str]:
    first, *others = model.stored_name.split()
    if f"{first}s" in HOLDINGS:
        return list(getattr(owner or state, f"{first}s"))
    view = own_view(state, owner, [first]).get(first) if first in state.games else None
    if not isinstance(view, Mapping):
        return []
    # `edge item remove` names one of `items`, and `--pool` one of `pools`.
    nouns = [param.name, *others[:1] * (param.name in ("name", "patron"))]
    kinds = (view.get(key) for noun in nouns for key in (f"{noun}s", noun))
    found: Iterable[object] = next((each for each in kinds if isinstance(each, Mapping | list)), ())
    return [each for each in found if isinstance(each, str)]
