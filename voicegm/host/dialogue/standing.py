"""The commands that work at every moment, in a game or not."""

from collections.abc import Callable
from functools import partial

from voicegm.host.dialogue.questions import agrees, ask
from voicegm.host.dialogue.talk import Command, Talk
from voicegm.host.stage import Stop
from voicegm.language.narrator import Narrator, Nickname
from voicegm.table.settings import STEPS
from voicegm.table.stage_events import Paused

QUIT, PAUSE = Command("quit"), Command("pause")
_PODIUM = 3  # players whose wins are read out

# Each command's setting, and its step.
_DIALS = {
    "slower": ("speed", -1),
    "faster": ("speed", 1),
    "quieter": ("volume", -1),
    "louder": ("volume", 1),
    "less_detail": ("detail", -1),
    "more_detail": ("detail", 1),
}


def pause(talk: Talk, why: str = "paused") -> None:
    talk.note(Paused())
    talk.say(why)
    going_on = {True: talk.vocabulary.keyword("continue") + talk.vocabulary.keyword("yes")}
    ask(talk, talk.line("say_continue"), going_on, tries=None, hint=talk.line("still_paused"))


def _turn_dial(key: str, talk: Talk) -> None:
    setting, step = _DIALS[key]
    least, most = STEPS[setting]
    value = getattr(talk.settings, setting) + step
    if not least <= value <= most:
        talk.say("no_further")
        return
    talk.change_settings(**{setting: value})
    talk.say("dial_turned", dial=key)


def _switch_commentary(is_on: bool, talk: Talk) -> None:
    talk.change_settings(commentary=is_on)
    talk.say("commentary_is", is_on=is_on)


def _tell_records(talk: Talk) -> None:
    records = talk.stage.family_records()
    most = max((wins.games for wins in records.wins), default=0)
    champions = tuple(Nickname(wins.player) for wins in records.wins if wins.games == most)
    talk.say("champion", players=champions, wins=most)
    for wins in (wins for wins in records.wins[:_PODIUM] if wins.games < most):
        talk.say("runner_up", player=Nickname(wins.player), wins=wins.games)
    if call := records.fastest:
        tenths = max(round(call.seconds * 10), 1)
        talk.say("fastest_call", player=Nickname(call.player), tenths=tenths)
    if race := records.closest:
        player, second = Nickname(race.player), Nickname(race.second)
        hundredths = max(round(race.seconds * 100), 1)
        talk.say("closest_race", player=player, second=second, hundredths=hundredths)


def _tell_tonights_winners(talk: Talk) -> None:
    wins = tuple(
        talk.line(
            "won_game",
            game=Narrator(talk.pack, game=game).line("title"),
            players=tuple(map(Nickname, winners)),
        )
        for game, winners in talk.stage.winners_tonight()
    )
    talk.say("won_tonight", wins=wins)


def _quit(talk: Talk) -> None:
    also = talk.vocabulary.keyword(QUIT.key) + talk.vocabulary.keyword("enough")
    if agrees(talk, talk.line("really_quit"), also=also):
        raise Stop


STANDING_COMMANDS: dict[str, Callable[[Talk], None]] = {
    "repeat": Talk.repeat,
    "pause": pause,
    **{key: partial(_turn_dial, key) for key in _DIALS},
    "no_commentary": partial(_switch_commentary, False),
    "commentary": partial(_switch_commentary, True),
    "champion": _tell_records,
    "tonight": _tell_tonights_winners,
    QUIT.key: _quit,
}
