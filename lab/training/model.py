"""The judge's network in PyTorch, and what it is trained to do."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.training.casts import PHRASES, PLAYERS
from lab.training.episodes import NO_TAKE, TAKES, Episode, Script
from voicegm.hearing.judge import warp
from voicegm.hearing.judge.network import (
    DILATIONS,
    GAP_EDGES,
    OUTPUTS,
    SCANNER_DILATIONS,
    STEP,
    STEP_FRAMES,
    WORD_SIZE,
)
from voicegm.hearing.judge.spectrum import BANDS

WIDTH = 192
SCANNER_WIDTH = 96
TAKE_STEPS = 40  # 0.8 s of each take is compared
DEAD_HEAT = 0.03  # seconds: under this gap either caller may be taken for the first


class Block(nn.Module):
    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.gather = nn.Linear(3 * width, width)
        self.mix = nn.Linear(width, width)

    def forward(self, state: Tensor) -> Tensor:
        reach = self.reach
        now = functional.layer_norm(state, state.shape[-1:])
        padded = functional.pad(now, (0, 0, reach, reach))
        taps = torch.cat([padded[:, : -2 * reach], now, padded[:, 2 * reach :]], dim=-1)
        return state + self.mix(self.gather(taps).relu())


class Stack(nn.Module):
    def __init__(self, width: int, dilations: tuple[int, ...], outputs: int) -> None:
        super().__init__()
        self.entry = nn.Linear(2 * STEP_FRAMES * BANDS, width)
        self.blocks = nn.Sequential(*(Block(width, reach) for reach in dilations))
        self.exit = nn.Linear(width, outputs)

    def state(self, levels: Tensor) -> Tensor:
        """(clips, frames, BANDS) -> (clips, steps, width)."""
        padded = functional.pad(levels, (0, 0, 1, 1), mode="replicate")
        stacked = padded.unfold(1, 2 * STEP_FRAMES, STEP_FRAMES).transpose(2, 3).flatten(2)
        state = self.blocks(self.entry(stacked))
        return functional.layer_norm(state, state.shape[-1:])


class Scanner(Stack):
    def __init__(self) -> None:
        super().__init__(SCANNER_WIDTH, SCANNER_DILATIONS, 1)
        nn.init.constant_(self.exit.bias, -4)

    def loss(self, scripts: list[Script], levels: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            odds = self.exit(self.state(levels))[..., 0]
        wanted = _onsets(scripts, odds.shape[1])[..., 0]
        return 25 * functional.binary_cross_entropy_with_logits(odds.float(), wanted)


class Network(Stack):
    def __init__(self) -> None:
        super().__init__(WIDTH, DILATIONS, sum(OUTPUTS.values()))
        self.dry = nn.Linear(WIDTH, 2 * BANDS)  # only in training: teaches it to part the voices
        # For the first voice and the later ones: how much the take, the phrase in any voice and
        # the voice in any phrase count, and the score of no take at all. In tens.
        self.blend = nn.Parameter(torch.tensor([[0.8, 0.4, 0.4, 1.0], [0.8, 0.4, 0.4, 1.0]]))
        self.sharpness = nn.Parameter(torch.ones(2, 2))

    def forward(self, levels: Tensor) -> dict[str, Tensor]:
        """(clips, frames, BANDS) -> each output as (clips, steps, size)."""
        with torch.autocast("cpu", torch.bfloat16):
            state = self.state(levels)
            outputs, dry = self.exit(state), self.dry(state)
        parts = outputs.float().split(list(OUTPUTS.values()), dim=-1)
        return dict(zip(OUTPUTS, parts, strict=True)) | {"dry": dry.float()}


def losses(network: Network, episode: Episode) -> tuple[dict[str, Tensor], Tensor]:
    """Each loss, and the (2, races) best guesses at the first voice and at a later one."""
    heard = network(episode.levels)
    power = episode.dry / (episode.dry.sum(-1, keepdim=True).amax(-2, keepdim=True) + 1e-9)
    sounding = power[:, 0].sum(-1) > 10**-2.5
    going = sounding.flip(1).cummax(1).values.flip(1) & sounding.cummax(1).values
    dry = (torch.log10(power + 3e-5) + 3.5).transpose(1, 2).flatten(2)
    parts = _timing_losses(heard, episode) | {
        "dry": 3 * functional.smooth_l1_loss(heard["dry"], dry, beta=0.5),
        "going": functional.binary_cross_entropy_with_logits(heard["going"][..., 0], going.float()),
    }
    naming, guesses = _naming_losses(network, episode, *_likenesses(heard, episode, going))
    return parts | naming, guesses


def _times(script: Script) -> list[float]:
    return [voice.onset for voice in ([script.run_up] if script.run_up else script.voices)]


def _onsets(scripts: list[Script], steps: int) -> Tensor:
    """(scripts, steps, stream): each onset is shared by the two steps nearest to it."""
    onsets = np.zeros((len(scripts), steps, 2), np.float32)
    for own, script in zip(onsets, scripts, strict=True):
        for order, time in enumerate(_times(script)):
            own[:, min(order, 1)] += np.maximum(1 - abs(np.arange(steps) - time / STEP), 0)
    return torch.from_numpy(onsets.clip(0, 1))


def _timing_losses(heard: dict[str, Tensor], episode: Episode) -> dict[str, Tensor]:
    clips, steps, _ = heard["onsets"].shape
    gaps = np.full((clips, steps), -1)
    for index, times in enumerate(map(_times, episode.scripts)):
        if times and times[0] > 0:
            gap = times[1] - times[0] if len(times) > 1 else np.inf
            gaps[index, max(round(times[0] / STEP) - 1, 0) :][:4] = np.searchsorted(GAP_EDGES, gap)
    wanted = _onsets(episode.scripts, steps)
    return {
        "onsets": 25 * functional.binary_cross_entropy_with_logits(heard["onsets"], wanted),
        "gap": functional.cross_entropy(
            heard["gap"].flatten(0, 1), torch.from_numpy(gaps).flatten(), ignore_index=-1
        ),
    }


def _bounded(vectors: Tensor) -> Tensor:
    return vectors * torch.rsqrt(1 + vectors.square().sum(-1, keepdim=True))


def _likenesses(
    heard: dict[str, Tensor], episode: Episode, going: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """Of the word, the manner and the voice, each as (2, races, PLAYERS, PHRASES)."""
    clips, steps, _ = heard["first"].shape
    starts = torch.tensor(
        [round(s.voices[0].onset / STEP) if s.voices else 8 for s in episode.scripts]
    )
    sounds = torch.stack([heard["first"], heard["later"]])
    words, manners = _bounded(sounds[..., :WORD_SIZE]), _bounded(sounds[..., WORD_SIZE:])
    rows, span = torch.arange(TAKES)[:, None], starts[:TAKES, None] + torch.arange(TAKE_STEPS)
    inside = torch.arange(TAKE_STEPS) < going[:TAKES].sum(1, keepdim=True) + 4
    weights = heard["weight"][rows, span, 0].sigmoid() * inside
    grids = [
        torch.einsum(
            "kid,hrjd->ijhrk",
            (part[0, rows, span] * weights[..., None]).bfloat16(),
            functional.pad(part[:, TAKES:], (0, 0, 0, 1)).bfloat16(),
        )
        for part in (words, manners)
    ]
    shape = grids[0].shape[2:]
    with torch.no_grad():
        best = warp.totals((grids[0] + grids[1])[:, :steps].flatten(2).float().numpy())
        since = np.arange(steps)[:, None] - starts[TAKES:].numpy()
        anchored = np.array([not script.anywhere for script in episode.scripts[TAKES:]])
        barred = np.stack([(abs(since) > 2) & anchored, since < -1], axis=1)[..., None]
        path = warp.follow(
            best,
            (best[0, :steps].reshape(steps, *shape) - 1e3 * barred).reshape(steps, -1).argmax(0),
        )
        cost = torch.from_numpy(warp.bends(path, steps).sum(0) * warp.BEND_COST / 2).float()
    along = torch.from_numpy(path).view(TAKE_STEPS, 1, *shape)
    word, manner = (
        (grid.gather(1, along).float().sum((0, 1)) - cost.view(shape)) / (weights.sum(1) + 1)
        for grid in grids
    )
    voices = torch.stack([heard["first_voice"], heard["later_voice"]])
    voices = _bounded((voices[..., 1:] * voices[..., :1].softmax(-2)).sum(-2))
    voice = voices[:, TAKES:] @ voices[0, :TAKES].T
    return tuple(x.view(2, clips - TAKES, PLAYERS, PHRASES) for x in (word, manner, voice))


def _naming_losses(
    network: Network, episode: Episode, word: Tensor, manner: Tensor, voice: Tensor
) -> tuple[dict[str, Tensor], Tensor]:
    blend = 10 * network.blend.T[..., None, None, None]
    in_any_voice = word.mean(2, keepdim=True) if episode.shared else word
    scores = blend[0] * (word + manner) + blend[1] * in_any_voice + blend[2] * voice.mean(3, True)
    scores = torch.cat([scores.flatten(2), blend[3, ..., 0].expand(2, scores.shape[1], 1)], dim=2)
    # Rows of (first or later, race, label, the labels that are no rivals to it).
    rows: list[tuple[int, int, int, list[int]]] = []
    known = scores.detach().numpy()
    for race, script in enumerate(episode.scripts[TAKES:]):
        first, *later = [voice.label for voice in script.voices] or [NO_TAKE]
        tied = bool(later) and script.voices[1].onset - script.voices[0].onset < DEAD_HEAT
        if tied and known[0, race, later[0]] + known[1, race, first] > (
            known[0, race, first] + known[1, race, later[0]]
        ):
            first, later[0] = later[0], first
        rows.append((0, race, first, later[:1] if tied else []))
        later = [label for label in later if label != NO_TAKE] or [NO_TAKE]
        rows += [(1, race, label, later) for label in later]
    head, race, label = torch.tensor([row[:3] for row in rows]).T
    barred = torch.tensor([[n in row[3] and n != row[2] for n in range(TAKES + 1)] for row in rows])
    share = torch.where(head == 0, 1.5, 0.6) / scores.shape[1]
    naming = functional.cross_entropy(scores[head, race] - 1e3 * barred, label, reduction="none")
    parts = {"name": share @ naming}

    # The word must show in other voices' takes, and the voice in takes of other words.
    head, race, share, label = (x[label != NO_TAKE] for x in (head, race, share, label))
    player, phrase = label // PHRASES, label % PHRASES
    others = (1 - functional.one_hot(player, PLAYERS))[:, :, None] / (PLAYERS - 1)
    by_word = (word[head, race] * others).sum(1) * 12 * network.sharpness[head, :1]
    others = (1 - functional.one_hot(phrase, PHRASES))[:, None] / (PHRASES - 1)
    by_voice = (voice[head, race] * others).sum(2) * 10 * network.sharpness[head, 1:]
    parts["voice"] = 0.4 * share @ functional.cross_entropy(by_voice, player, reduction="none")
    if episode.shared:
        parts["word"] = 0.3 * share @ functional.cross_entropy(by_word, phrase, reduction="none")
    return parts, scores.detach().argmax(2)
