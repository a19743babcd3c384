"""A practice round: a few calls with hints. Nothing is fined, saved or counted."""

from contextlib import suppress
from dataclasses import replace

from voicegm.host.dialogue.questions import Cancelled
from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk, WishTaker
from voicegm.host.play.entries import Finish
from voicegm.host.play.game import play_moment
from voicegm.host.play.history import Step
from voicegm.host.play.sitting import Sitting
from voicegm.host.stage import Stage
from voicegm.language.line import Line
from voicegm.language.pack import Pack
from voicegm.rules.calls import Act, Action, Expectation, Silence
from voicegm.rules.catalogue import rules_for
from voicegm.rules.engine import Game
from voicegm.rules.house import HouseRules
from voicegm.table.progress import Progress

_GOOD_CALLS = 3  # after which the practice ends
_MOST_MOMENTS = 16


class _Enough(Exception):  # noqa: N818
    pass


class Practice(Sitting):
    is_practice = True
    good_calls = 0

    def expects(self) -> Expectation:
        return replace(self.game.expects(), offers_at_once=True)

    def hint(self) -> Line:
        expectation = self.game.expects()
        if expectation.offers:
            return Line()  # they are read out anyway
        good = [option.act for option in expectation.options if self._is_good(option.act)]
        act = next((act for act in good if not self.now.is_computer(act.seat)), None)
        if act is None:
            return self.talk.line("hint_keep_quiet")
        return self.talk.line(
            "hint_call", player=act.seat, words=self.now.own_word(act) or act.move
        )

    def apply(
        self, action: Action, reason: Line | None = None, finish: Finish | None = None
    ) -> None:
        if isinstance(action, Act) and self._is_fined(action):
            self.talk.say("practice_mistake", player=action.seat)
            action = Silence()
        self.good_calls += isinstance(action, Act) and not self.now.is_computer(action.seat)
        super().apply(action, reason, finish)

    def _after_step(self, step: Step, finish: Finish | None) -> Line:
        return Line()

    def _save(self) -> None:
        pass

    def _report_heard(self, act: Act) -> None:
        pass

    def _is_fined(self, act: Act) -> bool:
        return any(option.act == act and option.fined for option in self.game.expects().accepted)

    def _is_good(self, act: Act) -> bool:
        return not self._is_fined(act) and self.game.apply(act)[0].state != self.game.state


def practise(
    stage: Stage, pack: Pack, progress: Progress, name: str, wishes: WishTaker
) -> Progress:
    """Gives the match with any change that was made meanwhile to its pace or its head starts."""
    # A seed of its own gives none of the real game away, and the usual rules make it long enough.
    setup = replace(progress.match.setup, seed=-1 - progress.match.setup.seed, real_cards=False)
    game, events = Game.start(
        rules_for(name, replace(setup, house=HouseRules(search=setup.house.search)))
    )
    practice = Practice(stage, pack, progress, game, {**STANDING_COMMANDS, "start_game": _enough})
    talk = practice.talk
    stage.meet(progress.party)
    practice.keep()
    talk.say("practice_begins")
    practice.presenter.present(game, events)
    with talk.wishes_go_to(wishes), suppress(_Enough, Cancelled):
        for _ in range(_MOST_MOMENTS):
            if practice.good_calls < _GOOD_CALLS and not practice.game.outcome:
                play_moment(practice, on_tone=True)
    talk.say("practice_ends")
    return replace(progress, party=practice.party, promises=practice.progress.promises)


def _enough(talk: Talk) -> None:
    raise _Enough
