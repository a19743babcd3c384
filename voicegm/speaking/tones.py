"""The signals that are not words."""

import numpy as np

from voicegm.sound import RATE, Samples, to_samples

_LEVEL = 0.3  # of full scale: a pure tone this loud sounds as loud as the voice
_FADE = to_samples(0.005)  # without it a tone clicks, and a click spreads over every band


def notes(*hertz: float, seconds_each: float) -> Samples:
    time = np.arange(to_samples(seconds_each)) / RATE
    edges = np.minimum(np.arange(len(time)), np.arange(len(time))[::-1])
    envelope = _LEVEL * np.minimum(edges / _FADE, 1)
    return np.concatenate(
        [envelope * np.sin(2 * np.pi * f * time) for f in hertz], dtype=np.float32
    )


RACE_TONE = notes(1320, seconds_each=0.09)  # over before the quickest player has reacted
CHIME = notes(880, 1175, seconds_each=0.06)

# One for each seat, all from one five-note scale, so that any two sound well one after the other.
_C, _D, _E, _G, _A = 523, 587, 659, 784, 880
_TUNES = (
    *((_C, _E, _G), (_A, _G, _C), (_E, _A, _E), (_G, _C, _G), (_C, _C, _A)),
    *((_A, _D, _D), (_D, _A, _G), (_G, _D, _E), (_E, _C, _A), (_D, _E, _C)),
)
# Each has a shape of its own, and none has the race tone's pitch. All are pure tones, which the
# ear can ignore wherever their echo falls. A rustle or a rattle would hide a call.
SIGNALS = {
    "gain": notes(660, 990, seconds_each=0.07),
    "loss": notes(831, 622, seconds_each=0.1),  # lower notes hid the soft start of "last"
    "doubt": notes(587, 523, 587, seconds_each=0.06),
    "dice": notes(784, 698, 784, 698, seconds_each=0.035),
    "draw": notes(392, seconds_each=0.06),
    "shrug": notes(440, 494, seconds_each=0.06) / 2,
    "shuffle": notes(988, 784, 880, 698, 784, 587, 698, 523, seconds_each=0.035),
    "fanfare": notes(523, 659, 784, seconds_each=0.1),
    "flourish": notes(1047, seconds_each=0.3),
    **{f"tune-{seat}": notes(*tune, seconds_each=0.07) for seat, tune in enumerate(_TUNES)},
}
