"""From "hello" to "goodbye": the lobby, the roll call and a match, again and again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from voicegm.host.dialogue.questions import Cancelled, confirm
from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.match import play_match
from voicegm.host.play.practice import practise
from voicegm.host.setup.choosing import ask_joker_effects
from voicegm.host.setup.lobby import Lobby, Wished
from voicegm.host.setup.lobby_states import Agenda, Ready, Resuming
from voicegm.host.setup.presets import Presets, plan_match
from voicegm.host.setup.roll_call import RollCall
from voicegm.host.stage import NicknameTaker, Stage, TakeRecorder
from voicegm.host.wishes import MatchLeft, spoken_promises
from voicegm.language.narrator import Narrator
from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES
from voicegm.rules.house import HouseRules
from voicegm.table.house_rules import RuleSet
from voicegm.table.progress import Progress


class Evening:
    """Typed play has no `recorder`, since it needs no takes. `languages` may be wished for."""

    def __init__(
        self,
        stage: Stage,
        pack: Pack,
        taker: NicknameTaker,
        recorder: TakeRecorder | None,
        languages: tuple[str, ...] = (),
    ) -> None:
        self.talk: Talk = Talk(stage, pack, STANDING_COMMANDS, pace=lambda: self._lobby.rules.pace)
        self._stage = stage
        self._pack = pack
        self._languages = languages
        self._roll_call = recorder and RollCall(self.talk, recorder)
        self._lobby = Lobby(self.talk, taker, recorder, languages)
        self._known_games: set[str] = set()  # they need no lesson, whatever the settings say
        self._explained: set[str] = set()  # a wish may break off a lesson at its last question

    def play_just(self, progress: Progress, is_resumed: bool = False) -> None:
        """One match that the flags have settled. Only a wish leads on to the lobby."""
        self._lobby.adopt(progress.party.seats, RuleSet.of(progress))
        self._known_games.update(progress.match.games)
        with self.talk.wishes_go_to(self._lobby):
            if not is_resumed:
                progress = self._with_real_jokers(progress, may_ask=False)
            agenda, is_done = self._play(progress, is_resumed)
            if not is_done:
                self._go_on(agenda, progress.match.setup.seed + len(GAMES))

    def host(
        self,
        presets: Presets,
        saved: Progress | None = None,
        on_resume: Callable[[], None] = lambda: None,
        first_run: Callable[[Talk], None] = lambda talk: None,
    ) -> None:
        """`saved` is offered, and `on_resume` called on a yes. `first_run` follows the welcome."""
        settings = self._stage.settings
        rules = RuleSet(real_cards=presets.real_cards or settings.real_cards)
        self._lobby.adopt(presets.seats, rules.with_rules((*settings.house_rules, *presets.rules)))
        agenda = Agenda(saved=saved, last_players=settings.players, games=presets.games)
        self.talk.say("welcome", by_voice=self._stage.is_spoken)
        with self.talk.wishes_go_to(self._lobby):
            try:
                with suppress(Cancelled):
                    self._learn_words(None, ())
                first_run(self.talk)
            except Wished as wished:
                agenda = replace(agenda, wishes=(wished.wish,))
            self._go_on(agenda, presets.seed, on_resume)

    def _go_on(
        self, agenda: Agenda, seed: int, on_resume: Callable[[], None] | None = None
    ) -> None:
        saved = agenda.saved
        while True:
            match self._lobby.run(agenda, seed):
                case Resuming(progress):
                    if on_resume and progress is saved:
                        on_resume()
                    agenda, _ = self._play(progress, is_resumed=True)
                case Ready() as ready:
                    agenda, _ = self._play(self._plan(ready, seed), False, ready)
                    seed += len(GAMES)
                case _:
                    self.talk.say("goodbye")
                    return

    def _plan(self, ready: Ready, seed: int) -> Progress:
        seats, rules = self._lobby.seats, self._lobby.rules
        if rules.real_cards and any(player.level for player in seats):
            self.talk.say("computers_need_my_cards")
            rules = replace(rules, real_cards=False)
        self._stage.remember(replace(self._stage.settings, players=seats))
        return plan_match(ready.games, seats, rules, seed, self._pack)

    def _play(
        self, progress: Progress, is_resumed: bool, ready: Ready | None = None
    ) -> tuple[Agenda, bool]:
        """What the lobby is to do next, and whether the match ended with nothing left to do."""
        games = progress.match.games
        try:
            progress = self._get_ready(progress, is_resumed)
            if ready:
                progress = self._with_real_jokers(progress, may_ask=True)
                for game in dict.fromkeys(games):
                    progress = self._teach(game, progress, ready.wants_practice)
        except Cancelled:
            return Agenda(), False
        except Wished as wished:
            again = Agenda(saved=progress) if is_resumed else Agenda(games=games)
            return replace(again, wishes=(wished.wish,)), False
        try:
            progress = play_match(self._stage, self._pack, progress, self._languages)
        except MatchLeft as left:
            progress = left.progress
            self._known_games.update(games)
            self._lobby.adopt(progress.party.seats, RuleSet.of(progress) if is_resumed else None)
            return Agenda(left.wishes, played=games, left=progress), False
        self._lobby.adopt(progress.party.seats)
        return Agenda(progress.promises, played=games), not spoken_promises(progress)

    def _get_ready(self, progress: Progress, is_resumed: bool) -> Progress:
        self._lobby.adopt(progress.party.seats)
        if self._roll_call:
            progress = replace(progress, party=self._roll_call.hear_everyone(progress, is_resumed))
            self._lobby.adopt(progress.party.seats)
        for rules in progress.match.rules_ahead():
            if rules.has_turns and progress.party.speakers:
                self._learn_words(rules.name, progress.party.players)
        return progress

    def _learn_words(self, game: str | None, players: tuple[str, ...]) -> None:
        if self._roll_call:
            words = list(self._pack.entry("taught", "always"))
            if game:
                words += self._pack.entry("taught", "in_turns", game)
                words += players if self._pack.entry("taught", "nicknames", game) else ()
            self._roll_call.learn_words(words)

    def _teach(self, game: str, progress: Progress, wants_practice: bool) -> Progress:
        """A game that is new to this table explains itself, and offers a practice round."""
        stage, talk = self._stage, self.talk
        can_practise = not progress.match.setup.real_cards
        if game not in (*stage.settings.games_taught, *self._known_games):
            line = Narrator(self._pack, game=game).line
            if game not in self._explained:
                self._explained.add(game)
                talk.say_line(line("how_to_play", game=line("title")).then(line("rules")))
            if can_practise and not wants_practice:
                wants_practice = confirm(talk, line("offer_practice"))
            taught = (*stage.settings.games_taught, game)
            stage.remember(replace(stage.settings, games_taught=taught))
        if wants_practice and can_practise:
            return practise(stage, self._pack, progress, game, self._lobby)
        return progress

    def _with_real_jokers(self, progress: Progress, may_ask: bool) -> Progress:
        match, usual = progress.match, HouseRules().joker_effects
        is_open = any(rules.asks_about_jokers for rules in match.rules_ahead())
        if not is_open or match.setup.house.joker_effects != usual:
            return progress
        jokers = self._stage.settings.real_jokers
        if jokers is None and may_ask:
            jokers = ask_joker_effects(self.talk, usual)
            self._stage.remember(replace(self._stage.settings, real_jokers=jokers))
        house = replace(match.setup.house, joker_effects=jokers or usual)
        return replace(progress, match=replace(match, setup=replace(match.setup, house=house)))
