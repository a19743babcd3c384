"""Who the stored players are. Each has one id for good, and a name that can change."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from voicegm.storage.files import home, plain, read_if_there, reading, typed, write_document
from voicegm.table.names import Renaming, is_same_name, name_key

IDENTITIES_VERSION = 1

Ids = dict[str, str]  # by `name_key`. Each file that names players holds theirs


@dataclass(frozen=True)
class Identity:
    id: str
    name: str
    former_names: tuple[str, ...] = ()  # other players may have takes of these


@dataclass(frozen=True)
class Identities:
    players: tuple[Identity, ...] = ()
    forgotten: tuple[str, ...] = ()  # ids. One that is in neither list goes by its name
    names_to_erase: tuple[str, ...] = ()  # from other players' takes
    is_unfinished: bool = False  # some file may still lack the latest rename or forget

    def called(self, name: str) -> Identity | None:
        return next((one for one in self.players if is_same_name(one.name, name)), None)

    def including(self, names: Iterable[str]) -> "Identities":
        new = {name_key(name): name for name in names if not self.called(name)}
        added = (Identity(secrets.token_hex(8), name) for name in new.values())
        return replace(self, players=(*self.players, *added))

    def ids_of(self, names: Iterable[str]) -> Ids:
        return {name_key(name): one.id for name in names if (one := self.called(name))}

    def renaming(self, ids: Mapping[str, str]) -> Renaming:
        """For names that were noted with these ids."""
        names = {one.id: one.name for one in self.players}

        def now(name: str) -> str | None:
            if (id_ := ids.get(name_key(name), "")) in self.forgotten:
                return None
            return name if is_same_name(names.get(id_, name), name) else names[id_]

        return now

    def renamed(self, player: Identity, name: str) -> "Identities":
        renamed = Identity(player.id, name, (*player.former_names, player.name))
        players = tuple(renamed if one == player else one for one in self.players)
        return replace(self, players=players, is_unfinished=True)

    def without(self, player: Identity) -> "Identities":
        return Identities(
            tuple(one for one in self.players if one != player),
            (*self.forgotten, player.id),
            (*self.names_to_erase, *player.former_names, player.name),
            is_unfinished=True,
        )


def identities_file() -> Path:
    return home() / "players.json"


def read_identities() -> Identities:
    document = read_if_there(identities_file(), IDENTITIES_VERSION)
    with reading(identities_file()):
        identities = typed(document, Identities)
        names = [one.name for one in identities.players]
        if len(set(map(name_key, names))) < len(names):
            raise ValueError("two players have one name")
    return identities


def write_identities(identities: Identities) -> None:
    write_document(identities_file(), {"version": IDENTITIES_VERSION} | plain(identities))


def identify(names: Iterable[str]) -> Ids:
    """A name that is new gets an identity. Call it with the files locked."""
    names, known = tuple(names), read_identities()
    if (identities := known.including(names)) != known:
        write_identities(identities)
    return identities.ids_of(names)


def ids_in(file: Path, version: int) -> Ids:
    document = read_if_there(file, version)
    with reading(file):
        return typed(document.get("ids", {}), Ids)
