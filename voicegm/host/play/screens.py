"""What the screens are shown of a game."""

from functools import partial

from voicegm.host.dialogue.talk import Talk
from voicegm.rules.calls import Picture
from voicegm.rules.cards import Card
from voicegm.rules.engine import Game
from voicegm.table.progress import Progress
from voicegm.table.sights import GameShown
from voicegm.table.stage_events import DrawnCard, LayoutChanged


class Screens:
    def __init__(self, talk: Talk) -> None:
        self._talk = talk
        self._layout: Picture = ()

    def show_game(self, game: Game, progress: Progress, is_open: bool, is_practice: bool) -> None:
        """Until a race `is_open`, nothing of its card is shown."""
        expectation, match = game.expects(), progress.match
        may_shout = expectation.is_race or any(o.is_shout for o in expectation.accepted)
        shown = GameShown(
            game.rules.name,
            progress.party.seats,
            partial(game.view, is_open=is_open),
            game.rules.shouts() if may_shout else (),
            expectation.is_race,
            game.outcome.winners if game.outcome else None,
            match.points if match.is_tournament else None,
            is_practice=is_practice,
        )
        self._talk.show(shown)

    def show_layout(self, picture: Picture) -> None:
        if not picture or picture == self._layout:
            return
        self._layout = picture
        rows = tuple(tuple(lying and self._spot(*lying) for lying in row) for row in picture)
        self._talk.note(LayoutChanged(rows))

    def _spot(self, place: Card, card: Card) -> DrawnCard:
        label = self._talk.line("drawn_card", place=place, is_joker=card.is_joker).text
        return DrawnCard(place, card.is_joker, label)
