"""The encoder of whisper-base, taught to name the phone that starts in each 40 ms."""

import math

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from lab.training.encoder import Layer
from lab.training.recogniser.rounding import BLOCK, linears_of
from voicegm.hearing.recognisers.builtin.phones import BLANK, PHONES
from voicegm.hearing.recognisers.builtin.spectrogram import BANDS

SOURCE = "openai/whisper-base"
WIDTH = 512
LAYERS = 6
LOWER = 2  # layers that stay as Whisper has them. Above them, each two steps become one.
SHARED = 4  # the layer by which the judge compares words: higher ones know only English phones


class PhoneNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(BANDS, WIDTH, 3, padding=1)
        self.conv2 = nn.Conv1d(WIDTH, WIDTH, 3, stride=2, padding=1)
        self.layers = nn.ModuleList(Layer(WIDTH) for _ in range(LAYERS))
        self.layer_norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, len(PHONES))
        for fixed in (self.conv1, self.conv2, self.layers[:LOWER]):
            fixed.requires_grad_(False)
        for linear in linears_of(self.layers):
            blocks = linear.in_features // BLOCK
            linear.register_buffer("scales", torch.zeros(linear.out_features, blocks))

    @classmethod
    def pretrained(cls) -> "PhoneNetwork":
        saved = load_file(hf_hub_download(SOURCE, "model.safetensors"))
        network = cls()
        own = network.state_dict()
        own["head.weight"] *= 0.1
        own["head.bias"][BLANK] = 4
        network.load_state_dict({n: saved.get(f"model.encoder.{n}", own[n]) for n in own})
        return network

    def forward(self, levels: Tensor) -> tuple[Tensor, Tensor]:
        """(1, frames, BANDS) -> (1, steps, PHONES) of log-probabilities, and `SHARED`'s output."""
        return self._phones(self._entered(levels), None)

    def of_many(self, clips: list[Tensor]) -> tuple[Tensor, ...]:
        """The log-probabilities for each (frames, BANDS), but in one pass with no padding."""
        states = [self._entered(levels[None]) for levels in clips]
        lengths = [state.shape[1] for state in states]
        chances, _ = self._phones(torch.cat(states, 1), lengths)
        return chances[0].split([n // 2 for n in lengths])

    def _entered(self, levels: Tensor) -> Tensor:
        sound = functional.gelu(self.conv1(levels.transpose(1, 2)))
        state = functional.gelu(self.conv2(sound)).transpose(1, 2)
        paces = torch.exp(-math.log(10_000) * torch.linspace(0, 1, WIDTH // 2))
        angles = torch.arange(state.shape[1])[:, None] * paces
        return state + torch.cat([angles.sin(), angles.cos()], 1)

    def _phones(self, state: Tensor, lengths: list[int] | None) -> tuple[Tensor, Tensor]:
        for layer in self.layers[:LOWER]:
            state = layer(state, lengths)
        state = (state[:, ::2] + state[:, 1::2]) / 2
        states = [state]
        for layer in self.layers[LOWER:]:
            states.append(layer(states[-1], lengths and [length // 2 for length in lengths]))
        chances = self.head(self.layer_norm(states[-1])).float().log_softmax(-1)
        return chances, states[SHARED - LOWER]
