"""What tells a genuine journal."""

APPLICATION_ID = 0x434C4447  # "CLDG"
FORMAT = 1  # the file's user_version, which tells without Alembic that no migration is needed
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
TRIGGERS = {
    f"CREATE TRIGGER entry_no_update BEFORE UPDATE ON entry {_REFUSE}",
    f"CREATE TRIGGER entry_no_delete BEFORE DELETE ON entry {_REFUSE}",
    "CREATE TRIGGER entry_only_next BEFORE INSERT ON entry "
    f"WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM entry) {_REFUSE}",
}
