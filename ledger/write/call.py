"""All that one command is carried out with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from ledger.write.replies import PromptReplies


class Proposed(NamedTuple):
    """The player's proposal that a command answers."""

    source: str = ""
    guesses: Sequence[str] = ()  # the secret names in it that the player does not know


NOT_PROPOSED = Proposed()


@dataclass(frozen=True)
class Call:
    """Nothing of it is set on the workspace or the campaign, which outlast it."""

    replies: PromptReplies = field(default_factory=PromptReplies)
    chance: Random | None = None  # in place of the campaign's own dice
    expected: str | None = None  # the hash of the head that it was drawn up against
    uploads: Path | None = None  # the only folder that it may read, if it came from a browser
    proposed: Proposed = NOT_PROPOSED
