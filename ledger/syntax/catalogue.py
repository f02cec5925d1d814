"""Every command, by name: for the terminal, the shell, scripts, the Python API and the reference alike."""

from collections.abc import Iterator, Sequence

from ledger.base.errors import BadInput
from ledger.base.names import quoted, suggestion
from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.topics import Contents, Topics
from ledger.syntax.line import Line

# The commands that are neither the core's nor a game's, by module. Each module is imported when it is needed.
_LIBRARY: Contents = {
    "read.sheets": ("show", "due", "character list", "rules list"),
    "read.world": ("item list", "place list", "faction list", "lore list"),
    "read.log": ("log", "replay"),
    "read.search": ("search",),
    "read.why": ("why",),
    "read.sessions": ("session list",),
    "read.recounting": ("recap",),
    "read.threads": ("thread list",),
    "read.tonight": ("tonight",),
    "read.audit": ("audit",),
    "app.tasks.scripts": ("run",),
    "app.tasks.editing": ("edit",),
    "app.tasks.merging": ("merge",),
    "app.tasks.games": ("game list",),
    "app.tasks.upkeep": ("verify", "backup", "backups", "recover"),
    "app.exports.command": ("export",),
    "app.exports.handouts": ("handouts",),
    "app.imports.journal": ("import journal",),
    "app.imports.obsidian.command": ("import obsidian",),
    "app.imports.restore": ("restore",),
    "app.imports.rows": ("import rows",),
}
_LONGEST_NAME = 4


class Catalogue:
    def __init__(self, *extra: Topics) -> None:
        """`extra` holds the commands that only one front end has."""
        self._own = (Topics("ledger", list(_LIBRARY), _LIBRARY), *extra)

    def _shelves(self, first: str) -> Iterator[Topics]:
        """Where the commands are that begin with a word."""
        if registry.game_of(first) == first and registry.is_installed(first):
            yield registry.plug_in(first).topics
            return
        yield registry.core()
        yield from self._own
        if first == "import":
            yield from (each.topics for each in registry.survey()[0].values())

    def leading(self, words: Sequence[str]) -> type[CommandModel] | None:
        """The command that the first words name. No command's name is the start of another's."""
        names = [" ".join(words[:length]) for length in range(1, min(len(words), _LONGEST_NAME) + 1)]
        for topics in self._shelves(words[0]) if words else ():
            for name in names:
                if (found := topics.find(name)) and issubclass(found, CommandModel) and "." not in name:
                    return found if name.split() == list(words[: name.count(" ") + 1]) else None
        return None

    def named(self, name: str) -> type[CommandModel] | None:
        found = self.leading(name.split())
        return found if found and found.stored_name == name else None

    def next_words(self, prefix: str) -> list[str]:
        """The words that can follow the name of a group, or start a command."""
        words = prefix.split()
        shelves = self._shelves(words[0] if words else "")
        names = [name.split() for topics in shelves for name in topics.stored_names() if "." not in name]
        following = [name[len(words)] for name in names if name[:-1][: len(words)] == words]
        return list(dict.fromkeys([*following, *(() if words else registry.names())]))

    def names(self, prefix: str = "") -> Iterator[str]:
        for word in self.next_words(prefix):
            name = f"{prefix} {word}".strip()
            yield from self.names(name) if self.next_words(name) else [name]

    def parse(self, words: Sequence[str], *, partial: bool = False) -> Line:
        if model := self.leading(words):
            return Line.parse(model, words[model.stored_name.count(" ") + 1 :], partial=partial)
        raise self.unknown(words)

    def unknown(self, words: Sequence[str]) -> BadInput:
        if not words:
            return BadInput("There is no command here. Write one, such as: character add Bran")
        known = 0
        while known < len(words) and words[known] in self.next_words(" ".join(words[:known])):
            known += 1
        group, typed = " ".join(words[:known]), " ".join(words[: known + 1])
        advice = suggestion(typed, [f"{group} {word}".strip() for word in self.next_words(group)])
        if group == "import" and registry.survey()[1]:
            advice += " A game that may offer it cannot be used; game list says why."
        return BadInput(f"There is no command {quoted(typed)}.{advice}")


CATALOGUE = Catalogue()
