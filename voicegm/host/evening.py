"""From "hello" to "goodbye": asks for whatever the flags left out, then plays."""

from dataclasses import dataclass, replace

from voicegm.host.choosing import ask_joker_effects
from voicegm.host.lobby import Lobby
from voicegm.host.match import play_match
from voicegm.host.nicknames import ask_for_players
from voicegm.host.practice import practise
from voicegm.host.stage import NicknameTaker, Stage, TakeRecorder
from voicegm.host.takes import RollCall, shouts_of
from voicegm.host.talk import Talk
from voicegm.language.line import Line
from voicegm.language.narrator import Narrator, Nickname
from voicegm.language.pack import Pack
from voicegm.rules.catalogue import GAMES
from voicegm.rules.chance import Chance
from voicegm.rules.house import HouseRules, Setup
from voicegm.rules.match import TOURNAMENT, Match
from voicegm.rules.seats import Seat
from voicegm.table.house_rules import read_rules
from voicegm.table.party import Party, Player
from voicegm.table.progress import Progress


@dataclass(frozen=True)
class Wishes:
    """What the command line has settled already."""

    seed: int
    game: str | None = None
    seats: tuple[Player, ...] = ()
    rules: tuple[str, ...] = ()  # as `--rule` takes them
    real_cards: bool = False

    @property
    def games(self) -> tuple[str, ...]:
        return GAMES if self.game == TOURNAMENT else (self.game,) if self.game else ()

    @property
    def is_settled(self) -> bool:
        """Then nothing is asked or offered, defaults apply, and just that match is played."""
        return bool(self.game and self.seats)


def plan_match(wishes: Wishes, games: tuple[str, ...], pack: Pack) -> Progress:
    house, pace = read_rules(wishes.rules)
    table = Party(wishes.seats, pack.code, pace)
    first = Seat(table.players.index(min(table.players, key=pack.alphabetical)))
    setup = Setup(len(table.seats), wishes.seed, first, house, wishes.real_cards)
    return Progress(table, Match(games, setup))


class Evening:
    """Typed play has no `recorder`, since it needs no takes."""

    def __init__(
        self, stage: Stage, pack: Pack, taker: NicknameTaker, recorder: TakeRecorder | None
    ) -> None:
        self.talk = Talk(stage, pack)
        self._stage = stage
        self._pack = pack
        self._taker = taker
        self._roll_call = recorder and RollCall(self.talk, recorder)
        self._lobby = Lobby(self.talk, taker, recorder)

    def play_just(self, progress: Progress, is_resumed: bool = False) -> Progress:
        self.talk.pace = progress.party.pace
        self._get_ready(progress, check_voices=not is_resumed)
        if not is_resumed:
            progress = self._with_real_jokers(progress, may_ask=False)
        return play_match(self._stage, self._pack, progress)

    def welcome(self, wishes: Wishes) -> None:
        self.talk.pace = read_rules((*self._stage.settings.house_rules, *wishes.rules))[1]
        self.talk.say("welcome", by_voice=self._stage.by_voice)
        self._learn_words(None, ())

    def host(self, wishes: Wishes, unfinished: Progress | None = None) -> None:
        talk, lobby = self.talk, self._lobby
        played: tuple[str, ...] = ()
        if unfinished and talk.confirm(self._offer_to_resume(unfinished)):
            progress = self.play_just(unfinished, is_resumed=True)
            lobby.seats, played = progress.party.seats, progress.match.games
        else:
            lobby.seats = wishes.seats or self._same_players() or ask_for_players(talk, self._taker)
        games = wishes.games or lobby.choose(played, Chance(wishes.seed, "choice"))
        while games:
            lobby.seats = self._play(replace(wishes, seats=lobby.seats), games).party.seats
            wishes = replace(wishes, seed=wishes.seed + len(GAMES))
            games = lobby.choose(games, Chance(wishes.seed, "choice"))
        talk.say("goodbye")

    def _offer_to_resume(self, unfinished: Progress) -> Line:
        game = unfinished.match.rules_ahead()[0].name
        title = Narrator(self._pack, game=game).line("title")
        players = tuple(map(Nickname, unfinished.party.players))
        return self.talk.line("carry_on", game=title, players=players)

    def _same_players(self) -> tuple[Player, ...]:
        seats = self._stage.settings.players
        if self._roll_call:
            self._roll_call.recall(seats)
        players = tuple(Nickname(player.nickname) for player in seats)
        return (
            seats
            if seats and self.talk.confirm(self.talk.line("same_players", players=players))
            else ()
        )

    def _play(self, wishes: Wishes, games: tuple[str, ...]) -> Progress:
        settings = self._stage.settings
        has_computers = any(player.level for player in wishes.seats)
        real_cards = (wishes.real_cards or settings.real_cards) and not has_computers
        if has_computers and (wishes.real_cards or settings.real_cards):
            self.talk.say("computers_need_my_cards")
        wishes = replace(
            wishes, rules=(*settings.house_rules, *wishes.rules), real_cards=real_cards
        )
        progress = plan_match(wishes, games, self._pack)
        self.talk.pace = progress.party.pace
        self._stage.remember(replace(settings, players=wishes.seats))
        self._get_ready(progress, check_voices=True)
        progress = self._with_real_jokers(progress, may_ask=True)
        for game in dict.fromkeys(games):
            self._teach(game, progress)
        self._lobby.wants_practice = False
        return play_match(self._stage, self._pack, progress)

    def _get_ready(self, progress: Progress, check_voices: bool) -> None:
        table = progress.party
        if self._roll_call:
            shouts = shouts_of(progress.match, self._pack, table.players)
            self._roll_call.hear_everyone(table, shouts, check_voices)
        for rules in progress.match.rules_ahead():
            if rules.has_turns and table.speakers:
                self._learn_words(rules.name, table.players)

    def _learn_words(self, game: str | None, players: tuple[str, ...]) -> None:
        if self._roll_call:
            words = list(self._pack.entry("taught", "always"))
            if game:
                words += self._pack.entry("taught", "in_turns", game)
                words += players if self._pack.entry("taught", "nicknames", game) else ()
            self._roll_call.learn_words(words)

    def _teach(self, game: str, progress: Progress) -> None:
        """A game that is new to this table explains itself, and offers a practice round."""
        settings, wants_practice = self._stage.settings, self._lobby.wants_practice
        can_practise = not progress.match.setup.real_cards
        if game not in settings.games_taught:
            talk = Talk(self._stage, self._pack, progress.party.players, game, self.talk.pace)
            talk.say_line(
                talk.line("how_to_play", game=talk.line("title")).then(talk.line("rules"))
            )
            if can_practise and not wants_practice:
                wants_practice = talk.confirm(talk.line("offer_practice"))
            taught = (*settings.games_taught, game)
            self._stage.remember(replace(self._stage.settings, games_taught=taught))
        if wants_practice and can_practise:
            practise(self._stage, self._pack, progress, game)

    def _with_real_jokers(self, progress: Progress, may_ask: bool) -> Progress:
        match, usual = progress.match, HouseRules().joker_effects
        is_open = any(rules.asks_about_jokers for rules in match.rules_ahead())
        if not is_open or match.setup.house.joker_effects != usual:
            return progress
        jokers = self._stage.settings.real_jokers
        if jokers is None and may_ask:
            jokers = ask_joker_effects(self.talk, usual)
            self._stage.remember(replace(self._stage.settings, real_jokers=jokers))
        house = replace(match.setup.house, joker_effects=jokers or usual)
        return replace(progress, match=replace(match, setup=replace(match.setup, house=house)))
