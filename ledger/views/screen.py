"""The GM's screen: the state as players may see it."""

from ledger.kernel.state import Character, State


def screened(state: State) -> State:
    """A shallow copy for reading. Totals stay true; secret things, secret characters and NPCs' sheets are hidden."""
    public = state.without_secrets()
    public.screened = True
    public.games = {game: shared and shared.without_secrets() for game, shared in state.games.items()}
    public.characters = {who: _screened(character) for who, character in state.characters.items()}
    return public


def _screened(character: Character) -> Character:
    public = character.without_secrets()
    public.sheets = {game: sheet.without_secrets() for game, sheet in character.sheets.items()}
    # They stay in the copy, unseen, since a player's sheet may be worked out from theirs.
    public.unseen = character.secret or character.npc
    if character.secret:
        public.name = "someone"
    return public
