"""Carrying out what a step wants done."""

from voicegm.host.play import dispute, effects, mending
from voicegm.host.play.commands import obey
from voicegm.host.play.effects import Effect
from voicegm.host.play.sitting import Sitting


def perform(sitting: Sitting, effect: Effect) -> None:
    talk = sitting.talk
    match effect:
        case effects.Say(key, fields):
            talk.say(key, **fields)
        case effects.Whisper(line):
            talk.say_line(talk.discreetly(sitting.game.expects().turn, line))
        case effects.Shrug():
            talk.shrug()
        case effects.ConfirmWords():
            talk.confirm_words()
        case effects.Announce(event):
            talk.announce([event])
        case effects.Report(event):
            talk.report(event)
        case effects.Show(sight):
            talk.show(sight)
        case effects.Obey(order, speaker):
            obey(sitting, order, speaker)
        case _:
            _change(sitting, effect)


def _change(sitting: Sitting, effect: Effect) -> None:
    match effect:
        case effects.Apply(action, why, finish):
            sitting.apply(action, sitting.talk.line(why.key, **why.fields) if why else None, finish)
        case effects.BreakSilence():
            sitting.races.silent_races = 0
        case effects.LetGo():
            sitting.talk.say("no_call")
            sitting.races.reason = None
        case effects.RestoreVerdict():
            dispute.step(sitting, dispute.state_of(sitting), dispute.Unanswered())
        case effects.MakePlay(act, is_sure):
            mending.play(sitting, act, is_sure)
        case effects.Correct(move):
            mending.correct(sitting, move)
        case effects.TakeBackPlay():
            mending.take_back_fresh_play(sitting)
        case effects.LetPlayStand():
            sitting.fresh_play = None
        case _:
            raise AssertionError(effect)
