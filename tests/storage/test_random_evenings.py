"""Random typed evenings, with kills, against a plain model of who has what."""

from dataclasses import dataclass, field, replace
from random import Random

import pytest

from tests.support.commands import Typist, voicegm
from tests.support.family import files_that_name, killed_after, store, voices, wins
from tests.support.marks import quick_only
from voicegm.language.pack import load_language
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.storage.keeper import Keeper
from voicegm.storage.saves import read_save, used_slots

NAMES = ("Abby", "Bruno", "Cleo", "Dmitri", "Elsa", "Farid", "Greta", "Hugo", "Ingrid", "Jorge")
NAMES += ("Kofi", "Lulu", "Marco", "Nadia", "Otto", "Priya", "Quinn", "Rosa", "Sven", "Tariq")
NAMES += ("Ulrich", "Vikram", "Wanda", "Xavier", "Yusuf", "Zelda", "Cosmo", "Edith", "Felix")
EVENINGS, STEPS = 6, 5


@dataclass(frozen=True)
class Stored:
    wins: dict = field(default_factory=dict)
    voices: dict = field(default_factory=dict)
    save: tuple | None = None  # its players. None among them is a guest
    counted: str | None = field(default=None, compare=False)  # a winner of the save's game

    def renamed(self, old, new):
        def now(name):
            return new if name == old else name

        def moved(values):
            return {now(name): value for name, value in values.items() if now(name)}

        save = self.save and tuple(map(now, self.save))
        return Stored(moved(self.wins), moved(self.voices), save, now(self.counted))

    def won_by(self, name):
        wins = self.wins | {name: self.wins.get(name, 0) + 1}
        if self.counted:
            wins[self.counted] -= 1
        return replace(self, wins={n: games for n, games in wins.items() if games}, counted=name)


def on_disk():
    Keeper().close()
    saves = [read_save(slot).progress.party.players for slot in used_slots()]
    assert len(saves) < 2
    save = tuple(name if name in NAMES else None for name in saves[0]) if saves else None
    return Stored(wins(), voices(), save)


class Family:
    """Each step gives the lines to type. `possible` is what a kill in it may leave."""

    def __init__(self, seed):
        self.rng, self.unused = Random(seed), list(NAMES[4:])
        self.known, self.gone = list(NAMES[:4]), []
        self.stored = Stored(voices={name: n for n, name in enumerate(self.known, 1)})
        for name, voice in self.stored.voices.items():
            store(name, voice=voice)

    def evening(self):
        self.seats, self.language = self.rng.sample(self.known, 3), "en"
        self.possible = [self.stored]
        flags = "--real-cards", "--language=en", f"--players={','.join(self.seats)}"
        lines = self.steps()
        with killed_after(self.rng.randrange(60)) as kills:
            run = voicegm("play", "--text", "--json", *flags, typed=Typist(lambda _: next(lines)))
            assert (run.status, run.err) == (0, "")
        found = on_disk()
        assert found in (self.possible if kills else [self.stored])
        if kills:
            self.stored = self.possible[self.possible.index(found)]
            self.known = [name for name in NAMES if name in {*found.voices, *found.wins}]
            self.known += [self.unused.pop() for _ in range(4 - len(self.known))]
        assert not [name for name in self.gone if files_that_name(name)]
        return bool(kills)

    def steps(self):
        for _ in range(STEPS):
            steps = [self.rename, self.forget, self.leave, self.change_language, self.play]
            self.possible = [self.stored]
            yield from self.rng.choice([*steps, self.play] if self.unused[4:] else steps[3:])()
            self.stored = self.possible[-1]
            if not self.seats:
                break
        yield None

    def words(self, key, player=None, game=None):
        fields = {"player": (normalise(player),)} if player else {}
        return Vocabulary(load_language(self.language), game=game).keyword(key, **fields)[0]

    def rename(self):
        old, new = self.rng.choice(self.seats), self.unused.pop()
        self.possible.append(self.stored.renamed(old, new))
        yield from (self.words("rename", old), new)
        self.seats, self.known = (
            [new if n == old else n for n in x] for x in (self.seats, self.known)
        )

    def forget(self):
        name = self.rng.choice(self.seats)
        self.possible.append(self.stored.renamed(name, None))
        yield from (self.words("forget", name), self.words("yes"))
        self.known.remove(name)
        self.gone.append(name)
        yield from self.leave(name)

    def leave(self, name=None):
        name, newcomer = name or self.rng.choice(self.seats), self.unused.pop()
        yield from (self.words("leaving", name), self.words("new_player"), newcomer)
        self.seats = [*(other for other in self.seats if other != name), newcomer]
        self.known.append(newcomer)

    def change_language(self):
        other = "he" if self.language == "en" else "en"
        yield self.words(f"language_{other}")
        self.language = other

    def play(self):
        """With real cards, where the table just says who won."""
        game = replace(self.stored, save=self.stored.save or tuple(self.seats))
        self.possible.append(game)
        yield self.words("game", game="find-it")
        if self.stored.save:
            yield self.words("continue")
            self.seats = []  # who is at the table now is another test's matter
        if self.rng.random() < 0.4 or not any(game.save):
            yield from (self.words("another_game"), self.words("yes"))
            return
        won = game.won_by(winner := self.rng.choice([name for name in game.save if name]))
        self.possible += [won, replace(won, save=None, counted=None)]
        pack = load_language(self.language)
        yield from (pack.written(pack.entry("calls", "end_game")["words"]), winner)


@pytest.mark.parametrize("seed", quick_only(range(30), 0, 1, 2))
def test_everyone_has_what_is_theirs_and_nothing_else(seed):
    family = Family(seed)
    for _ in range(EVENINGS):
        family.evening()
