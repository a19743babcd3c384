"""The lowest layers of Whisper's smallest encoder, made to read the judge's own spectrogram."""

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from voicegm.hearing.judge import spectrum
from voicegm.sound import RATE

SOURCE = "openai/whisper-tiny"
LAYERS = 2  # of four: the first knows the voice best, and the second the word
WIDTH = 384
HEAD_WIDTH = 64
MOST_STEPS = 250  # 5 s
LOUDEST_BAND = 1.05  # what Whisper reads for the loudest band of ordinary speech


class Layer(nn.Module):
    """Its parts are named as Whisper's weights are."""

    def __init__(self, width: int = WIDTH) -> None:
        super().__init__()
        names = ("q_proj", "k_proj", "v_proj", "out_proj")
        self.self_attn = nn.ModuleDict({n: nn.Linear(width, width, n != "k_proj") for n in names})
        self.self_attn_layer_norm, self.final_layer_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.fc1, self.fc2 = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.heads = width // HEAD_WIDTH

    def forward(self, state: Tensor, lengths: list[int] | None = None) -> Tensor:
        """With `lengths`, the steps are those of several clips, laid end to end."""
        now = self.self_attn_layer_norm(state)
        parts = [
            self.self_attn[name](now).unflatten(-1, (self.heads, HEAD_WIDTH)).transpose(1, 2)
            for name in ("q_proj", "k_proj", "v_proj")
        ]
        if lengths:
            attended = torch.cat(list(map(_attend, *(p.split(lengths, 2) for p in parts))), 2)
        else:
            attended = _attend(*parts)
        state = state + self.self_attn["out_proj"](attended.transpose(1, 2).flatten(2))
        return state + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(state))))


def _attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Written out, since PyTorch's own is slower to train on clips as short as these."""
    return (query * HEAD_WIDTH**-0.5 @ key.transpose(2, 3)).softmax(-1) @ value


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bands = nn.Linear(spectrum.BANDS, 80)
        self.conv1 = nn.Conv1d(80, WIDTH, 3, padding=1)
        self.conv2 = nn.Conv1d(WIDTH, WIDTH, 3, stride=spectrum.STEP_FRAMES, padding=1)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.register_buffer("positions", torch.zeros(MOST_STEPS, WIDTH))

    @classmethod
    def pretrained(cls) -> "Encoder":
        saved = load_file(hf_hub_download(SOURCE, "model.safetensors"))
        weights = {name.removeprefix("model.encoder."): value for name, value in saved.items()}
        weights["positions"] = weights["embed_positions.weight"][:MOST_STEPS]
        weights["bands.weight"], weights["bands.bias"] = map(torch.tensor, _to_whisper_bands())
        encoder = cls()
        encoder.load_state_dict({name: weights[name] for name in encoder.state_dict()})
        return encoder

    def forward(self, levels: Tensor, position: int = 0) -> Tensor:
        """(clips, frames, BANDS) -> (clips, steps, LAYERS * WIDTH): each layer's output."""
        sound = functional.gelu(self.conv1(self.bands(levels).transpose(1, 2)))
        state = functional.gelu(self.conv2(sound)).transpose(1, 2)
        state = state + self.positions[position : position + state.shape[1]]
        states = []
        for layer in self.layers:
            state = layer(state)
            states.append(state)
        return torch.cat(states, dim=-1)


def _to_whisper_bands() -> tuple[np.ndarray, np.ndarray]:
    """The matrix and offsets that turn `spectrum.levels` into Whisper's input.

    That is a quarter of the log10 of power density, on Slaney's scale: linear up to 1 kHz.
    """
    mels = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), 82)[1:-1]
    wanted = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    widths = spectrum.MEL_FILTERS.sum(axis=0)
    centres = np.fft.rfftfreq(spectrum.WINDOW, 1 / RATE) @ spectrum.MEL_FILTERS / widths
    shares = np.array([np.interp(wanted, centres, band) for band in np.eye(spectrum.BANDS)]).T
    loudest = np.log10(0.3 / spectrum.FLOOR)  # one band holds about a third of a vowel's power
    decades = -spectrum.SILENT_LEVEL * spectrum.LEVEL_DECADES - loudest - np.log10(widths)
    return shares * spectrum.LEVEL_DECADES / 4, shares @ decades / 4 + LOUDEST_BAND
