"""Computer players. They get their own seat's view, and forget and slip as people do."""

from voicegm.rules.calls import Act, Move
from voicegm.rules.chance import Chance
from voicegm.rules.engine import Game
from voicegm.rules.memory import Memory
from voicegm.rules.seats import Seat
from voicegm.rules.skill import SKILLS, Level, reaction_time, search_time

__all__ = ["SKILLS", "Level", "choose_move", "reaction_time", "search_time"]


def choose_move(game: Game, seat: Seat, level: Level) -> Move | None:
    """One of that seat's moves, or None to keep quiet."""
    view, skill, seed = game.view(seat), SKILLS[level], game.rules.setup.seed
    if not view.moves:
        return None
    luck = Chance(seed, f"computer/{seat}/{len(game.actions)}")
    if game.rules.mind is None:
        return luck.pick(view.moves)
    memory = Memory(game.rules.note(game.notes, [view.cue]), skill.retention, seed, seat)
    move = game.rules.mind.decide(view, memory, skill, luck)
    return move if move and game.expects().accepts(Act(seat, move)) else None
