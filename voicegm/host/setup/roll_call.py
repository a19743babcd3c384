"""The roll call: a warm-up in which each player, from their seat, shouts as they will in a race."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from voicegm.host.dialogue.machine import run
from voicegm.host.dialogue.questions import agrees
from voicegm.host.dialogue.talk import Talk
from voicegm.host.dialogue.timing import REMINDERS
from voicegm.host.setup.interruptions import interruptions, take_interruption
from voicegm.host.setup.own_calls import free_calls, spare_words, with_recorded_calls
from voicegm.host.setup.roll_call_states import (
    AllHeard,
    AskingForMore,
    AwaitingTake,
    Greeting,
    OfferingOwnCall,
    RollCallState,
    Roster,
    TryingOwnCall,
    Wanted,
    WarmingUp,
)
from voicegm.host.setup.takes import plan_extra_takes, plan_warm_up, shouts_of
from voicegm.host.stage import TakeRecorder
from voicegm.language.line import Line
from voicegm.language.narrator import Nickname
from voicegm.table.listening import Speech
from voicegm.table.party import Party
from voicegm.table.progress import Progress

log = logging.getLogger(__name__)

MANY_DOUBTS = 3  # times that "Who was that?" was asked of a player's call: they are hard to tell
_TIME_FOR_A_TAKE = 4.0  # seconds

# A command, the fault of a bad take, a yes or no, or None for a good take.
RollCallInput = Speech | str | bool | None


class RollCall:
    """One for an evening, so that no player is greeted, or asked the same thing, twice."""

    def __init__(self, talk: Talk, recorder: TakeRecorder) -> None:
        self._talk = talk
        self._recorder = recorder
        self._greeted: set[str] = set()
        self._asked_for_more: set[str] = set()
        self._declined: set[str] = set()  # a call of their own
        self._unstored: set[str] = set()

    def hear_everyone(self, progress: Progress, is_resumed: bool = False) -> Party:
        """Gives the party with each player's own calls. A resumed match gets only what it lacks."""
        party, match, pack = progress.party, progress.match, self._talk.pack
        returning = [p for p in party.speakers if self._recorder.recall(p) and not is_resumed]
        shouts = shouts_of(match, pack, party.players)
        if not shouts:
            return party
        for phrase, word in party.call_words:
            if shouts.pop(phrase, None):
                shouts[word] = self._talk.narrator.name(word)
        roster = Roster(party.seats, shouts, spare_words(match, pack, party.players))
        roster = self._with_own_calls(roster)
        checks = [self._check_of(roster, p) for p in returning if p not in self._greeted]
        self._greeted.update(party.speakers)
        if is_resumed:
            start = self._warm_up(roster, only_essentials=True)
        else:
            start = self._greet(roster, tuple(filter(None, checks)))
        return replace(party, seats=self._run(start).seats)

    def wait(self, state: RollCallState) -> RollCallInput:
        talk = self._talk
        if isinstance(state, OfferingOwnCall):
            swaps = tuple(
                talk.line("word_for_call", word=word, call=state.roster.shouts[call])
                for call, word in state.calls
            )
            player = Nickname(state.players[0])
            return agrees(talk, talk.line("offer_own_call", player=player, swaps=swaps))
        assert isinstance(state, AwaitingTake)
        take = state.wanted[0]
        patience = None if state.failures > REMINDERS else talk.pace().allow(_TIME_FOR_A_TAKE)
        return self._recorder.record_take(
            state.cue, take.player, take.phrase, patience, interruptions(talk)
        )

    def step(self, state: RollCallState, answer: RollCallInput) -> RollCallState:
        talk = self._talk
        match state, answer:
            case OfferingOwnCall() as offer, True:
                return self._try_own_call(offer)
            case OfferingOwnCall(roster, (player, *others)), _:
                self._declined.add(player)
                return self._offer_own_call(roster, others)
            case AwaitingTake() as waiting, Speech() as speech:
                take_interruption(talk, speech)
                return replace(waiting, cue=self._again(waiting))
            case AwaitingTake() as waiting, str(fault):
                cue = talk.line("bad_take", fault=fault).then(self._again(waiting))
                return replace(waiting, cue=cue, failures=waiting.failures + 1)
            case Greeting() as greeting, None:
                return self._check(greeting)
            case AwaitingTake() as waiting, None:
                return self._keep(waiting)
        raise AssertionError(state)

    def _run(self, start: RollCallState) -> Roster:
        try:
            end = run(self, start)
        finally:  # the takes so far are kept, even if the roll call is broken off
            self._store()
        return end.roster

    def _greet(self, roster: Roster, checks: tuple[Wanted, ...], last: str = "") -> RollCallState:
        if not checks:
            return self._warm_up(self._with_own_calls(roster))
        player, words = Nickname(checks[0].player), checks[0].words
        key = "greet_next" if checks[0].phrase == last else "welcome_back"
        return Greeting(roster, checks, self._talk.line(key, player=player, words=words))

    def _check(self, state: Greeting) -> RollCallState:
        take = state.wanted[0]
        if not self._recorder.sounds_the_same(take.player, take.phrase):
            if not state.is_second_go:
                cue = self._talk.line("check_again", words=take.words)
                return replace(state, cue=cue, failures=0, is_second_go=True)
            self._talk.say("sounds_different")
            self._recorder.drop_takes(take.player)
        return self._greet(state.roster, state.wanted[1:], take.phrase)

    def _warm_up(self, roster: Roster, only_essentials: bool = False) -> RollCallState:
        recorded = {player: self._recorder.phrases_of(player) for player in roster.speakers}
        plan = plan_warm_up(roster.players, recorded, roster.shouts, only_essentials)
        wanted = tuple(
            Wanted(player, phrase, roster.shouts[phrase], times)
            for player, phrases in plan.items()
            for phrase, times in Counter(phrases).items()
        )
        if not wanted:
            return AllHeard(roster) if only_essentials else self._ask_for_more(roster)
        self._talk.say("warm_up", is_first=not all(recorded[player] for player in plan))
        return WarmingUp(replace(roster, fresh=frozenset(plan)), wanted, self._call_on(wanted[0]))

    def _ask_for_more(self, roster: Roster) -> RollCallState:
        hard = [p for p in self._hard_to_tell(roster) if p not in self._asked_for_more]
        if not hard:
            return self._consider_own_calls(roster)
        self._asked_for_more.update(hard)
        wanted: list[Wanted] = []
        for player in (roster.speakers[nickname] for nickname in hard):
            recorded = self._recorder.phrases_of(player.nickname)
            phrases = plan_extra_takes(player.nickname, roster.players, recorded, roster.shouts)
            wanted += (self._wanted(roster, player.nickname, phrase) for phrase in phrases)
            roster = roster.with_player(replace(player, doubts=0))
        self._talk.say("more_takes", players=tuple(map(Nickname, hard)))
        roster = replace(roster, fresh=roster.fresh | {*hard})
        return AskingForMore(roster, tuple(wanted), self._call_on(wanted[0]))

    def _consider_own_calls(self, roster: Roster) -> RollCallState:
        hard = [player for player in self._hard_to_tell(roster) if player not in self._declined]
        for nickname in hard:
            roster = roster.with_player(replace(roster.speakers[nickname], doubts=0))
        if hard:
            self._talk.say("hard_to_tell", players=tuple(map(Nickname, hard)))
        return self._offer_own_call(roster, hard)

    def _offer_own_call(self, roster: Roster, players: Sequence[str]) -> RollCallState:
        for index, nickname in enumerate(players):
            has_word = dict(roster.speakers[nickname].own_calls)
            free = free_calls(roster.spare_words, roster.seats)
            if calls := tuple((call, word) for call, word in free if call not in has_word):
                return OfferingOwnCall(roster, tuple(players[index:]), calls)
        return AllHeard(roster)

    def _try_own_call(self, offer: OfferingOwnCall) -> RollCallState:
        player = offer.roster.speakers[offer.players[0]]
        roster = offer.roster.with_player(replace(player, own_calls=player.own_calls + offer.calls))
        times = 2 if len(offer.calls) == 1 else 1
        wanted = tuple(self._wanted(roster, player.nickname, c, times) for c, _ in offer.calls)
        cue = self._talk.line("shout", words=wanted[0].words)
        return TryingOwnCall(roster, wanted, cue, next_players=offer.players[1:])

    def _keep(self, state: AwaitingTake) -> RollCallState:
        """A good take has come in."""
        talk, (take, *rest) = self._talk, state.wanted
        self._unstored.add(take.player)
        state = replace(state, kept=state.kept + 1, failures=0)
        if state.kept < take.times:
            return replace(state, cue=talk.line("shout_again"))
        is_checked = take.times > 1 and not state.is_second_go
        if is_checked and not self._recorder.takes_agree(take.player, take.phrase):
            # Either of the two may be the bad one, so both are done again.
            self._recorder.drop_takes(take.player, take.phrase)
            talk.say("takes_differ")
            return replace(
                state, cue=talk.line("shout", words=take.words), kept=0, is_second_go=True
            )
        state = replace(state, wanted=tuple(rest), kept=0, is_second_go=False)
        if rest and rest[0].player == take.player:
            return replace(state, cue=talk.line("shout_next", words=rest[0].words))
        self._store()
        # A player's own tune is the quickest praise.
        tune = talk.narrator.sounds("good_shout", state.roster.players.index(take.player))
        if not rest:
            talk.say_line(tune.then(talk.line("good_shout")))
        match state:
            case _ if rest:
                return replace(state, cue=tune.then(self._call_on(rest[0])))
            case WarmingUp():
                return self._ask_for_more(state.roster)
            case AskingForMore():
                return self._consider_own_calls(state.roster)
            case TryingOwnCall():
                return self._offer_own_call(state.roster, state.next_players)
        return AllHeard(state.roster)

    def _hard_to_tell(self, roster: Roster) -> list[str]:
        """Those who are often in doubt in play, or whose new takes sound like another's.

        A player who has a word of their own for every call of the match is easy to tell.
        """
        speakers = roster.speakers
        pairs = self._recorder.alike_voices(tuple(speakers)) if roster.fresh else []
        alike = {player for pair in pairs if roster.fresh & {*pair} for player in pair}
        hard = [
            nickname
            for nickname, player in speakers.items()
            if (nickname in alike or player.doubts >= MANY_DOUBTS)
            and len(player.own_calls) < len(roster.shouts)
        ]
        log.debug("voices that are alike: %s; players who are hard to tell: %s", pairs, hard)
        return hard

    def _with_own_calls(self, roster: Roster) -> Roster:
        seats = with_recorded_calls(roster.seats, roster.spare_words, self._recorder.phrases_of)
        return replace(roster, seats=seats)

    def _check_of(self, roster: Roster, player: str) -> Wanted | None:
        calls = (self._wanted(roster, player, phrase) for phrase in roster.shouts)
        return next((c for c in calls if c.phrase in self._recorder.phrases_of(player)), None)

    def _wanted(self, roster: Roster, player: str, call: str, times: int = 1) -> Wanted:
        phrase = roster.speakers[player].call_for(call)
        words = roster.shouts[call] if phrase == call else self._talk.narrator.name(phrase)
        return Wanted(player, phrase, words, times)

    def _call_on(self, take: Wanted) -> Line:
        return self._talk.line("call_on", player=Nickname(take.player), words=take.words)

    def _again(self, state: AwaitingTake) -> Line:
        return self._talk.line("take_again", words=state.wanted[0].words)

    def _store(self) -> None:
        while self._unstored:
            self._recorder.store(self._unstored.pop())
