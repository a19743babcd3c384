"""The secrets, and what each lets its holder be. The game's thread and the server's share them."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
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
        self.invites_phones = invites_phones
        self.table = _new_secret()
        self.guest = _new_secret() if invites_phones else None
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self.on_change: Callable[[], None] = lambda: None
        # These are replaced and never changed, so they can be read without the lock.
        self.phones: frozenset[str] = frozenset()  # whose hand is secret, even if no phone is here
        self.awaited: frozenset[str] = frozenset()  # of those, whose secret no phone has shown
        self.requests: dict[str, str] = {}  # the secret of a guest who waits for that seat
        self._seated: tuple[str, ...] = ()
        self._secrets: dict[str, str] = {}  # kept while the lobby seats the same players anew
        self._lock = RLock()

    @property
    def seats(self) -> dict[str, str]:
        """The secret of each player who is seated now."""
        known = self._secrets
        return {player: known[player] for player in self._seated if player in known}

    @property
    def of_phones(self) -> dict[str, str]:
        return {player: own for player, own in self._secrets.items() if player in self.phones}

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
        def now(names: frozenset[str]) -> frozenset[str]:
            return names - {was, player} | ({player} if was in names else set())

        with self._lock:
            others = {name: own for name, own in self._secrets.items() if name != was}
            self._secrets = others | {player: self._secrets.get(was) or _new_secret()}
            self.phones, self.awaited = now(self.phones), now(self.awaited)

    def restore(self, of_phones: Mapping[str, str]) -> None:
        """Await the phones of a saved match, and no others. One that is here keeps its seat."""
        with self._lock:
            here = self.phones - self.awaited
            self._secrets = self._secrets | {player: _new_secret() for player in self.awaited}
            self.awaited = frozenset(of_phones) - here
            self._secrets = self._secrets | {player: of_phones[player] for player in self.awaited}
            self.phones = here | self.awaited

    def give_phone(self, player: str) -> str | None:
        """Their secret, unless a phone has that seat already."""
        with self._changing():
            if player not in self.awaited and (player in self.phones or player not in self.seats):
                return None
            self.phones, self.awaited = self.phones | {player}, self.awaited - {player}
            return self._secrets[player]

    def lose_phone(self, player: str) -> None:
        """The seat gets a new secret, and a hand that was secret stays so."""
        with self._changing():
            self._secrets = self._secrets | {player: _new_secret()}
            self.awaited |= self.phones & {player}

    def take_phone(self, player: str) -> None:
        """The seat gets a new secret, so that the old phone cannot look at a later hand."""
        with self._changing():
            self._secrets = self._secrets | {player: _new_secret()}
            self.phones, self.awaited = self.phones - {player}, self.awaited - {player}

    def request(self, player: str) -> str | None:
        """A secret that becomes the seat's if the table agrees. None while another guest waits."""
        with self._lock:
            if player in self.requests or player not in self.seats:
                return None
            self.requests = self.requests | {player: _new_secret()}
            return self.requests[player]

    def is_asked_for(self, player: str) -> bool:
        return player in self.requests

    def answer_request(self, player: str, is_granted: bool) -> None:
        with self._changing():
            if is_granted and player in self.requests:
                self._secrets = self._secrets | {player: self.requests[player]}
                self.phones, self.awaited = self.phones | {player}, self.awaited | {player}
            self.requests = {name: own for name, own in self.requests.items() if name != player}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            before = self.of_phones
            yield
        if self.of_phones != before:
            self.on_change()


def _new_secret() -> str:
    return secrets.token_hex(16)


def _is_same(known: str | None, given: str) -> bool:
    return known is not None and given.isascii() and secrets.compare_digest(known, given)
