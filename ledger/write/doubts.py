"""What only the GM can settle in a merge."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from ledger.base.actions import Action
from ledger.base.errors import BadInput, Refused
from ledger.base.names import match
from ledger.model.answers import NeedsAnswer
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.titles import title_of
from ledger.syntax.answers import answer_values
from ledger.write.replies import PromptReplies
from ledger.write.twins import KNOWN_BY_NAME

_SIDES = {"mine": "Keep this copy's", "theirs": "Take the other's"}


class Doubt(NamedTuple):
    label: str
    question: str
    options: Mapping[str, str]  # each with its words


@dataclass
class Doubts:
    """Each is answered for now with its first option, so that all of them can be asked at once."""

    state: State
    given: Mapping[str, object]  # the command's fields, to offer it again with an answer
    chosen: Mapping[str, str]
    replies: PromptReplies
    open: list[Doubt] = field(default_factory=list)

    def _ask(self, label: str, question: str, options: Mapping[str, str]) -> str:
        replied = [words[-1] for _, words in self.replies.choices.get(label, ())]
        if replied and not replied[-1]:
            raise BadInput("Nothing was merged.")
        said = replied[-1] if replied else self.chosen.get(match(label, self.chosen) or "", "")
        if option := match(said, options):
            return option
        self.open.append(Doubt(label, question, options))
        return next(iter(options))

    def _told(self, entry: Entry | None) -> str:
        if entry is None:
            return "taken out"
        dice = [value for answer in entry.answers for value in answer_values(answer)]
        fields = entry.request.fields if entry.kind in KNOWN_BY_NAME else {}
        facts = {
            "on": entry.pin is not None and self.state.calendar.when(entry.pin),
            "due": (at := fields.get("at")) and self.state.calendar.when(at),
            "segments": fields.get("segments"),
            "value": fields.get("value"),
            "dice": ", ".join(dice),
            "note": entry.remarks.note,
            "for the GM": entry.remarks.gm_note,
            "thread": entry.remarks.thread,
        }
        said = [title_of(entry, self.state.session, self.state), *entry.working.lines[:1]]
        said += [f"{name}: {words}" for name, words in facts.items() if words]
        return "; ".join(shorten(each, 200, placeholder="…") for each in said + ["secret"] * entry.secret)

    def _both(self, mine: Entry | None, theirs: Entry | None) -> str:
        return f"\n  Mine: {self._told(mine)}\n  Theirs: {self._told(theirs)}"

    def _which(self, label: str, question: str, mine: Entry | None, theirs: Entry | None) -> bool:
        return self._ask(label, question + self._both(mine, theirs), _SIDES) == "theirs"

    def both_changed(self, number: int, mine: Entry | None, theirs: Entry | None) -> bool:
        return self._which(str(number), f"Both copies have changed #{number}. Which stands?", mine, theirs)

    def told_and_rewritten(self, number: int, mine: Entry | None, theirs: Entry | None) -> bool:
        clash = f"One copy has let players know #{number}, and the other has rewritten it as a secret."
        return self._which(str(number), f"{clash} Whose words stand, with who knows them?", mine, theirs)

    def counts_once(self, first: Entry) -> bool:
        question = f"Both copies ran one script, which here begins at #{first.number}: {self._told(first)}"
        options = {"once": "It happened once", "twice": "It happened twice"}
        return self._ask(str(first.number), question, options) == "once"

    def takes_their_end(self, mine: Entry, theirs: Entry) -> bool:
        question = "Both copies ended one session. Whose end stands, with its rolls?"
        return self._which(str(mine.number), question, mine, theirs)

    def are_the_same(self, name: str, mine: Entry, theirs: Entry) -> bool:
        options = {"same": "They are one", "different": f"Call the other's {name} 2"}
        options["same"] += ", as this copy added it" * (mine.kind in KNOWN_BY_NAME)
        if mine.kind != theirs.kind:
            del options["same"]
        question = f"Both copies added {name}. Are they the same?{self._both(mine, theirs)}"
        return self._ask(name, question, options) == "same"

    def join_sessions(self, *, theirs: bool) -> None:
        clash = f"{'The other' if theirs else 'This'} copy starts a session while one is still open."
        advice = "If they are two sessions, first end the open one in its own copy."
        self._ask("sessions", f"{clash} {advice}", {"one": "They are one session"})

    def require_none(self) -> None:
        if not (doubts := list({each.label: each for each in self.open}.values())):
            return
        if self.replies.interactive:
            label, question, options = doubts[0]
            asked = NeedsAnswer(question, "choice", label, f"{question}\n", options=list(options))
            asked.meanings = options
            raise asked
        error = Refused("\n".join([*(each.question for each in doubts), "Nothing was merged."]), "core.merge")
        for label, _, options in doubts[:10]:
            for option, words in options.items():
                given = {**self.given, "choose": {**self.chosen, label: option}}
                error.offering(Action(f"{words} ({'#' * label.isdecimal()}{label})", "merge", given))
        raise error
