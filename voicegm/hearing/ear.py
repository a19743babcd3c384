"""The ear: always listening, and deaf to its own voice."""

import numpy as np

from voicegm.hearing.echo.canceller import LAG, Canceller
from voicegm.hearing.echo.clearance import Clearance
from voicegm.hearing.echo.delay import correlate
from voicegm.hearing.echo.residue import Residue
from voicegm.hearing.echo.spectra import (
    BAND_OF_BIN,
    BAND_WIDTHS,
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
from voicegm.hearing.echo.tones import EDGE, Tones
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
_ABSURD = 100.0  # times full scale. One such sample, or a NaN, would spoil every average for good.
_LEAD_IN = to_frames(0.3)
_UNSURE = 0.15  # of the filter's own estimate of what it left, which errs high
_OWN_VOICE = 8.0  # standard deviations by which an echo matches what was played, and no voice does
_SUPPRESSED = 0.3  # of the predicted residue is taken out under a voice: more would eat the voice
_SUPPRESSED_BEFORE = 6.0  # and in the lead-in, where nothing must look like an onset
_FORMANT = 4.0  # times its neighbours' power that a voice's strongest harmonic may have


class Ear:
    """Turns what the microphone heard, and what was played meanwhile, into utterances.

    Its clock is the count of input samples. `latency` is the sound card's estimate of the delay.
    """

    def __init__(self, channels: int, latency: int = 0) -> None:
        self.position = 0
        self._channels = channels
        self._echo_delay = latency
        longest_delay = max(latency, 0) + _UNREPORTED_DELAY
        self._canceller = Canceller(channels, longest_delay)
        self._residue = Residue(longest_delay)
        self._tones = Tones(longest_delay)
        self._clearance = Clearance()
        self._noise = NoiseFloor()
        self._finder = SpeechFinder()
        self._floor: Floats = np.zeros(BANDS)
        self._waiting = np.zeros((0, channels + 1), np.float32)  # less than a block; played last
        self._cleaned = Tape(HISTORY * HOP, channels)  # frame n is centred on its sample n * HOP
        self._predicted = Tape(HISTORY, BANDS)
        self._ringing = Tape(HISTORY, 2, BINS)
        self._sounding = Tape(HISTORY)
        self._last_stop = 0  # frame at which the last utterance ended

    @property
    def speaking_since(self) -> int | None:
        """The start of the utterance in progress. It may yet turn out to be only noise."""
        return None if self._finder.first is None else _clock(self._finder.first)

    @property
    def echo_delay(self) -> int:
        """Samples from played to heard, as last measured. Until then, the sound card's estimate."""
        return self._echo_delay

    @property
    def hears_through_own_voice(self) -> bool:
        """Whether a call made over the played voice would be found. False while unknown."""
        return self._clearance.is_clear

    def feed(self, heard: Samples, played: Samples) -> list[Utterance]:
        """Take any length of (samples, channels) and (samples,). Give the utterances that end."""
        if heard.shape != (len(played), self._channels) or played.ndim != 1:
            raise ValueError(f"heard {heard.shape} does not go with played {played.shape}")
        self.position += len(played)
        fresh = np.column_stack([heard, played])
        fresh[~(np.abs(fresh) < _ABSURD)] = 0
        waiting = np.concatenate([self._waiting, fresh], dtype=np.float32)
        whole = len(waiting) - len(waiting) % HOP
        self._waiting = waiting[whole:].copy()
        ended = (self._step(waiting[at : at + HOP]) for at in range(0, whole, HOP))
        return [utterance for utterance in ended if utterance is not None]

    def cleaned_since(self, moment: int) -> Samples:
        """(samples, channels) from a moment until now, less the echo: as much as is still held."""
        return self.cleaned_between(moment, self.position)[1]

    def cleaned_between(self, moment: int, until: int) -> tuple[int, Samples]:
        """As `cleaned_since`, with the moment at which what is still held begins."""
        end = self._cleaned.end
        start = min(max(moment + LAG, end - HISTORY * HOP, 0), end)
        stop = min(max(until + LAG, start), end)
        return start - LAG, np.array(self._cleaned.read(start, stop), np.float32)

    def foresee(self) -> Utterance | None:
        """What `feed` will soon give if the silence lasts, but for its tail. It changes nothing."""
        span = self._finder.ending(self._floor)
        return self._cut_out(span) if span else None

    def _step(self, block: Floats) -> Utterance | None:
        someone_speaks = self._finder.first is not None
        self._cleaned.append(self._canceller.process(block[:, :-1], block[:, -1], someone_speaks))
        if path := self._canceller.path:
            self._echo_delay = max(round(path.timing.delay), 0)
        if self._canceller.realigned:
            self._start_afresh(self._canceller.slipped)
        played = self._canceller.played.last(FRAME)
        heard, cleaned = self._powers()
        ringing = self._tones.ringing(played)
        if self._tones.is_playing:
            self._residue.take_back(EDGE)
            played = np.zeros_like(played)
        residue = self._predict_residue(played) + self._tones.splatter(heard)
        is_sounding = self._residue.is_sounding
        self._predicted.append(residue[None])
        self._ringing.append(ringing[None])
        self._sounding.append(np.array([is_sounding], np.float32))

        whole, left = in_bands(np.stack([cleaned, cleaned * (1 - ringing[0])]))
        self._floor = self._noise.update(whole)
        span = self._finder.step(left, self._floor, residue, whole)
        self._residue.measure(left, self._floor, self._finder.first is not None)
        if is_sounding and not someone_speaks and not ringing.any():
            levels = np.stack([in_bands(heard), residue, self._floor]) @ BAND_WIDTHS
            self._clearance.note_own_voice(*levels.tolist())
        return None if span is None else self._utterance(span)

    def _predict_residue(self, played: Floats) -> Floats:
        path = self._canceller.path
        self._residue.set_delay(None if path is None else path.timing.delay + LAG)
        residue = self._residue.predict(played)
        if path is None:
            return residue
        unsure, tail = in_bands(np.stack([path.unsure_power, path.tail_power]))
        most: Floats = np.maximum(residue, _UNSURE * unsure + tail)
        return most

    def _powers(self) -> tuple[Floats, Floats]:
        """Of the newest frame as heard and as cleaned, each (BINS,)."""
        cleaned = frame_power(self._cleaned.last(FRAME).T).mean(axis=0)
        path = self._canceller.path
        if path is None or not path.unsure_power.any():
            return cleaned, cleaned
        heard = frame_power(self._canceller.heard.last(FRAME + LAG)[:FRAME].T).mean(axis=0)
        return heard, np.minimum(cleaned, heard)  # an echo that failed to come makes no sound

    def _start_afresh(self, has_only_slipped: bool = False) -> None:
        """The echo is not what it was thought to be, so it may be what has just been heard."""
        self._residue.forget()
        self._finder.abandon()
        self._clearance.forget_echo(has_only_slipped)

    def _utterance(self, span: Span) -> Utterance | None:
        if self._is_over_own_voice(span) and self._clearance.is_too_faint(span.level):
            return None
        if utterance := self._cut_out(span):
            self._last_stop = span.stop
            self._clearance.note_player(span.level)
        else:
            self._canceller.distrust()
            self._start_afresh()
        return utterance

    def _is_over_own_voice(self, span: Span) -> bool:
        return bool(self._sounding.read(span.first, span.stop).any())

    def _cut_out(self, span: Span) -> Utterance | None:
        """None if it holds only an unforeseen echo."""
        first = max(span.first - _LEAD_IN, min(self._last_stop, span.first), 1)
        stop = self._predicted.end
        samples: Floats | None = self._cleaned.read(first * HOP, stop * HOP).T
        if self._predicted.read(first, stop).any() or self._ringing.read(first, stop).any():
            samples = self._without_residue(first, span.first, stop)
        if samples is None:
            return None
        offset = first * HOP - LAG
        return Utterance(
            samples=np.array(samples.T, np.float32, order="C"),
            offset=offset,
            start=max(_clock(span.first), offset),
            end=_clock(span.stop - 1),
            over_own_voice=self._is_over_own_voice(span),
        )

    def _without_residue(self, first: int, onset: int, stop: int) -> Floats | None:
        """The (channels, samples) of these frames. None if they hold only an unforeseen echo."""
        spectra = analyse(self._cleaned.read(first * HOP, stop * HOP).T)
        # The last frame reaches past what has been heard, so it borrows the one before.
        rows = np.minimum(np.arange(stop - first + 1), stop - first - 1)
        residue = self._predicted.read(first, stop)[rows]
        skirts, cores = self._ringing.read(first, stop)[rows].transpose(1, 0, 2)
        limit = unexplained(self._floor, residue)
        if self._is_own_voice(spectra * (1 - skirts), limit, stop):
            return None
        before = rows[:, None] < onset - first - 1
        spectra *= tone_gains(
            spectra, np.where(before, skirts, cores), np.where(before, 1, _FORMANT)
        )
        residue *= np.where(before, _SUPPRESSED_BEFORE, _SUPPRESSED)
        return synthesise(spectra * band_gains(spectra, residue, self._floor), (stop - first) * HOP)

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
