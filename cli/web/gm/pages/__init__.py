"""The GM's pages, by their paths."""

from cli.web.gm.pages import calendar, commands, home, mending, players, sheets, story, world
from cli.web.gm.visit import Page

PAGES = [
    Page("/files", home.files),
    Page("/", home.play),
    Page("/head", home.head, needs_campaign=False),
    Page("/start", home.start, needs_campaign=False),
    Page("/start", home.open_campaign, "POST", needs_campaign=False),
    Page("/characters", sheets.characters),
    Page("/characters/{who}", sheets.sheet),
    Page("/characters/{who}/history", sheets.history),
    Page("/world/{id}", world.subject),
    Page("/readings", sheets.readings),
    Page("/story", story.story),
    Page("/entries/{number}", story.entry),
    Page("/sessions", story.sessions),
    Page("/sessions/{number}", story.session),
    Page("/calendar", calendar.calendar),
    Page("/calendar/picker", calendar.picker),
    Page("/commands", commands.palette),
    Page("/do/{name:path}", commands.open_form, needs_campaign=False, long_work=commands.long_work),
    Page("/do/{name:path}", commands.post_form, "POST", needs_campaign=False, long_work=commands.long_work),
    Page("/try/{key}", commands.show_step, needs_campaign=False),
    Page("/try/{key}", commands.take_step, "POST", needs_campaign=False, long_work=commands.long_work),
    Page("/entries/{number}/amend", mending.open_amendment),
    Page("/entries/{number}/amend", mending.amend, "POST"),
    Page("/sessions/{number}/mend", mending.mend),
    Page("/players/renew", players.renew, "POST"),
    Page("/players", players.players),
    Page("/players/{who}", players.view_as),
    Page("/players/{who}/revoke", players.revoke, "POST"),
]
