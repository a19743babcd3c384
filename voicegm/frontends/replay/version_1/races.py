"""How the calls in a race of a version 1 recording were ruled on."""

from dataclasses import dataclass
from typing import Literal

from voicegm.frontends.replay.plain_phrases import Keyword
from voicegm.frontends.replay.version_1.table import OldTable
from voicegm.host.play.rulings import FalseStart, LotDrawn, RunOff
from voicegm.rules.calls import Act, Action, Event, Move, Option, Question, Silence
from voicegm.rules.computer import reaction_time
from voicegm.rules.seats import Seat, Seats
from voicegm.storage.journal import Confirmed
from voicegm.table.listening import Heard, Speech
from voicegm.table.verdict import Call, Verdict

_DEAD_HEAT = 0.03  # seconds within which two onsets could not be put in order
_MOST_RUN_OFFS = 2
_MOST_VOIDS = 2

_Origin = Literal["verdict", "overlap", "key", "computer"]


@dataclass(frozen=True)
class _Entry:
    seat: Seat
    onset: float
    move: Move | None
    origin: _Origin


class Race:
    def __init__(self, table: OldTable) -> None:
        self._table, self._menu = table, table.menu()
        self._expectation, self._state = table.game.expects(), table.game.state
        shouts = (option for option in self._expectation.options if option.is_shout)
        self._runners = tuple(dict.fromkeys(option.act.seat for option in shouts))
        self._early: Seats = ()
        self._if_nobody_calls: Action = Silence()
        self._run_offs = self._openings = self._voids = 0
        self._is_over = False

    def run(self) -> None:
        table = self._table
        table.silent_races += self._expectation.lapses
        if table.disputed:
            (contenders, self._if_nobody_calls), table.disputed = table.disputed, None
            self._run_off(contenders)
        else:
            if self._expectation.cue:
                table.report(self._expectation.cue)
            self._open()
        while not self._is_over:
            heard = self._listen()
            if heard.is_spoiled and self._voids < _MOST_VOIDS:
                self._voids += 1
                self._open()
                continue
            for buzz in heard.buzzes:
                self._enter(buzz, "key")
            if heard.verdict:
                self._enter_verdict(heard.verdict)
            elif heard.speech:
                self._take_words(heard.speech)
            self._decide(is_closed=heard.is_silence)

    def _open(self) -> None:
        table = self._table
        self._cue: Event | None = RunOff(self._runners) if self._run_offs else self._expectation.cue
        self._on_tone = self._cue is not None and (table.on_tone or self._run_offs > 0)
        self._openings += 1
        self._is_running, self._has_new_window, self._heard_until = False, True, 0.0
        self._head_starts = [player.head_start for player in table.party.seats]
        self._entries: list[_Entry] = []
        for seat in self._runners:
            if (level := table.party.seats[seat].level) and (move := table.computer_move(seat)):
                luck = table.luck(f"reaction/{seat}/{self._openings}")
                onset = reaction_time(level, self._on_tone, luck)
                self._entries.append(_Entry(seat, onset, move, "computer"))

    def _listen(self) -> Heard:
        cue, self._cue, self._is_running, self._has_new_window = self._cue, None, True, False
        if self._expectation.lapses and not self._people():
            return Heard()
        return self._table.listen(cue, self._table.offered(self._runners))

    def _take_words(self, speech: Speech) -> None:
        table, speaker = self._table, self._table.speaker_of(speech)
        table.silent_races = 0
        match self._menu.likeliest(self._menu.book.understand(speech.words or "")):
            case (Move() as move,):
                option = table.option(self._menu, move, speaker)
                if option and (not option.is_shout or speaker in self._runners):
                    self._settle(option.act)
            case (Keyword("next"),):
                self._decide(is_closed=True)
            case (Keyword() | Question() as order, *_):
                game = table.game
                table.obey(order)
                self._is_over = table.game is not game  # by an undo or a dispute
                self._open()

    def _enter_verdict(self, verdict: Verdict) -> None:
        party = self._table.party
        if verdict.kind == "none" or verdict.onset is None:
            return
        later = [call for call in verdict.calls if call.player != verdict.player]
        if verdict.player:
            self._enter(Call(verdict.player, verdict.phrase, verdict.onset), "verdict")
        elif verdict.onset >= 0:
            named = verdict.contenders or party.speakers
            level = [party.seats[seat] for seat in self._people() if party.players[seat] in named]
            is_even = len({player.head_start for player in level}) == 1
            if len(level) > 1 and (is_even or len(later) < len(level)):
                said = {call.player: call.phrase for call in later}
                later = [call for call in later if call.player not in named]
                for name in (player.nickname for player in level):
                    phrase = said.get(name, verdict.phrase)
                    self._enter(Call(name, phrase, verdict.onset), "overlap")
        for call in later if verdict.player or len(verdict.calls) > 1 else ():
            self._enter(call, "overlap")

    def _enter(self, call: Call, origin: _Origin) -> None:
        seat, move = self._table.seat_of(call.player), self._menu.shouts.get(call.phrase or "")
        self._table.silent_races = 0
        self._heard_until = max(self._heard_until, call.onset)
        if seat not in self._runners:
            return
        if call.onset >= 0:
            if move is None or self._table.option(self._menu, move, seat):
                self._entries.append(_Entry(seat, call.onset, move, origin))
        elif self._on_tone:
            self._early += (seat,)
            self._runners = tuple(runner for runner in self._runners if runner != seat)

    def _decide(self, is_closed: bool) -> None:
        while not self._is_over and self._is_running:
            if not self._entries:
                if is_closed:
                    self._lapse()
                return
            first, *rivals = leaders = self._leaders()
            silent = set(self._people()) - {entry.seat for entry in self._entries}
            safe_at = max(
                [first.onset, *(self._time(first) + self._head_starts[s] for s in silent)]
            )
            if safe_at > self._heard_until + 1e-9 and not is_closed:
                return  # a head start, or a computer's reaction, had not run out
            if rivals:
                self._run_off(tuple(sorted(entry.seat for entry in leaders)))
            else:
                self._take_entry(first)
                is_closed &= not self._has_new_window

    def _time(self, entry: _Entry) -> float:
        delay = _DEAD_HEAT * (entry.origin == "computer")
        return entry.onset - self._head_starts[entry.seat] + delay

    def _leaders(self) -> list[_Entry]:
        first, *others = sorted(self._entries, key=self._time)
        leaders = {first.seat: first}
        for other in others:
            is_close = self._time(other) - self._time(first) < _DEAD_HEAT
            is_even = self._head_starts[other.seat] == self._head_starts[first.seat]
            judge_is_sure = (first.origin, other.origin) == ("verdict", "overlap") and is_even
            if is_close and not judge_is_sure and "computer" not in (first.origin, other.origin):
                leaders.setdefault(other.seat, other)
        return list(leaders.values())

    def _take_entry(self, entry: _Entry) -> None:
        option = self._only_option(entry)
        self._entries.remove(entry)
        if entry.origin == "overlap":  # nobody was fined on a guess
            option = option if option and not option.fined else None
        elif entry.move is None and not (entry.origin == "key" and option):
            self._tell_false_starts()
            if (option := self._ask_what(entry)) is None:
                self._runners = tuple(seat for seat in self._runners if seat != entry.seat)
            self._open()
        if option:
            self._settle(option.act)

    def _only_option(self, entry: _Entry) -> Option | None:
        options = self._table.shouts_of(entry.seat, entry.move)
        return options[0] if len(options) == 1 else None

    def _ask_what(self, entry: _Entry) -> Option | None:
        table, vocabulary = self._table, self._table.vocabulary
        options = table.shouts_of(entry.seat)
        calls: dict[Option | None, tuple[str, ...]] = {
            option: vocabulary.phrases(option.act.move) for option in options
        }
        if entry.origin == "key":
            return table.ask(calls, tries=1)
        if len(options) == 1:
            found = options[0] if table.agrees() else None
        else:
            found = table.ask(calls | {None: vocabulary.keyword("nothing")}, tries=2)
        if found:
            player = table.party.players[entry.seat]
            table.story.append(Confirmed(player, vocabulary.shout(found.act.move)))
        return found

    def _run_off(self, contenders: Seats) -> None:
        self._tell_false_starts()
        if self._run_offs < _MOST_RUN_OFFS:
            self._run_offs, self._runners = self._run_offs + 1, contenders
            self._table.report(RunOff(contenders))
            self._open()
            return
        winner = self._table.luck("lots").pick(self._leaders())
        self._table.announce([LotDrawn(winner.seat)])
        option = self._only_option(winner) or self._ask_what(winner)
        if option and not option.fined:
            self._settle(option.act)
        if not self._is_over:
            self._lapse()

    def _settle(self, action: Action) -> None:
        after, _ = self._table.game.apply(action)
        self._is_over = after.state != self._state or after.outcome is not None
        if self._is_over:
            self._tell_false_starts()
        self._table.apply(action)
        self._has_new_window = True

    def _lapse(self) -> None:
        if isinstance(self._if_nobody_calls, Act) or self._expectation.lapses:
            self._settle(self._if_nobody_calls)
        self._tell_false_starts()
        self._is_over = True

    def _tell_false_starts(self) -> None:
        if self._early:
            self._table.announce([FalseStart(self._early)])
            self._early = ()

    def _people(self) -> Seats:
        return tuple(seat for seat in self._runners if not self._table.is_computer(seat))
