"""The GM's own editor, on a file that outlives any error."""

import os
import shlex
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

from ledger.base.errors import BadInput
from ledger.base.output import OWNER_ONLY


def new_draft(journal: Path, session: int, text: str) -> Path:
    """Beside the journal, for its owner's eyes alone, and never over an earlier one."""
    for copy in count(1):
        path = journal.with_name(f"{journal.stem}-session-{session}{f'-{copy}' * (copy > 1)}.play")
        with suppress(OSError, UnicodeError):
            if path.read_text(encoding="utf-8") == text:
                return path
        if not os.path.lexists(path):
            break
    try:
        path.touch(OWNER_ONLY, exist_ok=False)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}. Use --print and --from.") from None
    return path


def open_editor(path: Path) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        words = [word.strip('"') for word in shlex.split(editor, posix=os.name != "nt")]
        subprocess.run([*words, str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise BadInput(
            f"The editor {editor} failed, so nothing was recorded. Name another in EDITOR, or use --print and --from."
        ) from None
