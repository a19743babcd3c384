"""What a table settles before a game: who plays, with which luck, by which house rules."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from voicegm.rules.cards import Face
from voicegm.rules.seats import Seat, Seats


class Effect(StrEnum):
    REVERSE = "reverse"
    SKIP = "skip"
    DRAW_TWO = "draw-two"
    WILD = "wild"


JokerEffects = tuple[tuple[Face, Effect], ...]  # a face that is left out is wild


@dataclass(frozen=True)
class HouseRules:
    """None leaves the choice to the game."""

    sit_out: bool | None = None
    target: int | None = None
    max_rolls: int = 60
    dice_match: Literal["both", "either"] = "both"
    reminders: Literal["lap", "always", "off"] = "lap"
    joker_effects: JokerEffects = (
        (Face.WINKING, Effect.REVERSE),
        (Face.SAD, Effect.SKIP),
        (Face.ANGRY, Effect.DRAW_TWO),
    )
    needless_last: int = 0
    search: Literal["auto", "eyes", "ears"] = "auto"


@dataclass(frozen=True)
class Setup:
    players: int
    seed: int
    first_in_alphabet: Seat
    house: HouseRules = HouseRules()
    real_cards: bool = False
    young: Seats = ()  # the table may change this in mid-game
    by_eye: bool = False  # what `search` comes to just now, which the host decides
