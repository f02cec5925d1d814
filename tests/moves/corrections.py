"""A correction that every game's tests make."""

from ledger.story.order import StoryOrder


def _consequences(game, number):
    return next(each.consequences for each in StoryOrder.of(game.opened.store) if each.number == number)


def flip(game, cause, roll, amended, between=""):
    """Amend a line so that a later roll flips and its events stay the same. Gives the roll before and after."""
    number = game.do(cause)["entry"]
    if between:
        game.run(between)
    played = game.do(roll)
    events = _consequences(game, played["entry"])
    correction = f"amend {number} --with '{amended}'"
    assert game.refused(correction).rule == "core.correction"
    listed = game.do(f"{correction} --recompute")["differences"]
    assert [played["entry"]] in [each["entries"] for each in listed]
    assert _consequences(game, played["entry"]) == events
    return played, game.ask(f"log {played['entry']}")
