"""What the words and shouts in a turn of a version 1 recording were taken for."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Literal

from voicegm.frontends.replay.plain_phrases import Breath, Keyword
from voicegm.frontends.replay.version_1.table import OldTable
from voicegm.language.vocabulary import Phrases
from voicegm.rules.calls import Act, Move, Question, Silence
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Speech

_YES, _NO = Keyword("yes"), Keyword("no")
_LATE_YES = 0.5  # seconds into a card's reading, up to which a "yes" was for the card before
_READINGS = 3  # of the playable cards
_MOST_MISSES = 3
_BENEFIT_OF_DOUBT = 0.05  # seconds by which a shout could follow the next play

_Meanings = tuple[Hashable, ...]


@dataclass(frozen=True)
class _Correction:
    move: Move


@dataclass(frozen=True)
class _Prompt:
    """What a "yes" would have meant."""

    asks: Literal["nothing", "offer", "confirm", "which"] = "nothing"
    choices: _Meanings = ()
    earlier_choices: _Meanings = ()  # of the card that was read just before

    @property
    def is_clarifying(self) -> bool:
        return self.asks in ("confirm", "which")


class Turn:
    def __init__(self, table: OldTable) -> None:
        self._table, self._menu, self._expectation = table, table.menu(), table.game.expects()
        self._owed = [option.act for option in self._expectation.options if option.is_shout]
        self._held: list[Act] = []  # shouts that began after a play that is not yet settled
        self._prompts = self._after_each_silence()
        self._misses = 0

    def run(self) -> None:
        table, cue = self._table, self._expectation.cue
        table.show_layout(self._expectation.picture)
        if cue:
            table.report(cue)
        if self._computers_act():
            return
        before, prompt = table.game, next(self._prompts)
        audience = self._expectation.turn if self._expectation.offers else None
        while table.game is before or prompt.is_clarifying:
            answers = list(self._answers_to(prompt))
            heard, cue = table.listen(cue, table.offered(), audience), None
            if not (heard.is_spoiled and heard.is_silence):
                prompt = self._take(heard, prompt, answers) or next(self._prompts)

    def _after_each_silence(self) -> Iterator[_Prompt]:
        expectation, offers = self._expectation, self._expectation.offers
        if expectation.cue and offers and not expectation.lapses:
            if not expectation.offers_at_once:
                yield _Prompt()
            readings = [offer.moves for offer in offers]
            if not self._table.is_spoken:
                readings = [tuple(move for moves in readings for move in moves)]
            for _ in range(_READINGS):
                for moves, earlier in zip(readings, [(), *readings], strict=False):
                    yield _Prompt("offer", moves, earlier)
        yield from repeat(_Prompt())

    def _computers_act(self) -> bool:
        table, turn = self._table, self._expectation.turn
        for seat in (act.seat for act in self._owed if act.seat != turn):
            if move := table.computer_move(seat):
                table.apply(Act(seat, move))
                return True
        if turn is None or not table.is_computer(turn):
            return False
        before = table.game
        if table.is_spoken or table.offered():
            self._take(table.listen(None, table.offered()), _Prompt(), [], may_lapse=False)
        if table.game is before:
            move = table.computer_move(turn)
            table.apply(Act(turn, move) if move else Silence())
        return True

    def _answers_to(self, prompt: _Prompt) -> Iterator[tuple[Hashable, Phrases]]:
        vocabulary = self._table.vocabulary
        for choice in prompt.choices if prompt.asks == "which" else ():
            move = _move_of(choice)
            yield choice, (*vocabulary.briefs(move), *vocabulary.phrases(move))
        if prompt.asks != "nothing":
            yield _NO, vocabulary.keyword("no")
        if prompt.asks in ("offer", "confirm"):
            yield _YES, vocabulary.keyword("yes")
        # "No, red sad" mended what was just asked about, or else the move before.
        mends: list[Hashable] = list(map(_Correction, self._table.correctable()))
        if prompt.asks == "confirm" and not isinstance(prompt.choices[0], _Correction):
            mends = list(dict.fromkeys(option.act.move for option in self._expectation.options))
        for mend in mends:
            yield mend, vocabulary.keyword("correction", call=vocabulary.plain(_move_of(mend)))

    def _with_keys(self, heard: Heard, prompt: _Prompt) -> Heard:
        """A buzzer was its player's shout while they owed one, and otherwise a "yes"."""
        table, turn = self._table, self._expectation.turn
        for buzz in heard.buzzes:
            seat = table.seat_of(buzz.player)
            owed = [act for act in self._owed if act.seat == seat]
            if seat != turn and len(owed) == 1:
                shout = replace(buzz, phrase=table.vocabulary.shout(owed[0].move))
                heard = replace(heard, shouts=(*heard.shouts, shout))
            elif prompt.asks in ("offer", "confirm") and turn in (seat, None):
                yes = table.vocabulary.keyword("yes")[0]
                heard = replace(heard, speech=Speech(yes, onset=buzz.onset))
        return heard

    def _take(
        self,
        heard: Heard,
        prompt: _Prompt,
        answers: list[tuple[Hashable, Phrases]],
        may_lapse: bool = True,
    ) -> _Prompt | None:
        """Gives the prompt that had to follow, if one had to."""
        table, heard = self._table, self._with_keys(heard, prompt)
        speech, book = heard.speech, self._menu.book.overridden(answers)
        meanings = book.understand(speech.words or "") if speech else ()
        meanings = tuple(filter(self._is_legal, meanings)) or meanings
        shouted = next((move for move in self._menu.shouts.values() if (move,) == meanings), None)
        is_play = not shouted and any(map(self._is_legal, meanings))
        self._take_shouts(heard, prompt, meanings if is_play else (), is_named=bool(shouted))
        if meanings or heard.buzzes:
            table.silent_races = 0

        follow_up = None
        if speech and shouted:
            if option := table.option(self._menu, shouted, table.speaker_of(speech)):
                table.apply(option.act)
            elif not heard.shouts:
                self._shout([act for act in self._owed if act.move == shouted])
        elif speech and (meanings or not heard.shouts):
            follow_up = self._take_speech(meanings, speech, prompt)
        elif heard.is_silence and self._expectation.lapses and may_lapse:
            table.apply(Silence())
        if (shouted or heard.shouts) and not follow_up and not is_play and meanings != (_YES,):
            follow_up = prompt
        if not (follow_up and follow_up.is_clarifying):
            self._release()
        return follow_up

    def _take_shouts(self, heard: Heard, prompt: _Prompt, play: _Meanings, is_named: bool) -> None:
        speech = heard.speech
        is_sure = bool(speech and speech.sure)
        play_began = speech.onset if speech and play else float("inf")
        if prompt.is_clarifying:
            play_began = float("-inf")
        for call in heard.shouts:
            act = Act(self._table.seat_of(call.player), self._menu.shouts[call.phrase or ""])
            has_no_shout = is_sure and play and not isinstance(play[0], Breath)
            if has_no_shout and act.seat == self._expectation.turn:
                continue
            if call.onset - _BENEFIT_OF_DOUBT > play_began:
                self._held.append(act)
            elif (is_named and is_sure) or self._matters(act):
                self._shout([act])

    def _take_speech(self, meanings: _Meanings, speech: Speech, prompt: _Prompt) -> _Prompt | None:
        if meanings == (_YES,) and (speech.sure or prompt.asks == "offer"):
            is_late = prompt.earlier_choices and speech.onset < _LATE_YES
            meanings = prompt.earlier_choices if is_late else prompt.choices
        if meanings and all(map(self._is_legal, meanings)):
            return self._take_play(meanings, speech)
        if not meanings or not speech.sure:
            return self._miss(prompt)
        self._misses = self._misses + 1 if isinstance(meanings[0], Move | Breath) else 0
        match meanings:
            case (Keyword("no"),):
                return None if prompt.asks == "offer" else _Prompt()
            case (Keyword() | Question() as order, *_):
                self._table.obey(order)
                self._prompts = self._after_each_silence()
                return None
        return _Prompt()

    def _take_play(self, plays: _Meanings, speech: Speech) -> _Prompt | None:
        table, play, self._misses = self._table, plays[0], 0
        if len(plays) > 1 or not speech.sure:
            return _Prompt("which" if len(plays) > 1 else "confirm", plays)
        if isinstance(play, _Correction):
            table.correct(play.move)
        elif option := table.option(self._menu, _move_of(play), table.speaker_of(speech)):
            table.apply(option.act)
            self._release(play.shout if isinstance(play, Breath) else None, option.act.seat)
        return None

    def _miss(self, prompt: _Prompt) -> _Prompt | None:
        self._misses += 1
        if self._table.is_computer(self._expectation.turn):
            return None
        if self._misses > _MOST_MISSES and self._table.is_spoken and self._expectation.lapses:
            self._table.apply(Silence())
        return replace(prompt, earlier_choices=())

    def _release(self, in_breath: Move | None = None, player: Seat | None = None) -> None:
        """A shout in a play's breath was its player's, unless another had just made it."""
        held, self._held = [act for act in self._held if self._matters(act)], []
        recent = self._table.game.actions[-2:-1]
        was_called = any(act.move == in_breath and act in recent for act in self._owed)
        if in_breath and player is not None and not held and not was_called:
            held = [Act(player, in_breath)]
        self._shout(list(dict.fromkeys(held)))

    def _matters(self, act: Act) -> bool:
        return act in self._owed or any(o.act == act for o in self._table.game.expects().options)

    def _shout(self, acts: list[Act]) -> None:
        for act in acts:
            if self._table.game.expects().accepts(act):
                self._table.apply(act)

    def _is_legal(self, meaning: Hashable) -> bool:
        return isinstance(meaning, _Correction) or self._menu.is_legal(meaning)


def _move_of(play: Hashable) -> Move:
    move = play.move if isinstance(play, Breath | _Correction) else play
    assert isinstance(move, Move)
    return move
