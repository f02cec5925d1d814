"""The journal's one table, and the guards that a genuine journal has."""

from sqlmodel import Field, MetaData, SQLModel

APPLICATION_ID = 0x434C4447  # "CLDG"
FORMAT = 1  # the file's user_version, which tells without Alembic that no migration is needed


class EntryRow(SQLModel, table=True):
    """Its columns are those of `chain.Row`, in the same order."""

    metadata = MetaData()  # apart from the tables of a program that uses the ledger
    __tablename__ = "entry"

    number: int = Field(primary_key=True)
    batch: int
    recorded: str
    moment: int
    kind: str
    source: str
    command: str
    working: str
    effects: str
    revises: str
    hash: str


_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
TRIGGERS = {
    f"CREATE TRIGGER entry_no_update BEFORE UPDATE ON entry {_REFUSE}",
    f"CREATE TRIGGER entry_no_delete BEFORE DELETE ON entry {_REFUSE}",
    "CREATE TRIGGER entry_only_next BEFORE INSERT ON entry "
    f"WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM entry) {_REFUSE}",
}
