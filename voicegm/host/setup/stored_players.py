"""Renaming and forgetting a player, and telling the table just what came of it."""

from pathlib import PurePath

from voicegm.host.dialogue.questions import agrees
from voicegm.host.dialogue.talk import Talk
from voicegm.language.narrator import Nickname
from voicegm.language.text import normalise
from voicegm.table.names import NameChange, is_same_name, name_key
from voicegm.table.stage_events import Renamed


def rename(talk: Talk, old: str, new: str) -> None:
    change = talk.stage.rename_player(old, new)
    talk.note(Renamed(old, new))
    talk.say("renamed" if change.is_stored else "renamed_for_tonight", player=Nickname(new))
    if change.unchanged_files:
        talk.say("old_name_left", files=_files(change))


def ask_to_forget(talk: Talk, named: str, is_in_use: bool = False) -> str | None:
    """Who has been forgotten. Zoe and Zoë are said alike, so each is asked about in turn."""
    alike = (name for name in talk.stage.stored_players() if normalise(name) == normalise(named))
    players = [named, *(name for name in alike if not is_same_name(name, named))]
    typed = name_key(talk.last_words)
    for player in sorted(players, key=lambda name: name_key(name) not in typed):
        if agrees(talk, talk.line("really_forget", player=Nickname(player))):
            change, name = talk.stage.forget_player(player, is_in_use), Nickname(player)
            if change.unchanged_files:
                talk.say("forgotten_in_part", player=name, files=_files(change))
            else:
                talk.say("forgotten" if change.is_stored else "not_forgotten", player=name)
            return player if change.is_stored else None
    return None


def _files(change: NameChange) -> tuple[str, ...]:
    return tuple(PurePath(file).name for file in change.unchanged_files)
