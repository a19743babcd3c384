"""Keeps every open page up to date, and turns what they send into taps. It knows no HTTP."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

import msgspec

from voicegm.frontends.board import Board
from voicegm.frontends.records import JsonLine
from voicegm.frontends.web import messages
from voicegm.frontends.web.clock import PageClock
from voicegm.frontends.web.controls import Controls, Meaning
from voicegm.frontends.web.passes import Passes, Viewer
from voicegm.frontends.web.presses import Presses
from voicegm.frontends.web.scenes import free_keys, own_scene, public_scene, wording
from voicegm.language.pack import Pack
from voicegm.language.text import normalise
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.common import Hand
from voicegm.rules.seats import Seat
from voicegm.table.listening import Listening
from voicegm.table.sights import Asked, NameAsked, Sight
from voicegm.table.stage_events import StageEvent
from voicegm.table.taps import Tap

_MOST_WAITING = 64  # taps, or notices, that the game has not yet taken
_PINGS_AWAITED = 16


@dataclass(eq=False)
class Client:
    secret: str
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    clock: PageClock = field(default_factory=PageClock)
    pings: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=_PINGS_AWAITED))
    sent: dict[str, object] = field(default_factory=dict)  # the last of each kind of message
    moves_to: str | None = None  # the secret that it is to come back with
    request: str | None = None  # the secret of the seat that it has asked the table for
    has_panel_open: bool = False


class Hub:
    """It lives on the server's thread. The game's thread only empties `taps` and `notices`."""

    def __init__(self, pack: Pack, passes: Passes, invitation: Callable[[], JsonLine | None]):
        self.board = Board(pack)
        self.clients: set[Client] = set()
        self.taps: deque[tuple[Tap, float]] = deque(maxlen=_MOST_WAITING)
        self.notices: deque[tuple[str, str]] = deque(maxlen=_MOST_WAITING)  # a sentence, a player
        self.when_all_are_in: Tap | None = None  # made for the table, once each has a phone
        self._presses = Presses(self.taps.append)
        self._passes = passes
        self._invitation = invitation
        self._setting: JsonLine = {}
        self._public: JsonLine | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_recording = False
        self._has_dealt = False
        self._asked_in: Listening | None = None  # the wait that a guest's request last broke into

    def set_up(self, pack: Pack, has_microphone: bool, is_typed: bool, is_recording: bool) -> None:
        if pack is not self.board.pack:
            players, self.board = self.board.players, Board(pack)
            self.board.players = players
        self._is_recording, self._presses.is_typed = is_recording, is_typed
        if is_recording:
            self.board.close_race = inf  # who was first is what a recording is watched for
        self._setting = wording(pack, has_microphone or is_recording) | {
            "has_microphone": has_microphone,
            "is_typed": is_typed,
            "is_recording": is_recording,
        }
        self.refresh()

    def take(self, news: StageEvent | Sight, moment: float) -> None:
        was_in_a_pause = self.board.is_in_a_pause
        self.board.take(news, moment)
        if isinstance(news, Asked | NameAsked):
            if was_in_a_pause and not (self.board.is_in_a_pause or self._presses.has_resumed):
                for client in self.clients:  # the table has gone on, so the panels give way
                    client.has_panel_open = False
            self._presses.begin_wait()
        self._has_dealt |= self.board.shown is not None
        self.refresh()

    def refresh(self) -> None:
        self._public, now = None, time.perf_counter()
        is_everyone_in = (self._passes.phones - self._passes.awaited).issuperset(self._passes.seats)
        if (tap := self.when_all_are_in) and self.board.is_asking and is_everyone_in:
            self.when_all_are_in = None
            self.taps.append((tap, now))
        self._presses.follow(self.board, any(c.has_panel_open for c in self.clients), now)
        if self._passes.requests:
            self._put_a_request(now)
        for client in self.clients:
            if client.request and client.request not in self._passes.requests.values():
                is_granted = self._passes.viewer_of(client.request)
                client.moves_to, client.request = client.request if is_granted else None, None
            client.is_stale.set()
        if self._timer:
            self._timer.cancel()
        if (due := self.board.next_change(now)) is not None:
            self._timer = asyncio.get_running_loop().call_later(due - now, self.refresh)

    def admit(self, client: Client) -> None:
        self.clients.add(client)
        if (viewer := self._passes.viewer_of(client.secret)) and viewer.player:
            self._give_phone(viewer.player)
        self.refresh()

    def dismiss(self, client: Client) -> None:
        self.clients.discard(client)
        for player, secret in self._passes.requests.items():
            if secret == client.request:
                self._passes.answer_request(player, is_granted=False)
        self.refresh()

    def news_for(self, client: Client) -> list[bytes] | None:
        """Whatever has changed for it. None when its secret no longer holds."""
        if not (viewer := self._passes.viewer_of(client.secret)):
            return None
        if not self._setting:
            return []
        invitation = self._invitation() if viewer.role == "table" else None
        news = {
            "setting": self._setting | {"role": viewer.role, "invitation": invitation},
            "scene": self._scene(viewer)[0]
            | {"is_asking": client.request is not None, "has_panel_open": client.has_panel_open},
            "seat": client.moves_to and {"secret": client.moves_to},
        }
        changed = {kind: body for kind, body in news.items() if body != client.sent.get(kind)}
        client.sent |= changed
        return [msgspec.json.encode({kind: body}) for kind, body in changed.items()]

    def receive(self, client: Client, message: messages.Message, now: float) -> None:
        """What is well formed but not this viewer's to do may just be late, so it is ignored."""
        if not (viewer := self._passes.viewer_of(client.secret)):
            return
        board = self.board
        may_name = board.wants_name and viewer.role != "seat"
        match message:
            case messages.Pong(ping, at) if ping in dict(client.pings):
                client.clock.note(dict(client.pings)[ping], at / 1000, now)
            case messages.Press(button, at, aim) if meant := self._scene(viewer)[1].get(button):
                if not meant.is_aimed or aim in (None, board.aim):
                    self._presses.take(meant, client.clock.moment_of(at / 1000, now), board)
                    self._presses.follow(board, any(c.has_panel_open for c in self.clients), now)
            case messages.Hold(is_open) if viewer.role != "guest" and not self._is_recording:
                client.has_panel_open = is_open
                self.refresh()
            case messages.Typing() if may_name:
                self.taps.append((Tap("typing"), now))
            case messages.Name(nickname, taps_only) if may_name:
                board.wants_name = False
                key = next(free_keys(board.players, board.pack)) if taps_only else None
                self.taps.append((Tap("name", nickname.strip(), key=key), now))
                self.refresh()
            case messages.Sit(player) if viewer.role == "guest":
                self._sit(client, player)
            case messages.NotMe() if viewer.player:
                passes = self._passes
                (passes.lose_phone if self._has_dealt else passes.take_phone)(viewer.player)
                self.notices.append(("wrong_phone", viewer.player))
                client.secret = client.moves_to = passes.guest or ""
                self.refresh()
            case messages.Release(player) if self._may_release(viewer, player):
                self._passes.take_phone(player)
                self.notices.append(("phone_left", player))
                self.refresh()

    def _sit(self, client: Client, player: str) -> None:
        """Whoever gets a seat sees its hand, so for one that is dealt the table must agree."""
        own = self._passes.seats.get(player)
        is_on_its_way = own and any(other.moves_to == own for other in self.clients)
        if client.moves_to or client.request or is_on_its_way or self._phones().get(player):
            return
        if player in self._passes.phones or self._holds_cards(player):
            client.request, self._asked_in = self._passes.request(player), None
        else:
            client.moves_to = self._give_phone(player)
        self.refresh()

    def _holds_cards(self, player: str) -> bool:
        shown, names = self.board.shown, [one.nickname for one in self.board.players]
        if not shown or shown.winners is not None or player not in names:
            return False
        return bool(shown.view(Seat(names.index(player))).sees(Hand))

    def _put_a_request(self, now: float) -> None:
        """As a wish, once in each wait that takes it, until the table has answered."""
        listening, keyword = self.board.listening, Vocabulary(self.board.pack).keyword
        if listening and self.board.is_asking and listening is not self._asked_in:
            wishes = (
                keyword("phone_for", player=(normalise(p),))[0] for p in self._passes.requests
            )
            if words := next((wish for wish in wishes if wish in listening.extras), None):
                self._asked_in = listening
                self.taps.append((Tap("choice", words), now))

    def _give_phone(self, player: str) -> str | None:
        if secret := self._passes.give_phone(player):
            self.notices.append(("phone_joined", player))
        return secret

    def _may_release(self, viewer: Viewer, player: str) -> bool:
        """The table may do it only for a phone that has gone."""
        is_here = self._phones().get(player)
        return viewer.player == player or (viewer.role == "table" and is_here is False)

    def _phones(self) -> dict[str, bool]:
        connected, seats = {client.secret for client in self.clients}, self._passes.seats
        return {player: seats.get(player) in connected for player in self._passes.phones}

    def _scene(self, viewer: Viewer) -> tuple[JsonLine, dict[str, Meaning]]:
        if self._public is None:
            self._public = public_scene(self.board, time.perf_counter())
        controls = Controls(self.board, viewer, self._passes.phones, self._is_recording)
        own = own_scene(self.board, viewer, controls, self._phones())
        if viewer.role == "guest":
            own |= {"captions": []} | dict.fromkeys(("game", "heard", "photo", "verdict"))
        return self._public | own, controls.meanings
