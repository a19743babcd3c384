"""From "hello" to "goodbye": the lobby, the roll call and a match, again and again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from voicegm.host.dialogue.questions import Cancelled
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
from voicegm.host.wishes import MatchLeft, TakeNeeded, spoken_promises
from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES, is_race_game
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
        self._roll_call = (
            RollCall(self.talk, recorder) if recorder and not stage.is_by_touch else None
        )
        self._lobby = Lobby(self.talk, taker, recorder, languages)
        self._after_first_game: Callable[[Talk], None] | None = None

    def play_just(self, progress: Progress, is_resumed: bool = False) -> None:
        """One match that the flags have settled. Only a wish leads on to the lobby."""
        self._lobby.adopt(progress.party.seats, RuleSet.of(progress))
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
        after_first_game: Callable[[Talk], None] | None = None,
    ) -> None:
        """`saved` is offered, and `on_resume` called on a yes."""
        settings, self._after_first_game = self._stage.settings, after_first_game
        rules = RuleSet(real_cards=presets.real_cards or settings.real_cards)
        self._lobby.adopt(presets.seats, rules.with_rules((*settings.house_rules, *presets.rules)))
        agenda = Agenda(saved=saved, last_players=settings.players, games=presets.games)
        if self._stage.is_spoken and settings.last_game in GAMES:
            agenda = replace(agenda, last_game=settings.last_game)
        if self._stage.is_spoken and settings.players:
            self.talk.say("welcome_again")
        else:
            self.talk.say("welcome", by_voice=self._stage.is_spoken)
        with self.talk.wishes_go_to(self._lobby):
            try:
                with suppress(Cancelled):
                    self._learn_words(None, (), real_cards=False)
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
                    agenda = self._after(self._play(progress, is_resumed=True)[0])
                case Ready() as ready:
                    agenda = self._after(self._play(self._plan(ready, seed), False, ready)[0])
                    seed += len(GAMES)
                case _:
                    self.talk.say("goodbye")
                    return

    def _plan(self, ready: Ready, seed: int) -> Progress:
        seats, rules = self._lobby.seats, self._lobby.rules
        if rules.real_cards and any(player.level for player in seats):
            self.talk.say("computers_need_my_cards")
            rules = replace(rules, real_cards=False)
        last_game = ready.games[0] if len(ready.games) == 1 else None
        self._stage.remember(replace(self._stage.settings, players=seats, last_game=last_game))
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
                if ready.wants_practice and not progress.match.setup.real_cards:
                    for game in dict.fromkeys(games):
                        progress = practise(self._stage, self._pack, progress, game, self._lobby)
        except Cancelled:
            return Agenda(), False
        except Wished as wished:
            again = Agenda(saved=progress) if is_resumed else Agenda(games=games)
            return replace(again, wishes=(wished.wish,)), False
        try:
            progress = play_match(self._stage, self._pack, progress, self._languages)
        except TakeNeeded as needed:
            return self._play(needed.progress, is_resumed=True)
        except MatchLeft as left:
            progress = left.progress
            self._lobby.adopt(progress.party.seats, RuleSet.of(progress) if is_resumed else None)
            return Agenda(left.wishes, played=games, left=progress), False
        self._lobby.adopt(progress.party.seats)
        agenda = Agenda(
            progress.promises, played=games, offers_catch_up=self._may_catch_up(progress)
        )
        return agenda, not spoken_promises(progress)

    def _get_ready(self, progress: Progress, is_resumed: bool) -> Progress:
        self._lobby.adopt(progress.party.seats)
        if self._roll_call:
            progress = replace(progress, party=self._roll_call.hear_everyone(progress, is_resumed))
            self._lobby.adopt(progress.party.seats)
        if not is_resumed:
            records, party = self._stage.family_records(), progress.party
            people = (player.nickname for player in party.seats if player.level is None)
            winless = tuple(player for player in people if not records.wins_of(player))
            progress = replace(progress, party=replace(party, winless=winless))
        for rules in progress.match.rules_ahead():
            if rules.has_turns and progress.party.speakers:
                self._learn_words(rules.name, progress.party.players, rules.setup.real_cards)
        return progress

    def _learn_words(self, game: str | None, players: tuple[str, ...], real_cards: bool) -> None:
        if self._roll_call:
            words = list(self._pack.entry("taught", "always"))
            if game:
                words += self._pack.entry("taught", "in_turns", game)
                words += self._pack.entry("taught", "real_cards", game) if real_cards else ()
                words += players if self._pack.entry("taught", "nicknames", game) else ()
            self._roll_call.learn_words(words)

    def _after(self, agenda: Agenda) -> Agenda:
        """The first game that is finished may bring an offer."""
        if agenda.played and not agenda.left and (offer := self._after_first_game):
            self._after_first_game = None
            try:
                offer(self.talk)
            except Wished as wished:
                return replace(agenda, wishes=(*agenda.wishes, wished.wish))
        return agenda

    def _may_catch_up(self, progress: Progress) -> bool:
        match, stage = progress.match, self._stage
        is_settled = stage.settings.catch_up_offered or progress.party.pace.catch_up
        has_raced = any(map(is_race_game, match.games)) and not match.setup.real_cards
        return stage.is_spoken and has_raced and not is_settled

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
