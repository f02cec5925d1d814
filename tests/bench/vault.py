"""A large Obsidian vault, imported beside the time that markdown-it-py takes to parse it."""

from pathlib import Path
from random import Random
from tempfile import mkdtemp

from markdown_it import MarkdownIt

from ledger import Campaign
from ledger.syntax.words import quote
from tests.bench.timing import Copy, side_by_side

NOTES = 5_000
SHARES = {"NPCs": 0.30, "Places": 0.20, "Factions": 0.03, "Items": 0.20, "Lore": 0.25, "Sessions": 0.02}
WORDS = (
    "the a of and to in was had they it with by from but not when river bell night road debt oath silver "
    "guard tower winter letter smoke ferry knife abbey lantern harvest crossed burnt owed swore hid found sold"
)
SOUNDS = [
    first + second for first in "bdfghklmnprstvz" for second in ("a", "e", "i", "o", "u", "ar", "en", "il")
]


def write_vault(folder, count=NOTES):
    """A note has about 1,600 characters, in three sections with five links, as those of a real vault had."""
    chance = Random(0)

    def name():
        return " ".join("".join(chance.choices(SOUNDS, k=3)).title() for _ in range(2))

    names = {kind: [name() for _ in range(round(count * share))] for kind, share in SHARES.items()}
    names["Sessions"] = [f"Session {number}" for number, _ in enumerate(names["Sessions"], 1)]
    subjects = [each for kind in list(names)[:-1] for each in names[kind]]

    def words(most):
        return " ".join(chance.choices(WORDS.split(), k=most))

    def section(links):
        linked = " ".join(f"{words(12)} [[{each}]]." for each in chance.sample(subjects, links))
        return f"## {words(2).title()}\n\n{linked} **{words(2)}** {words(40)}.\n\n- {words(15)}\n- *{words(15)}*\n"

    for kind, own in names.items():
        (folder / kind).mkdir(parents=True)
        for each in own:
            where = f'location: "[[{chance.choice(names["Places"])}]]"\naliases: [{name()}]\n' * (
                kind == "NPCs"
            )
            text = f"---\ntags: [campaign]\n{where}---\n" + "\n".join(map(section, (2, 2, 1)))
            (folder / kind / f"{each}.md").write_text(text, "utf-8")


def figures(folder, rounds):
    folder = Path(mkdtemp(dir=folder))
    write_vault(vault := folder / "vault")
    Campaign.create(blank := folder / "blank.db", "init Vault").close()
    line, copies = f"import obsidian {quote(str(vault))}", []

    def parse():
        parser = MarkdownIt()
        for path in vault.rglob("*.md"):
            parser.parse(path.read_text("utf-8"))

    def first():
        copies.append(Copy(blank, "vault"))
        copies[-1].run(line)

    def changed():
        with min(vault.glob("Lore/*.md")).open("a") as note:
            note.write("- and more\n")
        copies[-1].run(line)

    works = {"parse": parse, "first": first, "unchanged": lambda: copies[-1].run(line), "changed": changed}
    times = side_by_side(works, min(rounds, 2))
    yield f"markdown-it-py parses {NOTES:,} notes", f"{times['parse']:.1f} s"
    yield "import obsidian", f"{times['first']:.1f} s", times["first"] / times["parse"], 5
    yield (
        "again, unchanged, beside the first",
        f"{times['unchanged']:.1f} s",
        times["unchanged"] / times["first"],
        0.2,
    )
    yield "again, with one note changed", f"{times['changed']:.1f} s", times["changed"] / times["first"]
