"""What the scanner and the describer are trained to do."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lab.training.episodes import Episode
from lab.training.scripts import NO_TAKE, TAKES, Script
from lab.training.tables import PHRASES, PLAYERS
from voicegm.hearing.judge import warp
from voicegm.hearing.judge.spectrum import STEP

TAKE_STEPS = 41  # 0.8 s of each take is compared
TIED = 0.03  # seconds: under this gap either caller may be taken for the first
GAP_EDGES = (0.028, 0.07, 0.15, 0.6)  # seconds to the second voice; past the last, there is none
SAME_VOICE_ODDS = 14  # log odds for each unit of likeness

Losses = dict[str, Tensor]


def onset_loss(odds: Tensor, scripts: list[Script]) -> Tensor:
    """For (scripts, steps, streams) of log odds. Each onset is shared by the two nearest steps."""
    _, steps, streams = odds.shape
    onsets = np.zeros((len(scripts), steps, 2), np.float32)
    for own, script in zip(onsets, scripts, strict=True):
        for order, time in enumerate(script.onsets):
            own[:, min(order, 1)] += np.maximum(1 - abs(np.arange(steps) - time / STEP), 0)
    wanted = torch.from_numpy(onsets[..., :streams].clip(0, 1))
    return 25 * functional.binary_cross_entropy_with_logits(odds, wanted)


class DescriberLoss(nn.Module):
    """Scores a describer on an episode. Its own few numbers stand in for the weigher."""

    def __init__(self) -> None:
        super().__init__()
        # For each stream, in tens: how much a pair's own take, its phrase in any voice and its
        # voice in any phrase count, and the score of no take at all.
        self.blend = nn.Parameter(torch.tensor([[1.0, 1.0, 0.55, 1.6], [1.3, 0.8, 0.35, 1.1]]))
        # The same for the word alone, the score of no phrase, and the voice alone.
        self.alone = nn.Parameter(torch.tensor([[2.6, 1.0, 1.3], [2.2, 0.6, 0.9]]))

    def forward(self, heard: dict[str, Tensor], episode: Episode) -> tuple[Losses, Losses]:
        """The losses, and some shares of right guesses."""
        power = episode.dry / (episode.dry.sum(-1, keepdim=True).amax(-2, keepdim=True) + 1e-9)
        sounding = power[:, 0].sum(-1) > 10**-2.5
        going = sounding.flip(1).cummax(1).values.flip(1) & sounding.cummax(1).values
        dry = (torch.log10(power + 3e-5) + 3.5).transpose(1, 2).flatten(2)
        losses = {
            "onsets": onset_loss(heard["onsets"], episode.scripts),
            "gap": _gap_loss(heard["gap"], episode.scripts),
            "same": _same_voice_loss(heard["voices"][0], episode.scripts),
            "dry": 2 * functional.smooth_l1_loss(heard["dry"], dry, beta=0.5),
            "going": functional.binary_cross_entropy_with_logits(heard["going"], going.float()),
        }
        naming, shares = self._naming(episode, *_likenesses(heard, episode, going))
        return losses | naming, shares

    def _naming(
        self, episode: Episode, word: Tensor, manner: Tensor, voice: Tensor
    ) -> tuple[Losses, Losses]:
        races = episode.scripts[TAKES:]
        own, phrase, player, nobody = 10 * self.blend.T[..., None, None, None]
        scores = own * (word + manner) + phrase * word.mean(2, True) + player * voice.mean(3, True)
        scores = torch.cat([scores.flatten(2), nobody[..., 0].expand(2, len(races), 1)], dim=2)
        rows = _answers(races, scores.detach().numpy())
        stream, race, label, seat = torch.tensor([row[:4] for row in rows]).T
        barred = torch.tensor([[n in r[4] and n != r[2] for n in range(TAKES + 1)] for r in rows])
        weight = torch.where(stream == 0, 1.5, 0.5) / len(races)
        alone = torch.tensor([len(races[n].voices) == 1 for n in race]) & (label != NO_TAKE)
        scores, sharp = scores[stream, race] - 1e3 * barred, 10 * self.alone[stream]

        # The voice must show in takes of other words, and the word in other voices' takes.
        said = torch.where(label == NO_TAKE, PHRASES, label % PHRASES)
        others = 1 - functional.one_hot(said, PHRASES + 1)[:, None, :PHRASES]
        by_voice = (voice[stream, race] * others).sum(2) / others.sum(2) * sharp[:, 2:]
        by_voice = by_voice - 1e3 * (barred[:, :-1].view(-1, PLAYERS, PHRASES).any(2))
        speaker = torch.where(seat < PLAYERS, seat, -1)
        is_lost = barred[:, :-1].view(-1, PLAYERS, PHRASES).any(2)[range(len(seat)), speaker]
        speaker = torch.where(is_lost, -1, speaker)
        losses = {"voice": 0.6 * weight @ _cross_entropy(by_voice, speaker)}
        shares = {"by_voice": (by_voice.argmax(1) == speaker)[alone & (stream == 0)]}
        if episode.table.has_words:
            others = 1 - functional.one_hot(seat, PLAYERS + 1)[:, :PLAYERS, None]
            by_word = (word[stream, race] * others).sum(1) / others.sum(1) * sharp[:, :1]
            by_word = torch.cat([by_word, sharp[:, 1:2]], dim=1)
            losses["word"] = 0.6 * weight @ _cross_entropy(by_word, said)
            losses["name"] = weight @ _cross_entropy(scores, label)
            right = (scores[:, :-1].argmax(1) == label)[(stream == 0) & (label != NO_TAKE)]
            is_alone = alone[(stream == 0) & (label != NO_TAKE)]
            shares |= {"one": right[is_alone], "several": right[~is_alone]}
            shares["by_word"] = (by_word.argmax(1) == said)[stream == 0]
        return losses, shares


def _same_voice_loss(voices: Tensor, scripts: list[Script]) -> Tensor:
    """Each clip's first voice should be nearest to the mean of that player's other clips."""
    seats = torch.tensor([s.voices[0].seat if s.voices else PLAYERS for s in scripts])
    is_plain = torch.tensor([len(s.onsets) < 2 or s.onsets[1] - s.onsets[0] > 0.1 for s in scripts])
    seats = torch.where(is_plain, seats, PLAYERS)
    members = (
        functional.one_hot(seats, PLAYERS + 1)[:, :PLAYERS] * (1 - torch.eye(len(seats)))[..., None]
    )
    means = functional.normalize(torch.einsum("icp,cd->ipd", members, voices), dim=-1)
    odds = SAME_VOICE_ODDS * (means @ voices[..., None])[..., 0]
    return functional.cross_entropy(odds, seats, ignore_index=PLAYERS)


def _cross_entropy(scores: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(scores, labels, reduction="none", ignore_index=-1)


def _answers(races: list[Script], scores: np.ndarray) -> list[tuple[int, int, int, int, list[int]]]:
    """Rows of (stream, race, label, seat, the labels that are no rivals to it)."""
    rows = []
    for race, script in enumerate(races):
        first, *later = [(v.label, v.seat) for v in script.voices] or [(NO_TAKE, PLAYERS)]
        tied = bool(later) and script.voices[1].onset - script.voices[0].onset < TIED
        if tied and scores[0, race, later[0][0]] + scores[1, race, first[0]] > (
            scores[0, race, first[0]] + scores[1, race, later[0][0]]
        ):
            first, later[0] = later[0], first
        rows.append((0, race, *first, [later[0][0]] if tied else []))
        later = [own for own in later if own[0] != NO_TAKE] or [(NO_TAKE, PLAYERS)]
        rows += [(1, race, *own, [label for label, _ in later]) for own in later]
    return rows


def _gap_loss(odds: Tensor, scripts: list[Script]) -> Tensor:
    gaps = np.full(odds.shape[:2], -1)
    for own, times in zip(gaps, (script.onsets for script in scripts), strict=True):
        if times and times[0] > 0:
            gap = times[1] - times[0] if len(times) > 1 else np.inf
            own[max(round(times[0] / STEP) - 1, 0) :][:4] = np.searchsorted(GAP_EDGES, gap)
    return functional.cross_entropy(
        odds.flatten(0, 1), torch.tensor(gaps).flatten(), ignore_index=-1
    )


def _likenesses(
    heard: dict[str, Tensor], episode: Episode, going: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """Of the word, the manner and the voice, each as (stream, races, PLAYERS, PHRASES)."""
    clips, steps = going.shape
    starts = torch.tensor(
        [round(s.voices[0].onset / STEP) if s.voices else 8 for s in episode.scripts]
    )
    rows, span = torch.arange(TAKES)[:, None], starts[:TAKES, None] + torch.arange(TAKE_STEPS)
    inside = torch.arange(TAKE_STEPS) < going[:TAKES].sum(1, keepdim=True) + 4
    weights = heard["weight"][rows, span].sigmoid() * inside
    grids = [
        torch.einsum(
            "kid,hrjd->ijhrk",
            heard[part][0, rows, span] * weights[..., None],
            functional.pad(heard[part][:, TAKES:], (0, 0, 0, 1)),
        )
        for part in ("words", "manners")
    ]
    shape = grids[0].shape[2:]
    with torch.no_grad():
        best = warp.totals((grids[0] + grids[1])[:, :steps].flatten(2).numpy())
        since = np.arange(steps)[:, None] - starts[TAKES:].numpy()
        anchored = np.array([not script.anywhere for script in episode.scripts[TAKES:]])
        barred = np.stack([(abs(since) > 2) & anchored, since < -1], axis=1)[..., None]
        opening = best[0, :steps].reshape(steps, *shape) - 1e3 * barred
        path = warp.follow(best, opening.reshape(steps, -1).argmax(0))
        cost = torch.from_numpy(warp.bends(path, steps).sum(0) * warp.BEND_COST / 2).float()
    along = torch.from_numpy(path).view(TAKE_STEPS, 1, *shape)
    word, manner = (
        (grid.gather(1, along).sum((0, 1)) - cost.view(shape)) / (weights.sum(1) + 1)
        for grid in grids
    )
    voice = heard["voices"][:, TAKES:] @ heard["voices"][0, :TAKES].T
    return tuple(x.view(2, clips - TAKES, PLAYERS, PHRASES) for x in (word, manner, voice))
