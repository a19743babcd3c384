"""Leaving, quitting and forgetting need their own words: no ordinary remark may lead to them."""

from voicegm.host.dialogue.talk import Command
from voicegm.language.matcher import Leeway
from voicegm.table.progress import Wish

_GRAVE = ("quit", "enough", "leaving", "forget", "back", "new_one", "no_phone", "phone_for")
_LEAVING_A_GAME = ("another_game", "start_again", "surprise", "game")
# Their everyday wording answers the menu. Anywhere else, "that's it" and "I don't mind" do not.
_MENU_ANSWERS = (Wish("enough"), Wish("surprise"))


def leeway_of(meaning: object, is_in_a_game: bool) -> Leeway:
    key = meaning.key if isinstance(meaning, Command | Wish) else None
    is_grave = key in _GRAVE or (is_in_a_game and key in _LEAVING_A_GAME)
    return Leeway.NONE if is_grave else Leeway.SMALL_WORDS


def needs_plain_words(meaning: object) -> bool:
    return meaning in _MENU_ANSWERS
