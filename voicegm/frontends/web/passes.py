"""The secrets, and what each lets its holder be. The game's thread and the server's share them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from threading import RLock
from typing import Literal

CODE_DIGITS = 6


@dataclass(frozen=True)
class Viewer:
    """A guest has the table's invitation, and no seat yet."""

    role: Literal["table", "seat", "guest"]
    player: str | None = None


class Passes:
    def __init__(self, invites_phones: bool) -> None:
        self.table = _new_secret()
        self.guest = _new_secret() if invites_phones else None
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        # These are replaced and never changed, so they can be read without the lock.
        self.phones: frozenset[str] = frozenset()  # who has one, even if it is asleep
        self._seated: tuple[str, ...] = ()
        self._secrets: dict[str, str] = {}  # kept while the lobby seats the same players anew
        self._lock = RLock()

    @property
    def seats(self) -> dict[str, str]:
        """The secret of each player who is seated now."""
        known = self._secrets
        return {player: known[player] for player in self._seated if player in known}

    def viewer_of(self, secret: str) -> Viewer | None:
        known = {self.table: Viewer("table"), self.guest: Viewer("guest")}
        known |= {own: Viewer("seat", player) for player, own in self._secrets.items()}
        return next((viewer for own, viewer in known.items() if _is_same(own, secret)), None)

    def is_code(self, guess: str) -> bool:
        return _is_same(self.code, guess)

    def seat(self, players: Iterable[str]) -> None:
        with self._lock:
            self._seated = tuple(players)
            new = (player for player in self._seated if player not in self._secrets)
            self._secrets = self._secrets | {player: _new_secret() for player in new}

    def rename(self, was: str, player: str) -> None:
        with self._lock:
            secret, has_phone = self._secrets.get(was), was in self.phones
            self.forget(was)
            self.forget(player)
            self._secrets = self._secrets | {player: secret or _new_secret()}
            self.phones |= {player} if has_phone else set()

    def forget(self, player: str) -> None:
        with self._lock:
            self._secrets = {name: own for name, own in self._secrets.items() if name != player}
            self.phones -= {player}

    def give_phone(self, player: str) -> str | None:
        """Their secret, unless a phone has that seat already."""
        with self._lock:
            if player in self.phones or player not in self.seats:
                return None
            self.phones |= {player}
            return self._secrets[player]

    def take_phone(self, player: str) -> None:
        """The seat gets a new secret, so that the old phone cannot look at a later hand."""
        with self._lock:
            self.forget(player)
            self.seat(self._seated)


def _new_secret() -> str:
    return secrets.token_hex(16)


def _is_same(known: str | None, given: str) -> bool:
    return known is not None and given.isascii() and secrets.compare_digest(known, given)
