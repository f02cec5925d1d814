"""How events keep the list of patrons whose Rites are barred."""

from ledger.game import Event, State
from ledger.games.edge.house_rules import CAPACITY, TERRESTRIAL
from ledger.games.edge.sheet import EdgeSheet


class MovesBar(Event):
    """An event that may take Obligation past capacity, or back below it.

    It does not ask `EdgeSheet.barred`, so that mending that rule moves nothing that was played. Another
    reckoning here takes a new version of each such event.
    """

    @staticmethod
    def review_bar(state: State, sheet: EdgeSheet) -> None:
        capacity = sheet.attributes.get("spirit", 1) + sheet.attributes.get("presence", 1)
        apart = state.house_rules.get(CAPACITY.key) == "patron"
        exempt = sheet.terrestrial if state.house_rules.get(TERRESTRIAL.key) == "off" else ()
        loads = {patron: owed for patron, owed in sheet.obligation.items() if patron not in exempt}
        total, before = sum(loads.values()), sheet.overdrawn

        def barred(patron: str) -> bool:
            load = 0 if patron in exempt else loads[patron] if apart else total
            if load != capacity:
                return load > capacity
            return patron in before if apart else bool(before)

        sheet.overdrawn = list(filter(barred, sheet.obligation))
