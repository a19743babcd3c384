"""The sound of one race or say: a file of its own, or else a stretch of the recording's tracks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegm.devices.audio_files import read_audio
from voicegm.hearing.echo import remove_own_voice
from voicegm.race_files import LONGEST_RACE
from voicegm.sound import RATE, Samples, mixed_down, to_samples, with_channels
from voicegm.storage.journal import TRACKS
from voicegm.storage.playback import track_file
from voicegm.table.problem import Problem

LEAD_IN = 0.3  # seconds of a clip before its first sound, as the ear cuts them
_ECHO_LEAD = to_samples(4)  # of the tracks before a stretch, from which its echo is learned


@dataclass(frozen=True)
class ClipSource:
    folder: Path  # of the recording
    name: str  # its file, from that folder, which may not be there
    start: int  # on the clock
    end: int
    channels: int

    def read(self) -> Samples:
        """(samples, channels), without the game master's voice."""
        if (file := self.folder / self.name).exists():
            return read_audio(file, LONGEST_RACE)
        since = max(self.start - _ECHO_LEAD, 0)
        heard, played = (_stretch(track_file(self.folder, t), since, self.end) for t in TRACKS)
        cleaned = remove_own_voice(with_channels(heard, self.channels), mixed_down(played))
        if len(cleaned) <= self.start - since:
            raise Problem("short_recording", file=str(track_file(self.folder, TRACKS[0])))
        return cleaned[self.start - since :]


def _stretch(file: Path, start: int, end: int) -> Samples:
    """It is found without reading what comes before."""
    try:
        with soundfile.SoundFile(file) as track:
            scale = track.samplerate / RATE
            track.seek(min(round(start * scale), track.frames))
            sound = track.read(round((end - start) * scale), "float32", always_2d=True)
    except soundfile.SoundFileError as fault:
        raise Problem("review_no_sound", file=str(file)) from fault
    return np.asarray(sound if scale == 1 else soxr.resample(sound, scale * RATE, RATE), np.float32)
