"""Race games between simulated people, with the host's own ordering of calls and head starts.

The people are the computer players' minds. The child has the easy level: it reacts in 1.4 s, misses
35% of its chances, and soon forgets. No real child was measured.
"""

from voicegm.host.play.entries import Entries, RaceEntry
from voicegm.host.play.history import Step
from voicegm.rules.calls import Act, Silence
from voicegm.rules.catalogue import rules_for
from voicegm.rules.chance import Chance
from voicegm.rules.computer import choose_move, reaction_time
from voicegm.rules.engine import Game
from voicegm.rules.house import Setup
from voicegm.rules.seats import Seat
from voicegm.table.catching_up import adapted, at_the_start, head_starts
from voicegm.table.party import Pace, Player

CHILD = "easy"
SHOUTER = "shouter"  # calls at every chance, sooner than anyone who thinks
_SHOUTERS_LEAD = 0.2  # seconds, over a hard player
GAMES_AN_EVENING = 3


def share_of_wins(name, first, others, evenings, catch_up=False, is_young=False):
    """Of the player `first`, against three `others`. Each evening starts with no head starts."""
    wins = 0
    for evening in range(evenings):
        levels = [others] * 3
        levels.insert(seat := evening % 4, first)
        seats = tuple(Player(str(at), is_young=is_young and at == seat) for at in range(4))
        for seed in range(evening * GAMES_AN_EVENING, (evening + 1) * GAMES_AN_EVENING):
            winners, seats = _play(name, levels, seats, seed, catch_up)
            wins += (seat in winners) / len(winners)
    return wins / (evenings * GAMES_AN_EVENING)


def _play(name, levels, seats, seed, catch_up):
    young = tuple(Seat(at) for at, player in enumerate(seats) if player.is_young)
    game, _ = Game.start(rules_for(name, Setup(len(seats), seed, Seat(0), young=young)))
    seats = at_the_start(seats)
    while not game.outcome:
        step = Step(game, _first_call(game, levels, seats))
        game, _ = game.apply(step.action)
        if step.has_won(game):
            seats = adapted(seats, step.action.seat, game, catch_up)
    return game.outcome.winners, seats


def _first_call(game, levels, seats):
    entries = Entries(head_starts(seats, game.rules.helped(game.state)))
    for seat in dict.fromkeys(option.act.seat for option in game.expects().options):
        luck = Chance(game.rules.setup.seed, f"family/{seat}/{len(game.actions)}")
        if levels[seat] == SHOUTER:
            move = luck.pick(game.view(seat).moves)
            onset = reaction_time("hard", True, luck) - _SHOUTERS_LEAD
        else:
            move = choose_move(game, seat, levels[seat])
            onset = reaction_time(levels[seat], True, luck)
        if move and onset <= Pace().call_window:
            entries = entries.plus(RaceEntry(seat, onset, move, "verdict"))
    return next((Act(entry.seat, entry.move) for entry in entries.in_order()), Silence())
