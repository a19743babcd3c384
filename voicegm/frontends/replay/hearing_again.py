"""Hearing a stored window again, and telling whether that gives anything else."""

from collections.abc import Hashable
from dataclasses import replace

from voicegm.hearing.interpreter import Interpreter
from voicegm.hearing.listener import Listener
from voicegm.storage.journal import Listened
from voicegm.table.listening import Heard, Listening
from voicegm.table.wording import Wording


def difference(
    interpreter: Interpreter,
    listener: Listener,
    stored: Listened,
    listening: Listening,
    is_exact: bool,
) -> Heard | None:
    """What is heard now, if it differs. `is_exact`: the listening is the very one of the game."""
    assert stored.window
    window, listening = stored.window, _with_rarer_words(listening, stored.heard)
    if window.closes is None or window.closes > stored.ended:
        window = replace(window, closes=stored.ended)
    was_a_noise = not stored.heard.is_silence and not _gist(stored.heard, listening)
    while True:
        fresh = interpreter.hear(listener, window, listening)
        # A knock that only this hearing noticed is no difference.
        if fresh.is_silence or was_a_noise or _gist(fresh, listening):
            return fresh if _differs(fresh, stored.heard, listening, is_exact) else None


def brief(heard: Heard, is_secret: bool = False) -> str:
    """In the terms of `voicegm judge`. A guess at a card of a secret hand would give it away."""
    parts = [f"{call.player} {call.phrase}" for call in heard.shouts]
    if heard.speech and heard.speech.words:
        words = "..." if is_secret else heard.speech.words
        parts.append(words + ("" if heard.speech.sure else "?"))
    if verdict := heard.verdict:
        parts.append(" ".join(filter(None, (verdict.kind, verdict.player, verdict.phrase))))
    return f'"{", ".join(parts) or "none"}"'


def _with_rarer_words(listening: Listening, stored: Heard) -> Listening:
    """A recording holds only the commonest wording, and of the rest what was said."""
    words = stored.speech and stored.speech.words
    if not words or not listening.wording or listening.meanings(words):
        return listening
    rarer = Wording.of({words: (words,)}, listening.wording.fillers)
    return replace(listening, whole_wording=lambda: rarer)


def _differs(fresh: Heard, stored: Heard, listening: Listening, is_exact: bool) -> bool:
    """To be sure now of the very words that were in doubt is no difference.

    How sure a recogniser is depends on all that could be said. Where that is not known exactly,
    only the meaning of words that were sure is compared.
    """
    if not is_exact and not (stored.speech and stored.speech.words and stored.speech.sure):
        fresh, stored = replace(fresh, speech=None), replace(stored, speech=None)
    if stored.speech and fresh.speech and (fresh.speech.sure or not is_exact):
        stored = replace(stored, speech=replace(stored.speech, sure=fresh.speech.sure))
    return _gist(fresh, listening) != _gist(stored, listening)


def _gist(heard: Heard, listening: Listening) -> tuple[Hashable, ...]:
    """What a host would act on."""
    gist: list[Hashable] = [(call.player, call.phrase) for call in heard.shouts]
    if heard.speech and heard.speech.words:
        gist.append((listening.meanings(heard.speech.words), heard.speech.sure))
    if (verdict := heard.verdict) and verdict.kind != "none":
        gist.append((verdict.kind, verdict.player, verdict.phrase, (verdict.onset or 0) < 0))
    return tuple(gist)
