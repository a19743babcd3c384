"""How a person might put a move, in English. It is written apart from the grammar, to test it."""

from voicegm.rules.common import Draw, Pass, Play
from voicegm.rules.games.domino.calls import LayJoker, Swap, ThrowAway
from voicegm.rules.games.last.calls import CallLast, PlayWild

OPENINGS = ("", "", "", "um, ", "okay, ", "er, okay, ", "right, ", "well, ", "hmm, ")
LEAD_INS = ("", "the ", "I'll play the ", "how about the ", "I play ", "let's do the ")
LEAD_INS += ("I'll put down my ", "I think I'll go with the ", "I'm going to play the ")
ENDINGS = ("", "", "", ", please")
WITHOUT_A_CARD = {
    Draw(): ("I'll draw", "draw a card", "I'll take a card", "I can't go"),
    Pass(): ("I'll pass", "I pass", "I'll keep it"),
    CallLast(): ("last", "last card"),
}


def in_everyday_words(move, rng, with_last=False):
    """The whole move in one sentence. `with_last` adds "last" in the same breath."""
    if move == CallLast():
        return rng.choice(WITHOUT_A_CARD[move])
    ending = ", last" if with_last else rng.choice(ENDINGS)
    return f"{rng.choice(OPENINGS)}{_move(move, rng)}{ending}"


def turn_in_everyday_words(game, rng):
    """A move for a turn of Last! or Domino, and its words, with "last" where that is due."""
    acts = [option.act for option in game.expects().options if not option.is_shout]
    act = rng.choice([act for act in acts if act.move != Pass()] or acts)
    after = game.apply(act)[0].expects().options
    owes = any(option.is_shout and option.act.seat == act.seat for option in after)
    return act, in_everyday_words(act.move, rng, with_last=owes and hasattr(act.move, "card"))


def _move(move, rng):
    match move:
        case Play(card):
            one = "" if card.is_joker else rng.choice(("", " one", " card"))
            return f"{rng.choice(LEAD_INS)}{_card(card, rng)}{one}"
        case PlayWild(card, colour):
            joint = rng.choice((", make it", " as", ", and I choose"))
            return f"{rng.choice(LEAD_INS)}{_card(card, rng)}{joint} {colour}"
        case LayJoker(card):
            return f"{rng.choice(LEAD_INS)}{_card(card, rng)} as {_term(move.missing)}"
        case Swap(card):
            return rng.choice(("swap {}", "I'll swap the {}")).format(_card(card, rng))
        case ThrowAway(card):
            return rng.choice(("throw away the {}", "I'll throw my {} away")).format(
                _card(card, rng)
            )
    return rng.choice(WITHOUT_A_CARD[move])


def _card(card, rng):
    if card.is_joker:
        return f"{_term(card.colour or card.face)} joker"
    halves = [_term(card.colour), _term(card.face)]
    return " ".join(halves if rng.random() < 0.7 else reversed(halves))


def _term(term):
    return term.value.replace("-", " ")
