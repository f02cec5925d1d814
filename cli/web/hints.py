"""Help and messages name a command's flags. In its own form, those become links to the fields."""

import re

from markupsafe import Markup, escape

from cli.web.gm.labels import label_of
from ledger.model.commands import CommandModel
from ledger.syntax.line import flags_of


def linked(message: str, model: type[CommandModel] | None) -> Markup:
    flags = flags_of(model) if model else {}

    def link(flag: re.Match[str]) -> str:
        if model and (param := flags.get(flag[0])):
            return Markup('<a href="#field-{}">“{}”</a>').format(param.name, label_of(model, param))
        return flag[0]

    return Markup(re.sub(r"(?<![\w-])--[a-z][a-z-]*", link, escape(message)))
