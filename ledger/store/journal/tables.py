"""The journal's one table, and its making through Alembic. Both libraries are slow to import, so reading does without."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, StaticPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import Field, MetaData, SQLModel, create_engine

from ledger.store.journal.connection import transaction

# Not imported, since a program that uses the ledger may have a `migrations` of its own.
SCRIPTS = Path(__file__).parents[3] / "migrations"


class EntryRow(SQLModel, table=True):
    """Its columns are those of `JournalRow`, in the same order."""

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


@contextmanager
def modelled(connection: sqlite3.Connection) -> Iterator[Connection]:
    """One transaction, for what works through SQLModel."""
    engine = create_engine(
        "sqlite://", creator=lambda: connection, poolclass=StaticPool, isolation_level="AUTOCOMMIT"
    )
    try:
        # Unless SQLAlchemy has begun too, Alembic commits after each revision.
        with engine.begin() as wrapped, transaction(connection):
            yield wrapped
    except DBAPIError as error:
        raise error.orig or error from None


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    # Alembic runs on our connection and inside our transaction, or a failure would leave it half done.
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
