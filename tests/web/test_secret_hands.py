"""All that is spoken, drawn in the terminal or sent to another page, searched for a secret card."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from rich.console import Console

from tests.support.commands import voicegm
from tests.support.hosted import Hosted, until
from tests.support.marks import quick_only
from tests.support.sockets import opened
from voicegm.frontends.base import BaseStage
from voicegm.frontends.records import plain
from voicegm.frontends.terminal.picture import TablePicture
from voicegm.frontends.web.hub import Client, Hub
from voicegm.frontends.web.passes import Passes
from voicegm.host.match import play_match
from voicegm.host.setup.presets import Presets
from voicegm.host.stage import Stop
from voicegm.language.narrator import Narrator
from voicegm.language.pack import load_language
from voicegm.language.vocabulary import Vocabulary
from voicegm.rules.cards import ALL_CARDS, Card
from voicegm.rules.common import AskCards, Hand
from voicegm.rules.seats import Seat
from voicegm.table.listening import Heard, Speech
from voicegm.table.party import Player
from voicegm.table.sights import GameShown
from voicegm.table.stage_events import Happened, Said, Whispered

PLAYERS = ("tiger", "panda", "koala")
TIGER = Seat(0)
MOST_LISTENS = 100


def cards_in(value):
    """A joker's `place` is a spot on the table, whoever holds the card that belongs there."""
    if isinstance(value, dict):
        if value.keys() == {"colour", "face"}:
            yield Card(value["colour"], value["face"])
        yield from cards_in([part for name, part in value.items() if name != "place"])
    for part in value if isinstance(value, list) else ():
        yield from cards_in(part)


class Eavesdropper(BaseStage):
    """Tiger says all that might draw a card out of the game master, and the others look on."""

    def __init__(self, game, pack, seed, phones, is_spoken):
        super().__init__(self._read)
        self.is_spoken, self.leaks, self.whispers, self.own = is_spoken, [], 0, set()
        self._phones, self._rng, self._listens = frozenset(phones), Random(seed), 0
        self._vocabulary, self._picture = Vocabulary(pack, PLAYERS, game), TablePicture(pack)
        self._names = {card: Narrator(pack).name(card).text.lower() for card in ALL_CARDS}
        self._hand, self._public, self._game = set(), set(), None
        passes = Passes(invites_phones=True)
        passes.seat(PLAYERS)
        for player in phones:
            passes.give_phone(player)
        self._hub = Hub(pack, passes, lambda: None)
        self._hub.set_up(pack, has_microphone=True, is_typed=False, is_recording=False)
        self._others = [Client(s) for s in (passes.table, passes.guest, passes.seats["panda"])]
        self._tiger = Client(passes.seats["tiger"])
        self.watchers.append(self._watch)

    def phones(self):
        return self._phones

    def keep(self, progress):
        if game := progress.match.game:
            self._game, self._hand = game, {*game.view(TIGER).sees(Hand)[0].cards}
            lying = [plain(fact, PLAYERS) for fact in game.view(None).shown]
            self._public.update(cards_in([lying, plain(game.view(None).picture, ())]))
        else:
            self._hand = set()

    def listen(self, cue, listening):
        self.caption(cue)
        self.report_listening(listening)
        self._listens += 1
        if self._listens > MOST_LISTENS:
            raise Stop
        rng, keyword = self._rng, self._vocabulary.keyword
        player, words = rng.choice(listening.offered)
        if listening.audience != "tiger":
            asking = self._vocabulary.words(AskCards(TIGER))
            return Heard(Speech(words if rng.random() < 0.85 else asking, player=player))
        commands = [keyword(key)[0] for key in ("help", "my_cards", "what_fits", "repeat", "yes")]
        held = self._names[rng.choice(sorted(self._hand, key=str))]
        said = rng.choice([words, words, held, held.split()[0], words.split()[-1], *commands, None])
        return Heard(Speech(said, sure=rng.random() < 0.7) if rng.random() < 0.9 else None)

    def _read(self, event):
        self.whispers += isinstance(event, Whispered)
        if isinstance(event, Said):
            self._search(event.text)

    def _watch(self, news):
        if isinstance(news, Happened) and news.audience is None:
            self._public.update(cards_in(plain(news.event, PLAYERS)))
        self._hub.take(news, 0)
        for client in self._others:
            for message in self._hub.news_for(client):
                self._search(message.decode(), cards_in(json.loads(message)))
        for message in self._hub.news_for(self._tiger):
            self.own.update(self._hand.intersection(cards_in(json.loads(message))))
        if isinstance(news, GameShown):
            with (console := Console(width=200)).capture() as drawn:
                console.print(self._picture.draw(self._hub.board, 0))
            self._search(drawn.get())

    def _search(self, text, cards=()):
        cards, lower = set(cards), text.lower()
        for card in self._hand - self._public:
            # In Hebrew, the words of a wild card and its colour end as those of a base card do.
            name = self._names[card]
            if card in cards or (name in lower and re.search(rf"(?<!ג'וקר )\b{name}\b", lower)):
                self.leaks.append((self._names[card], text))


def overheard(game, language, seed, phones, is_spoken=True):
    pack = load_language(language)
    stage = Eavesdropper(game, pack, seed, phones, is_spoken)
    with suppress(Stop):
        play_match(stage, pack, Presets(seed, game, tuple(map(Player, PLAYERS))).match(pack))
    return stage


@pytest.mark.parametrize("game", ["domino", "last"])
@pytest.mark.parametrize("seed", quick_only(range(6), 0))
def test_no_card_of_a_secret_hand_gets_out(game, seed):
    stage = overheard(game, ("en", "he")[seed % 2], seed, ["tiger", "panda"], is_spoken=seed < 4)
    assert stage.leaks == []
    assert len(stage.own) >= 5
    assert stage.whispers


def test_the_same_search_finds_an_open_hand():
    texts = [text for _, text in overheard("last", "en", 0, []).leaks]
    assert any(text.startswith('{"scene"') for text in texts)
    assert any(text.startswith("Tiger") for text in texts)


def test_over_real_sockets_json_and_the_journal_stay_complete_and_the_replay_is_the_same(tmp_path):
    flags = ("--players=tiger,panda", "--seed=22", "--record", tmp_path / "r")
    with Hosted("play", "last", "--text", "--web", *flags) as hosted:
        seats = until(lambda: hosted.of_type("listen")) and hosted.web["seats"]
        with opened(seats["tiger"]) as tiger, opened(hosted.web["url"]) as table:
            tiger.until(lambda scene: scene["hand"])
            begun, rng = len(hosted.records), Random(1)
            while not hosted.of_type("game_over"):
                asked = until(lambda: hosted.of_type("listen"))
                option = rng.choice(asked[-1]["options"])
                hosted.type(f"{option['player']}: {option['words']}")
                until(lambda asked=asked: hosted.of_type("listen", "game_over") != asked)
            table.until(lambda scene: scene["game"]["winners"])
        assert hosted.process.wait() == 0
    later = hosted.records[begun:]
    draws = [r for r in later if r["type"] == "drew" and r["player"] == "tiger"]
    assert draws
    assert all(draw["card"] for draw in draws)
    said = " ".join(record["text"] for record in later if record["type"] == "say")
    assert "Tiger's phone is in." in said
    assert "Tiger draws a card." in said
    assert not re.search(r"Tiger draws (?!a card|\d)", said)
    assert "tiger" not in {scene["hand"]["player"] for scene in table.scenes if scene["hand"]}
    replay = voicegm("replay", tmp_path / "r", "--json")
    assert replay.of_type("heard", "drew", "listen") == hosted.of_type("heard", "drew", "listen")
    assert replay.said == hosted.said
