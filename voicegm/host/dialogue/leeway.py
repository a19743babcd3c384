"""How loosely a command may be put. No ordinary remark leads to leaving, quitting or forgetting."""

from voicegm.host.dialogue.talk import Command
from voicegm.host.dialogue.wishes import ABOUT_GAME, EXPLANATIONS
from voicegm.language.matcher import Leeway
from voicegm.rules.calls import Question
from voicegm.table.progress import Wish

_GRAVE = ("quit", "enough", "leaving", "forget", "back", "new_one", "no_phone", "phone_for")
_LEAVING_A_GAME = ("another_game", "start_again", "surprise", "game")
_ONLY_TELLING = (
    *("help", "more_help", "rules", "repeat", "why", "whose_turn", "my_cards", "am_i_out"),
    *("what_fits", "which_is_best", "last_play", "cards_left", "champion", "tonight"),
    *("for_a_child", ABOUT_GAME, *EXPLANATIONS),
)
# Their everyday wording answers the menu. Anywhere else, "that's it" and "I don't mind" do not.
_MENU_ANSWERS = (Wish("enough"), Wish("surprise"))


def leeway_of(meaning: object, is_in_a_game: bool) -> Leeway:
    key = meaning.key if isinstance(meaning, Command | Wish) else None
    if key in _ONLY_TELLING or isinstance(meaning, Question):
        return Leeway.ASKING
    is_grave = key in _GRAVE or (is_in_a_game and key in _LEAVING_A_GAME)
    return Leeway.NONE if is_grave else Leeway.SMALL_WORDS


def needs_plain_words(meaning: object) -> bool:
    return meaning in _MENU_ANSWERS
