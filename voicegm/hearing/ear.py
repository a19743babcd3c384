"""The ear: always listening, and deaf to its own voice."""

import numpy as np

from voicegm.hearing.echo.canceller import LAG, Canceller
from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.echo.residue import Residue
from voicegm.hearing.echo.spectra import (
    BAND_OF_BIN,
    BANDS,
    BINS,
    FRAME,
    HOP,
    Floats,
    Spectra,
    Tape,
    analyse,
    frame_power,
    in_bands,
    squared,
    synthesise,
    to_frames,
)
from voicegm.hearing.echo.suppression import band_gains, tone_gains
from voicegm.hearing.echo.tones import Tones
from voicegm.hearing.utterances import (
    HISTORY,
    NoiseFloor,
    Span,
    SpeechFinder,
    Utterance,
    unexplained,
)
from voicegm.sound import Samples, to_samples

_UNREPORTED_DELAY = to_samples(0.4)  # on top of the stream's latency: Bluetooth adds 0.3 s
_LEAD_IN = to_frames(0.3)
_OWN_VOICE = 8.0  # prominence of the played sound in an utterance that is only its echo
_PROVEN = to_frames(3)  # of own sound, before the ear says that it hears through it


class Ear:
    """Turns what the microphone heard, and what was played meanwhile, into utterances.

    Its clock is the count of input samples. `latency` is the stream's reported round trip.
    """

    def __init__(self, channels: int, latency: int = 0) -> None:
        self.position = 0
        self._channels = channels
        self._latency = latency
        longest_delay = max(latency, 0) + _UNREPORTED_DELAY
        self._canceller = Canceller(channels, longest_delay)
        self._residue = Residue(longest_delay)
        self._tones = Tones(longest_delay)
        self._noise = NoiseFloor()
        self._finder = SpeechFinder()
        self._floor: Floats = np.zeros(BANDS)
        self._waiting = np.zeros((0, channels + 1), np.float32)  # less than a block; played last
        self._cleaned = Tape(HISTORY * HOP, channels)  # frame n is centred on its sample n * HOP
        self._ringing = Tape(HISTORY, BINS)
        self._sounding = Tape(HISTORY)
        self._last_stop = 0  # frame at which the last utterance ended
        self._own_frames = 0

    @property
    def speaking_since(self) -> int | None:
        """The start of the utterance in progress. It may yet turn out to be only noise."""
        return None if self._finder.first is None else _clock(self._finder.first)

    @property
    def echo_delay(self) -> int:
        """Samples from played to heard: measured, or else as the stream reported."""
        path = self._canceller.path
        return self._latency if path is None else max(round(path.timing.delay), 0)

    @property
    def hears_through_own_voice(self) -> bool:
        """Whether a call made over the played voice would be found. False while unknown."""
        return self._own_frames > _PROVEN

    def feed(self, heard: Samples, played: Samples) -> list[Utterance]:
        """Take any length of (samples, channels) and (samples,). Give the utterances that end."""
        if heard.shape != (len(played), self._channels) or played.ndim != 1:
            raise ValueError(f"heard {heard.shape} does not go with played {played.shape}")
        self.position += len(played)
        fresh = np.nan_to_num(np.column_stack([heard, played]), posinf=0, neginf=0)
        waiting = np.concatenate([self._waiting, fresh], dtype=np.float32)
        whole = len(waiting) - len(waiting) % HOP
        self._waiting = waiting[whole:].copy()
        ended = (self._step(waiting[at : at + HOP]) for at in range(0, whole, HOP))
        return [utterance for utterance in ended if utterance is not None]

    def _step(self, block: Floats) -> Utterance | None:
        canceller = self._canceller
        self._cleaned.append(canceller.process(block[:, :-1], block[:, -1]))
        if canceller.realigned:
            self._start_afresh()
        path = canceller.path
        self._residue.set_delay(None if path is None else path.timing.delay + LAG)
        played = canceller.played.last(FRAME)
        residue = self._residue.predict(played)
        ringing = self._tones.ringing(played)
        self._ringing.append(ringing[None])
        self._sounding.append(np.array([self._residue.is_sounding], np.float32))
        self._own_frames += self._residue.is_sounding

        power = frame_power(self._cleaned.last(FRAME).T).mean(axis=0)
        if path is not None and path.unsure_power.any():
            # Subtracting an echo that did not come must not make a sound.
            raw = canceller.heard.last(FRAME + LAG)[:FRAME]
            power = np.minimum(power, frame_power(raw.T).mean(axis=0))
            residue = np.maximum(residue, 0.3 * in_bands(path.unsure_power))
        self._floor = self._noise.update(in_bands(power))
        left = in_bands(power * (1 - ringing))
        span = self._finder.step(left, self._floor, residue)
        self._residue.measure(left, self._floor, self._finder.first is not None)
        return None if span is None else self._utterance(span)

    def _start_afresh(self) -> None:
        """The echo is not what it was thought to be, so it may be what has just been heard."""
        self._residue.forget()
        self._finder.abandon()
        self._own_frames = 0

    def _utterance(self, span: Span) -> Utterance | None:
        first = max(span.first - _LEAD_IN, min(self._last_stop, span.first), 1)
        stop = self._finder.power.end
        samples = self._cleaned.read(first * HOP, stop * HOP).T
        # The last frame of `analyse` reaches past what has been heard, so it copies a row.
        residue, ringing = (
            np.pad(tape.read(first, stop), [(0, 1), (0, 0)], mode="edge")
            for tape in (self._finder.residue, self._ringing)
        )
        if residue.any():
            spectra = analyse(samples)
            spectra = spectra * tone_gains(spectra, ringing)
            limit = unexplained(self._floor, residue)
            if self._is_own_voice(spectra, limit, stop):
                self._canceller.distrust()
                self._start_afresh()
                return None
            residue[: max(span.first - first - 1, 0)] *= 6
            gains = band_gains(spectra, residue, self._floor)
            samples = synthesise(spectra * gains, samples.shape[1])
        self._last_stop = span.stop
        offset = first * HOP - LAG
        return Utterance(
            samples=np.array(samples.T, np.float32, order="C"),
            offset=offset,
            start=max(_clock(span.first), offset),
            end=_clock(span.stop - 1),
            over_own_voice=bool(self._sounding.read(span.first, span.stop).any()),
        )

    def _is_own_voice(self, spectra: Spectra, limit: Floats, stop: int) -> bool:
        """Whether the very parts that passed for speech are a copy of what was played."""
        power = squared(spectra).mean(axis=0)
        passed = (in_bands(power) > limit)[:, BAND_OF_BIN]
        loudest = int(np.argmax(squared(spectra).sum(axis=(1, 2))))
        length = (len(power) - 1) * HOP
        suspect = synthesise(spectra[loudest] * passed, length)
        end = stop * HOP - LAG
        played = self._canceller.played.read(end - length - self._canceller.longest_delay, end)
        return bool(correlate(suspect, played).scores().max() > _OWN_VOICE)


def _clock(frame: int) -> int:
    return max(frame * HOP - LAG, 0)
