"""An evening with its page that holds still between two steps, for a look at any screen."""

from contextlib import suppress
from queue import Empty, Queue
from threading import Event, Thread

from tests.support.hosted import until
from voicegm.frontends.base import BaseStage
from voicegm.frontends.web.site import Site
from voicegm.host.evening import Evening
from voicegm.host.setup.presets import Presets, plan_match
from voicegm.host.stage import Stop
from voicegm.language.pack import load_language
from voicegm.rules.common import GameOver
from voicegm.table.house_rules import RuleSet
from voicegm.table.listening import Heard, Invention, Speech
from voicegm.table.party import Player
from voicegm.table.sights import Asked, GameShown
from voicegm.table.stage_events import Happened, Said
from voicegm.table.verdict import Call


class Stepped(BaseStage):
    """With `game` it is as if flags had named the game and its players. No time limit runs out."""

    is_spoken = is_by_touch = is_watched = True

    def __init__(self, players, game=None, language="en", seed=4, rules=(), is_recording=False):
        self.events, self.waits, self.shown, self.saves = [], [], None, []
        super().__init__(self.events.append)
        self.pack, self.web = load_language(language), {}
        self.site = Site(self.pack, 0, True, self.web.update)
        self.site.set_up(self.pack, is_recording=is_recording)
        self.watchers.append(self.site.watch)
        self.passes = self.site.passes
        self.is_waiting = False
        self._answers, self._may_go_on = Queue(), Event()
        self._may_go_on.set()
        seats = tuple(Player(name) for name in players)
        self._thread = Thread(target=self._host, args=(seats, game, seed, rules), daemon=True)

    def __enter__(self):
        self._thread.start()
        until(lambda: self.is_waiting)
        return self

    def __exit__(self, *fault):
        self._may_go_on.set()
        self._answers.put(Stop)
        self._thread.join()
        self.site.close()

    @property
    def is_over(self):
        return not self._thread.is_alive()

    @property
    def offered(self):
        return [words for _, words in self.waits[-1].offered]

    @property
    def said(self):
        return " ".join(event.text for event in self.events if isinstance(event, Said))

    def happened(self, kind):
        return [e.event for e in self.events if isinstance(e, Happened) and e.event.key() == kind]

    def step(self, heard):
        """Gives this to the wait that is open, and returns at the next."""
        waits = len(self.waits)
        self._answers.put(heard)
        until(lambda: (len(self.waits) > waits and self.is_waiting) or self.is_over)

    def hear(self, words, player=None):
        self.step(Heard(Speech(words, player=player)))

    def hold_verdict(self, *calls):
        """The game stops after its verdict on these calls, until `go_on`."""
        self._may_go_on.clear()
        self._is_held = False
        self._answers.put(Heard(buzzes=tuple(Call(*call) for call in calls)))
        until(lambda: self._is_held)

    def go_on(self):
        waits = len(self.waits)
        self._may_go_on.set()
        until(lambda: len(self.waits) > waits and self.is_waiting)

    def play_out(self, most_steps=2000):
        for _ in range(most_steps):
            if self.happened(GameOver.key()):
                return
            self.play_on()

    def play_on(self):
        """A race lapses, and a turn takes its first card, with any shout that may be owed."""
        asked = self.waits[-1]
        plays = [(words, player) for player, words in asked.offered if words not in asked.shouted]
        if plays and not asked.is_race:
            words, player = plays[0]
            shouts = tuple(Call(player, shout, 0.1) for shout in asked.shouted)
            self.step(Heard(Speech(words, player=player), shouts=shouts))
        else:
            self.step(Heard())

    def show(self, sight):
        if isinstance(sight, GameShown):
            self.shown = sight
        if isinstance(sight, Asked):
            self._is_held = True
            self._may_go_on.wait()
        super().show(sight)

    def saved_games(self, game=None):
        return iter(save for save in self.saves if game in (None, save.match.games[0]))

    def keep(self, progress):
        self.saves = [] if progress.match.is_over else [progress]

    def listen(self, cue, listening):
        self.caption(cue)
        self.report_listening(listening)
        self.waits.append(listening)
        answer = self._next_answer()
        if isinstance(answer, Heard):
            return answer
        if answer.kind == "shout" and listening.is_race:
            return Heard(buzzes=(Call(answer.player, answer.words or None, 1.0),))
        return Heard(Speech(answer.words, player=answer.player))

    def hear_nickname(self, cue, taken, reserved, patience, commands):
        self.caption(cue)
        self.waits.append(None)
        while isinstance(answer := self._next_answer(), Heard) or answer.kind == "typing":
            if isinstance(answer, Heard):
                return Invention(answer.speech.words, is_sure=True)
        return Invention(answer.words, True) if answer.kind == "name" else Speech(answer.words)

    def adopt_nickname(self, nickname, spelled):
        pass

    def _next_answer(self):
        self.is_waiting = True
        while True:
            for tap, _ in self.site.taps():
                self._answers.put(tap)
            with suppress(Empty):
                answer = self._answers.get(timeout=0.01)
                self.is_waiting = False
                if answer is Stop:
                    raise Stop
                return answer

    def _host(self, seats, game, seed, rules):
        evening, rules = (
            Evening(self, self.pack, self, None, ("en", "he")),
            (*rules, "auto-pause=off"),
        )
        with suppress(Stop):
            if game:
                rule_set = RuleSet().with_rules(rules)
                evening.play_just(plan_match((game,), seats, rule_set, seed, self.pack))
            else:
                evening.host(Presets(seed, seats=seats))
