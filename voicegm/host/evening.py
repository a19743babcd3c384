"""From "hello" to "goodbye": the lobby, the roll call and a match, again and again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from voicegm.host.dialogue.questions import Cancelled
from voicegm.host.dialogue.standing import STANDING_COMMANDS
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.wishes import RULE_CHANGED
from voicegm.host.match import play_match
from voicegm.host.play.practice import practise
from voicegm.host.setup import young
from voicegm.host.setup.choosing import ask_joker_effects
from voicegm.host.setup.evening_state import EveningState
from voicegm.host.setup.lobby import Lobby, Wished
from voicegm.host.setup.lobby_states import Agenda, ChangingLanguage, Ready, Resuming
from voicegm.host.setup.presets import Presets, plan_match
from voicegm.host.setup.roll_call import RollCall
from voicegm.host.setup.teaching import learn_first_words
from voicegm.host.stage import NicknameTaker, Stage, TakeRecorder
from voicegm.host.wishes import MatchLeft, TakeNeeded, spoken_promises
from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES, is_race_game
from voicegm.rules.house import HouseRules
from voicegm.table.house_rules import RuleSet
from voicegm.table.progress import Progress


@dataclass(frozen=True)
class Handover:
    """An evening that is to go on in its new language, which needs a stage of its own."""

    evening: EveningState
    agenda: Agenda
    seed: int


class Evening:
    """Typed play has no `recorder`, since it needs no takes. `languages` may be wished for."""

    def __init__(
        self,
        stage: Stage,
        pack: Pack,
        taker: NicknameTaker,
        recorder: TakeRecorder | None,
        languages: tuple[str, ...] = (),
        after_first_game: Callable[[Talk], None] | None = None,
    ) -> None:
        self.talk: Talk = Talk(
            stage, pack, STANDING_COMMANDS, pace=lambda: self._lobby.evening.rule_set.pace
        )
        self._stage = stage
        self._pack = pack
        self._languages = languages
        self._recorder = recorder
        self._roll_call = (
            RollCall(self.talk, recorder) if recorder and not stage.is_by_touch else None
        )
        self._lobby = Lobby(self.talk, taker, recorder, languages)
        self._after_first_game = after_first_game
        self._has_lobby = False

    def play_just(
        self, progress: Progress, is_resumed: bool = False, presets: Presets | None = None
    ) -> Handover | None:
        """One match that the flags have settled. Only a wish leads on to the lobby."""
        presets = presets or Presets(progress.match.setup.seed)
        self._begin(presets, self._stage.settings.rules if is_resumed else ())
        with self.talk.wishes_go_to(self._lobby):
            agenda, is_done = self._play(progress, is_resumed)
            return None if is_done else self._go_on(agenda, presets.seed + len(GAMES))

    def host(self, presets: Presets, saved: Progress | None = None) -> Handover | None:
        """`saved` is offered first."""
        settings = self._stage.settings
        self._begin(presets, settings.rules)
        agenda = Agenda(saved=saved, last_players=settings.players, games=presets.games)
        if self._stage.is_spoken and settings.last_game in GAMES:
            agenda = replace(agenda, last_game=settings.last_game)
        if self._stage.is_spoken and settings.players:
            self.talk.say("welcome_again")
        else:
            self.talk.say("welcome", by_voice=self._stage.is_spoken)
        return self._open_lobby(agenda, presets.seed)

    def take_over(self, handover: Handover) -> Handover | None:
        self._lobby.adopt(handover.evening)
        self.talk.say("language_changed")
        return self._open_lobby(handover.agenda, handover.seed)

    def _begin(self, presets: Presets, remembered_rules: tuple[str, ...]) -> None:
        for player in (*presets.young, *(p.nickname for p in presets.seats if p.is_young)):
            young.mark(self._stage, player, is_young=True)
        rules = (*remembered_rules, *presets.all_rules)
        self._lobby.adopt(EveningState(self._pack.code, presets.seats, rules))

    def _open_lobby(self, agenda: Agenda, seed: int) -> Handover | None:
        with self.talk.wishes_go_to(self._lobby):
            try:
                with suppress(Cancelled):
                    self._learn_words()
            except Wished as wished:
                self._lobby.promise(wished.wish)
            return self._go_on(agenda, seed)

    def _go_on(self, agenda: Agenda, seed: int) -> Handover | None:
        self._has_lobby = True
        while True:
            match self._lobby.run(agenda, seed):
                case Resuming(progress):
                    agenda = self._after(self._play(progress, is_resumed=True)[0])
                case Ready(agenda):
                    agenda = self._after(self._play(self._plan(agenda, seed), False, agenda)[0])
                    seed += len(GAMES)
                case ChangingLanguage(agenda):
                    return Handover(self._lobby.evening, agenda, seed)
                case _:
                    self.talk.say("goodbye")
                    return None

    def _plan(self, agenda: Agenda, seed: int) -> Progress:
        evening = self._lobby.evening
        rules = RuleSet.of(agenda.repeats) if agenda.repeats else RuleSet()
        rules = rules.with_rules(evening.rules)
        if rules.real_cards and any(player.level for player in evening.seats):
            self.talk.say("computers_need_my_cards")
            rules = replace(rules, real_cards=False)
        last_game = agenda.games[0] if len(agenda.games) == 1 else None
        settings = replace(self._stage.settings, players=evening.seats, last_game=last_game)
        self._stage.remember(settings)
        return plan_match(agenda.games, evening.seats, rules, seed, self._pack)

    def _play(
        self, progress: Progress, is_resumed: bool, agenda: Agenda | None = None
    ) -> tuple[Agenda, bool]:
        """What the lobby is to do next, and whether the match ended with nothing left to do."""
        progress = self._take_up(progress)
        try:
            progress = self._get_ready(progress, is_resumed)
            if not is_resumed:
                progress = self._with_real_jokers(progress, may_ask=agenda is not None)
            if agenda and agenda.wants_practice and not progress.match.setup.real_cards:
                for game in dict.fromkeys(progress.match.games):
                    progress = practise(self._stage, self._pack, progress, game, self._lobby)
        except Cancelled:
            return Agenda(), False
        except Wished as wished:
            self._lobby.promise(wished.wish)
            anew = agenda or Agenda(games=progress.match.games, is_new=True)
            anew = replace(anew, wants_practice=False)
            return Agenda(saved=progress) if is_resumed else anew, False
        if agenda and agenda.replaces:
            self._stage.discard(agenda.replaces)
        return self._play_through(progress)

    def _play_through(self, progress: Progress) -> tuple[Agenda, bool]:
        try:
            progress = play_match(
                self._stage, self._pack, progress, self._languages, self._has_lobby
            )
        except TakeNeeded as needed:
            self._lobby.promise(*(w for w in needed.progress.promises if w.key == RULE_CHANGED))
            return self._play(needed.progress, is_resumed=True)
        except MatchLeft as left:
            self._seat_players_of(left.progress)
            self._lobby.promise(*left.wishes)
            return Agenda(played=left.progress, left=left.progress), False
        self._seat_players_of(progress)
        self._lobby.promise(*progress.promises)
        agenda = Agenda(played=progress, offers_catch_up=self._may_catch_up(progress))
        return agenda, not spoken_promises(progress)

    def _take_up(self, progress: Progress) -> Progress:
        """A change of rule that a save tells of is in the settings, and may have been undone."""
        progress = self._stage.take_up(progress)
        seats = young.as_marked(self._stage, progress.party.seats)
        return replace(
            progress,
            party=replace(progress.party, seats=seats, language=self._pack.code),
            promises=tuple(wish for wish in progress.promises if wish.key != RULE_CHANGED),
        )

    def _seat_players_of(self, progress: Progress) -> None:
        self._lobby.adopt(self._lobby.evening.with_players_of(progress.party.seats))

    def _get_ready(self, progress: Progress, is_resumed: bool) -> Progress:
        self._seat_players_of(progress)
        if self._roll_call:
            progress = replace(progress, party=self._roll_call.hear_everyone(progress, is_resumed))
            self._seat_players_of(progress)
        if not is_resumed:
            records, party = self._stage.family_records(), progress.party
            people = (player.nickname for player in party.seats if player.level is None)
            winless = tuple(player for player in people if not records.wins_of(player))
            progress = replace(progress, party=replace(party, winless=winless))
        self._learn_words(progress)
        return progress

    def _learn_words(self, progress: Progress | None = None) -> None:
        if self._recorder and self._roll_call:
            learn_first_words(self.talk, self._recorder, progress)

    def _after(self, agenda: Agenda) -> Agenda:
        """The first game that is finished may bring an offer."""
        if agenda.played and not agenda.left and (offer := self._after_first_game):
            self._after_first_game = None
            try:
                offer(self.talk)
            except Wished as wished:
                self._lobby.promise(wished.wish)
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
