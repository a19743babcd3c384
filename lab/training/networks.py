"""The scanner and the describer: stacks of dilated convolutions, which know no word or player."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.training import encoder
from voicegm.hearing.judge.spectrum import BANDS, SILENT_LEVEL, STEP_FRAMES

WIDTH = 192
DILATIONS = (1, 2, 4, 8, 14, 3, 1)  # steps that each layer looks back and ahead: 0.66 s in all
SCANNER_WIDTH = 96
SCANNER_DILATIONS = (1, 2, 4, 7, 2, 12, 1)
ROOM_STEPS = (5, 50)  # the scanner is told how the room sounded from 0.1 to 1 s ago
ENCODED = encoder.LAYERS * encoder.WIDTH
# For the first voice and any later ones: what is said, in what manner, by what voice.
WORD_SIZE, MANNER_SIZE, VOICE_SIZE = 64, 64, 96
GAP_CLASSES = 5
_OUTPUT_SIZES = (*(WORD_SIZE, MANNER_SIZE) * 2, *(1 + VOICE_SIZE,) * 2, 1, 1, 2, GAP_CLASSES)


class Block(nn.Module):
    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.gather = nn.Linear(3 * width, width)
        self.mix = nn.Linear(width, width)
        nn.init.zeros_(self.mix.weight)  # so that each block starts as the identity

    def forward(self, state: Tensor) -> Tensor:
        reach = self.reach
        now = functional.layer_norm(state, (self.mix.in_features,))
        padded = functional.pad(now, (0, 0, reach, reach))
        taps = torch.cat([padded[:, : -2 * reach], now, padded[:, 2 * reach :]], dim=-1)
        return state + self.mix(self.gather(taps).relu())


class Stack(nn.Module):
    def __init__(self, width: int, dilations: tuple[int, ...], extras: int) -> None:
        super().__init__()
        self.entry = nn.Linear(2 * STEP_FRAMES * BANDS, width)
        self.extras = nn.Linear(extras, width, bias=False)
        self.blocks = nn.Sequential(*(Block(width, reach) for reach in dilations))
        nn.init.zeros_(self.extras.weight)

    def state(self, levels: Tensor, extras: Tensor) -> Tensor:
        """From (clips, an even number of frames, BANDS) and (clips, steps, extras)."""
        padded = torch.cat([levels[:, :1], levels, levels[:, -1:]], dim=1)
        pairs = padded.reshape(padded.shape[0], -1, STEP_FRAMES * BANDS)
        stacked = torch.cat([pairs[:, :-1], pairs[:, 1:]], dim=-1)
        state = self.blocks(self.entry(stacked) + self.extras(extras))
        return functional.layer_norm(state, (self.entry.out_features,))


class Scanner(Stack):
    def __init__(self) -> None:
        super().__init__(SCANNER_WIDTH, SCANNER_DILATIONS, 2 * BANDS)
        self.exit = nn.Linear(SCANNER_WIDTH, 1)

    def forward(self, levels: Tensor) -> Tensor:
        """(clips, frames, BANDS) -> (clips, steps): log odds that a voice breaks a silence."""
        return self.exit(self.state(levels, self._against_the_room(levels)))[..., 0]

    def _against_the_room(self, levels: Tensor) -> Tensor:
        """How far each band stands above its usual level, and above its greatest, just before."""
        now = levels[:, ::STEP_FRAMES].transpose(1, 2) - SILENT_LEVEL
        newest, oldest = ROOM_STEPS
        past = functional.pad(now, (oldest, 0))[..., : -newest - 1]
        sounding = (past.amax(dim=1, keepdim=True) > 0).float()
        span = oldest - newest
        known = functional.avg_pool1d(sounding, span, 1)
        usual = functional.avg_pool1d(past, span, 1) / (known + 1e-3)
        greatest = functional.max_pool1d(past, span, 1)
        trust = (6 * known).clamp(max=1)
        return (torch.cat([now - usual, now - greatest], dim=1) * trust).transpose(1, 2)


class Describer(Stack):
    def __init__(self) -> None:
        super().__init__(WIDTH, DILATIONS, ENCODED)
        self.encoder = encoder.Encoder()
        self.register_buffer("usual", torch.zeros(ENCODED))  # the mean and spread of the encoding
        self.register_buffer("spread", torch.ones(ENCODED))
        self.aside = nn.Linear(ENCODED + WIDTH, WIDTH)  # a short way from the encoder to the exit
        self.exit = nn.Linear(2 * WIDTH, sum(_OUTPUT_SIZES))
        self.dry = nn.Linear(WIDTH, 2 * BANDS)  # for a loss that teaches it to part the voices

    def forward(self, levels: Tensor, position: int = 0) -> dict[str, Tensor]:
        """The vectors are (stream, clips, steps, size), and the voices have no steps."""
        encoded = (self.encoder(levels, position) - self.usual) / self.spread
        state = self.state(levels, encoded)
        aside = functional.gelu(self.aside(torch.cat([encoded, state], dim=-1)))
        outputs = self.exit(torch.cat([state, aside], dim=-1)).split(_OUTPUT_SIZES, dim=-1)
        *own, weight, going, onsets, gap = outputs
        voices = torch.stack(own[4:])
        return {
            "words": _bounded(torch.stack(own[0:4:2])),
            "manners": _bounded(torch.stack(own[1:4:2])),
            "voices": _bounded((voices[..., 1:] * voices[..., :1].softmax(dim=2)).sum(dim=2)),
            "weight": weight[..., 0],
            "going": going[..., 0],
            "onsets": onsets,
            "gap": gap,
            "dry": self.dry(state),
        }


def _bounded(vectors: Tensor) -> Tensor:
    """Shorter than 1, so that a sound that is hard to make out can be like nothing much."""
    return vectors * torch.rsqrt(1 + vectors.square().sum(-1, keepdim=True))
