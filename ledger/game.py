"""All that a game imports. These names are a promise, as `Campaign` is: see docs/writing-a-game.md."""

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.calendars import DAY, HOUR, MINUTE, day_start
from ledger.base.calendars.builtin import TUZYN
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.dates import parse_date
from ledger.base.calendars.spans import from_now, long_span, short_span
from ledger.base.documents import Node
from ledger.base.errors import BadInput, Missing
from ledger.base.names import find, fold, match, pick, quoted, suggestion, unused
from ledger.base.results import Result
from ledger.base.wording import capitalised, counted, faces, itemised, listed
from ledger.core.characters import open_sheet
from ledger.core.clocks import ClockRemoved, find_clock, start_clock, tick_clock
from ledger.core.fights import EndFight, Fighting, NextTurn, StartRound, end_fight, end_turn, join_fight
from ledger.core.purses import charge
from ledger.core.setting import setting
from ledger.model.coins import sum_text
from ledger.model.commands import (
    Adjusting,
    Command,
    CommandModel,
    Die,
    EntryNumber,
    Owner,
    Price,
    Query,
    Report,
    Span,
    Text,
    When,
    Who,
    argument,
    chance,
    option,
)
from ledger.model.events import Creation, Event, label_for
from ledger.model.fights import Fight, Fighter, Rounds
from ledger.model.game import (
    Due,
    Game,
    HouseRule,
    Layout,
    lists_due,
    lists_readings,
    lists_words,
    on,
    on_full_clock,
    on_gear,
)
from ledger.model.importers import Import, Importer, PlainCommand
from ledger.model.panels import Figures, Pairing, Panel, Row
from ledger.model.records import Origin, Record, Thing, ThingOwner
from ledger.model.routines import Routine
from ledger.model.sheets import Belonging, Sheet, SheetLine, TableState, Timed
from ledger.model.state import Character, State
from ledger.model.table import Table
from ledger.model.tracks import Wait, once_in, plain_lines, plain_view, too_soon, track

__all__ = [
    "DAY",
    "HOUR",
    "MINUTE",
    "TUZYN",
    "Action",
    "Adjusting",
    "BadInput",
    "Belonging",
    "Calendar",
    "Character",
    "ClockRemoved",
    "Command",
    "CommandModel",
    "Creation",
    "Die",
    "Due",
    "EndFight",
    "EntryNumber",
    "Event",
    "Fight",
    "Fighter",
    "Fighting",
    "Figures",
    "Game",
    "HouseRule",
    "Import",
    "Importer",
    "Layout",
    "Missing",
    "NextTurn",
    "Node",
    "Origin",
    "Owner",
    "Pairing",
    "Panel",
    "PlainCommand",
    "Price",
    "Query",
    "Record",
    "Report",
    "Result",
    "Rounds",
    "Routine",
    "Row",
    "Sheet",
    "SheetLine",
    "Span",
    "StartRound",
    "State",
    "Table",
    "TableState",
    "Text",
    "Thing",
    "ThingOwner",
    "Timed",
    "Wait",
    "When",
    "Who",
    "argument",
    "capitalised",
    "chance",
    "charge",
    "counted",
    "day_start",
    "end_fight",
    "end_turn",
    "faces",
    "find",
    "find_clock",
    "fold",
    "from_now",
    "itemised",
    "join_fight",
    "label_for",
    "limits",
    "listed",
    "lists_due",
    "lists_readings",
    "lists_words",
    "long_span",
    "match",
    "on",
    "on_full_clock",
    "on_gear",
    "once_in",
    "open_sheet",
    "option",
    "parse_date",
    "pick",
    "plain_lines",
    "plain_view",
    "quoted",
    "setting",
    "short_span",
    "start_clock",
    "suggestion",
    "sum_text",
    "tick_clock",
    "too_soon",
    "track",
    "unused",
]
