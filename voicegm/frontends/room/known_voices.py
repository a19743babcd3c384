"""The voices that this evening knows: who is listened for, and what is recalled and stored."""

from dataclasses import replace

from voicegm.hearing.interpreter import Interpreter
from voicegm.language.text import normalise
from voicegm.storage.keeper import Keeper
from voicegm.table.listening import TAUGHT
from voicegm.table.names import is_same_name, renaming
from voicegm.table.party import Party
from voicegm.table.voices import Voices


class KnownVoices:
    def __init__(self, interpreter: Interpreter, keeper: Keeper, channels: int) -> None:
        self.voices = Voices()
        self._interpreter = interpreter
        self._keeper = keeper
        self._channels = channels
        self._players: tuple[str, ...] = ()
        self._is_judge_current = False
        self._recalled: set[str] = set()
        self._from_folder: set[str] = set()

    def use_folder(self, voices: Voices) -> None:
        """Its takes are never stored: its Tiger need not be the Tiger who is remembered here."""
        for player in {take.player for take in voices.takes}:
            self.voices.drop(player)
        self.voices.takes += voices.takes
        self.voices.nicknames |= voices.nicknames
        self._from_folder.update(voices.players)
        self._recalled -= self._from_folder
        self._is_judge_current = False

    def listen_for(self, party: Party) -> None:
        self._players, self._is_judge_current = party.players, False

    def get_ready(self) -> None:
        """Loads the recogniser and the judge, and learns from the last call. This can be slow."""
        interpreter = self._interpreter
        if not self._is_judge_current:
            players = {name: normalise(name) for name in self._players}
            interpreter.meet(self.voices, players, self._channels)
            self._is_judge_current = True
        interpreter.study()
        while interpreter.unsaved:
            player = interpreter.unsaved.pop()
            store = self._keeper.store_voice if player == TAUGHT else self._keeper.store_learned
            store(player, self.voices)

    def recall(self, player: str) -> bool:
        """Whether their takes are from an earlier evening."""
        if not self.voices.of(player):
            known = self._keeper.recall_voice(player)
            # Takes through other microphones cannot be compared with races through these.
            if known.takes and (player == TAUGHT or known.channels == self._channels):
                self.voices.takes += [replace(take, player=player) for take in known.takes]
                self._recalled.add(player)
            for recording in known.nicknames.values():
                self.voices.nicknames.setdefault(player, recording)
            self._is_judge_current = False
        return player in self._recalled

    def store(self, player: str) -> None:
        self._is_judge_current = False
        if player not in self._from_folder:
            self._keeper.store_voice(player, self.voices)

    def rename(self, player: str, nickname: str) -> None:
        """A recording of the old nickname names nobody now."""
        self.voices.nicknames.pop(player, None)
        self.voices.takes = self.voices.renamed(renaming(player, nickname)).takes
        for names in (self._recalled, self._from_folder):
            if player in names:
                names.remove(player)
                names.add(nickname)
        self._is_judge_current = False

    def forget(self, player: str) -> None:
        for known in (*self.voices.players, *self.voices.nicknames):
            if is_same_name(known, player):
                self.voices.drop(known)
                self.voices.nicknames.pop(known, None)
                self._recalled.discard(known)
                self._from_folder.discard(known)
        self._is_judge_current = False
