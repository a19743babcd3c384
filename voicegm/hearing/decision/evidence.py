"""All that is known of one utterance, before the cards are looked at."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]  # (players, phrases)


@dataclass(frozen=True)
class Start:
    """A moment at which a voice may start, with how well each word, voice and seat fit it.

    Each fit is a log likelihood ratio: that of `first` and of `other_speech` against noise, and
    that of `later` and of `level` against that player keeping quiet.
    """

    onset: float  # seconds from the first sample
    first: Grid  # that this player starts this phrase here
    other_speech: float  # that a voice starts here, with none of the phrases
    later: Grid  # that this player joins the first voice with this phrase
    level: Grid  # the same, too soon after it to tell the two apart
    third: float  # added to those where two players join
    later_onsets: Grid  # when, if they join


@dataclass(frozen=True)
class Command:
    """Words that the recogniser has heard, and that are no shout."""

    words: str
    meant: float  # the chance that they were said, and no other speech


@dataclass(frozen=True)
class Evidence:
    players: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    starts: tuple[Start, ...] = ()  # earliest first
    command: Command | None = None
    is_amid_talk: bool = False  # people are talking among themselves, and this is no louder
