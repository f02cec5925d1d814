"""Whose copy an export is, as it says inside."""

from ledger.app.exports.chronicle import Chronicle

GMS_COPY, PLAYERS_COPY = "GM's copy", "players' copy"


def copy_for(name: str) -> str:
    return f"copy for {name}"


def whose_copy(chronicle: Chronicle) -> str:
    if chronicle.reader:
        return copy_for(chronicle.reader.name)
    return PLAYERS_COPY if chronicle.player else GMS_COPY
