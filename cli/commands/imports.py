def import_journal() -> None:
    """Import."""
import_rows = import_foundry = import_edge = import_journal
