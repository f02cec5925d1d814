from ledger import game as g


class ImportRoster(g.Importer, name="import roster"):
    """Bring in delvers from a list of names and oil."""

    example = "import roster delvers.json"

    def bring_in(self, document: g.Node, work: g.Import) -> None:
        for number, node in enumerate(document.each(), 1):
            with work.at(node.label(f"delver {number}")):
                name, oil = node["name"].text(), node["oil"].number()
                work.claim_name(name)
                if work.is_new(source := work.source(name, oil)):
                    work.ensure_character(name, self.npc)
                    work.add(g.PlainCommand("lantern sheet", who=name, oil=oil), source)
